//===- RefCollector.cpp - Turn the walker's findings into occurrences -----===//

#include "plugin/ast/RefCollector.h"

#include "plugin/symbols/DeclProperties.h"
#include "plugin/symbols/TemplatePatterns.h"

#include "llvm/ADT/STLExtras.h"

#include <cassert>
#include <utility>

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;
using format::RoleSet;
using model::Occurrence;
using model::Position;
using model::SymbolIdx;
using source::SpellingLoc;

/// Packs \p Loc and \p Index into a unique DenseMap key. Some versions of
/// DenseMap hash only the low 32 bits, so \p Index is mixed into those too.
static uint64_t makeRefKey(SourceLocation Loc, SymbolIdx Index) {
  const uint32_t RawIndex = model::toUnderlying(Index);
  return uint64_t{RawIndex} << 32 |
         (Loc.getRawEncoding() ^ RawIndex * 0x9e3779b1);
}

bool RefCollector::registerRoles(SourceLocation Loc, SymbolIdx Index,
                                 RoleSet Roles) {
  if (CurrentCodeKind == CodeKind::NonTemplate || (Roles & role::Candidate))
    return true;
  const bool IsPattern = CurrentCodeKind == CodeKind::TemplatePattern;
  if (IsPattern && !(Roles & (role::Implicit | role::Relation)))
    PatternRolesByLoc[Loc] |= Roles;
  // The next chunk reuses the SymbolIdx of a local, so it cannot be in a key.
  if (IsPattern && format::isLocal(Table[Index].Kind))
    return true;
  RoleSet &RecordedRoles = RolesByLocAndSymbol[makeRefKey(Loc, Index)];
  const bool HasNewRoles = (Roles & ~RecordedRoles) != 0;
  RecordedRoles |= Roles;
  return HasNewRoles || IsPattern;
}

bool RefCollector::isRecordedByPattern(const NamedDecl *D, SourceLocation Loc,
                                       RoleSet Roles) {
  // The location alone does not identify these. A constructor or an operator
  // can share its token with another name, and where the pattern names a
  // template, the instantiation can select a specialization.
  if (isa<FunctionDecl, ClassTemplateSpecializationDecl,
          VarTemplateSpecializationDecl>(D))
    return false;
  const auto It = PatternRolesByLoc.find(Loc);
  if (It == PatternRolesByLoc.end() || (Roles & role::Implicit))
    return false;
  const bool HasNewRoles = (Roles & ~It->second) != 0;
  It->second |= Roles;
  return !HasNewRoles;
}

void RefCollector::emitOccurrence(SymbolIdx Index, SourceLocation Loc,
                                  RoleSet Roles) {
  assert(Index != SymbolIdx::None && "a reference has a symbol");
  Table[Index].IsReferenced = true;
  const SpellingLoc NameLoc = LocResolver.getSpellingLoc(Loc);
  if (!NameLoc.Pos)
    return;
  if (!NameLoc.IsInMacroBody) {
    Occurrences.push_back({NameLoc.Pos, Index, CurrentContainer,
                           NameLoc.IsPasted ? Roles | role::Pasted : Roles});
    return;
  }

  const MacroBodyRef Ref{NameLoc.Pos, Index, Roles};
  MacroBodyRef &CachedRef =
      RecentMacroBodyRefs[NameLoc.Pos.Offset % RecentMacroBodyRefs.size()];
  if (std::exchange(CachedRef, Ref) != Ref)
    Occurrences.push_back({NameLoc.Pos, Index, NameLoc.MacroSymbol, Roles});

  // A call in a macro body is also a call by the function that uses the macro.
  if ((Roles & role::Call) && !format::isLocal(Table[Index].Kind))
    if (const Position ExpansionPos = LocResolver.getFileLoc(Loc))
      Occurrences.push_back(
          {ExpansionPos, Index, CurrentContainer, Roles | role::Expanded});
}

void RefCollector::addReference(const NamedDecl *D, SourceLocation Loc,
                                RoleSet Roles) {
  if (CurrentCodeKind == CodeKind::Generated)
    return addReferenceIfSpelled(D, Loc, Roles);
  if (!D || Loc.isInvalid())
    return;
  const SymbolIdx Index = Symbols.getSymbolIndex(D);
  Roles |= role::Reference;
  if (Index != SymbolIdx::None && registerRoles(Loc, Index, Roles))
    emitOccurrence(Index, Loc, Roles);
}

void RefCollector::addReferenceIfSpelled(const NamedDecl *D, SourceLocation Loc,
                                         RoleSet Roles) {
  if (!D || Loc.isInvalid())
    return;
  if (CurrentCodeKind == CodeKind::Generated &&
      isRecordedByPattern(D, Loc, Roles))
    return;
  const SymbolIdx Index = Symbols.getSymbolIndex(D);
  Roles |= role::Reference;
  if (Index == SymbolIdx::None || !registerRoles(Loc, Index, Roles))
    return;
  if (!(Roles & role::Implicit) &&
      !LocResolver.isSpelledAt(Loc, Table[Index].getName())) {
    const bool IsFunctionCall =
        (Roles & role::Call) && format::isCallable(Table[Index].Kind);
    // Clang implements a coroutine with calls of builtins, which are omitted.
    const bool IsBuiltin = D->isImplicit() && D->getIdentifier();
    if (!IsFunctionCall || IsBuiltin)
      return;
    Roles |= role::Implicit;
  }
  emitOccurrence(Index, Loc, Roles);
}

