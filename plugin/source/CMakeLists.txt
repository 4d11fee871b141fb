xref_plugin_library(xref_plugin_source
  SOURCES
    FileTable.cpp
    FileTable.h
    LocationResolver.cpp
    LocationResolver.h
    PathNormalizer.cpp
    PathNormalizer.h
    SLocEntryCache.cpp
    SLocEntryCache.h
  LIBRARIES xref_plugin_compat xref_plugin_model)
