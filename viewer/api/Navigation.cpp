//===- Navigation.cpp - Queries for the occurrences of symbols ------------===//

#include "viewer/api/Navigation.h"

#include "viewer/api/QueryContext.h"
#include "viewer/query/Refs.h"
#include "viewer/query/SymbolMapInfo.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <vector>

namespace xref::api {

namespace role = format::role;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;
using query::Symbol;
using query::TargetResolution;

namespace {

/// Returns every symbol that the target declares or refers to.
std::vector<Symbol> getNamedSymbols(const TargetResolution &Resolution) {
  if (Resolution.RefsAtPosition.empty())
    return Resolution.Symbols;
  return query::getUniqueTargets(Resolution.RefsAtPosition);
}

void selectDeclarations(QueryContext &Ctx, const TargetResolution &Resolution,
                        Occurrences &Declarations) {
  if (Declarations.empty() && !Resolution.Symbols.empty())
    Ctx.setEmptyReason("no indexed file declares the symbol; it is a compiler "
                       "built-in or is defined on the command line");
  Ctx.selectItems(Declarations);
}

/// Erases the definitions of the symbols that have another declaration.
void eraseRedundantDefinitions(Occurrences &Declarations) {
  llvm::DenseSet<Symbol> DeclaredSymbols;
  for (const Occurrence &Ref : Declarations)
    if (Ref.Roles & role::Declaration)
      DeclaredSymbols.insert(Ref.Target);
  std::erase_if(Declarations, [&](const Occurrence &Ref) {
    return !(Ref.Roles & role::Declaration) &&
           DeclaredSymbols.contains(Ref.Target);
  });
}

Occurrences findRefsInFile(const IndexSnapshot &Snapshot, index::FileIdx File,
                           llvm::ArrayRef<Symbol> Symbols,
                           query::RefFilter RecordFilter) {
  if (Symbols.empty())
    return {};
  Occurrences Refs = query::findFileRefs(Snapshot, File, RecordFilter);
  std::erase_if(Refs, [&](const Occurrence &Ref) {
    return !llvm::is_contained(Symbols, Ref.Target) &&
           !llvm::is_contained(Symbols, Symbol{Ref.Target.Idx});
  });
  return Refs;
}

} // namespace

llvm::Expected<TargetResult> resolveTarget(const IndexSnapshot &Snapshot,
                                           const TargetRequest &Request) {
  return runSymbolQuery<TargetResult>(
      Snapshot, Request,
      [](QueryContext &, const TargetResolution &Resolution,
         TargetResult &Result) { Result.Resolution = Resolution; });
}

llvm::Expected<RefsResult> findDefinitions(const IndexSnapshot &Snapshot,
                                           const DefinitionsRequest &Request) {
  return runSymbolQuery<RefsResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const TargetResolution &Resolution,
          RefsResult &Result) {
        Result.Refs =
            query::findSymbolDefinitions(Snapshot, getNamedSymbols(Resolution));
        selectDeclarations(Ctx, Resolution, Result.Refs);
      });
}

llvm::Expected<RefsResult>
findDeclarations(const IndexSnapshot &Snapshot,
                 const DeclarationsRequest &Request) {
  return runSymbolQuery<RefsResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const TargetResolution &Resolution,
          RefsResult &Result) {
        Result.Refs = query::findSymbolDeclarations(
            Snapshot, getNamedSymbols(Resolution));
        if (!Request.ShouldIncludeDefinitions)
          eraseRedundantDefinitions(Result.Refs);
        selectDeclarations(Ctx, Resolution, Result.Refs);
      });
}

llvm::Expected<RefsResult> findReferences(const IndexSnapshot &Snapshot,
                                          const ReferencesRequest &Request) {
  query::RefFilter RecordFilter;
  RecordFilter.ExcludedRoles &= ~format::RoleSet{role::Include};
  if (!Request.ShouldIncludeDeclarations)
    RecordFilter.IncludedRoles = role::Reference | role::Include;

  return runSymbolQuery<RefsResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const TargetResolution &Resolution,
          RefsResult &Result) {
        Result.Refs =
            Request.File
                ? findRefsInFile(Snapshot, *Request.File, Resolution.Symbols,
                                 RecordFilter)
                : query::findRefs(Snapshot, Resolution.Symbols, RecordFilter);
        query::mergeRefsAcrossContainers(Result.Refs);
        Ctx.selectItems(Result.Refs);
      });
}

} // namespace xref::api
