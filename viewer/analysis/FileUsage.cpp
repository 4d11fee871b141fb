//===- FileUsage.cpp - Summarize how one file uses each symbol ------------===//

#include "viewer/analysis/FileUsage.h"

#include "format/index/SymbolTable.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/query/OccurrenceDecoder.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <optional>
#include <utility>

using llvm::ArrayRef;

namespace xref::analysis {

namespace role = format::role;
using format::SymbolKind;
using index::SymbolIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Symbol;

namespace {

/// Of a local, only the declaration is relevant; see hasDeclarator().
bool isRelevantRecord(const index::RefRecord &Record) {
  if (Record.LocalDeclFile)
    return (Record.Roles & role::DeclarationOrDefinition) != 0;
  return !(Record.Roles & (role::Include | role::Skipped));
}

bool isNonLocalDeclaration(const Occurrence &Ref) {
  return (Ref.Roles & role::DeclarationOrDefinition) && !isLocal(Ref.Target);
}

class UsageScanner {
public:
  UsageScanner(const IndexSnapshot &Snapshot, index::FileIdx File)
      : Snapshot(Snapshot),
        Refs(query::decodeMatchingRefs(Snapshot, File, isRelevantRecord)) {}

  FileUsage scanFile() && {
    for (const Occurrence &Ref : Refs)
      if (isNonLocalDeclaration(Ref))
        recordDeclaration(Ref);
    for (const Occurrence &Ref : Refs)
      if (!isLocal(Ref.Target)) {
        recordRelation(Ref);
        recordUse(Ref);
      }
    for (const Occurrence *TypeDefinition : TypeDefinitions)
      recordImplicitTypeUse(*TypeDefinition);

    for (const auto &[Idx, State] : StateBySymbol) {
      Usage.Symbols.push_back({static_cast<SymbolIdx>(Idx), State.Flags});
      if (State.PreferredDecl && !(State.Flags & FileUsage::Used))
        Usage.UnusedDeclarations.push_back(*State.PreferredDecl);
    }
    std::ranges::sort(Usage.Symbols, {}, &FileUsage::SymbolUsage::Idx);
    llvm::sort(Usage.OverrideEdges);
    llvm::sort(Usage.MemberEdges);
    std::ranges::sort(Usage.UnusedDeclarations, {}, &Occurrence::Target);
    return std::move(Usage);
  }

private:
  struct SymbolState {
    UsageFlags Flags = 0;
    /// The first definition, or else the first declaration.
    const Occurrence *PreferredDecl = nullptr;
    uint32_t FirstUseOffset = UINT32_MAX, LastUseOffset = 0;
  };

  /// The result is valid until the state of a new symbol is requested.
  SymbolState &getState(const Symbol &Target) {
    return StateBySymbol[std::to_underlying(Target.Idx)];
  }

  /// Returns the occurrences at or after \p Offset.
  ArrayRef<Occurrence> getRefsFromOffset(uint32_t Offset) const {
    const auto It =
        std::ranges::lower_bound(Refs, Offset, {}, &Occurrence::Offset);
    return ArrayRef(Refs).drop_front(It - Refs.begin());
  }

  void recordDeclaration(const Occurrence &Ref) {
    const bool IsDefinition = Ref.Roles & role::Definition;
    SymbolState &State = getState(Ref.Target);
    if (!State.PreferredDecl ||
        (IsDefinition && !(State.Flags & FileUsage::Defined)))
      State.PreferredDecl = &Ref;
    State.Flags |= IsDefinition ? FileUsage::Defined : FileUsage::Declared;

    // A declaration that a macro generates cannot be deleted on its own. Its
    // name is shared with another declaration, in the macro's body, or pasted.
    const bool SharesNameToken = PreviousDecl &&
                                 PreviousDecl->Offset == Ref.Offset &&
                                 PreviousDecl->Target != Ref.Target;
    if (SharesNameToken || Ref.Offset < MacroEndOffset ||
        (Ref.Roles & (role::Implicit | role::Pasted)))
      State.Flags |= FileUsage::Used;
    if (SharesNameToken)
      getState(PreviousDecl->Target).Flags |= FileUsage::Used;
    PreviousDecl = &Ref;

    if (!IsDefinition || Ref.FirstTokenOffset == Ref.LastTokenOffset)
      return;
    const SymbolKind Kind = query::getSymbolKind(Snapshot, Ref.Target);
    if (Kind == SymbolKind::Macro)
      MacroEndOffset = Ref.LastTokenOffset + 1;
    else if (format::isType(Kind))
      TypeDefinitions.push_back(&Ref);
  }

  void recordRelation(const Occurrence &Ref) {
    if (!Ref.Container)
      return;
    const Symbol &Subject = *Ref.Container;
    if (Ref.Roles & role::Specialization)
      getState(Subject).Flags |= FileUsage::Used | FileUsage::Specialized;
    if (Ref.Roles & role::Override) {
      getState(Subject).Flags |= FileUsage::Overriding;
      Usage.OverrideEdges.push_back({Ref.Target.Idx, Subject.Idx});
      Usage.OverrideEdges.push_back({Subject.Idx, Ref.Target.Idx});
    }
  }

