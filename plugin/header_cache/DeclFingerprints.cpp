//===- DeclFingerprints.cpp - Hash the meaning of C file-scope names ------===//

#include "plugin/header_cache/DeclFingerprints.h"

#include "plugin/symbols/DeclProperties.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclLookups.h"

#include <cassert>
#include <functional>
#include <utility>

using namespace clang;

namespace xref::plugin::header_cache {

using model::FileIdx;
using model::hashCombine;

namespace {

/// The result does not depend on the attributes' order. It omits common
/// attributes that no type or constant can depend on, so that a definition that
/// adds one has the same hash as its prototype.
uint64_t hashAttributes(const Decl *D) {
  if (!D->hasAttrs())
    return 0;
  uint64_t Hash = 0;
  for (const Attr *Attribute : D->attrs()) {
    uint64_t Operand = 0;
    switch (Attribute->getKind()) {
    case attr::AlwaysInline:
    case attr::Cold:
    case attr::GNUInline:
    case attr::NoInline:
    case attr::NoInstrumentFunction:
    case attr::Section:
    case attr::Unused:
    case attr::Used:
    case attr::Visibility:
      continue;
    case attr::Aligned:
      Operand = D->getMaxAlignment();
      break;
    case attr::MaxFieldAlignment:
      Operand = cast<MaxFieldAlignmentAttr>(Attribute)->getAlignment();
      break;
    case attr::AllocSize: {
      const auto *AllocSize = cast<AllocSizeAttr>(Attribute);
      Operand = hashCombine(AllocSize->getElemSizeParam().serialize(),
                            AllocSize->getNumElemsParam().serialize());
      break;
    }
    default:
      break;
    }
    Hash += hashCombine(Attribute->getKind(), Operand);
  }
  return Hash;
}

bool isFirstWrittenDecl(const Decl *D) {
  while ((D = D->getPreviousDecl()))
    if (symbols::isWrittenDeclaration(cast<NamedDecl>(D)))
      return false;
  return true;
}

StringRef getNameOrEmpty(const NamedDecl *D) {
  return D && D->getIdentifier() ? D->getName() : "";
}

} // namespace

uint64_t DeclFingerprints::hashType(QualType QualifiedType) {
  const SplitQualType Parts = QualifiedType.split();
  const auto QualifierBits = uint64_t{Parts.Quals.getAsOpaqueValue()} << 16;
  if (const auto *Builtin = dyn_cast<BuiltinType>(Parts.Ty))
    return QualifierBits + Builtin->getKind();
  CachedTypeHash &CacheSlot =
      TypeHashCache[reinterpret_cast<uintptr_t>(Parts.Ty) / 16 %
                    TypeHashCache.size()];
  if (CacheSlot.TypePtr != Parts.Ty)
    CacheSlot = {Parts.Ty, hashType(Parts.Ty)};
  return QualifierBits + CacheSlot.Hash;
}

uint64_t DeclFingerprints::hashFunctionType(const FunctionType *Function) {
  const FunctionType::ExtInfo Info = Function->getExtInfo();
  const uint64_t TypeClass = Function->getTypeClass();
  const uint64_t Properties = TypeClass << 32 | Info.getCC() << 8 |
                              Info.getRegParm() << 1 | Info.getNoReturn();
  uint64_t Hash =
      hashCombineFast(Properties, hashType(Function->getReturnType()));
  const auto *Prototype = dyn_cast<FunctionProtoType>(Function);
  if (!Prototype)
    return Hash;
  for (const QualType ParameterType : Prototype->param_types())
    Hash = hashCombineFast(Hash, hashType(ParameterType));
  return Hash + Prototype->isVariadic();
}

uint64_t DeclFingerprints::hashType(const Type *TypePtr) {
  const uint64_t TypeClass = TypePtr->getTypeClass();
  if (const auto *Pointer = dyn_cast<PointerType>(TypePtr))
    return hashCombineFast(TypeClass, hashType(Pointer->getPointeeType()));
  if (const auto *Function = dyn_cast<FunctionType>(TypePtr))
    return hashFunctionType(Function);
  if (const auto *TagTypePtr = dyn_cast<TagType>(TypePtr)) {
    const TagDecl *Tag = TagTypePtr->getDecl();
    if (!Tag->getIdentifier())
      return hashCombineFast(hashTagScope(Tag), hashTagDefinition(Tag));
    // A header that needs the members depends on the TagDefinition key too.
    return hashCombine(Tag->getParentFunctionOrMethod() ? hashDeclLocation(Tag)
                                                        : 0,
                       Tag->getName());
  }
  if (const auto *Array = dyn_cast<ArrayType>(TypePtr)) {
    const auto *ConstantArray = dyn_cast<ConstantArrayType>(Array);
    const uint64_t Length =
        ConstantArray ? ConstantArray->getSize().getZExtValue() : 0;
    return hashCombineFast(hashCombineFast(TypeClass, Length),
                           hashType(Array->getElementType()));
  }
  if (const auto *Atomic = dyn_cast<AtomicType>(TypePtr))
    return hashCombineFast(TypeClass, hashType(Atomic->getValueType()));

  const QualType DesugaredType =
      TypePtr->getLocallyUnqualifiedSingleStepDesugaredType();
  // The remaining canonical types, such as vectors, are rare.
  if (DesugaredType.getTypePtr() == TypePtr)
    return hashCombine(TypeClass,
                       DesugaredType.getCanonicalType().getAsString());
  const auto *Typedef = dyn_cast<TypedefType>(TypePtr);
  return hashType(DesugaredType) +
         (Typedef ? hashAttributes(Typedef->getDecl()) : 0);
}

uint64_t DeclFingerprints::hashFieldLayout(const FieldDecl *Field) {
  uint64_t Hash = hashType(Field->getType()) + hashAttributes(Field);
  if (const TagDecl *Tag =
          getStoredElementType(Field->getType())->getAsTagDecl())
    Hash = hashCombineFast(Hash, hashTagDefinition(Tag));
  if (!Field->isBitField())
    return Hash;
  const llvm::APSInt BitWidth =
      Field->getBitWidth()->EvaluateKnownConstInt(Field->getASTContext());
  return hashCombineFast(Hash, BitWidth.getLimitedValue());
}

uint64_t DeclFingerprints::hashTagDefinition(const TagDecl *Definition) {
  if (const auto It = TagDefinitionHashes.find(Definition);
      It != TagDefinitionHashes.end())
    return It->second;
  uint64_t Hash =
      hashCombineFast(Definition->isUnion(), hashAttributes(Definition));
  if (const auto *Enum = dyn_cast<EnumDecl>(Definition))
    return hashCombineFast(Hash, hashType(Enum->getIntegerType()));
  for (const Decl *Member : Definition->decls()) {
    const auto *Field = dyn_cast<FieldDecl>(Member);
    if (!Field)
      continue;
    const uint64_t LayoutHash = hashFieldLayout(Field);
    Hash += hashDeclOrigin(Field, getDeclFile(Field));
    Hash =
        hashCombine(hashCombineFast(Hash, LayoutHash), getNameOrEmpty(Field));
  }
  TagDefinitionHashes[Definition] = Hash;
  return Hash;
}

uint64_t DeclFingerprints::hashDeclLocation(const NamedDecl *D) {
  return hashCombine(
      PPFingerprints.hashPosition(
          Locations.getSpellingLoc(D->getLocation()).Pos),
      PPFingerprints.hashPosition(Locations.getFileLoc(D->getLocation())));
}

/// Hashes everything that the symbol ids of \p Tag's members are derived from.
uint64_t DeclFingerprints::hashTagScope(const TagDecl *Tag) {
  const auto *OuterTag = dyn_cast<TagDecl>(Tag->getLexicalDeclContext());
  const uint64_t ContextHash = (OuterTag ? hashTagScope(OuterTag) : 0) +
                               hashDeclOrigin(Tag, getDeclFile(Tag));
  if (Tag->getIdentifier())
    return hashCombine(ContextHash + Tag->isUnion(), Tag->getName());

  // An unnamed tag is identified by its typedef, or by the field after it.
  const NamedDecl *NamingDecl = Tag->getTypedefNameForAnonDecl();
  for (const Decl *Sibling = Tag; OuterTag && Sibling && !NamingDecl;
       Sibling = Sibling->getNextDeclInContext())
    NamingDecl = dyn_cast<FieldDecl>(Sibling);
  const uint64_t Hash = hashCombine(ContextHash + hashDeclLocation(Tag),
                                    getNameOrEmpty(NamingDecl));
  return hashCombine(
      Hash,
      NamingDecl ? hashDeclOrigin(NamingDecl, getDeclFile(NamingDecl)) : 0);
}

/// Returns 0 unless the location of \p D affects the chunks that use it. It
/// does if __COUNTER__ produced its name, or if \p File is not indexed, in
/// which case those chunks contain the declaration.
uint64_t DeclFingerprints::hashDeclOrigin(const NamedDecl *D, FileIdx File) {
  const bool IsIndexed = Files.isIndexed(File);
  if ((IsIndexed && D->getLocation().isFileID()) ||
      !symbols::isWrittenDeclaration(D))
    return 0;
  const source::SpellingLoc NameLoc =
      Locations.getSpellingLoc(D->getLocation());
  const StringRef Name = getNameOrEmpty(D);
  const uint64_t StemLength =
      NameLoc.IsPasted ? Locations.stripCounterSuffix(Name, NameLoc.Pos).size()
                       : Name.size();
  if (IsIndexed)
    return StemLength == Name.size() ? 0 : hashDeclLocation(D);

  model::Occurrence ExternalDecl;
  symbols::setOccurrenceExtent(ExternalDecl, symbols::getDeclExtent(D), NameLoc,
                               Locations);
  const uint64_t RangeHash = hashCombine(
      PPFingerprints.hashPosition(NameLoc.Pos) + (StemLength << 32),
      uint64_t{ExternalDecl.BytesBefore} << 32 | ExternalDecl.BytesAfter);
  const uint64_t Flags = symbols::getDeclRoles(D) << 3 |
                         NameLoc.IsInMacroBody << 2 | NameLoc.IsPasted << 1 |
                         isFirstWrittenDecl(D);
  return hashCombine(RangeHash, Flags);
}

/// Returns the index of the slot that holds \p Key, or of an empty slot.
size_t DeclFingerprints::findSlot(uint64_t Key) const {
  assert(!HashSlots.empty() && "finalizeFingerprints() was called");
  const size_t Mask = HashSlots.size() - 1;
  size_t SlotIndex = Key & Mask;
  while (HashSlots[SlotIndex] &&
         NameRecords[HashSlots[SlotIndex] - 1].Key != Key)
    SlotIndex = (SlotIndex + 1) & Mask;
  return SlotIndex;
}

void DeclFingerprints::mergeRecords() {
  HashSlots.resize(llvm::NextPowerOf2(NameRecords.size() * 2));
  for (size_t I = 0; I < NameRecords.size(); ++I) {
    const NameRecord &Record = NameRecords[I];
    uint32_t &Slot = HashSlots[findSlot(Record.Key)];
    if (!Slot) {
      Slot = I + 1;
      continue;
    }
    NameRecord &FirstRecord = NameRecords[Slot - 1];
    if (Record.IdentityHash)
      FirstRecord.IdentityHash =
          FirstRecord.IdentityHash
              ? hashCombine(FirstRecord.IdentityHash, Record.IdentityHash)
              : Record.IdentityHash;
    if (FirstRecord.LastChangeTokenIndex >= StableInOwnFileOnly ||
        Record.LastChangeTokenIndex) {
      FirstRecord.LastChangeTokenIndex = NeverStable;
    } else if (FirstRecord.TypeHash != Record.TypeHash) {
      FirstRecord.TypeHash = Record.TypeHash;
      FirstRecord.LastChangeTokenIndex = Record.FirstDeclTokenIndex;
    }
  }
}

/// Returns false for a tag that has prototype scope, such as `struct job` in
/// `void (*run)(struct job *);`.
bool DeclFingerprints::isVisible(const TagDecl *Tag) {
  for (auto It = IdResolver.begin(Tag->getDeclName()); It != IdResolver.end();
       ++It)
    if ((*It)->getCanonicalDecl() == Tag->getCanonicalDecl())
      return true;
  return false;
}

void DeclFingerprints::addTagDecl(const TagDecl *Tag, FileIdx File,
                                  uint64_t ScopeHash) {
  const bool IsDefinition = Tag->isCompleteDefinition();
  if (Tag->getIdentifier()) {
    uint64_t IdentityHash =
        hashDeclOrigin(Tag, File) + (IsDefinition ? ScopeHash : 0);
    // Clang drops the attributes of a declaration that follows the definition.
    if (!IsDefinition && Tag->hasAttrs() &&
        !llvm::all_of(Tag->attrs(), std::mem_fn(&Attr::isInherited)))
      IdentityHash +=
          PPFingerprints.hashPosition({File, Tag->getDefinition() != nullptr});
    // A pointer to an enum is compatible with a pointer to its integer type.
    if (IsDefinition && Tag->isEnum())
      IdentityHash += hashTagDefinition(Tag);
    NameRecord &Record =
        addRecord(computeNameKey(NameKind::Tag, Tag),
                  Tag->isUnion() << 1 | Tag->isEnum() << 2, IdentityHash);
    if (!isVisible(Tag))
      Record.LastChangeTokenIndex = NeverStable;
    if (IsDefinition)
      addRecord(computeNameKey(NameKind::TagDefinition, Tag),
                hashTagDefinition(Tag), 0);
  }
  if (!IsDefinition)
    return;
  const uint64_t MemberScopeHash = hashTagScope(Tag);
  for (const Decl *Member : Tag->decls())
    addDecl(Member, getDeclFile(Member), MemberScopeHash);
}

void DeclFingerprints::addOrdinaryDecl(const NamedDecl *D, FileIdx File,
                                       uint64_t ScopeHash) {
  const auto *Value = dyn_cast<ValueDecl>(D);
  const auto *Typedef = dyn_cast<TypedefNameDecl>(D);
  if (!Value && !Typedef)
    return;
  const QualType DeclType =
      Value ? Value->getType() : Typedef->getUnderlyingType();
  uint64_t TypeHash =
      hashCombineFast(hashAttributes(D) + D->getKind(), hashType(DeclType));
  uint64_t IdentityHash = ScopeHash + hashDeclOrigin(D, File);

  // The offsets passed to hashPosition() below are only discriminators.
  const auto AddOwningFile = [&](StorageClass Storage, bool IsDefinition) {
    if (Storage == SC_Static)
      IdentityHash += PPFingerprints.hashPosition({File, IsDefinition});
  };
  // Clang drops the attributes of a declaration that follows the definition.
  const NamedDecl *Definition =
      D->isFirstDecl() ? nullptr : symbols::findDefinition(D);
  if (Definition && Definition != D)
    IdentityHash += PPFingerprints.hashPosition({File, 2});

  bool MayBeConstantFolded = false;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    AddOwningFile(Function->getFirstDecl()->getStorageClass(),
                  Function->isThisDeclarationADefinition());
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    AddOwningFile(Variable->getFirstDecl()->getStorageClass(),
                  Variable->isThisDeclarationADefinition() ==
                      VarDecl::Definition);
    MayBeConstantFolded = Variable->hasInit() && DeclType.isConstQualified();
  } else if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D)) {
    TypeHash =
        hashCombine(TypeHash, Enumerator->getInitVal().getLimitedValue());
  }

  NameRecord &Record =
      addRecord(computeNameKey(NameKind::Ordinary, D), TypeHash, IdentityHash);
  // Neither an overload set nor an initializer is hashed.
  if (isa<FunctionDecl>(D) && D->hasAttr<OverloadableAttr>())
    Record.LastChangeTokenIndex = NeverStable;
  else if (MayBeConstantFolded)
    Record.LastChangeTokenIndex =
        D->isFirstDecl() ? StableInOwnFileOnly : NeverStable;
}

