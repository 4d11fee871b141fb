//===- Refresh.cpp - Regenerate bad shards by parsing, for --refresh ------===//

#include "merger/Refresh.h"

#include "format/shard/ShardLayout.h"
#include "scanner/Scanner.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TimeProfiler.h"

using llvm::Expected;

namespace xref::merger {

using input::CompileCommandSet;
using scanner::CompileCommand;

std::string RefreshFailure::formatMessage() const {
  return "cannot refresh" + (SourcePath.empty() ? "" : " " + SourcePath) +
         ": " + Reason;
}

/// Returns an error if no command could be run.
static Expected<RefreshResult>
parseJobs(const CompileCommandSet &CompileCommands,
          const select::ReindexSet &Reindex,
          context::ProgressReporter &Progress) {
  Expected<std::vector<CompileCommand>> Commands = CompileCommands.readCommands(
      [&](const CompileCommandSet::CompileJob &Job) {
        return Reindex.contains(Job);
      });
  if (!Commands)
    return Commands.takeError();
  RefreshResult Result;
  if (Commands->empty())
    return Result;

  scanner::ScanOptions Options;
  Options.OnProgress = [&](size_t CompletedCount, size_t TotalCount) {
    Progress.reportProgress("parsing", CompletedCount, TotalCount);
  };
  Expected<scanner::ScanReport> Report =
      scanner::scanCommands(*Commands, Options);
  if (!Report)
    return Report.takeError();
  for (const auto &[CommandIndex, Reason] : Report->Failures)
    Result.Failures.push_back({(*Commands)[CommandIndex].Source, Reason});
  for (const CompileCommand &Command : *Commands) {
    std::string ShardPath = Command.Output + std::string(shard::ShardSuffix);
    if (llvm::sys::fs::exists(ShardPath))
      Result.ShardPaths.push_back(std::move(ShardPath));
  }
  return Result;
}

RefreshResult refreshShards(const CompileCommandSet &CompileCommands,
                            const select::SelectionResult &SelectorOutput,
                            std::vector<std::string> &Notes,
                            context::ProgressReporter &Progress) {
  const llvm::TimeTraceScope TimeScope("Refresh shards");
  if (CompileCommands.getJobs().empty() &&
      !SelectorOutput.Selection.Diagnostics.empty())
    Notes.emplace_back("--refresh needs a compile_commands.json; pass its path "
                       "or its directory");
  RefreshResult Result;
  if (llvm::Error Err =
          parseJobs(CompileCommands, SelectorOutput.Reindex, Progress)
              .moveInto(Result))
    Result.Failures.push_back({.Reason = llvm::toString(std::move(Err))});
  for (const RefreshFailure &Failure : Result.Failures)
    Notes.push_back(Failure.formatMessage());
  return Result;
}

} // namespace xref::merger
