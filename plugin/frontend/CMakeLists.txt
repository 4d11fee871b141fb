xref_plugin_library(xref_plugin_frontend
  SOURCES
    Embedding.cpp
    Embedding.h
    ImplicitModules.cpp
    ImplicitModules.h
    Options.cpp
    Options.h
    PluginAction.cpp
    Recorder.cpp
    Recorder.h
    ShardConsumer.cpp
    ShardConsumer.h
  LIBRARIES xref_plugin_header_cache xref_plugin_output)
