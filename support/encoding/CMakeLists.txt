xref_library(xref_encoding
  SOURCES
    Json.cpp
    Json.h
    Markdown.cpp
    Markdown.h
    Terminal.cpp
    Terminal.h
    Unicode.cpp
    Unicode.h
    Uri.cpp
    Uri.h
  LIBRARIES xref_support)
