//===- Impact.cpp - Find the units and functions that a change affects ----===//
// Both searches are breadth first and query a whole level at once, so a file is
// read once for each level instead of once for each symbol.

#include "viewer/analysis/Impact.h"

#include "support/Algorithm.h"
#include "support/ConcurrentCache.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/query/SymbolMapInfo.h"
#include "viewer/query/Symbols.h"
#include "viewer/query/Units.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

using llvm::ArrayRef;

namespace xref::analysis {

namespace role = format::role;
using format::SymbolKind;
using index::FileIdx;
using index::UnitIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;
using query::RefFilter;
using query::Symbol;

namespace {

/// The queue of a breadth-first search. It accepts each symbol once.
class SymbolWorklist {
public:
  explicit SymbolWorklist(ArrayRef<Symbol> Roots) {
    for (const Symbol &Root : Roots)
      addSymbol(Root);
  }

  void addSymbol(Symbol Target) {
    if (AddedSymbols.insert(Target).second)
      NextLevel.push_back(Target);
  }
  bool wasAdded(Symbol Target) const { return AddedSymbols.contains(Target); }
  bool isEmpty() const { return NextLevel.empty(); }
  /// Returns the symbols added since the previous call.
  std::vector<Symbol> takeLevel() { return std::exchange(NextLevel, {}); }

private:
  llvm::DenseSet<Symbol> AddedSymbols;
  std::vector<Symbol> NextLevel;
};

/// Finds the occurrences that make a unit which contains them a user of a
/// change. An occurrence in a header is not one: it propagates the change to
/// the enclosing declaration instead.
class UseFinder {
public:
  UseFinder(const IndexSnapshot &Snapshot, const ChangeSet &Changes)
      : Snapshot(Snapshot), Reader(Snapshot.getReader()), Changes(Changes),
        Worklist(Changes.Symbols) {
    for (uint32_t I = 0; I < Reader.getUnitCount(); ++I)
      MainFiles.insert(Reader.getMainFile(UnitIdx{I}));
  }

  /// Returns the occurrences, sorted.
  Occurrences findUses() && {
    while (!Worklist.isEmpty()) {
      const std::vector<Symbol> Level = Worklist.takeLevel();
      for (const Symbol &Target : Level)
        if (isUsedImplicitlyWithClass(Target))
          if (const auto Class = query::getParentSymbol(Snapshot, Target))
            Worklist.addSymbol(*Class);
      const Occurrences Refs =
          query::findRefs(Snapshot, Level, RefFilter::matchAll());
      for (const ArrayRef<Occurrence> FileRefs : support::groupConsecutive(
               ArrayRef(Refs), std::mem_fn(&Occurrence::File)))
        processFileRefs(FileRefs);
    }
    llvm::sort(Uses);
    return std::move(Uses);
  }

private:
  void processFileRefs(ArrayRef<Occurrence> FileRefs) {
    const FileIdx File = FileRefs.front().File;
    if (!isHeaderPath(Reader.getPath(File)) || MainFiles.contains(File)) {
      llvm::append_range(Uses, FileRefs);
      return;
    }
    source::LineReader Lines(Reader, File);
    for (const Occurrence &Ref : FileRefs) {
      if ((Ref.Roles & role::DeclarationOrDefinition) ||
          isPointerMemberType(Ref, Lines))
        continue;
      // An occurrence outside every declaration, as in an #if, can affect the
      // whole header.
      if (const std::optional<Symbol> Scope = findEnclosingSymbol(Ref))
        Worklist.addSymbol(*Scope);
      else if (!llvm::is_contained(Changes.WholeFiles, File))
        Uses.push_back(Ref);
    }
  }

  /// Code that creates an object uses its destructor and its overriding methods
  /// without naming them.
  bool isUsedImplicitlyWithClass(Symbol Member) const {
    const SymbolKind Kind = query::getSymbolKind(Snapshot, Member);
    return Kind == SymbolKind::Destructor ||
           (Kind == SymbolKind::Method &&
            !query::findOverriddenMethods(Snapshot, Member).empty());
  }

  /// Returns whether \p Ref names a class inside another class and is followed
  /// by '*' or '&'. The outer class does not change when the pointee does.
  bool isPointerMemberType(const Occurrence &Ref,
                           source::LineReader &Lines) const {
    if (!Ref.Container ||
        !format::isRecord(query::getSymbolKind(Snapshot, Ref.Target)) ||
        !format::isRecord(query::getSymbolKind(Snapshot, *Ref.Container)))
      return false;
    const source::SourceLine Line = Lines.getLineAtOffset(Ref.Offset);
    const llvm::StringRef Text = Line.Text.substr(Ref.Offset - Line.Offset);
    const llvm::StringRef Declarator =
        Text.substr(source::measureNameLength(Text)).ltrim();
    return Declarator.starts_with("*") || Declarator.starts_with("&");
  }

  /// Also handles an occurrence that has no container, such as a type in a
  /// prototype or a typedef.
  std::optional<Symbol> findEnclosingSymbol(const Occurrence &Ref) const {
    if (Ref.Container)
      return Ref.Container;
    const auto Declarations = DeclarationsByFile.getOrCompute(
        Ref.File, [&] { return collectDeclarationsByEndOffset(Ref.File); });
    const auto It = std::ranges::lower_bound(*Declarations, Ref.Offset, {},
                                             &Occurrence::LastTokenOffset);
    if (It == Declarations->end() || !containsOffset(*It, Ref.Offset))
      return std::nullopt;
    return It->Target;
  }

