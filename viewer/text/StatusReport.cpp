//===- StatusReport.cpp - Print the size and the problems of an index -----===//

#include "viewer/text/StatusReport.h"

#include "support/encoding/Json.h"
#include "support/encoding/Terminal.h"
#include "viewer/text/Summary.h"

namespace xref::text {

using encoding::escapeUnprintable;
using encoding::makeJsonString;

void printStatusText(const api::StatusResult &Status, llvm::raw_ostream &Out) {
  const bool HasRoot = !Status.Root.empty();
  Out << escapeUnprintable(Status.IndexPath) << ": "
      << formatIndexSummary(Status.Statistics) << '\n';
  Out << "root: "
      << (HasRoot ? escapeUnprintable(Status.Root) : "not on this machine")
      << '\n';
  for (const api::Problem &Problem : Status.Problems)
    Out << escapeUnprintable(Problem.Message) << '\n';
  // Without the source root, the index cannot be compared with the sources.
  if (Status.Problems.empty())
    Out << (HasRoot ? "complete and up to date\n" : "complete\n");
}

static llvm::json::Object makeDiagnosticJson(const api::Problem &Problem) {
  llvm::json::Object Arguments;
  for (const auto &[Name, Value] : Problem.Arguments)
    Arguments[makeJsonString(Name).getAsString()->str()] =
        makeJsonString(Value);
  return llvm::json::Object{{"label", Problem.Label},
                            {"code", makeJsonString(Problem.Code)},
                            {"path", makeJsonString(Problem.Path)},
                            {"arguments", std::move(Arguments)},
                            {"message", makeJsonString(Problem.Message)}};
}

void printStatusJson(const api::StatusResult &Status, llvm::raw_ostream &Out) {
  const api::IndexStatistics &Statistics = Status.Statistics;
  llvm::json::Array Messages, Diagnostics;
  for (const api::Problem &Problem : Status.Problems) {
    Messages.push_back(makeJsonString(Problem.Message));
    Diagnostics.push_back(makeDiagnosticJson(Problem));
  }
  const llvm::json::Value Json = llvm::json::Object{
      {"index", makeJsonString(Status.IndexPath)},
      {"root", Status.Root.empty() ? nullptr : makeJsonString(Status.Root)},
      {"units", Statistics.UnitCount},
      {"files", Statistics.FileCount},
      {"symbols", Statistics.SymbolCount},
      {"occurrences", Statistics.OccurrenceCount},
      {"bytes", Statistics.IndexBytes},
      {"source_bytes", Statistics.SourceBytes},
      {"problems", std::move(Messages)},
      {"diagnostics", std::move(Diagnostics)}};
  Out << Json << '\n';
}

} // namespace xref::text
