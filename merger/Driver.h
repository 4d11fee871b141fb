//===- Driver.h - Create or update an index from shards and indexes -------===//

#ifndef XREF_MERGER_DRIVER_H
#define XREF_MERGER_DRIVER_H

#include "format/index/IndexReader.h"
#include "merger/MergeOptions.h"

#include <memory>
#include <optional>

namespace xref::merger {

struct MergeResult {
  /// It stores the diagnostics about the inputs; see readDiagnostics.
  std::unique_ptr<index::IndexReader> OutputIndex;
  /// Warnings that are not stored in the index.
  std::vector<std::string> Notes;
  /// A suggestion to print after the diagnostics.
  std::optional<std::string> Hint;
};

/// On an error, the file at Options.OutputPath is unchanged. Each pass records
/// an event if the calling thread has LLVM's time-trace profiler enabled.
llvm::Expected<MergeResult> mergeInputs(const MergeOptions &Options);

} // namespace xref::merger

#endif
