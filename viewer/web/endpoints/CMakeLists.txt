xref_library(xref_web_endpoints
  SOURCES
    Endpoints.h
    OpenGrokApi.cpp
    QueryApi.cpp
  LIBRARIES xref_hits xref_web)
