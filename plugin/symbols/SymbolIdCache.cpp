//===- SymbolIdCache.cpp - Map each declaration to its symbol -------------===//

#include "plugin/symbols/SymbolIdCache.h"

#include "plugin/adt/Prefetch.h"
#include "plugin/symbols/DeclProperties.h"
#include "plugin/symbols/SymbolKeyHasher.h"
#include "plugin/symbols/TemplatePatterns.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/Module.h"
#include "llvm/ADT/STLExtras.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::symbols {

namespace role = format::role;
using format::SymbolKind;
using model::FileIdx;
using model::Occurrence;
using model::PointerMap;
using model::Position;
using model::Symbol;
using model::SymbolIdx;
using source::SpellingLoc;

/// \p D is a variable or a structured binding.
static bool isLocalVariable(const NamedDecl *D) {
  if (const auto *Variable = dyn_cast<VarDecl>(D);
      Variable && Variable->isInitCapture())
    return true;
  // The inline tests avoid the call of getRedeclContext for most variables.
  const DeclContext *Context = D->getDeclContext();
  const bool IsInFunction = Context->isFunctionOrMethod() ||
                            (!Context->isFileContext() &&
                             Context->getRedeclContext()->isFunctionOrMethod());
  return IsInFunction && !D->isImplicit() && !isLocalExtern(D);
}

/// Returns the kind of \p D if it is a local, otherwise Unknown.
static SymbolKind getLocalSymbolKind(const NamedDecl *D) {
  if (isa<ParmVarDecl>(D))
    return SymbolKind::Parameter;
  if (isa<VarDecl, BindingDecl>(D))
    return isLocalVariable(D) ? SymbolKind::Local : SymbolKind::Unknown;
  if (isa<LabelDecl>(D))
    return SymbolKind::Label;
  if (D->isTemplateParameter() && !D->isImplicit())
    return SymbolKind::TemplateParameter;
  return SymbolKind::Unknown;
}

/// Returns the kind of \p D, which is not a local, or Unknown if it has no
/// symbol.
static SymbolKind getNonLocalSymbolKind(const NamedDecl *D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(D)) {
    if (D->isImplicit() || Method->getParent()->isLambda())
      return SymbolKind::Unknown;
    if (isa<CXXConstructorDecl>(D))
      return SymbolKind::Constructor;
    return isa<CXXDestructorDecl>(D) ? SymbolKind::Destructor
                                     : SymbolKind::Method;
  }
  if (isa<FunctionDecl>(D))
    return isa<CXXDeductionGuideDecl>(D) ? SymbolKind::Unknown
                                         : SymbolKind::Function;
  if (isa<FieldDecl, MSPropertyDecl>(D))
    return SymbolKind::Field;
  if (isa<VarDecl, BindingDecl>(D))
    return D->isImplicit() ? SymbolKind::Unknown : SymbolKind::Variable;
  if (const auto *Tag = dyn_cast<TagDecl>(D)) {
    if (Tag->isEnum())
      return SymbolKind::Enum;
    return Tag->isUnion() ? SymbolKind::Union : SymbolKind::Class;
  }
  if (isa<EnumConstantDecl>(D))
    return SymbolKind::Enumerator;
  if (isa<TypedefNameDecl>(D))
    return SymbolKind::Typedef;
  if (isa<NamespaceDecl, NamespaceAliasDecl>(D))
    return SymbolKind::Namespace;
  return isa<ConceptDecl>(D) ? SymbolKind::Concept : SymbolKind::Unknown;
}

/// Clang rewrites a call of `__sync_swap` to one of `__sync_swap_4`, for
/// example. Returns \p BuiltinName without such a suffix.
static StringRef stripOperandSize(StringRef BuiltinName) {
  const bool HasSizeSuffix =
      BuiltinName.take_front(7) == "__sync_" && isDigit(BuiltinName.back());
  return HasSizeSuffix ? BuiltinName.rsplit('_').first : BuiltinName;
}

static bool hasCLinkage(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->isInExternCContext() && Function->isExternC();
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable && Variable->isInExternCContext() && Variable->isExternC();
}

/// Returns true if `static` or `const` gives internal linkage to \p D, which is
/// not a class member.
static bool hasInternalLinkage(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->getStorageClass() == SC_Static;
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable)
    return false;
  if (Variable->getStorageClass() == SC_Static)
    return true;
  // Clang versions disagree on the linkage of a const variable template, so it
  // is always treated as external.
  return !Variable->getDescribedVarTemplate() &&
         Variable->getType().isConstQualified() &&
         !Variable->hasExternalFormalLinkage() &&
         !compat::hasModuleLinkage(Variable);
}

