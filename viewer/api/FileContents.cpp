//===- FileContents.cpp - Queries for the names in one file ---------------===//

#include "viewer/api/FileContents.h"

#include "viewer/api/QueryContext.h"
#include "viewer/query/Refs.h"

namespace xref::api {

using index::FileIdx;
using query::IndexSnapshot;

llvm::Expected<OutlineResult> getOutline(const IndexSnapshot &Snapshot,
                                         const OutlineRequest &Request) {
  return runFileQuery<OutlineResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, FileIdx File, OutlineResult &Result) {
        Result.Items = query::buildOutline(Snapshot, File);
        Ctx.selectItems(Result.Items, &query::OutlineItem::Declaration);
      });
}

llvm::Expected<FileRefsResult> findFileRefs(const IndexSnapshot &Snapshot,
                                            const FileRefsRequest &Request) {
  query::RefFilter RecordFilter;
  RecordFilter.ExcludedRoles &= ~format::RoleSet{format::role::Include};
  return runFileQuery<FileRefsResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, FileIdx File, FileRefsResult &Result) {
        Result.Refs = query::findFileRefs(Snapshot, File, RecordFilter);
        Ctx.selectItems(Result.Refs);
        Result.SkippedRanges = query::getSkippedRanges(Snapshot, File);
      });
}

llvm::Expected<UnreferencedSymbolsResult>
findUnreferencedSymbols(const IndexSnapshot &Snapshot,
                        const UnreferencedSymbolsRequest &Request) {
  const UsageCache &Cache = Request.Cache;
  return runQuery<UnreferencedSymbolsResult>(
      Snapshot, {}, [&](QueryContext &, UnreferencedSymbolsResult &Result) {
        Result.Symbols =
            Cache.UnreferencedSymbolsByFile.getOrCompute(Request.File, [&] {
              return Cache.Finder.findUnreferencedSymbols(Request.File);
            });
      });
}

} // namespace xref::api