void DeclFingerprints::addDecl(const Decl *D, FileIdx File,
                               uint64_t ScopeHash) {
  const auto *ND = dyn_cast<NamedDecl>(D);
  if (!ND || D->isImplicit())
    return;
  const auto *Tag = dyn_cast<TagDecl>(D);
  if (ND->getIdentifier() && Files.isIndexed(File) &&
      (!Tag || symbols::isWrittenDeclaration(Tag)))
    DeclsByFile.addItem(File, ND);
  if (Tag)
    addTagDecl(Tag, File, ScopeHash);
  else if (!isa<FieldDecl>(D))
    addOrdinaryDecl(ND, File, ScopeHash);
}

void DeclFingerprints::finalizeFingerprints(const ASTContext &Context) {
  if (PPFingerprints.hasPragmaPack())
    addUnstableName(PragmaPackKey);
  // A block-scope extern or an implicit function declaration, neither of which
  // is hashed, may be the first declaration of a name.
  for (const DeclContext::lookup_result LookupResult :
       Context.getExternCContextDecl()->noload_lookups(true))
    for (const NamedDecl *ExternDecl : LookupResult)
      for (const Decl *D : ExternDecl->redecls())
        if (symbols::isLocalExtern(D) &&
            (D->isImplicit() || !Files.isIndexed(getDeclFile(D))))
          addUnstableName(computeNameKey(NameKind::Ordinary, ExternDecl));
  mergeRecords();
}

std::optional<uint64_t>
DeclFingerprints::getFingerprintAt(uint64_t Key, uint32_t TokenIndex) const {
  const uint32_t Slot = HashSlots[findSlot(Key)];
  if (!Slot)
    return 0;
  const NameRecord &Record = NameRecords[Slot - 1];
  const bool IsStable = Record.LastChangeTokenIndex == StableInOwnFileOnly
                            ? TokenIndex == 0
                            : Record.LastChangeTokenIndex <= TokenIndex;
  if (!IsStable)
    return std::nullopt;
  const bool IsDeclared = Record.FirstDeclTokenIndex <= TokenIndex;
  return hashCombineFast(Record.TypeHash + IsDeclared, Record.IdentityHash);
}

} // namespace xref::plugin::header_cache
