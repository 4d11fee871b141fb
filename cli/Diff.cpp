//===- Diff.cpp - xref diff -----------------------------------------------===//

#include "cli/Command.h"
#include "support/Error.h"
#include "support/encoding/Terminal.h"
#include "viewer/api/Analysis.h"
#include "viewer/text/DiffReport.h"

#include "llvm/Support/raw_ostream.h"

namespace xref::cli {

using query::IndexSnapshot;
using text::DiffFormat;

namespace {

class DiffCommand final : public Command {
  void addOptions(ArgumentParser &Args) override {
    Args.addRequiredPositional("OLD", OldPath, "Index from before the change");
    Args.addRequiredPositional("NEW", NewPath, "Index from after the change");
    Args.addFlag("--json", UseJson, "Print one JSON object per line");
    Args.addFlag("--markdown", UseMarkdown,
                 "Print a Markdown report for a pull request");
  }

  llvm::Expected<ExitCode> run() override {
    if (UseJson && UseMarkdown)
      return support::makeError(
          "--json and --markdown are mutually exclusive; pass only one");
    auto OldSnapshot = IndexSnapshot::open(OldPath);
    if (!OldSnapshot)
      return OldSnapshot.takeError();
    auto NewSnapshot = IndexSnapshot::open(NewPath);
    if (!NewSnapshot)
      return NewSnapshot.takeError();

    llvm::Expected<api::DiffResult> Result =
        api::diffIndexes(**NewSnapshot, {**OldSnapshot});
    if (!Result)
      return Result.takeError();
    const std::string Report = text::renderDiff(**OldSnapshot, **NewSnapshot,
                                                Result->Diffs, getFormat());
    // Rendering reads text that the query did not.
    for (const IndexSnapshot *Snapshot :
         {OldSnapshot->get(), NewSnapshot->get()})
      if (llvm::Error Err = Snapshot->getReader().checkIntegrity())
        return Err;
    for (const api::Warning &Entry : Result->Info.Warnings)
      encoding::printMessage(Entry.Message);
    llvm::outs() << Report;
    return Result->Diffs.empty() ? ExitCode::Failure : ExitCode::Success;
  }

  DiffFormat getFormat() const {
    if (UseJson)
      return DiffFormat::Json;
    return UseMarkdown ? DiffFormat::Markdown : DiffFormat::Text;
  }

  std::string OldPath, NewPath;
  bool UseJson = false, UseMarkdown = false;
};

const CommandRegistration<DiffCommand>
    Registration({"diff", CommandGroup::Analysis,
                  "List the symbols that differ between two indexes",
                  "xref diff main.idx xref.idx --markdown"});

} // namespace
} // namespace xref::cli
