xref_plugin_library(xref_plugin_adt
  SOURCES
    MmapVector.h
    Prefetch.h)
