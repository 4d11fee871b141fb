//===- Merge.cpp - The merge command --------------------------------------===//

#include "cli/Command.h"
#include "format/index/Diagnostic.h"
#include "merger/Driver.h"
#include "support/OutputFile.h"
#include "support/encoding/Terminal.h"
#include "viewer/text/Summary.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/TimeProfiler.h"

#include <chrono>
#include <csignal>

namespace xref::cli {
namespace {

/// Stops the time-trace profiler and writes its events to \p Path.
llvm::Error writeTimeTrace(llvm::StringRef Path) {
  llvm::SmallString<0> Json;
  llvm::raw_svector_ostream JsonStream(Json);
  llvm::timeTraceProfilerWrite(JsonStream);
  llvm::timeTraceProfilerCleanup();
  return support::writeOutput(Path, [&](llvm::raw_ostream &Out) {
    Out << Json << '\n';
    return llvm::Error::success();
  });
}

class MergeCommand : public Command {
  void addOptions(ArgumentParser &Parser) override {
    Parser.addVariadicPositional(
        "PATH", Options.InputPaths,
        "Directories, shards, objects, archives, indexes, or @FILE for a "
        "list of them (default: .)");
    Parser.addOption("-o,--output", "INDEX", Options.OutputPath,
                     "The index to write or update (default: xref.idx)");
    Parser.addOption("--root", "DIR", Options.RootDirectory,
                     "The directory that paths are relative to (default: .)");
    Parser.addOption("--base", "INDEX", Options.BaseIndexPath,
                     "Keep this index's units unless new shards replace them");
    Parser.addOption("--ignore", "GLOB", Options.IgnorePatterns,
                     "Exclude the source files and objects that match");
    Parser.addFlag("--strict", IsStrict,
                   "Exit with 1 if the merge reports any problem");
    Parser.addFlag("--refresh", Options.ShouldRefresh,
                   "Parse the units whose shards are missing, stale or "
                   "corrupt, using compile_commands.json");
    Parser.addFlag("--all-files", Options.ShouldStoreAllFiles,
                   "Also store the text files that git tracks");
    Parser.addOption("-j,--jobs", "N", ThreadCount,
                     "Use N threads (default: all cores)");
    Parser.addOption("--time-trace", "FILE", TimeTracePath,
                     "Write the duration of each pass as a Chrome trace");
  }

  llvm::Expected<ExitCode> run() override {
    const auto StartTime = std::chrono::steady_clock::now();
    llvm::parallel::strategy = llvm::hardware_concurrency(ThreadCount);
    // Exceeding RLIMIT_FSIZE is then a write error, like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    if (!TimeTracePath.empty())
      llvm::timeTraceProfilerInitialize(/*TimeTraceGranularity=*/0, "xref");
    if (Options.InputPaths.empty())
      Options.InputPaths = {"."};
    encoding::ProgressLine Progress;
    Options.OnProgress =
        std::bind_front(&encoding::ProgressLine::updateProgress, &Progress);
    llvm::Expected<merger::MergeResult> Result = merger::mergeInputs(Options);
    Progress.clear();
    if (!Result)
      return Result.takeError();

    for (const std::string &Note : Result->Notes)
      encoding::printMessage(Note);
    const std::vector<index::Diagnostic> Diagnostics =
        index::readDiagnostics(*Result->OutputIndex);
    for (const index::Diagnostic &Diag : Diagnostics)
      encoding::printMessage(Diag.formatMessage());
    if (Result->Hint)
      encoding::printMessage(*Result->Hint);
    const std::chrono::duration<double> ElapsedSeconds =
        std::chrono::steady_clock::now() - StartTime;
    llvm::outs() << llvm::formatv(
        "{0}: {1}, {2:f2} s\n", encoding::escapeUnprintable(Options.OutputPath),
        text::formatIndexSummary(api::getIndexStatistics(*Result->OutputIndex)),
        ElapsedSeconds.count());

    if (!TimeTracePath.empty())
      if (llvm::Error Err = writeTimeTrace(TimeTracePath))
        return Err;
    return IsStrict && !Diagnostics.empty() ? ExitCode::Failure
                                            : ExitCode::Success;
  }

  merger::MergeOptions Options;
  std::string TimeTracePath;
  bool IsStrict = false;
  /// 0 means all cores.
  unsigned ThreadCount = 0;
};

const CommandRegistration<MergeCommand> Registration(
    {"merge", CommandGroup::Build, "Link a build's shards into one index",
     "xref merge build\n  xref merge --base old.idx new-shards -o xref.idx"});

} // namespace
} // namespace xref::cli