/// Returns the first redeclaration of \p D that is written, or null.
static const NamedDecl *findFirstWrittenDecl(const NamedDecl *D) {
  const NamedDecl *FirstDecl = nullptr;
  for (const Decl *Redecl = D->getMostRecentDecl(); Redecl;
       Redecl = Redecl->getPreviousDecl())
    if (isWrittenDeclaration(cast<NamedDecl>(Redecl)))
      FirstDecl = cast<NamedDecl>(Redecl);
  return FirstDecl;
}

SymbolIdx SymbolIdCache::getSymbolIndex(const NamedDecl *D) {
  assert(D && "callers filter out null declarations");
  if (DependencyObserver)
    DependencyObserver->onDecl(D);
  if (const SymbolKind Kind = getLocalSymbolKind(D);
      Kind != SymbolKind::Unknown)
    return getOrCreateLocalSymbol(D, Kind);
  const PointerMap::Slot Slot = SymbolsByDecl.find(D);
  return Slot ? SymbolsByDecl[Slot] : resolveUncachedDecl(D);
}

SymbolIdx SymbolIdCache::resolveUncachedDecl(const NamedDecl *D) {
  // Insert None first, which ends the recursion if a signature refers to D.
  const PointerMap::Slot Slot = SymbolsByDecl.insert(D);
  const NamedDecl *CanonicalDecl =
      IsCPlusPlus ? getPatternOrCanonicalDecl(D) : getCanonicalCDecl(D);
  const SymbolIdx Index =
      CanonicalDecl == D ? createSymbol(D) : getSymbolIndex(CanonicalDecl);
  SymbolsByDecl[Slot] = Index;
  return Index;
}

SymbolIdx SymbolIdCache::getOrCreateLocalSymbol(const NamedDecl *D,
                                                SymbolKind Kind) {
  // Fast path: most C parameters belong to prototypes. They are looked up only
  // once, so they need no map entry.
  if (!IsCPlusPlus && Kind == SymbolKind::Parameter &&
      !D->isThisDeclarationReferenced())
    return createLocalSymbol(D, Kind);
  if (const PointerMap::Slot Slot = LocalsByDecl.find(D))
    return LocalsByDecl[Slot];
  const SymbolIdx Index =
      createLocalSymbol(IsCPlusPlus ? getCanonicalPattern(D) : D, Kind);
  LocalsByDecl.insert(D, Index);
  return Index;
}

SymbolIdx SymbolIdCache::createLocalSymbol(const NamedDecl *D,
                                           SymbolKind Kind) {
  assert(format::isLocal(Kind) && "Kind is that of a local");
  if (!D->getIdentifier())
    return SymbolIdx::None;
  const SpellingLoc NameLoc = LocResolver.getSpellingLoc(getDeclNameLoc(D));
  if (!NameLoc.Pos)
    return SymbolIdx::None;
  // A name that ends in a value of __COUNTER__ would differ between units.
  const StringRef Name = D->getName();
  if (NameLoc.IsPasted &&
      LocResolver.stripCounterSuffix(Name, NameLoc.Pos) != Name)
    return SymbolIdx::None;

  const Symbol NewSymbol{NameLoc.Pos.Offset, Name, Kind, NameLoc.Pos.File};
  // Fast path: only templates and macros declare one local more than once.
  if (!IsCPlusPlus && D->getLocation().isFileID())
    return Table.addLocalSymbol(NewSymbol);
  const uint64_t PositionAndKind =
      uint64_t{model::toUnderlying(NewSymbol.OwningFile)} << 40 |
      NewSymbol.Key << 8 | model::toUnderlying(Kind);
  const auto [It, IsNew] = LocalsByIdentity.try_emplace(
      model::hashCombine(PositionAndKind, Name) >> 1);
  if (IsNew)
    It->second = Table.addLocalSymbol(NewSymbol);
  return It->second;
}

void SymbolIdCache::clearLocals() {
  LocalsByDecl.clear();
  LocalsByIdentity.clear();
  Table.clearLocalSymbols();
}

StringRef SymbolIdCache::getSymbolName(const NamedDecl *D) {
  if (const IdentifierInfo *Identifier = D->getIdentifier()) {
    // Clang allocates identifiers in order of first appearance, so the names of
    // the next declarations follow this one in memory.
    adt::prefetchAddress(Identifier, 4 * adt::CacheLineSize);
    adt::prefetchAddress(Identifier, 5 * adt::CacheLineSize);
    return D->isImplicit() ? stripOperandSize(Identifier->getName())
                           : Identifier->getName();
  }
  if (!isa<FunctionDecl>(D))
    return "";
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(D)) {
    const StringRef ClassName =
        getSymbol(cast<CXXMethodDecl>(D)->getParent()).getName();
    return isa<CXXDestructorDecl>(D) ? NameSaver.save("~" + ClassName)
                                     : ClassName;
  }
  // Clang's name for a conversion function has the canonical type. Print the
  // type as written, with its typedefs.
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(D))
    return NameSaver.save("operator " +
                          Conversion->getDeclaredReturnType().getAsString(
                              AST.getPrintingPolicy()));
  return NameSaver.save(D->getNameAsString());
}

