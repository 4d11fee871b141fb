//===- LinkContext.h - Intern the files, chunks and symbols of a merge ----===//
// The ids assigned here depend on thread scheduling. The linker sorts by
// content, so they never affect the bytes of the index.

#ifndef XREF_MERGER_CONTEXT_LINKCONTEXT_H
#define XREF_MERGER_CONTEXT_LINKCONTEXT_H

#include "format/index/IndexReader.h"
#include "format/shard/ShardReader.h"
#include "merger/context/IndexedVector.h"
#include "merger/context/SymbolPool.h"
#include "merger/context/Unit.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>

namespace xref::merger::context {

/// Maps \p Hash, which an input may have chosen, away from the two highest
/// values, which DenseMap reserves.
inline uint64_t makeDenseMapKey(uint64_t Hash) {
  return std::min(Hash, UINT64_MAX - 2);
}

/// One path with one content.
struct FileVersion {
  /// An index path; see SourceTree.
  llvm::StringRef Path;
  uint64_t ContentHash;
  uint64_t PathHash;
  /// The hash of PathHash and ContentHash.
  uint64_t Fingerprint;

  static FileVersion create(llvm::StringRef Path, uint64_t ContentHash);
};

/// A chunk that is in no input index. The references in its owning file stay
/// compressed until that file is linked, which bounds peak memory.
struct ShardChunk {
  struct Symbol {
    PoolSymbolIdx PoolIndex{};
    /// For a local, the position of its declaration.
    std::optional<VersionId> LocalDeclFile;
    uint32_t LocalDeclOffset = 0;
  };

  uint64_t Hash = 0;
  std::string CompressedFrame;
  // Subscripted by the File, Symbol and Container of a Chunk::Occurrence.
  std::vector<VersionId> Files;
  std::vector<Symbol> Symbols;
  // The records outside the owning file, grouped by file.
  std::vector<shard::Chunk::Occurrence> CrossFileRefs;
  std::vector<shard::Chunk::Annotation> CrossFileAnnotations;
};

struct InternedChunk {
  /// See ChunkRecord::Key.
  uint64_t Key;
  VersionId OwningFile;
  /// The first input index that contains the chunk. If there is none,
  /// ShardData holds the chunk until the linker releases it.
  std::optional<InputIndexId> ContainingIndex;
  std::unique_ptr<ShardChunk> ShardData;
};

/// An index that the merge reads: the previous output, the base, or one to
/// join.
struct InputIndex {
  std::unique_ptr<index::IndexReader> Reader;
  IndexedVector<index::FileIdx, VersionId> Versions;
  IndexedVector<index::ChunkIdx, ChunkId> Chunks;
};

/// While several threads add files or chunks, each holds Mutex for every
/// access to those tables. Symbols has its own locks.
struct LinkContext {
  /// Copies the path.
  VersionId addFileVersion(const FileVersion &Version);
  /// Discards \p Chunk if a chunk with the same key is already interned.
  ChunkId addChunk(InternedChunk Chunk);
  std::optional<ChunkId> findChunk(uint64_t Key) const;
  /// Interns the files and chunks of \p Reader, and marks it as corrupt if a
  /// record names a file that it does not have.
  InputIndexId addInputIndex(std::unique_ptr<index::IndexReader> Reader);
  /// Returns an error if anything read from an input index so far was corrupt.
  llvm::Error checkInputIndexes() const;
  /// Requires that checkInputIndexes succeeded after \p Input was added.
  Unit loadUnit(InputIndexId Input, index::UnitIdx UnitIndex,
                UnitOrigin Origin) const;

  const index::IndexReader &getReader(InputIndexId Input) const {
    return *InputIndexes[Input].Reader;
  }
  llvm::StringRef getSourcePath(const Unit &TU) const {
    return Versions[TU.SourceFile].Path;
  }

  std::mutex Mutex;
  IndexedVector<VersionId, FileVersion> Versions;
  IndexedVector<ChunkId, InternedChunk> Chunks;
  IndexedVector<InputIndexId, InputIndex> InputIndexes;
  SymbolPool Symbols;

private:
  llvm::BumpPtrAllocator PathAllocator;
  llvm::DenseMap<uint64_t, VersionId> VersionByFingerprint;
  llvm::DenseMap<uint64_t, ChunkId> ChunkByKey;
};

} // namespace xref::merger::context

#endif
