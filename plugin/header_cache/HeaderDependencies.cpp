//===- HeaderDependencies.cpp - Collect the names that a header uses ------===//

#include "plugin/header_cache/HeaderDependencies.h"

#include "plugin/symbols/DeclProperties.h"

#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/StringSet.h"

#include <cassert>
#include <cstring>

using namespace clang;

namespace xref::plugin::header_cache {

namespace role = format::role;
using NameKind = DeclFingerprints::NameKind;

namespace {

/// Returns whether the declaration would parse differently if its name were a
/// typedef, as `n` would in `int f(n);`, `const n` and `int (n)`.
bool canBeParsedAsType(const VarDecl *Variable) {
  const TypeSourceInfo *TypeInfo = Variable->getTypeSourceInfo();
  if (!TypeInfo || Variable->getBeginLoc() == Variable->getLocation())
    return true;
  for (TypeLoc TL = TypeInfo->getTypeLoc(); TL; TL = TL.getNextTypeLoc()) {
    if (TL.getAs<PointerTypeLoc>())
      return false;
    const bool IsImplicitInt =
        TL.getAs<BuiltinTypeLoc>() && TL.getBeginLoc().isInvalid();
    if (IsImplicitInt || TL.getAs<ParenTypeLoc>())
      return true;
  }
  return false;
}

bool hasPositionalInitializer(const InitListExpr *List) {
  const InitListExpr *SyntacticForm = List->getSyntacticForm();
  return llvm::any_of(
      (SyntacticForm ? SyntacticForm : List)->inits(),
      [](const Expr *E) { return !isa_and_nonnull<DesignatedInitExpr>(E); });
}

StringRef stripNumericSuffix(StringRef Name) {
  return Name.rtrim("0123456789_");
}

} // namespace

void HeaderDependencies::beginTopLevelDecl(const Decl *D) {
  TopLevelDecl = D;
  TopLevelOffset = Locations.getFileLoc(D->getLocation()).Offset;
}

/// Returns whether the header declares \p D at file scope, in or before the
/// current top-level declaration.
bool HeaderDependencies::isDeclaredInHeader(const Decl *D) const {
  if (D->isImplicit() || symbols::isLocalExtern(D) ||
      D->getParentFunctionOrMethod())
    return false;
  const model::Position Pos = Locations.getFileLoc(D->getLocation());
  while (const auto *OuterTag = dyn_cast<TagDecl>(D->getLexicalDeclContext()))
    D = OuterTag;
  return Pos.File == HeaderFile &&
         (D == TopLevelDecl || Pos.Offset < TopLevelOffset);
}

bool HeaderDependencies::isAfterTopLevelDecl(const Decl *D) const {
  return SourceMgr.isBeforeInTranslationUnit(
      SourceMgr.getExpansionLoc(TopLevelDecl->getEndLoc()),
      SourceMgr.getExpansionLoc(D->getLocation()));
}

void HeaderDependencies::addDependency(uint64_t Key, bool IsDeclaredInHeader) {
  if (!NameKeySet.insert(Key).second)
    return;
  NameKeys.push_back(Key);
  FirstUseOffsets.push_back(IsDeclaredInHeader ? DeclaredInHeaderOffset
                                               : TopLevelOffset);
}

void HeaderDependencies::addDependency(NameKind Kind, const NamedDecl *D) {
  assert(TopLevelDecl && "beginTopLevelDecl() was called");
  // Outside a function, a reference to an undeclared tag declares it.
  const bool IsDeclaredInHeader =
      (Kind == NameKind::Tag && !isa<FunctionDecl>(TopLevelDecl)) ||
      isDeclaredInHeader(D) ||
      (Kind != NameKind::TagDefinition &&
       isDeclaredInHeader(D->getCanonicalDecl()));
  addDependency(DeclFingerprints::computeNameKey(Kind, D), IsDeclaredInHeader);
}

void HeaderDependencies::addDefinitionDependency(const TagDecl *Tag) {
  // The members of an unnamed tag are in the hash of every type that uses it.
  if (!Tag->getIdentifier() || Tag->getParentFunctionOrMethod() ||
      RequiredTagDefinitions.contains(Tag))
    return;
  addDependency(NameKind::Tag, Tag);
  // `typedef struct job Job;` does not depend on a later definition of `job`.
  if (!Tag->isEnum() &&
      (!Tag->isCompleteDefinition() ||
       (!isDeclaredInHeader(Tag) && isAfterTopLevelDecl(Tag))))
    return;
  RequiredTagDefinitions.insert(Tag);
  addDependency(NameKind::TagDefinition, Tag);
}

void HeaderDependencies::onDecl(const NamedDecl *D) {
  if (!VisitedDecls.insert(D).second)
    return;
  const bool IsLocal = isa<ParmVarDecl>(D) || symbols::isLocalExtern(D) ||
                       D->getParentFunctionOrMethod();
  if (IsLocal)
    LocalDecls.insert(D);
  if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    // The layout of a local struct is in no fingerprint.
    if (IsLocal && Field->getIdentifier())
      addDependency(DeclFingerprints::PragmaPackKey,
                    /*IsDeclaredInHeader=*/true);
    addDefinitionDependency(Field->getParent());
    return;
  }
  if (!D->getIdentifier())
    return;
  if (const auto *Tag = dyn_cast<TagDecl>(D)) {
    if (!IsLocal || !Tag->getFirstDecl()->isCompleteDefinition())
      addDependency(NameKind::Tag, D);
    return;
  }
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!IsLocal || (Variable && canBeParsedAsType(Variable)) ||
      (symbols::isLocalExtern(D) && !hasCounterInName(D)))
    addDependency(NameKind::Ordinary, D);
}

