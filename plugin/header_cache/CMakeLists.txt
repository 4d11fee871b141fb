xref_plugin_library(xref_plugin_header_cache
  SOURCES
    CacheEntry.cpp
    CacheEntry.h
    DeclFingerprints.cpp
    DeclFingerprints.h
    HeaderCache.cpp
    HeaderCache.h
    HeaderCacheFile.cpp
    HeaderCacheFile.h
    HeaderDependencies.cpp
    HeaderDependencies.h
    PreprocessorFingerprints.cpp
    PreprocessorFingerprints.h
    UnitFingerprints.cpp
    UnitFingerprints.h
  LIBRARIES xref_plugin_ast xref_plugin_chunk)
