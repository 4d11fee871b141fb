//===- IncrementalState.h - What a merge caches for the next one ----------===//
// The state follows the header of the .stamps file beside the index. It is only
// a cache: without it a merge reads every input and writes the same index.

#ifndef XREF_MERGER_INPUT_INCREMENTALSTATE_H
#define XREF_MERGER_INPUT_INCREMENTALSTATE_H

#include "format/index/StatCache.h"
#include "merger/context/SourceTree.h"
#include "merger/input/CompileCommandSet.h"
#include "merger/input/InputFiles.h"

namespace xref::merger::input {

/// The result of loading one input. It stays valid while the status of the
/// input's files and the content of its unit's files are unchanged.
struct InputRecord {
  ShardInput Input;
  /// The input loaded without an error, and has either no unit or exactly one,
  /// which is not a copy in an archive and has no heuristic paths.
  bool IsReusable = false;
  /// Identifies the unit in the index. Unset if the input has none.
  std::optional<uint64_t> UnitDigest;
  std::string OutputPath, BuildDirectory;
  /// The unit came from the object, not from the sidecar shard.
  bool IsEmbedded = false;
  /// See LoadedInput::UnindexedSource.
  std::optional<std::string> UnindexedSource;
};

struct IncrementalState {
  index::StatCacheHeader Header;
  /// Covers --ignore, and the path and status of each joined index and
  /// compilation database.
  uint64_t ConfigurationHash = 0;
  /// If every recorded status still matches, the index is up to date. False if
  /// the merge had inputs that are not recorded, or if a timestamp is racy: so
  /// recent that a second change could have left the status equal.
  bool IsComplete = false;
  std::vector<InputRecord> InputRecords;
  std::vector<DatabaseSummary> DatabaseSummaries;
  /// Filled by readIncrementalState, and ignored by writeIncrementalState.
  context::FileSnapshotMap FileSnapshots;
};

/// Returns an empty state if the file beside \p IndexPath is missing, corrupt,
/// of another version, or for a root directory other than \p Root.
IncrementalState readIncrementalState(llvm::StringRef IndexPath,
                                      llvm::StringRef Root);

/// Removes the FileSnapshots of \p State whose status differs on disk, and
/// clears IsComplete if there are any.
void removeChangedSnapshots(IncrementalState &State);

/// Writes \p State with the snapshots of \p Tree, omitting whatever has a racy
/// timestamp. A failure is ignored, as it only makes the next merge slower.
void writeIncrementalState(const IncrementalState &State,
                           const context::SourceTree &Tree,
                           llvm::StringRef IndexPath);

} // namespace xref::merger::input

#endif
