//===- Gc.cpp - The gc command --------------------------------------------===//

#include "cli/Command.h"
#include "merger/StoreGC.h"
#include "support/encoding/Terminal.h"

#include "llvm/Support/FormatVariadic.h"

namespace xref::cli {
namespace {

class GcCommand : public Command {
  void addOptions(ArgumentParser &Parser) override {
    Parser.addRequiredPositional("STORE", Options.StoreDirectory,
                                 "The directory given to the plugin as store=");
    Parser.addVariadicPositional(
        "PATH", Options.InputPaths,
        "Every build directory that uses the store (default: .)");
    Parser.addOption("--min-age", "MINUTES", Options.MinAgeMinutes,
                     "Keep files modified in the last MINUTES (default: 10)");
    Parser.addFlag("-n,--dry-run", Options.IsDryRun,
                   "Print the counts without removing anything");
  }

  llvm::Expected<ExitCode> run() override {
    if (Options.InputPaths.empty())
      Options.InputPaths = {"."};
    Options.OnLockWait = [&] {
      encoding::printMessage("waiting for the compiles that are using " +
                             Options.StoreDirectory);
    };
    llvm::Expected<merger::StoreGCReport> Report =
        merger::collectGarbage(Options);
    if (!Report)
      return Report.takeError();
    llvm::outs() << llvm::formatv(
        "{0} {1} ({2:N} bytes), {3} in use, {4} too recent\n",
        Report->RemovedCount, Options.IsDryRun ? "to remove" : "removed",
        Report->RemovedBytes, Report->ReferencedCount, Report->RecentCount);
    return ExitCode::Success;
  }

  merger::StoreGCOptions Options;
};

const CommandRegistration<GcCommand>
    Registration({"gc", CommandGroup::Build,
                  "Remove the chunks of a store that no shard references",
                  "xref gc build/xref-store build"});

} // namespace
} // namespace xref::cli
