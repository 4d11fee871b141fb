//===- Scan.cpp - The 'xref scan' command ---------------------------------===//

#include "cli/Command.h"
#include "scanner/CompilationDatabase.h"
#include "scanner/Scanner.h"
#include "support/Error.h"
#include "support/encoding/Terminal.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace xref::cli {
namespace {

std::string getStampFilePath(llvm::StringRef DatabasePath) {
  llvm::SmallString<128> Path(llvm::sys::path::parent_path(DatabasePath));
  llvm::sys::path::append(Path, ".xref-scan");
  return std::string(Path);
}

void printScanReport(const scanner::ScanReport &Report,
                     llvm::ArrayRef<scanner::CompileCommand> Commands) {
  for (const auto &[CommandIndex, Reason] : Report.Failures)
    encoding::printMessage("no shard for " + Commands[CommandIndex].Source +
                           ": " + Reason);
  llvm::outs() << llvm::formatv("{0} parsed, {1} up to date, {2} failed\n",
                                Report.ParsedCount, Report.UpToDateCount,
                                Report.Failures.size());
}

class ScanCommand : public Command {
  void addOptions(ArgumentParser &Parser) override {
    Parser.addRequiredPositional(
        "COMPILE_COMMANDS", DatabasePath,
        "A compile_commands.json, or the directory that contains it");
    Parser.addOption(
        "--compiler", "CLANG", Options.Compiler,
        "The Clang to parse with (default: $XREF_CLANG, or from PATH)");
    Parser.addOption("--extra-arg", "ARG", Options.ExtraArguments,
                     "Add ARG to every compile command");
    Parser.addOption("-j,--jobs", "N", JobCount,
                     "Parse N translation units in parallel");
  }

  llvm::Expected<ExitCode> run() override {
    llvm::parallel::strategy = llvm::hardware_concurrency(JobCount);
    if (llvm::sys::fs::is_directory(DatabasePath))
      DatabasePath += "/compile_commands.json";
    llvm::Expected<std::vector<scanner::CompileCommand>> Commands =
        scanner::readCompileCommands(DatabasePath);
    if (!Commands)
      return Commands.takeError();
    if (Commands->empty())
      return support::makeError(
          DatabasePath +
          " lists no C or C++ source; generate it again from a full build");

    encoding::ProgressLine Progress;
    Options.StampFilePath = getStampFilePath(DatabasePath);
    Options.OnProgress = [&](size_t CompletedCount, size_t TotalCount) {
      Progress.updateProgress("Parsing", CompletedCount, TotalCount);
    };
    llvm::Expected<scanner::ScanReport> Report =
        scanner::scanCommands(*Commands, Options);
    Progress.clear();
    if (!Report)
      return Report.takeError();
    printScanReport(*Report, *Commands);
    return Report->Failures.empty() ? ExitCode::Success : ExitCode::Failure;
  }

  std::string DatabasePath;
  scanner::ScanOptions Options;
  /// 0 means one job per hardware thread.
  unsigned JobCount = 0;
};

const CommandRegistration<ScanCommand> Registration(
    {"scan", CommandGroup::Build,
     "Write shards by parsing only, for a build that does not use Clang",
     "xref scan build/compile_commands.json && xref merge build"});

} // namespace
} // namespace xref::cli
