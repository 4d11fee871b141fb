//===- Status.cpp - The query for the size and the problems of an index ---===//

#include "viewer/api/Status.h"

#include "format/index/Diagnostic.h"
#include "viewer/api/QueryContext.h"

namespace xref::api {

using index::FileIdx;
using index::IndexReader;
using query::IndexSnapshot;

static Problem makeStoredProblem(const index::Diagnostic &Diag) {
  return {index::getDiagnosticLabel(Diag.Kind).str(), Diag.Code, Diag.Path,
          Diag.Arguments, Diag.formatMessage()};
}

static Problem makeModifiedFileProblem(const std::string &Path) {
  return {.Label = "changed",
          .Code = "changed-since-merge",
          .Path = Path,
          .Message =
              "changed: " + Path +
              " differs from the indexed text; rebuild and run 'xref merge'"};
}

static std::vector<Problem> selectProblems(QueryContext &Ctx) {
  const IndexReader &Reader = Ctx.Snapshot.getReader();
  std::vector<Problem> Problems;
  for (const index::Diagnostic &Diag : index::readDiagnostics(Reader))
    if (Ctx.selectItem())
      Problems.push_back(makeStoredProblem(Diag));
  if (!Ctx.Options.ShouldCheckFiles)
    return Problems;
  for (const FileIdx File :
       findModifiedFiles(Ctx.Snapshot, Reader.getPrimaryFiles()))
    if (Ctx.selectItem())
      Problems.push_back(makeModifiedFileProblem(Reader.getPath(File).str()));
  return Problems;
}

IndexStatistics getIndexStatistics(const IndexReader &Reader) {
  IndexStatistics Statistics{.UnitCount = Reader.getUnitCount(),
                             .SymbolCount = Reader.getSymbolCount(),
                             .OccurrenceCount =
                                 Reader.getHeader().OccurrenceCount,
                             .IndexBytes = Reader.getSizeInBytes()};
  for (const FileIdx File : Reader.getPrimaryFiles()) {
    ++Statistics.FileCount;
    Statistics.SourceBytes += Reader.getFileRecord(File).TextBytes;
  }
  return Statistics;
}

uint32_t getStoredProblemCount(const IndexSnapshot &Snapshot) {
  return Snapshot.getReader().getHeader().DiagnosticCount;
}

llvm::Expected<StatusResult> getStatus(const IndexSnapshot &Snapshot,
                                       const StatusRequest &Request) {
  return runQuery<StatusResult>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, StatusResult &Result) -> llvm::Error {
        const IndexReader &Reader = Snapshot.getReader();
        Result.IndexPath = Reader.getName().str();
        Result.Root = Snapshot.getRoot();
        Result.Statistics = getIndexStatistics(Reader);
        Result.Problems = selectProblems(Ctx);
        if (Request.ShouldVerifyIndex)
          return Reader.verifyAllPages();
        return llvm::Error::success();
      });
}

} // namespace xref::api
