//===- QueryCommand.cpp - The base classes of the query commands ----------===//

#include "cli/QueryCommand.h"

#include "llvm/Support/Process.h"

#include <cstdlib>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace xref::cli {

using query::IndexSnapshot;
using text::OutputStyle;

namespace {

bool isColorDisabledByEnvironment() {
  return !StringRef(std::getenv("NO_COLOR")).empty() ||
         StringRef(std::getenv("TERM")) == "dumb";
}

} // namespace

void IndexOptions::addOptions(ArgumentParser &Args) {
  Args.addOption("--index", "FILE", IndexPath,
                 "Index file (default: $XREF_INDEX, or the nearest xref.idx)");
  Args.addOption("--root", "DIR", SourceRoot,
                 "Source root (default: search upward from the index and from "
                 "the current directory)");
}

Expected<std::shared_ptr<const IndexSnapshot>> IndexOptions::openIndex() const {
  Expected<std::string> Path = IndexSnapshot::findIndexPath(IndexPath);
  if (!Path)
    return Path.takeError();
  return IndexSnapshot::open(*Path, SourceRoot);
}

void QueryCommand::addOptions(ArgumentParser &Args) {
  addCommandOptions(Args);
  Args.addOption("--role", "ROLE", RoleFilters,
                 "Filter by role, such as definition, call or write");
  Args.addOption("--kind", "KIND", KindFilters,
                 "Filter by symbol kind, such as function, field or macro");
  Args.addOption("--path", "PATH", PathFilters,
                 "Filter by file, directory or glob pattern");
  Args.addOption("--limit", "N", MaxResults, "Print at most N results");
  Args.addFlag("--json", UseJson, "Print one JSON object per line");
  Args.addFlag("--heading", UseHeadings, true,
               "Group results by file (default on a terminal)");
  Args.addFlag("--no-heading", UseHeadings, false,
               "Print 'path:line:column: text' lines (default in a pipe)");
  Args.addChoiceOption(
      "--color", {"auto", "always", "never"}, ColorMode,
      "When to use color (default: on a terminal, unless NO_COLOR is set)");
  IndexOpts.addOptions(Args);
}

OutputStyle QueryCommand::getOutputStyle() const {
  const bool IsTerminal = llvm::sys::Process::StandardOutIsDisplayed();
  OutputStyle Style;
  if (UseJson)
    Style.Format = OutputStyle::Json;
  else if (UseHeadings.value_or(IsTerminal))
    Style.Format = OutputStyle::Heading;
  Style.UseColor = ColorMode == "auto"
                       ? IsTerminal && !isColorDisabledByEnvironment()
                       : ColorMode == "always";
  return Style;
}

Expected<ExitCode> QueryCommand::run() {
  Expected<query::Filter> HitFilter =
      query::Filter::parse(RoleFilters, KindFilters, PathFilters);
  if (!HitFilter)
    return HitFilter.takeError();
  auto Snapshot = IndexOpts.openIndex();
  if (!Snapshot)
    return Snapshot.takeError();

  const api::QueryOptions Options{.ResultFilter = std::move(*HitFilter),
                                  .Limit = MaxResults};
  text::HitPrinter Printer(**Snapshot, getOutputStyle());
  Expected<api::ResultInfo> Info = runQuery(**Snapshot, Options, Printer);
  if (!Info)
    return Info.takeError();
  if (Error Err = Printer.flushOutput(*Info))
    return Err;
  return isSuccessful(*Info) ? ExitCode::Success : ExitCode::Failure;
}

void SymbolCommand::addCommandOptions(ArgumentParser &Args) {
  Args.addRequiredPositional(
      "TARGET", Target,
      "FILE:LINE:COL, FILE:LINE, or a qualified or unqualified name");
}

void FileCommand::addCommandOptions(ArgumentParser &Args) {
  Args.addRequiredPositional("FILE", Target,
                             "Path of an indexed file, or a unique suffix");
}

} // namespace xref::cli
