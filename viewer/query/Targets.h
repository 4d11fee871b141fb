//===- Targets.h - Resolve the TARGET and FILE arguments of a query -------===//

#ifndef XREF_VIEWER_QUERY_TARGETS_H
#define XREF_VIEWER_QUERY_TARGETS_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::query {

/// \p Path is absolute, relative to the current directory or the root, or a
/// suffix of exactly one indexed path. Returns the file's primary version.
llvm::Expected<index::FileIdx> resolveFile(const IndexSnapshot &Snapshot,
                                           llvm::StringRef Path);

/// Returns \p Path in the form that the index stores. The file need not exist
/// on disk or in the index.
std::string convertToIndexPath(const IndexSnapshot &Snapshot,
                               llvm::StringRef Path);

/// Returns the non-local symbols that \p Refs declare, else the locals that
/// they declare, else all their targets.
std::vector<Symbol> selectDeclaredSymbols(const IndexSnapshot &Snapshot,
                                          llvm::ArrayRef<Occurrence> Refs);

struct TargetResolution {
  /// For a position that declares symbols, only the declared ones.
  std::vector<Symbol> Symbols;
  /// For a position with a column, the occurrences of every symbol that it
  /// declares or refers to.
  Occurrences RefsAtPosition;
  /// If Symbols is empty, a message that gives the reason and a suggestion.
  std::string Hint;
  /// Set if the target is a position.
  std::optional<index::FileIdx> File;
};

/// \p Target is FILE:LINE:COL, FILE:LINE, or a qualified or unqualified name.
/// A position in a file that is not in the index is an error; a target that
/// matches no symbol is not.
llvm::Expected<TargetResolution> resolveTarget(const IndexSnapshot &Snapshot,
                                               llvm::StringRef Target);

} // namespace xref::query

#endif
