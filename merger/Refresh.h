//===- Refresh.h - Regenerate bad shards by parsing, for --refresh --------===//

#ifndef XREF_MERGER_REFRESH_H
#define XREF_MERGER_REFRESH_H

#include "merger/context/Progress.h"
#include "merger/select/UnitSelector.h"

namespace xref::merger {

struct RefreshFailure {
  /// The source file that failed to parse. Empty if no command could be run.
  std::string SourcePath;
  std::string Reason;

  std::string formatMessage() const;
};

struct RefreshResult {
  /// The sidecar shards that exist for the commands that were run.
  std::vector<std::string> ShardPaths;
  std::vector<RefreshFailure> Failures;
};

/// Parses the jobs of \p CompileCommands that are in SelectorOutput.Reindex. A
/// failure does not stop the merge, and adds a message to \p Notes.
RefreshResult refreshShards(const input::CompileCommandSet &CompileCommands,
                            const select::SelectionResult &SelectorOutput,
                            std::vector<std::string> &Notes,
                            context::ProgressReporter &Progress);

} // namespace xref::merger

#endif
