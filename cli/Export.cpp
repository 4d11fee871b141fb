//===- Export.cpp - xref export -------------------------------------------===//

#include "cli/QueryCommand.h"
#include "support/Error.h"
#include "support/OutputFile.h"
#include "support/Path.h"
#include "support/encoding/Terminal.h"
#include "viewer/export/Scip.h"
#include "viewer/export/Tags.h"
#include "viewer/web/static_site/StaticSite.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace xref::cli {
namespace {

class ExportCommand final : public Command {
  void addOptions(ArgumentParser &Args) override {
    Args.addChoiceOption("--format", {"scip", "tags", "html"}, Format,
                         "Output format (required)");
    Args.addOption("-o,--output", "OUT", OutputPath,
                   "Output path (default: index.scip, tags or html)");
    IndexOpts.addOptions(Args);
  }

  llvm::Expected<ExitCode> run() override {
    if (Format.empty())
      return support::makeError(
          "--format is required; pass scip, tags or html");
    auto Snapshot = IndexOpts.openIndex();
    if (!Snapshot)
      return Snapshot.takeError();
    if (OutputPath.empty())
      OutputPath = Format == "scip" ? "index.scip" : Format;
    if (llvm::Error Err = Format == "html" ? web::static_site::exportHtml(
                                                 *Snapshot, OutputPath)
                                           : writeOutputFile(**Snapshot))
      return Err;
    for (const api::Warning &Entry : api::getIndexWarnings(**Snapshot))
      encoding::printMessage(Entry.Message);
    return ExitCode::Success;
  }

  /// Writes one of the single-file formats, scip or tags.
  llvm::Error writeOutputFile(const query::IndexSnapshot &Snapshot) const {
    if (llvm::sys::fs::equivalent(OutputPath, Snapshot.getReader().getName()))
      return support::makeError("cannot overwrite the index " + OutputPath +
                                "; pass another path to -o");
    const std::string OutputDirectory =
        llvm::sys::path::parent_path(support::getRealPath(OutputPath)).str();
    return support::writeOutput(OutputPath, [&](llvm::raw_ostream &Out) {
      if (Format == "scip")
        exporter::writeScip(Snapshot, Out);
      else
        exporter::writeTags(Snapshot, OutputDirectory, Out);
      return Snapshot.getReader().checkIntegrity();
    });
  }

  IndexOptions IndexOpts;
  std::string Format, OutputPath;
};

const CommandRegistration<ExportCommand>
    Registration({"export", CommandGroup::Serve,
                  "Export the index as SCIP, a tags file or static HTML",
                  "xref export --format scip -o index.scip\n"
                  "  xref export --format tags -o tags\n"
                  "  xref export --format html -o site"});

} // namespace
} // namespace xref::cli