void RefCollector::addAnnotation(format::AnnotationKind Kind,
                                 SourceLocation Loc,
                                 ArrayRef<const NamedDecl *> Operands,
                                 std::string Payload) {
  assert(llvm::is_contained(format::RecordedAnnotationKinds, Kind) &&
         "the unit lists the kinds that it records");
  if (Loc.isInvalid())
    return;
  model::Annotation Record{
      Kind, LocResolver.getSpellingLoc(Loc).Pos, {}, std::move(Payload)};
  for (const NamedDecl *D : Operands)
    Record.Symbols.push_back(Symbols.getSymbolIndex(D));
  if (Record.Pos && !llvm::is_contained(Record.Symbols, SymbolIdx::None))
    Annotations.push_back(std::move(Record));
}

void RefCollector::addDeclaration(const NamedDecl *D) {
  // An unnamed struct shares the symbol of its typedef, which declares it.
  if (CurrentCodeKind == CodeKind::Generated || !D->getDeclName())
    return;
  const SymbolIdx Index = Symbols.getSymbolIndex(D);
  if (Index == SymbolIdx::None)
    return;
  const SpellingLoc NameLoc =
      LocResolver.getSpellingLoc(symbols::getDeclNameLoc(D));
  if (!NameLoc.Pos)
    return;

  const format::SymbolKind Kind = Table[Index].Kind;
  Occurrence Declaration = Symbols.makeDeclOccurrence(D, Index, NameLoc);
  if (!NameLoc.IsInMacroBody &&
      (format::isLocal(Kind) ||
       D->getLexicalDeclContext()->isFunctionOrMethod()))
    Declaration.Container = CurrentContainer;
  Occurrences.push_back(Declaration);
  if (D->isThisDeclarationReferenced() && !format::isLocal(Kind) &&
      !Table[Index].IsReferenced)
    markUsed(D);

  // In `TEST(A, B) { ... }` the name `TestBody` is in the macro body, but the
  // function body is not. Add an implicit definition at the expansion.
  if (NameLoc.IsInMacroBody && format::isCallable(Kind) &&
      (Declaration.Roles & role::Definition) &&
      !LocResolver.getSpellingLoc(D->getEndLoc()).IsInMacroBody) {
    const SpellingLoc ExpansionLoc{LocResolver.getFileLoc(D->getLocation())};
    Occurrences.push_back(Symbols.makeDeclOccurrence(D, Index, ExpansionLoc));
    Occurrences.back().Roles |= role::Implicit;
  }
}

/// Clang marks every method in a vtable as used. A virtual method is assumed to
/// have a caller outside the indexed files only if the standard library calls
/// methods of that name.
static bool isUsedOnlyByVtable(const NamedDecl *D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (!Method || !Method->isVirtual() || !Method->getIdentifier())
    return false;
  static constexpr llvm::StringLiteral StandardMethodNames[] = {
      "allocate",    "begin",     "data",       "deallocate",
      "empty",       "end",       "insert",     "lock",
      "lock_shared", "push_back", "push_front", "size",
      "swap",        "try_lock",  "unlock",     "unlock_shared"};
  return !llvm::is_contained(StandardMethodNames, Method->getName());
}

void RefCollector::markRetainedDecls() {
  for (const NamedDecl *D : UsedDecls) {
    if (isUsedOnlyByVtable(D))
      continue;
    const SymbolIdx Index = Symbols.getSymbolIndex(D);
    if (Index == SymbolIdx::None || Table[Index].HasExternalDecl ||
        Table[Index].IsReferenced)
      continue;
    Table[Index].IsReferenced = true;
    if (symbols::isInstantiation(D))
      D = symbols::getCanonicalPattern(D);
    const SpellingLoc NameLoc = LocResolver.getSpellingLoc(D->getLocation());
    if (!NameLoc.Pos)
      continue;
    Occurrences.push_back(Symbols.makeDeclOccurrence(D, Index, NameLoc));
    Occurrences.back().Roles |= role::Retained;
  }
}

void RefCollector::addRelation(const NamedDecl *Subject, RoleSet Relation,
                               const NamedDecl *Target) {
  assert(Relation && !(Relation & ~role::Relation) &&
         "Relation holds only relation roles");
  if (!Target)
    return;
  const SymbolIdx SubjectIndex = Symbols.getSymbolIndex(Subject);
  const SymbolIdx TargetIndex = Symbols.getSymbolIndex(Target);
  if (SubjectIndex == SymbolIdx::None || TargetIndex == SymbolIdx::None ||
      SubjectIndex == TargetIndex || format::isLocal(Table[TargetIndex].Kind))
    return;
  const SourceLocation Loc = Subject->getLocation();
  if (!registerRoles(Loc, TargetIndex, Relation))
    return;
  // A relation is stored as an occurrence of the target within the subject.
  if (const Position Pos = LocResolver.getSpellingLoc(Loc).Pos)
    Occurrences.push_back({Pos, TargetIndex, SubjectIndex, Relation});
}

void RefCollector::addContainerExtent(const NamedDecl *D, SymbolIdx Container) {
  if (CurrentCodeKind == CodeKind::Generated)
    return;
  const SourceRange Range = symbols::getDeclExtent(D);
  const Position Begin = LocResolver.getFileLoc(Range.getBegin());
  const Position End = LocResolver.getFileLoc(
      Range.getEnd(), source::LocationResolver::ExpansionBound::End);
  if (Begin && Begin.File == End.File && Begin.Offset < End.Offset)
    Extents.addExtent(Begin, End.Offset, Container);
}

void RefCollector::finishFile(MutableArrayRef<Occurrence> MacroOccurrences) {
  assert(CurrentContainer == SymbolIdx::None && "no walk is in progress");
  Extents.resolvePendingContainers(MacroOccurrences);
  RecentMacroBodyRefs = {};
}

} // namespace xref::plugin::ast
