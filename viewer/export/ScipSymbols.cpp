//===- ScipSymbols.cpp - Collect the per-symbol data of a SCIP export -----===//

#include "viewer/export/ScipSymbols.h"

#include "format/index/TextBlocks.h"
#include "support/Parallel.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Parallel.h"

#include <cassert>
#include <compare>
#include <functional>

namespace xref::exporter {

namespace role = format::role;
using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Symbol;

namespace {

struct FileSymbols {
  /// One element per declaration of a symbol that is not a local.
  std::vector<ScipSymbol> Declarations;
  query::Occurrences Relations;
};

FileSymbols readFileSymbols(const IndexSnapshot &Snapshot, FileIdx File) {
  const std::string FileText = index::readText(Snapshot.getReader(), File);
  const auto Filter = query::RefFilter::matchRoles(
      role::DeclarationOrDefinition | role::Relation);
  FileSymbols Result;
  for (const Occurrence &Ref : query::findFileRefs(Snapshot, File, Filter)) {
    if (analysis::isLocal(Ref.Target))
      continue;
    if (Ref.Roles & role::Relation) {
      Result.Relations.push_back(Ref);
      continue;
    }
    const format::SymbolKind Kind = query::getSymbolKind(Snapshot, Ref.Target);
    Result.Declarations.push_back(
        {.Sym = Ref.Target,
         .Text = {query::extractSignature(FileText, Ref, Kind),
                  query::extractDocComment(FileText, Ref)},
         .File = Ref.File,
         .Offset = Ref.Offset,
         .IsDefinition = (Ref.Roles & role::Definition) != 0});
  }
  return Result;
}

/// Orders declarations by symbol, with each symbol's primary one first. The
/// fields are copies, to avoid a cache miss in every comparison.
struct DeclarationSortKey {
  Symbol Sym;
  bool IsOnlyDeclaration;
  bool IsInUnindexedFile;
  FileIdx File;
  uint32_t Offset;
  ScipSymbol *Declaration;

  auto operator<=>(const DeclarationSortKey &) const = default;
};

} // namespace

ScipSymbolTable::ScipSymbolTable(const IndexSnapshot &Snapshot,
                                 llvm::ArrayRef<FileIdx> Files) {
  std::vector<FileSymbols> SymbolsByFile(Files.size());
  support::parallelFor(Files.size(), [&](size_t I) {
    SymbolsByFile[I] = readFileSymbols(Snapshot, Files[I]);
  });

  std::vector<DeclarationSortKey> SortKeys;
  for (FileSymbols &Entry : SymbolsByFile)
    for (ScipSymbol &Declaration : Entry.Declarations)
      SortKeys.push_back({Declaration.Sym, !Declaration.IsDefinition,
                          !Snapshot.getReader().isIndexed(Declaration.File),
                          Declaration.File, Declaration.Offset, &Declaration});
  llvm::parallelSort(SortKeys, std::less());
  Symbols.reserve(SortKeys.size());
  for (const DeclarationSortKey &Key : SortKeys)
    addDeclaration(std::move(*Key.Declaration));

  for (const FileSymbols &Entry : SymbolsByFile)
    for (const Occurrence &Ref : Entry.Relations)
      addRelation(Ref);
}

void ScipSymbolTable::addDeclaration(ScipSymbol Declaration) {
  assert((Symbols.empty() || Symbols.back().Sym <= Declaration.Sym) &&
         "declarations are added in symbol order");
  if (SymbolIndexes.try_emplace(Declaration.Sym, Symbols.size()).second)
    Symbols.push_back(std::move(Declaration));
  else if (Symbols.back().Text.DocComment.empty())
    Symbols.back().Text.DocComment = std::move(Declaration.Text.DocComment);
}

/// The container of \p Ref is the symbol that derives from, overrides or
/// specializes its target.
void ScipSymbolTable::addRelation(const Occurrence &Ref) {
  if (!Ref.Container)
    return;
  const auto It = SymbolIndexes.find(*Ref.Container);
  if (It == SymbolIndexes.end())
    return;
  std::vector<ScipSymbol::Relation> &Relations = Symbols[It->second].Relations;
  const ScipSymbol::Relation NewRelation{Ref.Target, Ref.Roles};
  if (!llvm::is_contained(Relations, NewRelation))
    Relations.push_back(NewRelation);
}

const ScipSymbol *ScipSymbolTable::findSymbol(Symbol Sym) const {
  const auto It = SymbolIndexes.find(Sym);
  return It == SymbolIndexes.end() ? nullptr : &Symbols[It->second];
}

} // namespace xref::exporter
