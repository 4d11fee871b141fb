//===- Unit.h - The translation units that pass from loading to linking ---===//

#ifndef XREF_MERGER_CONTEXT_UNIT_H
#define XREF_MERGER_CONTEXT_UNIT_H

#include "format/AnnotationKind.h"
#include "format/index/Diagnostic.h"
#include "merger/context/IndexedVector.h"

#include <cstdint>
#include <string>
#include <vector>

namespace xref::merger::context {

// Indices into the tables of a LinkContext.
enum class VersionId : uint32_t {};
enum class ChunkId : uint32_t {};
enum class InputIndexId : uint32_t {};

enum class UnitOrigin : uint8_t {
  /// A sidecar shard, or the one shard embedded in an object.
  Shard,
  /// An archive or the output of `ld -r`, which may be older than the object
  /// that it copies.
  Archive,
  /// The index given to --base.
  BaseIndex,
  /// An index given as an input path.
  JoinedIndex,
};

struct Unit {
  UnitOrigin Origin = UnitOrigin::Shard;
  VersionId SourceFile{};
  /// Equal for two compiles that recorded the same files and chunks.
  uint64_t Digest = 0;
  std::string Language, Target, Compiler;
  /// Object files, each relative to its compiler's working directory.
  std::vector<std::string> OutputPaths;
  std::vector<ChunkId> Chunks;
  /// The files that the unit read but has no chunk for.
  std::vector<VersionId> UnindexedFiles;
  /// See UnitDetails::AnnotationKinds.
  std::vector<format::AnnotationKind> AnnotationKinds;
  /// The shard, object, archive or index that the unit was loaded from.
  std::string InputPath;
  /// The index path of the topmost directory that contains the compiler's
  /// working directory but not the source file. Empty for an in-source build.
  std::string BuildDirectory;
  /// See PathMapping::IsHeuristic.
  bool HasHeuristicPaths = false;
  /// Every file that the unit read has been verified to be unchanged on disk.
  /// False also means that this has not been checked.
  bool IsVerifiedCurrent = false;
};

/// What the linker writes to the index.
struct UnitSelection {
  /// The digests are distinct.
  std::vector<Unit> Units;
  /// Files whose text is stored even if no unit read them.
  std::vector<VersionId> TrackedFiles;
  /// See FileRecord::IsOutsideSourceTree. File versions that were interned
  /// after selection have no element.
  IndexedVector<VersionId, bool> OutsideSourceTreeMask;
  std::vector<index::Diagnostic> Diagnostics;
};

} // namespace xref::merger::context

#endif
