//===- Search.cpp - Queries that search for text and symbol names ---------===//

#include "viewer/api/Search.h"

#include "viewer/api/QueryContext.h"
#include "viewer/query/FuzzyFind.h"
#include "viewer/query/Symbols.h"
#include "viewer/search/PlainSearch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <utility>

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace xref::api {

using index::FileIdx;
using query::IndexSnapshot;
using search::FieldSearch;
using search::ResultLine;
using search::SearchResultKind;

namespace {

/// Returns corrections for those of the first three \p Terms of \p Query that
/// name no symbol.
std::vector<QueryCorrection> findCorrections(const IndexSnapshot &Snapshot,
                                             StringRef Query,
                                             ArrayRef<std::string> Terms) {
  constexpr size_t MaxTermCount = 3;
  std::vector<QueryCorrection> Corrections;
  for (const std::string &Term : Terms.take_front(MaxTermCount)) {
    const size_t Offset = Query.rfind(Term);
    if (Offset == StringRef::npos ||
        !query::findSymbolsByName(Snapshot, Term).empty())
      continue;
    for (const std::string &Name : query::suggestCorrections(Snapshot, Term))
      Corrections.push_back(
          {Name, Query.str().replace(Offset, Term.size(), Name)});
  }
  return Corrections;
}

/// Erases the matches that are not selected, and the lines that then have none.
void selectLines(QueryContext &Ctx, SearchItemKind ItemKind, FileIdx File,
                 std::vector<ResultLine> &Lines) {
  for (ResultLine &Line : Lines) {
    llvm::erase_if(Line.Matches, [&](const search::Match &LineMatch) {
      return !Ctx.matchesText(File, LineMatch.ResolvedRef) ||
             (ItemKind == SearchItemKind::Match && !Ctx.selectItem(File));
    });
    if (ItemKind == SearchItemKind::Line && !Line.Matches.empty() &&
        !Ctx.selectItem(File))
      Line.Matches.clear();
  }
  std::erase_if(Lines,
                [](const ResultLine &Line) { return Line.Matches.empty(); });
}

Error streamMatches(QueryContext &Ctx, const SearchRequest &Request,
                    llvm::function_ref<void(SearchBatch)> OnBatch,
                    SearchResult &Result) {
  bool HasMatches = false;
  size_t DefinitionCount = 0;
  const auto HandleResult = [&](SearchResultKind Kind, FileIdx File,
                                std::vector<ResultLine> Lines) {
    if (Ctx.Snapshot.getReader().isCorrupt())
      return false;
    HasMatches = true;
    selectLines(Ctx, Request.ItemKind, File, Lines);
    if (!Lines.empty())
      OnBatch({Kind, File, std::move(Lines)});
    if (Ctx.isTruncated()) {
      Ctx.markStoppedAtLimit();
      return false;
    }
    if (Kind == SearchResultKind::Definition)
      ++DefinitionCount;
    return true;
  };

  const bool NeedsSymbols =
      Request.ShouldResolveMatches || !Ctx.Options.ResultFilter.isPathOnly();
  const search::SearchOptions Options{
      .MaxDefinitions = Request.MaxDefinitions,
      .SearchDeadline = Request.SearchDeadline,
      .Detail = NeedsSymbols ? search::DetailLevel::Symbols
                             : search::DetailLevel::Lines};
  if (Error Err =
          search::runSearch(Ctx.Snapshot, Request.Query, HandleResult, Options))
    return Err;

  if (DefinitionCount >= Request.MaxDefinitions)
    Ctx.addWarning("only the " + std::to_string(DefinitionCount) +
                   " highest-ranked definitions were searched; make the query "
                   "longer, or use 'xref search'");
  if (!HasMatches && Request.ShouldSuggestCorrections)
    Result.Corrections =
        findCorrections(Ctx.Snapshot, Request.Query, Request.Query);
  return Error::success();
}

Error findFileMatches(QueryContext &Ctx, const FileSearchRequest &Request,
                      FileSearchResult &Result) {
  Expected<FieldSearch> Search =
      FieldSearch::create(Ctx.Snapshot, Request.Inputs, Request.SearchDeadline);
  if (!Search)
    return Search.takeError();
  Expected<std::vector<FileIdx>> Files =
      Search->findMatchingFiles(Request.Order);
  if (!Files)
    return Files.takeError();
  if (Files->empty() && Request.ShouldSuggestCorrections)
    Result.Corrections =
        findCorrections(Ctx.Snapshot, search::formatQuery(Request.Inputs),
                        Search->getLiteralTerms());
  std::erase_if(*Files, [&](FileIdx File) {
    return !Ctx.matchesFile(File) || !Ctx.selectItem(File);
  });

  constexpr size_t FilesPerDeadlineCheck = 64;
  for (ArrayRef<FileIdx> PendingFiles = *Files; !PendingFiles.empty();) {
    if (!Result.Files.empty())
      if (Error Err = Request.SearchDeadline.checkTimeout())
        return Err;
    const ArrayRef<FileIdx> Batch =
        PendingFiles.take_front(FilesPerDeadlineCheck);
    PendingFiles = PendingFiles.drop_front(Batch.size());
    for (auto [File, Lines] :
         llvm::zip_equal(Batch, Search->findResultLines(Batch))) {
      const size_t TotalLineCount = Lines.size();
      search::truncateResultLines(Lines, Request.MaxLinesPerFile);
      Result.Files.push_back({File, std::move(Lines), TotalLineCount});
    }
  }
  return Error::success();
}

} // namespace

Expected<SearchResult>
runSearch(const IndexSnapshot &Snapshot, const SearchRequest &Request,
          llvm::function_ref<void(SearchBatch)> OnBatch) {
  return runQuery<SearchResult>(
      Snapshot, Request.Options, [&](QueryContext &Ctx, SearchResult &Result) {
        return streamMatches(Ctx, Request, OnBatch, Result);
      });
}

Expected<FileSearchResult> searchFiles(const IndexSnapshot &Snapshot,
                                       const FileSearchRequest &Request) {
  return runQuery<FileSearchResult>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, FileSearchResult &Result) {
        return findFileMatches(Ctx, Request, Result);
      });
}

