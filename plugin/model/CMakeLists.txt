xref_plugin_library(xref_plugin_model
  SOURCES
    PerFileVector.h
    PointerMap.h
    Records.h
  LIBRARIES xref_plugin_adt)
