//===- Ranking.h - Rank the symbols and files that match a partial name ---===//

#ifndef XREF_VIEWER_SEARCH_RANKING_H
#define XREF_VIEWER_SEARCH_RANKING_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::search {

struct RankedSymbol {
  query::Symbol Sym;
  /// The symbol's number of references, multiplied by NameCoverage.
  double Score = 0;
  /// The fraction of the unqualified name that the query covers, at most 1.
  double NameCoverage = 0;
};

/// Returns the \p Limit highest-scoring symbols whose qualified name contains
/// \p Query, ignoring case, in a match that extends into the unqualified name.
/// Thus "Widget" finds a class but not its members. Locals and operators are
/// omitted.
std::vector<RankedSymbol> rankSymbols(const query::IndexSnapshot &Snapshot,
                                      llvm::StringRef Query, size_t Limit);

/// Returns the files whose path ends with \p Suffix, ignoring case.
std::vector<index::FileIdx>
findFilesBySuffix(const query::IndexSnapshot &Snapshot, llvm::StringRef Suffix);

/// A completion for the last word of a query.
struct Suggestion {
  /// A symbol's name or a file's path.
  std::string Text;
  /// The query with its last word replaced by Text.
  std::string CompletedQuery;
  /// Exactly one of these is set.
  std::optional<query::Symbol> Sym;
  std::optional<index::FileIdx> File;
  /// RankedSymbol::Score, or 0 for a file.
  double Score = 0;
};

/// Returns completions for \p PartialQuery, symbols before files.
std::vector<Suggestion> suggestCompletions(const query::IndexSnapshot &Snapshot,
                                           llvm::StringRef PartialQuery);

} // namespace xref::search

#endif
