//===- Search.h - Run a query as a plain search or a field search ---------===//

#ifndef XREF_VIEWER_SEARCH_SEARCH_H
#define XREF_VIEWER_SEARCH_SEARCH_H

#include "viewer/search/BlockScanner.h"
#include "viewer/search/Deadline.h"
#include "viewer/search/ResultLines.h"

#include <cstdint>
#include <vector>

namespace xref::search {

/// A plain-text query gives all three kinds, in this order. Any other query
/// gives only Lines.
enum class SearchResultKind : uint8_t { Definition, File, Lines };

/// Receives one definition, or the result lines of one file. A file that
/// matches only by its path has its first line, with a match at offset 0.
/// Returns false to stop the search.
using SearchResultCallback = llvm::function_ref<bool(
    SearchResultKind, index::FileIdx, std::vector<ResultLine>)>;

struct SearchOptions {
  /// A plain-text query omits lower-ranked symbols only if it has at least this
  /// many definitions without them.
  size_t MaxDefinitions = SIZE_MAX;
  Deadline SearchDeadline;
  DetailLevel Detail = DetailLevel::Symbols;
};

/// Calls \p OnResult on the calling thread. Returns an error if \p Query is
/// invalid, or if the deadline expires, possibly after some results.
llvm::Error runSearch(const query::IndexSnapshot &Snapshot,
                      llvm::StringRef Query, SearchResultCallback OnResult,
                      const SearchOptions &Options);

} // namespace xref::search

#endif
