//===- Declarations.h - Enumerate indexed files and their declarations ----===//

#ifndef XREF_VIEWER_ANALYSIS_DECLARATIONS_H
#define XREF_VIEWER_ANALYSIS_DECLARATIONS_H

#include "viewer/query/Refs.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace xref::analysis {

/// Returns the primary versions of the files that a unit indexed, which
/// excludes system headers. The result is sorted.
std::vector<index::FileIdx>
getIndexedFiles(const query::IndexSnapshot &Snapshot);

/// Returns the indexed files that are one of \p Paths or below one, or all of
/// them if \p Paths is empty. A path that matches no file is an error.
llvm::Expected<std::vector<index::FileIdx>>
findIndexedFiles(const query::IndexSnapshot &Snapshot,
                 llvm::ArrayRef<std::string> Paths);

/// Returns whether \p Path has a header's extension, in any case, or has no
/// extension, like <vector>.
bool isHeaderPath(llvm::StringRef Path);

/// Unlike query::getSymbolKind(), this does not read the index. It requires a
/// \p Target that denotes one symbol, as the target of an occurrence does.
inline bool isLocal(query::Symbol Target) { return Target.DeclOffset != 0; }

/// Returns whether a token that starts at \p Offset is part of \p Declaration.
inline bool containsOffset(const query::Occurrence &Declaration,
                           uint32_t Offset) {
  return Declaration.FirstTokenOffset <= Offset &&
         Offset <= Declaration.LastTokenOffset;
}

/// Returns the non-local declarations in \p Files, sorted by symbol and then by
/// position.
query::Occurrences
collectDeclarationsBySymbol(const query::IndexSnapshot &Snapshot,
                            llvm::ArrayRef<index::FileIdx> Files);

/// Splits \p Declarations, which are sorted by symbol, into one slice for each
/// symbol.
std::vector<llvm::ArrayRef<query::Occurrence>>
groupBySymbol(llvm::ArrayRef<query::Occurrence> Declarations);

/// Returns the first definition among the \p Declarations of one symbol, or
/// else the first declaration.
const query::Occurrence &
getPreferredDeclaration(llvm::ArrayRef<query::Occurrence> Declarations);

} // namespace xref::analysis

#endif
