xref_plugin_library(xref_plugin_output
  SOURCES
    EmbedShard.cpp
    EmbedShard.h
    OutputPaths.cpp
    OutputPaths.h
    ParentProcess.cpp
    ParentProcess.h
    WriteAtExit.cpp
    WriteAtExit.h
  LIBRARIES xref_plugin_runtime)
