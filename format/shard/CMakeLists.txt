# The part that the plugins link, which does not use LLVM.
xref_library(xref_shard_writer LINKED_INTO_PLUGIN
  SOURCES
    Embedding.h
    OutputNaming.h
    ShardLayout.h
    ShardWriter.cpp
    ShardWriter.h
    WireFormat.h
  LIBRARIES xref_format)
xref_protobuf(xref_shard_writer shard.proto)

xref_library(xref_shard
  SOURCES
    ChunkReader.cpp
    ChunkReader.h
    MessageDecoding.h
    ShardReader.cpp
    ShardReader.h
  LIBRARIES xref_shard_writer xref_support)
