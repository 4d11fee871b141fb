//===- InputLoader.h - Load the units of objects and sidecar shards -------===//

#ifndef XREF_MERGER_INPUT_INPUTLOADER_H
#define XREF_MERGER_INPUT_INPUTLOADER_H

#include "merger/context/Progress.h"
#include "merger/input/IncrementalState.h"
#include "merger/input/StalenessChecker.h"

namespace xref::merger::input {

struct LoadFailure {
  /// The object or sidecar shard that could not be loaded.
  std::string Path;
  /// For makeCorruptShardDiagnostic.
  std::string Reason;
};

struct LoadedInput {
  ShardInput Input;
  std::vector<context::Unit> Units;
  /// If set, Units is empty.
  std::optional<LoadFailure> Failure;
  /// Set for a C-family object that has no shard: the result of
  /// readSourceFileName, which may be empty.
  std::optional<std::string> UnindexedSource;
};

/// What lets an unchanged input be loaded without reading it.
struct InputCache {
  /// The output of the previous merge. If unset, every input is read.
  std::optional<context::InputIndexId> PreviousIndex;
  /// The inputs of that merge.
  llvm::ArrayRef<InputRecord> Records;
};

/// Returns one result for each of \p Inputs. Interns their files, chunks and
/// symbols in \p Ctx, and brings \p Staleness up to date with it.
std::vector<LoadedInput>
loadInputs(llvm::ArrayRef<ShardInput> Inputs, const InputCache &Cache,
           context::LinkContext &Ctx, context::SourceTree &Tree,
           StalenessChecker &Staleness, context::ProgressReporter &Progress);

InputRecord makeInputRecord(const LoadedInput &Result);

} // namespace xref::merger::input

#endif
