//===- ShardReader.h - Validate and decode shards from untrusted bytes ----===//

#ifndef XREF_FORMAT_SHARD_SHARDREADER_H
#define XREF_FORMAT_SHARD_SHARDREADER_H

#include "format/shard/ChunkReader.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::shard {

/// A translation unit whose chunks are still compressed. shard.proto describes
/// the fields.
struct Shard {
  struct File {
    std::string Path;
    uint64_t Hash;
  };
  struct ChunkRef {
    uint64_t Hash;
    /// Indices into Shard::Files. The first is the file that owns the chunk.
    std::vector<uint32_t> Files;
    /// Points into the shard's bytes. Empty if the chunk is in the store.
    llvm::StringRef Frame;
  };

  std::string Language, Target, Compiler, Output, Store;
  /// Never empty: the main file is first.
  std::vector<File> Files;
  std::vector<ChunkRef> Chunks;
  /// Sorted and distinct.
  std::vector<format::AnnotationKind> AnnotationKinds;
};

bool startsWithShard(llvm::StringRef Bytes);

/// Decodes the one or more concatenated shards in \p Bytes, between which a
/// linker may have put NUL padding. An error message is a predicate whose
/// subject is the file, such as "is truncated".
llvm::Expected<std::vector<Shard>> decodeShards(llvm::StringRef Bytes);

} // namespace xref::shard

#endif