  /// Omits locals and namespaces.
  Occurrences collectDeclarationsByEndOffset(FileIdx File) const {
    Occurrences Declarations =
        query::findFileRefs(Snapshot, File, {role::DeclarationOrDefinition});
    llvm::erase_if(Declarations, [&](const Occurrence &Ref) {
      return isLocal(Ref.Target) ||
             query::getSymbolKind(Snapshot, Ref.Target) ==
                 SymbolKind::Namespace;
    });
    std::ranges::stable_sort(Declarations, {}, &Occurrence::LastTokenOffset);
    return Declarations;
  }

  const IndexSnapshot &Snapshot;
  const index::IndexReader &Reader;
  const ChangeSet &Changes;
  SymbolWorklist Worklist;
  std::set<FileIdx> MainFiles;
  support::ConcurrentCache<FileIdx, Occurrences> DeclarationsByFile;
  Occurrences Uses;
};

/// Finds the functions that call or use a changed symbol, transitively.
class AffectedFunctionFinder {
public:
  AffectedFunctionFinder(const IndexSnapshot &Snapshot,
                         ArrayRef<Symbol> ChangedSymbols)
      : Snapshot(Snapshot), Worklist(ChangedSymbols) {}

  std::vector<AffectedFunction> findFunctions() && {
    for (; !Worklist.isEmpty(); ++Distance) {
      std::vector<Symbol> Callees, NonFunctions;
      for (const Symbol &Target : Worklist.takeLevel()) {
        if (format::isCallable(query::getSymbolKind(Snapshot, Target)))
          Callees.push_back(Target);
        else
          NonFunctions.push_back(Target);
      }
      addDirectCallers(Callees);
      addVirtualCallers(Callees);
      addUsers(NonFunctions);
    }
    std::ranges::sort(Functions, {}, [](const AffectedFunction &Function) {
      return std::tie(Function.Distance, Function.Site);
    });
    return std::move(Functions);
  }

private:
  /// Adds the container of \p Site if it is a function that has no site yet.
  void addSite(const Occurrence &Site,
               std::optional<Symbol> Override = std::nullopt) {
    if (!Site.Container || Worklist.wasAdded(*Site.Container) ||
        !format::isCallable(query::getSymbolKind(Snapshot, *Site.Container)))
      return;
    Worklist.addSymbol(*Site.Container);
    Functions.push_back({Site, Distance, Override});
  }

  void addDirectCallers(ArrayRef<Symbol> Callees) {
    for (const Occurrence &Site :
         query::findRefs(Snapshot, Callees, RefFilter::matchRoles(role::Call)))
      addSite(Site);
  }

  void addVirtualCallers(ArrayRef<Symbol> Callees) {
    std::vector<Symbol> BaseMethods;
    std::map<Symbol, Symbol> OverrideByBaseMethod;
    for (const Symbol &Callee : Callees)
      for (const Symbol &Method :
           query::findVirtualBaseMethods(Snapshot, Callee))
        if (VisitedBaseMethods.insert(Method).second) {
          BaseMethods.push_back(Method);
          OverrideByBaseMethod[Method] = Callee;
        }
    for (const Occurrence &Site : query::findRefs(
             Snapshot, BaseMethods, RefFilter::matchRoles(role::Dynamic)))
      addSite(Site, OverrideByBaseMethod[Site.Target]);
  }

  /// A symbol that a macro's body refers to is used wherever the macro is, at
  /// the same distance.
  void addUsers(ArrayRef<Symbol> NonFunctions) {
    SymbolWorklist UsedSymbols(NonFunctions);
    while (!UsedSymbols.isEmpty())
      for (const Occurrence &Site : query::findRefs(
               Snapshot, UsedSymbols.takeLevel(), {role::Reference})) {
        const bool IsInMacroBody =
            Site.Container && query::getSymbolKind(Snapshot, *Site.Container) ==
                                  SymbolKind::Macro;
        if (IsInMacroBody)
          UsedSymbols.addSymbol(*Site.Container);
        else
          addSite(Site);
      }
  }

  const IndexSnapshot &Snapshot;
  SymbolWorklist Worklist;
  unsigned Distance = 1;
  std::set<Symbol> VisitedBaseMethods;
  std::vector<AffectedFunction> Functions;
};

} // namespace

std::vector<AffectedUnit> findAffectedUnits(const IndexSnapshot &Snapshot,
                                            const ChangeSet &Changes) {
  std::set<UnitIdx> RecompiledUnits;
  for (const std::string &Path : Changes.Paths)
    for (const UnitIdx Unit : query::findUnitsReadingFile(Snapshot, Path))
      RecompiledUnits.insert(Unit);
  const std::vector<UnitIdx> UnitsWithUses = query::findUnitsContainingRefs(
      Snapshot, UseFinder(Snapshot, Changes).findUses());

  std::vector<AffectedUnit> Units;
  Units.reserve(RecompiledUnits.size());
  for (const UnitIdx Unit : RecompiledUnits)
    Units.push_back({Unit, llvm::binary_search(UnitsWithUses, Unit)});
  return Units;
}

std::vector<AffectedFunction>
findAffectedFunctions(const IndexSnapshot &Snapshot, const ChangeSet &Changes) {
  return AffectedFunctionFinder(Snapshot, Changes.Symbols).findFunctions();
}

} // namespace xref::analysis