void HeaderDependencies::onType(QualType UsedType) {
  if (UsedType.isNull())
    return;
  const Type *ElementType = getStoredElementType(UsedType);
  if (const TagDecl *Tag = ElementType->getAsTagDecl())
    addDefinitionDependency(Tag);
  // The AST has the value of N in vector_size(N), but not the names in N.
  if (ElementType->isVectorType() || ElementType->isBitIntType() ||
      ElementType->isMatrixType())
    IsComplete &= isa<TypedefNameDecl>(TopLevelDecl);
}

void HeaderDependencies::onStmt(const Stmt *S) {
  const auto *E = dyn_cast<Expr>(S);
  if (!E)
    return;
  onType(E->getType());
  if (const auto *Operator = dyn_cast<BinaryOperator>(E);
      Operator && Operator->isAdditiveOp()) {
    // Pointer arithmetic depends on the size of the pointee.
    onType(Operator->getLHS()->getType()->getPointeeType());
    onType(Operator->getRHS()->getType()->getPointeeType());
  } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
    onType(Member->getBase()->getType()->getPointeeType());
  } else if (isa<BlockExpr>(E)) {
    // addDependency() assumes that only a function contains a block scope.
    IsComplete &= isa<FunctionDecl>(TopLevelDecl);
  } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
    if (hasPositionalInitializer(List))
      PositionalInitDecls.insert(TopLevelDecl);
  } else if (isa<IntegerLiteral, FloatingLiteral, StringLiteral>(E)) {
    IsComplete = IsComplete && !mayBeCounterValue(E);
  }
}

bool HeaderDependencies::mayBeCounterValue(const Expr *Literal) const {
  if (CounterExpansions.empty())
    return false;
  const SourceLocation Loc = Literal->getExprLoc();
  // A value is confined to the outermost macro expansion that produced it.
  const auto IsInSameExpansion = [&](SourceLocation CounterLoc) {
    const SourceLocation ExpansionLoc = SourceMgr.getExpansionLoc(CounterLoc);
    return !(ExpansionLoc < SourceMgr.getExpansionLoc(Loc)) &&
           !(SourceMgr.getExpansionLoc(Literal->getEndLoc()) < ExpansionLoc);
  };
  if (const auto *String = dyn_cast<StringLiteral>(Literal))
    return containsCounterValue(String->getBytes(), IsInSameExpansion);
  if (Loc.isFileID() || !Locations.getSpellingLoc(Loc).IsPasted)
    return false;
  // Each token in the scratch buffer is on its own line.
  const char *Spelling = SourceMgr.getCharacterData(Loc);
  return containsCounterValue({Spelling, std::strcspn(Spelling, "\n")},
                              IsInSameExpansion);
}

bool HeaderDependencies::containsCounterValue(
    StringRef Text, llvm::function_ref<bool(SourceLocation)> IsRelevant) const {
  // Try every substring of digits, as other digits may be pasted to the value.
  for (size_t Begin = 0; Begin < Text.size(); ++Begin) {
    uint64_t Value = 0;
    for (size_t End = Begin;
         End < Text.size() && isDigit(Text[End]) && Value <= UINT32_MAX;
         ++End) {
      Value = Value * 10 + (Text[End] - '0');
      const auto *It = llvm::partition_point(
          CounterExpansions, [&](const CounterExpansion &Expansion) {
            return Expansion.Value < Value;
          });
      if (It != CounterExpansions.end() && It->Value == Value &&
          (!IsRelevant || IsRelevant(It->Loc)))
        return true;
    }
  }
  return false;
}

bool HeaderDependencies::hasCounterInName(const NamedDecl *D) const {
  return D->getLocation().isMacroID() && containsCounterValue(D->getName());
}

/// With another counter value, a local `tmp ## __COUNTER__` could hide `tmp1`.
bool HeaderDependencies::mayCollideWithCounter() const {
  llvm::StringSet<> Stems;
  for (const NamedDecl *D : LocalDecls)
    if (D->getIdentifier() && hasCounterInName(D))
      Stems.insert(stripNumericSuffix(D->getName()));
  return llvm::any_of(VisitedDecls, [&](const NamedDecl *D) {
    return D->getIdentifier() && llvm::any_of(D->getName(), isDigit) &&
           !hasCounterInName(D) &&
           Stems.contains(stripNumericSuffix(D->getName()));
  });
}

bool HeaderDependencies::isCounterExpandedAt(model::Position Pos) const {
  return llvm::any_of(
      CounterExpansions, [&](const CounterExpansion &Expansion) {
        const SourceLocation FileLoc = SourceMgr.getFileLoc(Expansion.Loc);
        return Locations.getSpellingLoc(FileLoc).Pos == Pos;
      });
}

bool HeaderDependencies::dependsOnCounter(ArrayRef<model::Occurrence> Log,
                                          model::SymbolTable &Symbols) const {
  if (CounterExpansions.empty())
    return false;
  // A name that __COUNTER__ made unique normally has no symbol, or a symbol
  // whose name omits the value. Look for the exceptions.
  const auto DependsOnValue = [&](const model::Occurrence &Ref) {
    if (!(Ref.Roles & (role::Pasted | role::Implicit)))
      return false;
    const StringRef Name = Symbols[Ref.Symbol].getName();
    if (containsCounterValue(Name))
      return true;
    // The suffix of `low ## 8` would be stripped if the counter were 8.
    const StringRef Stem = Name.rtrim('_');
    return (Ref.Roles & role::DeclarationOrDefinition) && !Stem.empty() &&
           isDigit(Stem.back()) && isCounterExpandedAt(Ref.Pos);
  };
  return mayCollideWithCounter() || llvm::any_of(Log, DependsOnValue);
}

} // namespace xref::plugin::header_cache
