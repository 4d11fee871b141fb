//===- Unused.cpp - xref unused -------------------------------------------===//

#include "cli/QueryCommand.h"
#include "support/Error.h"
#include "support/OutputFile.h"
#include "viewer/api/Analysis.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/text/Baseline.h"
#include "viewer/text/Sarif.h"

#include "llvm/Support/MemoryBuffer.h"

namespace xref::cli {

namespace {

/// The error does not name the file.
llvm::Expected<std::multiset<api::FindingKey>>
readBaseline(llvm::StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return support::makeError(Buffer.getError().message() +
                              "; create the baseline with --write-baseline");
  return text::parseBaseline((*Buffer)->getBuffer());
}

class UnusedCommand final : public QueryCommand {
  void addCommandOptions(ArgumentParser &Args) override {
    Args.addVariadicPositional(
        "PATH", Paths, "Report only findings in these files or directories");
    Args.addFlag("--sarif", UseSarif, "Print a SARIF log for code scanning");
    Args.addOption("--baseline", "FILE", BaselinePath,
                   "Report only findings that are not in FILE, and exit with "
                   "status 1 if there are any");
    Args.addOption("--write-baseline", "FILE", OutputBaselinePath,
                   "Write the findings to FILE for use with --baseline");
  }

  llvm::Expected<api::ResultInfo> runQuery(const query::IndexSnapshot &Snapshot,
                                           const api::QueryOptions &Options,
                                           text::HitPrinter &Printer) override {
    if (!OutputBaselinePath.empty() && (UseSarif || !BaselinePath.empty()))
      return support::makeError("--write-baseline cannot be combined with "
                                "--baseline or --sarif; run them separately");
    api::UnusedRequest Request{.Paths = Paths, .Options = Options};
    if (!BaselinePath.empty())
      if (llvm::Error Err =
              readBaseline(BaselinePath).moveInto(Request.Baseline))
        return llvm::createFileError(BaselinePath, std::move(Err));
    llvm::Expected<api::UnusedResult> Result =
        api::findUnused(Snapshot, Request);
    if (!Result)
      return Result.takeError();
    if (llvm::Error Err = writeFindings(Printer, *Result))
      return Err;
    return std::move(Result->Info);
  }

  llvm::Error writeFindings(text::HitPrinter &Printer,
                            const api::UnusedResult &Result) const {
    const query::IndexSnapshot &Snapshot = Printer.getSnapshot();
    if (!OutputBaselinePath.empty())
      return support::writeOutput(
          OutputBaselinePath, [&](llvm::raw_ostream &Out) {
            Out << text::renderBaseline(Snapshot, Result.Findings);
            return Snapshot.getReader().checkIntegrity();
          });
    if (UseSarif)
      Printer.printJson(text::renderSarif(Snapshot, Result));
    else
      Printer.printHits(hits::makeHits(Snapshot, Result));
    return llvm::Error::success();
  }

  bool isSuccessful(const api::ResultInfo &Info) const override {
    if (!OutputBaselinePath.empty())
      return true;
    // With --baseline the command is a check, which a new finding fails.
    return BaselinePath.empty() ? Info.ItemCount > 0 : Info.ItemCount == 0;
  }

  std::vector<std::string> Paths;
  std::string BaselinePath, OutputBaselinePath;
  bool UseSarif = false;
};

const CommandRegistration<UnusedCommand>
    Registration({"unused", CommandGroup::Analysis,
                  "List unreferenced symbols and write-only variables",
                  "xref unused src/net\n"
                  "  xref unused --baseline unused.baseline --sarif"});

} // namespace
} // namespace xref::cli
