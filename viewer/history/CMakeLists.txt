xref_library(xref_history
  SOURCES
    GitHistory.cpp
    GitHistory.h
  LIBRARIES xref_query)