  void recordUse(const Occurrence &Ref) {
    constexpr format::RoleSet UseRoles =
        role::Reference | role::Base | role::Specialization;
    constexpr format::RoleSet AccessRoles =
        role::Read | role::Write | role::Call | role::Address;
    SymbolState &State = getState(Ref.Target);
    if (Ref.Roles & role::Retained)
      State.Flags |= FileUsage::Used | FileUsage::Retained;
    if (!(Ref.Roles & UseRoles) || isSelfReference(Ref, State))
      return;
    const bool IsWriteOnly = (Ref.Roles & AccessRoles) == role::Write;
    State.Flags |= FileUsage::Referenced |
                   (IsWriteOnly ? FileUsage::Written : FileUsage::Used);
    State.FirstUseOffset = std::min(State.FirstUseOffset, Ref.Offset);
    State.LastUseOffset = Ref.Offset;
  }

  /// Returns true for a recursive call, and for `Node *Next` in `struct Node`.
  /// \p State belongs to the target of \p Ref.
  bool isSelfReference(const Occurrence &Ref, const SymbolState &State) const {
    if (Ref.Roles & role::Relation)
      return false;
    const bool IsInsideDeclaration =
        State.PreferredDecl && containsOffset(*State.PreferredDecl, Ref.Offset);
    std::optional<Symbol> Scope = Ref.Container;
    for (unsigned Depth = 0; Scope && Depth < index::MaxNestingDepth; ++Depth) {
      if (Scope->Idx == Ref.Target.Idx)
        return true;
      if (!IsInsideDeclaration)
        break;
      Scope = query::getParentSymbol(Snapshot, *Scope);
    }
    return false;
  }

  /// Returns whether \p TypeDefinition is part of another declaration, as in
  /// `struct Tag {...} Variable;`.
  bool hasDeclarator(const Occurrence &TypeDefinition) const {
    for (const Occurrence &Ref :
         getRefsFromOffset(TypeDefinition.LastTokenOffset + 1))
      if (Ref.Roles & role::DeclarationOrDefinition)
        return Ref.FirstTokenOffset <= TypeDefinition.FirstTokenOffset;
    return false;
  }

  /// Marks a type as used if it is required although nothing names it: its
  /// definition has a declarator, or a member such as an enumerator is used
  /// outside it. Otherwise records its members.
  void recordImplicitTypeUse(const Occurrence &TypeDefinition) {
    const Symbol &Type = TypeDefinition.Target;
    if (getState(Type).Flags & FileUsage::Used)
      return;
    if (query::getSymbolKind(Snapshot, Type) != SymbolKind::Typedef &&
        hasDeclarator(TypeDefinition)) {
      getState(Type).Flags |= FileUsage::Used;
      return;
    }
    for (const Occurrence &Ref :
         getRefsFromOffset(TypeDefinition.FirstTokenOffset)) {
      if (Ref.Offset > TypeDefinition.LastTokenOffset)
        break;
      if (!isNonLocalDeclaration(Ref) || Ref.Target == Type)
        continue;
      const SymbolState &Member = getState(Ref.Target);
      if ((Member.Flags & FileUsage::Retained) ||
          Member.FirstUseOffset < TypeDefinition.FirstTokenOffset ||
          Member.LastUseOffset > TypeDefinition.LastTokenOffset) {
        getState(Type).Flags |= FileUsage::Used;
        return;
      }
      Usage.MemberEdges.push_back({Type.Idx, Ref.Target.Idx});
    }
  }

  const IndexSnapshot &Snapshot;
  const query::Occurrences Refs;
  /// By SymbolIdx, widened so that no value is a reserved DenseMap key.
  llvm::DenseMap<uint64_t, SymbolState> StateBySymbol;
  std::vector<const Occurrence *> TypeDefinitions;
  const Occurrence *PreviousDecl = nullptr;
  /// One past the offset of the last token of the latest macro definition.
  uint32_t MacroEndOffset = 0;
  FileUsage Usage;
};

ArrayRef<FileUsage::SymbolEdge>
findEdgesBySource(ArrayRef<FileUsage::SymbolEdge> SortedEdges,
                  SymbolIdx Source) {
  const auto Edges = std::ranges::equal_range(SortedEdges, Source, {},
                                              &FileUsage::SymbolEdge::Source);
  return {Edges.begin(), Edges.end()};
}

} // namespace

UsageFlags FileUsage::getFlags(SymbolIdx Idx) const {
  const auto It = std::ranges::lower_bound(Symbols, Idx, {}, &SymbolUsage::Idx);
  return It != Symbols.end() && It->Idx == Idx ? It->Flags : 0;
}

ArrayRef<FileUsage::SymbolEdge>
FileUsage::getOverrideEdges(SymbolIdx Method) const {
  return findEdgesBySource(OverrideEdges, Method);
}

ArrayRef<FileUsage::SymbolEdge>
FileUsage::getMemberEdges(SymbolIdx Type) const {
  return findEdgesBySource(MemberEdges, Type);
}

FileUsage computeFileUsage(const IndexSnapshot &Snapshot, index::FileIdx File) {
  return UsageScanner(Snapshot, File).scanFile();
}

} // namespace xref::analysis
