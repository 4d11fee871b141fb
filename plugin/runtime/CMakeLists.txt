xref_plugin_library(xref_plugin_runtime
  SOURCES
    CallbackTimer.h
    CrashGuard.cpp
    CrashGuard.h
    Warning.h)
