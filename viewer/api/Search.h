//===- Search.h - Queries that search for text and symbol names -----------===//

#ifndef XREF_VIEWER_API_SEARCH_H
#define XREF_VIEWER_API_SEARCH_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/search/FieldSearch.h"
#include "viewer/search/Ranking.h"
#include "viewer/search/Search.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::api {

struct QueryCorrection {
  std::string SymbolName;
  /// The user's query with SymbolName replacing the misspelled term.
  std::string Query;
};

enum class SearchItemKind : bool { Line, Match };

struct SearchRequest {
  std::string Query;
  QueryOptions Options;
  /// What Start and Limit count.
  SearchItemKind ItemKind = SearchItemKind::Match;
  /// If false, a match may lack its symbol and enclosing function.
  bool ShouldResolveMatches = true;
  /// For a plain-text query, ranking stops once there are this many
  /// definitions. The result warns if that may have omitted any.
  size_t MaxDefinitions = NoLimit;
  search::Deadline SearchDeadline;
  /// Sets SearchResult::Corrections if nothing matches.
  bool ShouldSuggestCorrections = false;
};

/// One definition, one file whose path matches, or the lines of one file.
struct SearchBatch {
  search::SearchResultKind Kind;
  index::FileIdx File;
  /// Not empty. The lines have only the selected matches.
  std::vector<search::ResultLine> Lines;
};

struct SearchResult {
  ResultInfo Info;
  std::vector<QueryCorrection> Corrections;
};

/// The items can be as large as the source tree, so they are passed to
/// \p OnBatch, on the calling thread. If the function then returns an error,
/// the caller must discard them.
llvm::Expected<SearchResult>
runSearch(const query::IndexSnapshot &Snapshot, const SearchRequest &Request,
          llvm::function_ref<void(SearchBatch)> OnBatch);

/// A search in OpenGrok's language. An item is a file.
struct FileSearchRequest {
  std::vector<search::QueryInput> Inputs;
  QueryOptions Options;
  search::FileOrder Order = search::FileOrder::Relevance;
  /// Lines with a declaration are kept in preference to others.
  size_t MaxLinesPerFile = NoLimit;
  search::Deadline SearchDeadline;
  /// Sets FileSearchResult::Corrections if nothing matches.
  bool ShouldSuggestCorrections = false;
};

struct FileMatches {
  index::FileIdx File;
  /// Empty if the file matches only by its path.
  std::vector<search::ResultLine> Lines;
  /// The size of Lines regardless of MaxLinesPerFile.
  size_t TotalLineCount;
};

struct FileSearchResult {
  ResultInfo Info;
  std::vector<FileMatches> Files;
  std::vector<QueryCorrection> Corrections;
};

/// Computes the lines of the selected files only.
llvm::Expected<FileSearchResult>
searchFiles(const query::IndexSnapshot &Snapshot,
            const FileSearchRequest &Request);

/// The same search in one file. An item is a line.
struct MatchingLinesRequest {
  std::vector<search::QueryInput> Inputs;
  QueryOptions Options;
  index::FileIdx File{};
  search::Deadline SearchDeadline;
};

struct MatchingLinesResult {
  ResultInfo Info;
  std::vector<search::ResultLine> Lines;
};

llvm::Expected<MatchingLinesResult>
findMatchingLines(const query::IndexSnapshot &Snapshot,
                  const MatchingLinesRequest &Request);

/// An item is a symbol. The filter does not apply.
struct WorkspaceSymbolsRequest {
  /// See query::fuzzyFindSymbols().
  std::string Query;
  QueryOptions Options;
};

/// Returns the definitions of the matching symbols, best match first. Any
/// number of files may reopen a namespace, so only the first is listed.
llvm::Expected<RefsResult>
findWorkspaceSymbols(const query::IndexSnapshot &Snapshot,
                     const WorkspaceSymbolsRequest &Request);

struct SuggestionsRequest {
  /// A search query whose last word is incomplete.
  std::string PartialQuery;
};

struct SuggestionsResult {
  ResultInfo Info;
  /// Symbols before files.
  std::vector<search::Suggestion> Suggestions;
};

llvm::Expected<SuggestionsResult>
suggestCompletions(const query::IndexSnapshot &Snapshot,
                   const SuggestionsRequest &Request);

} // namespace xref::api

#endif
