//===- Relations.cpp - Query calls, inheritance, overrides and includes ---===//

#include "viewer/query/Relations.h"

#include "format/index/SymbolTable.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"

#include <cassert>
#include <set>

namespace xref::query {

namespace role = format::role;
using format::SymbolKind;
using index::FileIdx;

/// A relation is stored as an occurrence whose container is the subject and
/// whose target is the object. Returns the subjects for \p Object.
static std::vector<Symbol> findRelationSubjects(const IndexSnapshot &Snapshot,
                                                Symbol Object,
                                                format::RoleSet RelationRole) {
  assert(!(RelationRole & ~role::Relation) && "RelationRole is a relation");
  Occurrences Refs =
      findRefs(Snapshot, Object, RefFilter::matchRoles(RelationRole));
  llvm::erase_if(Refs, [](const Occurrence &Ref) { return !Ref.Container; });
  for (Occurrence &Ref : Refs)
    Ref.Target = *Ref.Container;
  return getUniqueTargets(Refs);
}

std::vector<Symbol> findVirtualBaseMethods(const IndexSnapshot &Snapshot,
                                           Symbol Callee) {
  const SymbolKind Kind = getSymbolKind(Snapshot, Callee);
  if (Kind != SymbolKind::Method && Kind != SymbolKind::Destructor)
    return {};
  return computeTransitiveClosure(Snapshot, Callee, findOverriddenMethods);
}

std::vector<CallSite> findCallers(const IndexSnapshot &Snapshot, Symbol Callee,
                                  llvm::ArrayRef<Symbol> BaseMethods) {
  std::vector<CallSite> Calls;
  const auto AddCalls = [&](Symbol Function, bool IsViaBaseMethod) {
    const RefFilter CallFilter =
        RefFilter::matchRoles(IsViaBaseMethod ? role::Dynamic : role::Call);
    for (const Occurrence &Ref : findRefs(Snapshot, Function, CallFilter)) {
      // A call in a macro's body is also recorded at each expansion.
      const bool IsInMacroBody =
          Ref.Container &&
          getSymbolKind(Snapshot, *Ref.Container) == SymbolKind::Macro;
      if (!IsInMacroBody)
        Calls.push_back({Ref, IsViaBaseMethod});
    }
  };
  AddCalls(Callee, /*IsViaBaseMethod=*/false);
  for (const Symbol &BaseMethod : BaseMethods)
    AddCalls(BaseMethod, /*IsViaBaseMethod=*/true);
  llvm::sort(Calls);
  return Calls;
}

std::vector<CallSite> findCallees(const IndexSnapshot &Snapshot,
                                  Symbol Caller) {
  std::vector<CallSite> Calls;
  for (const Occurrence &Ref : findContainedRefs(Snapshot, Caller, role::Call))
    Calls.push_back({Ref});
  return Calls;
}

std::vector<Symbol> findBaseClasses(const IndexSnapshot &Snapshot,
                                    Symbol Class) {
  return getUniqueTargets(findContainedRefs(Snapshot, Class, role::Base));
}

std::vector<Symbol> findDerivedClasses(const IndexSnapshot &Snapshot,
                                       Symbol Class) {
  return findRelationSubjects(Snapshot, Class, role::Base);
}

std::vector<Symbol> findOverriddenMethods(const IndexSnapshot &Snapshot,
                                          Symbol Method) {
  return getUniqueTargets(findContainedRefs(Snapshot, Method, role::Override));
}

std::vector<Symbol> findOverridingMethods(const IndexSnapshot &Snapshot,
                                          Symbol Method) {
  return findRelationSubjects(Snapshot, Method, role::Override);
}

std::vector<Symbol> findSpecializations(const IndexSnapshot &Snapshot,
                                        Symbol Template) {
  return findRelationSubjects(Snapshot, Template, role::Specialization);
}

std::vector<Symbol> computeTransitiveClosure(const IndexSnapshot &Snapshot,
                                             Symbol Root,
                                             RelationQuery FindNeighbors) {
  std::vector<Symbol> Closure{Root};
  std::set<Symbol> VisitedSymbols{Root};
  for (size_t I = 0; I < Closure.size(); ++I)
    for (const Symbol &Neighbor : FindNeighbors(Snapshot, Closure[I]))
      if (VisitedSymbols.insert(Neighbor).second)
        Closure.push_back(Neighbor);
  Closure.erase(Closure.begin());
  return Closure;
}

Occurrences findIncludes(const IndexSnapshot &Snapshot, FileIdx File) {
  Occurrences Directives =
      findFileRefs(Snapshot, File, RefFilter::matchRoles(role::Include));
  mergeRefsAcrossContainers(Directives);
  return Directives;
}

Occurrences findIncluders(const IndexSnapshot &Snapshot, FileIdx File) {
  const index::IndexReader &Reader = Snapshot.getReader();
  std::vector<Symbol> FileSymbols;
  index::forEachSymbolWithName(
      Reader, Reader.getPath(File),
      [&](index::SymbolIdx Idx, const index::SymbolRecord &Record) {
        if (Record.Kind == SymbolKind::File)
          FileSymbols.push_back({Idx});
      });
  Occurrences Directives =
      findRefs(Snapshot, FileSymbols, RefFilter::matchRoles(role::Include));
  mergeRefsAcrossContainers(Directives);
  return Directives;
}

std::optional<FileIdx> findIncludedFile(const IndexSnapshot &Snapshot,
                                        const Occurrence &Directive) {
  return Snapshot.getReader().findPrimaryVersion(
      getSymbolName(Snapshot, Directive.Target));
}

} // namespace xref::query
