xref_library(xref_web_static_site
  SOURCES
    PageManifest.cpp
    PageManifest.h
    StaticSite.cpp
    StaticSite.h
  LIBRARIES xref_web_routing)