Expected<MatchingLinesResult>
findMatchingLines(const IndexSnapshot &Snapshot,
                  const MatchingLinesRequest &Request) {
  return runQuery<MatchingLinesResult>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, MatchingLinesResult &Result) -> Error {
        Expected<FieldSearch> Search = FieldSearch::create(
            Snapshot, Request.Inputs, Request.SearchDeadline);
        if (!Search)
          return Search.takeError();
        Result.Lines = Search->findResultLines(Request.File);
        selectLines(Ctx, SearchItemKind::Line, Request.File, Result.Lines);
        return Error::success();
      });
}

Expected<RefsResult>
findWorkspaceSymbols(const IndexSnapshot &Snapshot,
                     const WorkspaceSymbolsRequest &Request) {
  const QueryOptions &Options = Request.Options;
  // The additional symbol shows whether the limit truncates the result.
  const size_t MaxSymbolCount =
      llvm::SaturatingAdd(Options.Start, Options.Limit, size_t{1});
  return runQuery<RefsResult>(
      Snapshot, Options, [&](QueryContext &Ctx, RefsResult &Result) {
        std::vector<query::Symbol> Symbols =
            query::fuzzyFindSymbols(Snapshot, Request.Query, MaxSymbolCount);
        std::erase_if(Symbols,
                      [&](const query::Symbol &) { return !Ctx.selectItem(); });
        if (Ctx.isTruncated())
          Ctx.markStoppedAtLimit();
        Result.Refs = search::findDefinitionsInRankOrder(Snapshot, Symbols);
        for (const query::Occurrence &Definition : Result.Refs)
          Ctx.addListedFile(Definition.File);
      });
}

Expected<SuggestionsResult>
suggestCompletions(const IndexSnapshot &Snapshot,
                   const SuggestionsRequest &Request) {
  return runQuery<SuggestionsResult>(
      Snapshot, {}, [&](QueryContext &Ctx, SuggestionsResult &Result) {
        for (search::Suggestion &Completion :
             search::suggestCompletions(Snapshot, Request.PartialQuery))
          if (Ctx.selectItem())
            Result.Suggestions.push_back(std::move(Completion));
      });
}

} // namespace xref::api
