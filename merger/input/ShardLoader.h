//===- ShardLoader.h - Intern the files, chunks and symbols of a shard ----===//

#ifndef XREF_MERGER_INPUT_SHARDLOADER_H
#define XREF_MERGER_INPUT_SHARDLOADER_H

#include "merger/context/LinkContext.h"
#include "merger/input/WorkingDirResolver.h"

#include "llvm/ADT/StringMap.h"

#include <mutex>

namespace xref::merger::input {

/// Thread-safe.
class ShardLoader {
public:
  ShardLoader(context::LinkContext &Ctx, context::SourceTree &Tree)
      : Ctx(Ctx), Tree(Tree) {}

  /// Loads \p UnitShard, which was read from \p InputPath. Only the chunks that
  /// are not yet interned are decoded. An error's message is a reason for
  /// makeCorruptShardDiagnostic.
  ///
  /// An embedded shard does not record its object's path. \p IsOwnObject means
  /// that \p InputPath is that object, and not an archive or a sidecar shard.
  llvm::Expected<context::Unit> loadShard(const shard::Shard &UnitShard,
                                          llvm::StringRef InputPath,
                                          bool IsOwnObject);

private:
  std::vector<context::FileVersion> resolveFiles(const shard::Shard &UnitShard,
                                                 const PathMapping &Mapping);
  /// \p Files and \p VersionIds are parallel to the shard's file list.
  llvm::Expected<std::unique_ptr<context::ShardChunk>>
  loadChunk(const shard::Shard::ChunkRef &Ref, llvm::StringRef StoreDirectory,
            llvm::ArrayRef<context::FileVersion> Files,
            llvm::ArrayRef<context::VersionId> VersionIds);

  context::LinkContext &Ctx;
  context::SourceTree &Tree;
  /// For each PathMapping, the index path of each spelled path. It is not a
  /// ConcurrentCache so that a shard's hundreds of lookups take one lock.
  llvm::StringMap<llvm::StringMap<std::string>> IndexPathCache;
  std::mutex IndexPathCacheMutex;
};

} // namespace xref::merger::input

#endif
