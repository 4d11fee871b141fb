# The queries that front ends call. Each has a request struct, a result struct
# and one function, which QueryContext.h describes how to implement.
xref_library(xref_api
  SOURCES
    Analysis.cpp
    Analysis.h
    FileContents.cpp
    FileContents.h
    Navigation.cpp
    Navigation.h
    QueryContext.cpp
    QueryContext.h
    Relations.cpp
    Relations.h
    Request.h
    Result.cpp
    Result.h
    Search.cpp
    Search.h
    Status.cpp
    Status.h
    SymbolInfo.cpp
    SymbolInfo.h
    UsageCache.h
  LIBRARIES xref_analysis xref_encoding xref_search)
