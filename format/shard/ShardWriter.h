//===- ShardWriter.h - Serialise a unit and its chunks as a shard ---------===//
// Linked into the plugin, so it does not use LLVM.

#ifndef XREF_FORMAT_SHARD_SHARDWRITER_H
#define XREF_FORMAT_SHARD_SHARDWRITER_H

#include "format/shard/ShardLayout.h"
#include "shard.pb.h"

#include <string>

namespace xref::shard {

struct RecordedUnit {
  /// Appends the chunk for the next of Unit.chunk_hashes. \p Frame is its zstd
  /// frame, or empty if the chunk is in the store.
  void addChunk(std::string_view Frame);

  proto::Unit Unit;
  /// Space for the header, followed by the encoded Shard.chunks. These can take
  /// megabytes, so encodeShard completes the shard in this buffer.
  std::string ShardBuffer = std::string(ShardHeaderBytes, '\0');
};

std::string encodeShard(RecordedUnit Input);

} // namespace xref::shard

#endif
