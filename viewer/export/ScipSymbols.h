//===- ScipSymbols.h - Collect the per-symbol data of a SCIP export -------===//
// A document needs data from other files: the doc comment of a function that it
// defines is often in a header.

#ifndef XREF_VIEWER_EXPORT_SCIPSYMBOLS_H
#define XREF_VIEWER_EXPORT_SCIPSYMBOLS_H

#include "viewer/query/DeclText.h"
#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/SymbolMapInfo.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace xref::exporter {

struct ScipSymbol {
  struct Relation {
    query::Symbol Target;
    format::RoleSet Roles;

    bool operator==(const Relation &) const = default;
  };

  query::Symbol Sym;
  /// The signature of the primary declaration, and the first doc comment that
  /// any declaration has.
  query::DeclText Text;
  /// The position of the primary declaration: the first definition or, if there
  /// is none, the first declaration. It is exported as a definition either way,
  /// because SCIP clients cannot navigate to a declaration.
  index::FileIdx File{};
  uint32_t Offset = 0;
  bool IsDefinition = false;
  /// Its base classes, overridden methods or primary template.
  std::vector<Relation> Relations;
};

/// Every symbol, other than a local, that some file declares.
class ScipSymbolTable {
public:
  ScipSymbolTable(const query::IndexSnapshot &Snapshot,
                  llvm::ArrayRef<index::FileIdx> Files);

  /// Sorted by ScipSymbol::Sym.
  llvm::ArrayRef<ScipSymbol> getSymbols() const { return Symbols; }
  /// Returns null if \p Sym is not in the table.
  const ScipSymbol *findSymbol(query::Symbol Sym) const;

private:
  void addDeclaration(ScipSymbol Declaration);
  void addRelation(const query::Occurrence &Ref);

  std::vector<ScipSymbol> Symbols;
  /// The index of each symbol in Symbols.
  llvm::DenseMap<query::Symbol, uint32_t> SymbolIndexes;
};

} // namespace xref::exporter

#endif
