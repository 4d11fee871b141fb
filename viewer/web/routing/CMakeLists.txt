xref_library(xref_web_routing
  SOURCES
    LegacyUrls.cpp
    LegacyUrls.h
    Router.cpp
    Router.h
  LIBRARIES xref_web_endpoints xref_web_pages)
