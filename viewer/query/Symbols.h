//===- Symbols.h - Convert between symbols and their names ----------------===//
// Symbols.cpp describes a given symbol; SymbolLookup.cpp finds symbols by name.

#ifndef XREF_VIEWER_QUERY_SYMBOLS_H
#define XREF_VIEWER_QUERY_SYMBOLS_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::index {
struct SymbolRecord;
} // namespace xref::index

namespace xref::query {

format::SymbolKind getSymbolKind(const IndexSnapshot &Snapshot, Symbol Target);
/// Returns the unqualified name or, for an unnamed symbol, a placeholder such
/// as "(anonymous namespace)".
std::string getSymbolName(const index::SymbolRecord &Record);
std::string getSymbolName(const IndexSnapshot &Snapshot, Symbol Target);
/// Returns a name such as "ui::Widget::draw". A local's name has no qualifier.
std::string getQualifiedName(const IndexSnapshot &Snapshot, Symbol Target);
/// Returns the namespace, type or function that declares \p Target, or nullopt
/// for a local and for a symbol in the global scope.
std::optional<Symbol> getParentSymbol(const IndexSnapshot &Snapshot,
                                      Symbol Target);

/// Returns the container of \p Ref as it is printed after "in": "draw()" or
/// "Widget". Returns "" if there is none, or if getDeclarationLabel() names it.
std::string getScopeLabel(const IndexSnapshot &Snapshot, const Occurrence &Ref);
/// Returns a label such as "local", "argument" or "typedef in Widget", or "" if
/// \p Ref is not a declaration.
std::string getDeclarationLabel(const IndexSnapshot &Snapshot,
                                const Occurrence &Ref);

/// Returns a string for use in URLs that identifies \p Target in this index and
/// in later ones: "ID.NAME", or "ID-PATHHASH-OFFSET.NAME" if it has an owning
/// file. The numbers are hexadecimal.
std::string encodeSymbol(const IndexSnapshot &Snapshot, Symbol Target);
/// The inverse of encodeSymbol(). Returns nullopt if \p Encoding is malformed
/// or the index has no such symbol.
std::optional<Symbol> decodeSymbol(const IndexSnapshot &Snapshot,
                                   llvm::StringRef Encoding);

/// Returns the symbols that match \p Name; see source::parseQualifiedName() for
/// the syntax. Leading qualifiers may be omitted unless \p Name begins with
/// "::". For an unqualified name, all locals of one kind are one Symbol.
std::vector<Symbol> findSymbolsByName(const IndexSnapshot &Snapshot,
                                      llvm::StringRef Name);
/// Returns up to 5 qualified names, closest first, whose last component
/// contains that of \p Name or is within an edit distance of 1 to 3 of it,
/// depending on its length.
std::vector<std::string> suggestCorrections(const IndexSnapshot &Snapshot,
                                            llvm::StringRef Name);

} // namespace xref::query

#endif
