//===- Search.cpp - Run a query as a plain search or a field search -------===//

#include "viewer/search/Search.h"

#include "viewer/search/FieldSearch.h"
#include "viewer/search/PlainSearch.h"
#include "viewer/search/QueryParser.h"
#include "viewer/source/LineTable.h"

using llvm::StringRef;

namespace xref::search {

using index::FileIdx;
using query::IndexSnapshot;

/// Returns the result for a \p File that matches only by its path.
static std::vector<ResultLine> buildPathResult(const IndexSnapshot &Snapshot,
                                               FileIdx File) {
  source::LineReader Lines(Snapshot.getReader(), File);
  return {ResultLine{.Text = Lines.getLineAtOffset(0).Text.str(),
                     .Matches = {Match()}}};
}

static llvm::Error runFieldSearch(const IndexSnapshot &Snapshot,
                                  StringRef Query,
                                  SearchResultCallback OnResult,
                                  const SearchOptions &Options) {
  llvm::Expected<FieldSearch> Search = FieldSearch::create(
      Snapshot, {{SearchField::Full, Query.str()}}, Options.SearchDeadline);
  if (!Search)
    return Search.takeError();
  return Search->forEachMatchingFile(
      [&](FileIdx File, std::vector<ResultLine> Lines) {
        if (Lines.empty())
          Lines = buildPathResult(Snapshot, File);
        return OnResult(SearchResultKind::Lines, File, std::move(Lines));
      },
      Options.Detail);
}

static llvm::Error runPlainSearch(const IndexSnapshot &Snapshot,
                                  StringRef Query,
                                  SearchResultCallback OnResult,
                                  const SearchOptions &Options) {
  llvm::Expected<PlainSearch> Search =
      PlainSearch::create(Snapshot, Query, Options.MaxDefinitions);
  if (!Search)
    return Search.takeError();
  for (const query::Occurrence &Definition : Search->getDefinitions())
    if (!OnResult(SearchResultKind::Definition, Definition.File,
                  buildResultLines(Snapshot, Definition.File,
                                   {Match::createFromOccurrence(Definition)})))
      return llvm::Error::success();
  for (const FileIdx File : Search->getFiles())
    if (!OnResult(SearchResultKind::File, File,
                  buildPathResult(Snapshot, File)))
      return llvm::Error::success();
  return Search->forEachMatchingFile(
      [&](FileIdx File, std::vector<ResultLine> Lines) {
        return OnResult(SearchResultKind::Lines, File, std::move(Lines));
      },
      Options.Detail, Options.SearchDeadline);
}

llvm::Error runSearch(const IndexSnapshot &Snapshot, StringRef Query,
                      SearchResultCallback OnResult,
                      const SearchOptions &Options) {
  if (llvm::Error Err = checkQueryLength(Query))
    return Err;
  return isPlainText(Query)
             ? runPlainSearch(Snapshot, Query, OnResult, Options)
             : runFieldSearch(Snapshot, Query, OnResult, Options);
}

} // namespace xref::search
