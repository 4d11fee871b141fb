xref_plugin_library(xref_plugin_observer
  SOURCES
    Observers.h
  LIBRARIES
    xref_plugin_model)
