xref_plugin_library(xref_plugin_chunk
  SOURCES
    ChunkBuilder.cpp
    ChunkBuilder.h
    ChunkEncoder.h
    ChunkStore.cpp
    ChunkStore.h
  LIBRARIES xref_plugin_runtime xref_plugin_source)
