xref_plugin_library(xref_plugin_preprocessor
  SOURCES
    DirectiveLexer.h
    MacroCallbacks.cpp
    MacroRecorder.cpp
    MacroRecorder.h
  LIBRARIES xref_plugin_runtime xref_plugin_source)
