//===- FuzzyFind.h - Find symbols by a substring of their name ------------===//

#ifndef XREF_VIEWER_QUERY_FUZZYFIND_H
#define XREF_VIEWER_QUERY_FUZZYFIND_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace xref::query {

/// Returns up to \p Limit non-local symbols whose names contain \p Query,
/// ignoring case: exact matches, then prefix matches, then the others. In a
/// query such as "ui::dr", the text before the last "::" must be a suffix of
/// the qualified name of the symbol's scope.
std::vector<Symbol> fuzzyFindSymbols(const IndexSnapshot &Snapshot,
                                     llvm::StringRef Query, size_t Limit);

} // namespace xref::query

#endif
