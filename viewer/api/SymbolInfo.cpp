//===- SymbolInfo.cpp - Queries that describe a symbol and its relations --===//

#include "viewer/api/SymbolInfo.h"

#include "viewer/api/QueryContext.h"
#include "viewer/query/Deprecation.h"
#include "viewer/query/Relations.h"
#include "viewer/query/Symbols.h"
#include "viewer/query/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <optional>

using llvm::ArrayRef;

namespace xref::api {

namespace role = format::role;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;
using query::Symbol;
using query::TargetResolution;

namespace {

std::vector<Symbol> findRelatedSymbols(const IndexSnapshot &Snapshot,
                                       Symbol Sym, SectionKind Relation) {
  const format::SymbolKind Kind = query::getSymbolKind(Snapshot, Sym);
  const bool CanBeVirtual = Kind == format::SymbolKind::Method ||
                            Kind == format::SymbolKind::Destructor;
  const auto ComputeClosure = [&](query::RelationQuery FindNeighbors) {
    return query::computeTransitiveClosure(Snapshot, Sym, FindNeighbors);
  };
  if (Relation == SectionKind::BaseClasses && format::isRecord(Kind))
    return query::findBaseClasses(Snapshot, Sym);
  if (Relation == SectionKind::DerivedClasses && format::isRecord(Kind))
    return ComputeClosure(query::findDerivedClasses);
  if (Relation == SectionKind::Overrides)
    return query::findVirtualBaseMethods(Snapshot, Sym);
  if (Relation == SectionKind::OverriddenBy && CanBeVirtual)
    return ComputeClosure(query::findOverridingMethods);
  if (Relation == SectionKind::Specializations)
    return query::findSpecializations(Snapshot, Sym);
  return {};
}

/// Returns the definitions of the symbols that any of \p Relations relates to
/// any of \p Symbols.
Occurrences findRelatedDefinitions(const IndexSnapshot &Snapshot,
                                   ArrayRef<Symbol> Symbols,
                                   ArrayRef<SectionKind> Relations) {
  std::vector<Symbol> RelatedSymbols;
  for (const Symbol &Sym : Symbols)
    for (const SectionKind Relation : Relations)
      llvm::append_range(RelatedSymbols,
                         findRelatedSymbols(Snapshot, Sym, Relation));
  return query::findSymbolDefinitions(Snapshot, RelatedSymbols);
}

/// Appends a section to \p Sections if any of \p Refs is selected.
void addSection(QueryContext &Ctx, SectionKind Kind, ArrayRef<Occurrence> Refs,
                std::vector<Section> &Sections) {
  Section NewSection{Kind};
  for (const Occurrence &Ref : Refs) {
    if (!Ctx.matchesRef(Ref))
      continue;
    ++NewSection.TotalCount;
    if (Ctx.selectItem(Ref.File))
      NewSection.Refs.push_back(Ref);
  }
  if (!NewSection.Refs.empty())
    Sections.push_back(std::move(NewSection));
}

/// One element of \p Symbols may stand for many locals, or for several types of
/// the same name. Returns the individual symbols that have an occurrence that
/// matches the filter, those with a definition first.
std::vector<Symbol> expandSymbols(QueryContext &Ctx, ArrayRef<Symbol> Symbols) {
  Occurrences Refs = query::findRefs(Ctx.Snapshot, Symbols);
  std::erase_if(Refs,
                [&](const Occurrence &Ref) { return !Ctx.matchesRef(Ref); });
  std::ranges::stable_partition(Refs, [](const Occurrence &Ref) {
    return (Ref.Roles & role::Definition) != 0;
  });
  return query::getUniqueTargets(Refs);
}

void countRoles(QueryContext &Ctx, ArrayRef<Occurrence> Refs,
                SymbolInfo &Info) {
  std::vector<format::RoleSet> RoleSets;
  for (const Occurrence &Ref : Refs)
    if (Ctx.matchesFile(Ref.File))
      RoleSets.push_back(Ref.Roles);
  Info.RefCount = RoleSets.size();
  for (const std::string_view Name : format::getPublicRoleNames(role::All)) {
    const format::RoleSet Role = *format::parsePublicRole(Name);
    const size_t Count = llvm::count_if(
        RoleSets, [&](format::RoleSet Roles) { return Roles & Role; });
    Info.RoleCounts.push_back({Name, Count});
  }
}

void addSymbolSections(QueryContext &Ctx, const SymbolInfoRequest &Request,
                       SymbolInfo &Info) {
  const IndexSnapshot &Snapshot = Ctx.Snapshot;
  Occurrences Refs = query::findRefs(Snapshot, Info.Sym);
  query::mergeRefsAcrossContainers(Refs);
  if (Request.ShouldCountRoles)
    countRoles(Ctx, Refs, Info);

  Occurrences Definitions, Declarations;
  for (const Occurrence &Ref : Refs) {
    if (Ref.Roles & role::Definition)
      Definitions.push_back(Ref);
    else if (Ref.Roles & role::Declaration)
      Declarations.push_back(Ref);
  }
  std::erase_if(Refs, [](const Occurrence &Ref) {
    return (Ref.Roles & role::DeclarationOrDefinition) != 0;
  });

  addSection(Ctx, SectionKind::Definitions, Definitions, Info.Sections);
  // The definitions of a namespace are not alternatives to each other.
  const bool HasAlternatives =
      Definitions.size() > 1 &&
      query::getSymbolKind(Snapshot, Info.Sym) != format::SymbolKind::Namespace;
  if (Request.ShouldFindUsage && HasAlternatives && !Info.Sections.empty())
    for (const Occurrence &Definition : Info.Sections.front().Refs)
      Info.UnitsByDefinition.push_back(
          query::findUnitsContainingRefs(Snapshot, Definition));

  for (const SectionKind Relation :
       {SectionKind::BaseClasses, SectionKind::DerivedClasses,
        SectionKind::Overrides, SectionKind::OverriddenBy,
        SectionKind::Specializations})
    addSection(Ctx, Relation,
               findRelatedDefinitions(Snapshot, Info.Sym, Relation),
               Info.Sections);
  addSection(Ctx, SectionKind::Declarations, Declarations, Info.Sections);
  addSection(Ctx, SectionKind::References, Refs, Info.Sections);
}

SymbolInfo describeSymbol(const IndexSnapshot &Snapshot, Symbol Sym) {
  return {Sym, query::getDeclText(Snapshot, Sym),
          query::findDeprecationMessage(Snapshot, Sym)};
}

void addSymbolsWithSections(QueryContext &Ctx, const SymbolInfoRequest &Request,
                            std::vector<Symbol> Symbols,
                            SymbolInfoResult &Result) {
  if (std::holds_alternative<std::string>(Request.Target))
    Symbols = expandSymbols(Ctx, Symbols);
  std::optional<UsageCache> LocalCache;
  const UsageCache *Cache = Request.Cache;
  if (Request.ShouldFindUsage && !Cache)
    Cache = &LocalCache.emplace(Ctx.Snapshot);

  for (const Symbol &Sym : Symbols) {
    if (Ctx.isLimitReached())
      return Ctx.markStoppedAtLimit();
    SymbolInfo &Info =
        Result.Symbols.emplace_back(describeSymbol(Ctx.Snapshot, Sym));
    addSymbolSections(Ctx, Request, Info);
    if (Request.ShouldFindUsage)
      Info.IsUnreferenced = Cache->Finder.isUnreferenced(Sym);
  }
}

} // namespace

llvm::StringRef getSectionTitle(SectionKind Kind) {
  switch (Kind) {
  case SectionKind::Definitions:
    return "Definitions";
  case SectionKind::BaseClasses:
    return "Base Classes";
  case SectionKind::DerivedClasses:
    return "Derived Classes";
  case SectionKind::Overrides:
    return "Overrides";
  case SectionKind::OverriddenBy:
    return "Overridden By";
  case SectionKind::Specializations:
    return "Specializations";
  case SectionKind::Declarations:
    return "Declarations";
  case SectionKind::References:
    return "References";
  }
  llvm_unreachable("invalid SectionKind");
}

std::string formatDeprecation(const SymbolInfo &Info) {
  if (!Info.DeprecationMessage)
    return "";
  return Info.DeprecationMessage->empty()
             ? "deprecated"
             : "deprecated: " + *Info.DeprecationMessage;
}

llvm::Expected<SymbolInfoResult>
getSymbolInfo(const IndexSnapshot &Snapshot, const SymbolInfoRequest &Request) {
  return runSymbolQuery<SymbolInfoResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const TargetResolution &Resolution,
          SymbolInfoResult &Result) {
        if (!Resolution.Symbols.empty())
          Ctx.requireAnnotationKind(format::AnnotationKind::Deprecation,
                                    "deprecations");
        if (Request.ShouldListOccurrences)
          return addSymbolsWithSections(Ctx, Request, Resolution.Symbols,
                                        Result);
        for (const Symbol &Sym : Resolution.Symbols)
          if (Ctx.selectItem())
            Result.Symbols.push_back(describeSymbol(Snapshot, Sym));
      });
}

llvm::Expected<OverridesResult> findOverrides(const IndexSnapshot &Snapshot,
                                              const OverridesRequest &Request) {
  return runSymbolQuery<OverridesResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const TargetResolution &Resolution,
          OverridesResult &Result) {
        for (const SectionKind Relation :
             {SectionKind::Overrides, SectionKind::OverriddenBy})
          addSection(
              Ctx, Relation,
              findRelatedDefinitions(Snapshot, Resolution.Symbols, Relation),
              Result.Sections);
      });
}

llvm::Expected<RefsResult>
findImplementations(const IndexSnapshot &Snapshot,
                    const ImplementationsRequest &Request) {
  return runSymbolQuery<RefsResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const TargetResolution &Resolution,
          RefsResult &Result) {
        Result.Refs = findRelatedDefinitions(Snapshot, Resolution.Symbols,
                                             {SectionKind::DerivedClasses,
                                              SectionKind::OverriddenBy,
                                              SectionKind::Specializations});
        Ctx.selectItems(Result.Refs);
      });
}

} // namespace xref::api
