//===- Status.cpp - xref status -------------------------------------------===//

#include "viewer/api/Status.h"
#include "cli/QueryCommand.h"
#include "viewer/text/StatusReport.h"

#include "llvm/Support/raw_ostream.h"

namespace xref::cli {
namespace {

class StatusCommand final : public Command {
  void addOptions(ArgumentParser &Args) override {
    Args.addFlag("--strict", IsStrict,
                 "Exit with status 1 if any problem is reported");
    Args.addFlag("--json", UseJson, "Print one JSON object");
    IndexOpts.addOptions(Args);
  }

  llvm::Expected<ExitCode> run() override {
    auto Snapshot = IndexOpts.openIndex();
    if (!Snapshot)
      return Snapshot.takeError();
    llvm::Expected<api::StatusResult> Status =
        api::getStatus(**Snapshot, {.ShouldVerifyIndex = true});
    if (!Status)
      return Status.takeError();
    if (UseJson)
      text::printStatusJson(*Status, llvm::outs());
    else
      text::printStatusText(*Status, llvm::outs());
    return IsStrict && !Status->Problems.empty() ? ExitCode::Failure
                                                 : ExitCode::Success;
  }

  IndexOptions IndexOpts;
  bool IsStrict = false, UseJson = false;
};

const CommandRegistration<StatusCommand>
    Registration({"status", CommandGroup::Build,
                  "Report the size of the index and any missing or stale input",
                  "xref status"});

} // namespace
} // namespace xref::cli