FileIdx SymbolIdCache::getOwningFile(const NamedDecl *D) {
  // Every unit that uses D sees its definition, but units can see different
  // forward declarations.
  const NamedDecl *Definition = findDefinition(D);
  return LocResolver.getFileLoc((Definition ? Definition : D)->getLocation())
      .File;
}

bool SymbolIdCache::needsSignature(const FunctionDecl *Function) {
  if (!IsCPlusPlus)
    return Function->hasAttr<OverloadableAttr>();
  auto *Context =
      const_cast<DeclContext *>(Function->getDeclContext()->getRedeclContext());
  if (!Context->isTranslationUnit() || Function->isTemplated() ||
      Function->getPrimaryTemplate())
    return true;
  if (Function->getStorageClass() != SC_Static)
    return !Function->isMain();

  // A `static inline` function in a header must have the same key in C and C++,
  // so the first overload in each file has no signature in its key.
  const Position FunctionPos = LocResolver.getFileLoc(Function->getLocation());
  const auto IsEarlierOverload = [&](const NamedDecl *D) {
    const auto *Overload = dyn_cast<FunctionDecl>(D);
    if (!Overload || Overload->getCanonicalDecl() == Function)
      return false;
    const Position OverloadPos =
        LocResolver.getFileLoc(Overload->getCanonicalDecl()->getLocation());
    return OverloadPos.File == FunctionPos.File
               ? OverloadPos.Offset <= FunctionPos.Offset
               : getOwningFile(Overload) == getOwningFile(Function);
  };
  return llvm::any_of(Context->noload_lookup(Function->getDeclName()),
                      IsEarlierOverload);
}

bool SymbolIdCache::addSignatureToKey(const NamedDecl *D, bool HasCLinkage,
                                      uint64_t &Key) {
  bool IsFileLocal = false;
  if (const auto *Function = dyn_cast<FunctionDecl>(D);
      Function && !HasCLinkage && needsSignature(Function)) {
    SymbolKeyHasher Hasher(*this, D, Key);
    Hasher.addFunction(Function);
    Key = Hasher.getHash();
    IsFileLocal = Hasher.isFileLocal() && !D->isCXXClassMember();
  }
  if (!IsCPlusPlus)
    return IsFileLocal;
  // The key of a specialization is derived from that of its template instead.
  if (const NamedDecl *Template = getSpecializedTemplateOrMember(D)) {
    const Symbol &TemplateSymbol = getSymbol(Template);
    IsFileLocal |= TemplateSymbol.OwningFile != FileIdx::None;
    SymbolKeyHasher Hasher(*this, D, TemplateSymbol.Key);
    Hasher.addSpecialization(D);
    Key = Hasher.getHash();
    IsFileLocal |= Hasher.isFileLocal();
  }
  return IsFileLocal;
}

SymbolIdx SymbolIdCache::createSymbol(const NamedDecl *D) {
  const SymbolKind Kind = getNonLocalSymbolKind(D);
  if (Kind == SymbolKind::Unknown)
    return SymbolIdx::None;
  StringRef Name = getSymbolName(D);
  if (Name.empty() && !isa<NamespaceDecl>(D))
    return SymbolIdx::None;

  const bool HasCLinkage = IsCPlusPlus && hasCLinkage(D);
  ScopeInfo Scope = HasCLinkage ? ScopeInfo() : getEnclosingScope(D);

  // The value of __COUNTER__ differs between units, so a name that ends in one
  // is identified by its stem and its position.
  if (D->getLocation().isMacroID() && !D->isImplicit()) {
    const SpellingLoc NameLoc = LocResolver.getSpellingLoc(D->getLocation());
    const StringRef Stem =
        NameLoc.IsPasted ? LocResolver.stripCounterSuffix(Name, NameLoc.Pos)
                         : Name;
    if (Stem.size() != Name.size()) {
      if (D->getLexicalDeclContext()->isFunctionOrMethod())
        return SymbolIdx::None;
      Name = Stem;
      Scope.IsKeyedByOffset = true;
    }
  }
  if (Scope.IsKeyedByOffset && !addOffsetToScope(D, Scope))
    return SymbolIdx::None;

  // The type of a conversion function can be spelled in many ways, so it is
  // hashed with the signature and not with the name.
  uint64_t Key =
      model::hashCombine(Scope.Key + model::toUnderlying(Kind),
                         isa<CXXConversionDecl>(D) ? "operator" : Name);
  bool IsFileLocal = Scope.IsInAnonymousNamespace;
  if (!D->isCXXClassMember()) {
    IsFileLocal |= hasInternalLinkage(D);
    // Two modules can each have an unexported entity of the same name. The
    // partitions of a module share its entities.
    if (const Module *OwningModule = D->getOwningModule();
        OwningModule && compat::hasModuleLinkage(D) && !isa<NamespaceDecl>(D))
      Key = model::hashCombine(
          Key, OwningModule->getTopLevelModuleName().split(':').first);
  }
  IsFileLocal |= addSignatureToKey(D, HasCLinkage, Key);

  Symbol NewSymbol(Key, Name, Kind, Scope.OwningFile);
  NewSymbol.Parent = Scope.Parent;
  if (IsFileLocal && NewSymbol.OwningFile == FileIdx::None)
    NewSymbol.OwningFile = getOwningFile(D);
  return internSymbol(NewSymbol, D);
}

