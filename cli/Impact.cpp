//===- Impact.cpp - xref impact -------------------------------------------===//

#include "cli/QueryCommand.h"
#include "support/Error.h"
#include "viewer/text/ImpactReport.h"

#include "llvm/Support/MemoryBuffer.h"

namespace xref::cli {
namespace {

class ImpactCommand final : public QueryCommand {
  void addCommandOptions(ArgumentParser &Args) override {
    Args.addOptionalPositional("TARGET", Target,
                               "Symbol or file to treat as changed");
    Args.addOption("--diff", "PATCH", PatchPath,
                   "Unified diff of the change, or - for standard input");
  }

  llvm::Expected<api::ResultInfo> runQuery(const query::IndexSnapshot &Snapshot,
                                           const api::QueryOptions &Options,
                                           text::HitPrinter &Printer) override {
    if (Target.empty() == PatchPath.empty())
      return support::makeError(
          "pass exactly one of TARGET (a symbol or file) and --diff PATCH");
    api::ImpactRequest Request{.Change = Target, .Options = Options};
    if (!PatchPath.empty())
      if (llvm::Error Err = readPatch().moveInto(Request.Change))
        return llvm::createFileError(PatchPath, std::move(Err));
    llvm::Expected<api::ImpactResult> Result =
        api::findImpact(Snapshot, Request);
    if (!Result)
      return Result.takeError();
    HasAffectedUnits = !Result->Units.empty();
    text::printImpact(Printer, *Result);
    return std::move(Result->Info);
  }

  /// The result points into PatchBuffer. The error does not name the file.
  llvm::Expected<std::vector<analysis::FilePatch>> readPatch() {
    if (llvm::Error Err = llvm::errorOrToExpected(
                              llvm::MemoryBuffer::getFileOrSTDIN(PatchPath))
                              .moveInto(PatchBuffer))
      return Err;
    return analysis::parsePatch(PatchBuffer->getBuffer());
  }

  /// The items of the result are the functions only.
  bool isSuccessful(const api::ResultInfo &Info) const override {
    return HasAffectedUnits || Info.ItemCount > 0;
  }

  std::unique_ptr<llvm::MemoryBuffer> PatchBuffer;
  std::string Target, PatchPath;
  bool HasAffectedUnits = false;
};

const CommandRegistration<ImpactCommand> Registration(
    {"impact", CommandGroup::Analysis,
     "List the translation units and functions that a change affects",
     "xref impact Widget::draw\n"
     "  xref impact include/widget.h\n"
     "  git diff main | xref impact --diff -"});

} // namespace
} // namespace xref::cli