SymbolIdx SymbolIdCache::internSymbol(const Symbol &NewSymbol,
                                      const NamedDecl *D) {
  const auto Index = static_cast<SymbolIdx>(Table.size());
  // Only templates and macros give one symbol several canonical declarations,
  // so most C declarations skip the hash table.
  if (IsCPlusPlus || D->getLocation().isMacroID()) {
    const auto [It, IsNew] = SymbolsByIdentity.try_emplace(
        (NewSymbol.Key >> 1) ^ model::toUnderlying(NewSymbol.OwningFile),
        Index);
    if (!IsNew)
      return It->second;
  }
  Table.addSymbol(NewSymbol);
  recordExternalDecl(D, Index);
  return Index;
}

void SymbolIdCache::recordExternalDecl(const NamedDecl *D, SymbolIdx Index) {
  // An anonymous namespace has no name token, and so no declaration occurrence.
  if (!D->getDeclName()) {
    Table[Index].IsExternal = true;
    return;
  }
  // A builtin, or the tag in `struct node *next;`, can have a written
  // declaration in one unit and none in another.
  const bool IsWritten = isWrittenDeclaration(D);
  Table[Index].IsExternal = !IsWritten || (isa<TagDecl>(D) && !IsCPlusPlus);

  const NamedDecl *FirstDecl = IsWritten ? D : findFirstWrittenDecl(D);
  const NamedDecl *Definition = findDefinition(D);
  for (const NamedDecl *Candidate :
       {Definition, FirstDecl == Definition ? nullptr : FirstDecl}) {
    if (!Candidate || Candidate->isImplicit())
      continue;
    const FileIdx File = LocResolver.getFileLoc(Candidate->getLocation()).File;
    if (File == FileIdx::None || Files.isIndexed(File))
      continue;
    const SpellingLoc NameLoc =
        LocResolver.getSpellingLoc(Candidate->getLocation());
    // A project file that is not indexed comes from a precompiled header. Only
    // that header's shard can give the enclosing macro as the container.
    if (NameLoc.IsInMacroBody && Files.isInProject(File)) {
      Table[Index].IsExternal = true;
      return;
    }
    // The occurrence must be identical in every unit. Retained depends on what
    // the unit has instantiated, and the macro on what it has expanded.
    Occurrence Declaration = makeDeclOccurrence(Candidate, Index, NameLoc);
    Declaration.Roles &= ~role::Retained;
    if (NameLoc.IsInMacroBody)
      Declaration.Container = SymbolIdx::None;
    return Table.addExternalDecl(Declaration);
  }
}

Occurrence SymbolIdCache::makeDeclOccurrence(const NamedDecl *D,
                                             SymbolIdx Index,
                                             const SpellingLoc &NameLoc) {
  assert(Index != SymbolIdx::None && "D has a symbol");
  Occurrence Declaration{NameLoc.Pos, Index, Table[Index].Parent,
                         getDeclRoles(D)};
  if (NameLoc.IsInMacroBody)
    Declaration.Container = NameLoc.MacroSymbol;
  else if (Table[Declaration.Container].Kind == SymbolKind::Namespace)
    Declaration.Container = SymbolIdx::None;
  if (NameLoc.IsPasted)
    Declaration.Roles |= role::Pasted;
  if (!format::isLocal(Table[Index].Kind) || !NameLoc.IsInMacroBody)
    setOccurrenceExtent(Declaration, getDeclExtent(D), NameLoc, LocResolver);
  return Declaration;
}

} // namespace xref::plugin::symbols
