//===- DeclFingerprints.h - Hash the meaning of C file-scope names --------===//
// Each declaration is hashed directly after it is parsed, while it is still in
// the CPU cache.

#ifndef XREF_PLUGIN_HEADER_CACHE_DECLFINGERPRINTS_H
#define XREF_PLUGIN_HEADER_CACHE_DECLFINGERPRINTS_H

#include "plugin/adt/MmapVector.h"
#include "plugin/header_cache/PreprocessorFingerprints.h"
#include "plugin/model/PerFileVector.h"

#include "clang/AST/ASTContext.h"
#include "clang/Sema/IdentifierResolver.h"

#include <array>
#include <optional>

namespace xref::plugin::header_cache {

class DeclFingerprints {
public:
  /// C's two file-scope name spaces. A tag's definition has a separate key,
  /// because most users of a tag do not depend on its members.
  enum class NameKind { Ordinary, Tag, TagDefinition };

  static uint64_t computeNameKey(NameKind Kind, const clang::NamedDecl *D) {
    // The shift avoids the empty and tombstone keys of DenseSet.
    return (support::hashBytes(D->getName()) >> 1) +
           static_cast<uint64_t>(Kind);
  }
  /// A pseudo-name for the state of `#pragma pack`.
  static constexpr uint64_t PragmaPackKey = 0;

  DeclFingerprints(clang::Preprocessor &PP, source::FileTable &Files,
                   source::LocationResolver &Locations,
                   PreprocessorFingerprints &PPFingerprints)
      : Files(Files), Locations(Locations), PPFingerprints(PPFingerprints),
        IdResolver(PP) {
    NameRecords.reserve(1U << 16);
  }

  /// Must be called before addTopLevelDecl() for the declarations just parsed.
  void onTopLevelDeclEnd() {
    CurrentTokenIndex = PPFingerprints.onTopLevelDeclEnd();
  }
  void addTopLevelDecl(const clang::Decl *D, model::FileIdx File) {
    addDecl(D, File, 0);
  }
  /// Must be called once, after the parse and before getFingerprintAt().
  void finalizeFingerprints(const clang::ASTContext &Context);

  /// Returns a value that is equal in two units only if the name with \p Key
  /// has the same symbol and meaning in both, and is declared by \p TokenIndex
  /// in both or in neither. Returns nullopt if no such value is known.
  /// \p TokenIndex is 0 for a header that declares the name before using it.
  std::optional<uint64_t> getFingerprintAt(uint64_t Key,
                                           uint32_t TokenIndex) const;

  /// Returns the named declarations of the indexed \p File that are outside
  /// functions, including members. The next call invalidates the result.
  llvm::ArrayRef<const clang::NamedDecl *> getFileDecls(model::FileIdx File) {
    return DeclsByFile.getFileItems(File);
  }

private:
  struct NameRecord {
    uint64_t Key = 0;
    /// Hash of what code that uses the name can observe: type, value, layout.
    uint64_t TypeHash = 0;
    /// Hash of the other properties that determine its symbol.
    uint64_t IdentityHash = 0;
    uint32_t FirstDeclTokenIndex = 0;
    /// The token index of the last redeclaration that changed TypeHash, or 0,
    /// or StableInOwnFileOnly or NeverStable.
    uint32_t LastChangeTokenIndex = 0;
  };
  /// Only the header that declares the name may rely on its fingerprint.
  static constexpr uint32_t StableInOwnFileOnly = ~1U;
  /// No header that uses the name is cacheable.
  static constexpr uint32_t NeverStable = ~0U;

  struct CachedTypeHash {
    const clang::Type *TypePtr = nullptr;
    uint64_t Hash = 0;
  };

  /// \p ScopeHash is hashTagScope() of the enclosing tag, or 0.
  void addDecl(const clang::Decl *D, model::FileIdx File, uint64_t ScopeHash);
  void addTagDecl(const clang::TagDecl *Tag, model::FileIdx File,
                  uint64_t ScopeHash);
  void addOrdinaryDecl(const clang::NamedDecl *D, model::FileIdx File,
                       uint64_t ScopeHash);
  NameRecord &addRecord(uint64_t Key, uint64_t TypeHash,
                        uint64_t IdentityHash) {
    return NameRecords.emplace_back(
        NameRecord{Key, TypeHash, IdentityHash, CurrentTokenIndex});
  }
  void addUnstableName(uint64_t Key) {
    addRecord(Key, 0, 0).LastChangeTokenIndex = NeverStable;
  }
  void mergeRecords();
  size_t findSlot(uint64_t Key) const;
  bool isVisible(const clang::TagDecl *Tag);

  uint64_t hashType(clang::QualType QualifiedType);
  uint64_t hashType(const clang::Type *TypePtr);
  uint64_t hashFunctionType(const clang::FunctionType *Function);
  uint64_t hashFieldLayout(const clang::FieldDecl *Field);
  uint64_t hashTagDefinition(const clang::TagDecl *Definition);
  uint64_t hashTagScope(const clang::TagDecl *Tag);
  uint64_t hashDeclLocation(const clang::NamedDecl *D);
  uint64_t hashDeclOrigin(const clang::NamedDecl *D, model::FileIdx File);
  model::FileIdx getDeclFile(const clang::Decl *D) {
    return Locations.getFileLoc(D->getLocation()).File;
  }

  source::FileTable &Files;
  source::LocationResolver &Locations;
  PreprocessorFingerprints &PPFingerprints;
  /// Only reads the declaration chains that Sema attaches to identifiers.
  clang::IdentifierResolver IdResolver;
  uint32_t CurrentTokenIndex = 0;
  /// One record for each declaration, until mergeRecords() merges the records
  /// of each name into the first. Inserting into a hash table during the parse
  /// would cause a cache miss for every declaration.
  adt::MmapVector<NameRecord> NameRecords;
  /// A hash table with linear probing. A slot is 0 if it is empty, and
  /// otherwise 1 + an index into NameRecords.
  adt::MmapVector<uint32_t> HashSlots;
  /// A direct-mapped cache.
  std::array<CachedTypeHash, 1024> TypeHashCache;
  llvm::DenseMap<const clang::TagDecl *, uint64_t> TagDefinitionHashes;
  model::PerFileVector<const clang::NamedDecl *> DeclsByFile{1U << 16};
};

/// Returns the type whose layout an object of \p ObjectType depends on: the
/// type without its array and _Atomic wrappers.
inline const clang::Type *getStoredElementType(clang::QualType ObjectType) {
  const clang::Type *ElementType = ObjectType->getBaseElementTypeUnsafe();
  const auto *Atomic = ElementType->getAs<clang::AtomicType>();
  return Atomic ? Atomic->getValueType().getTypePtr() : ElementType;
}

} // namespace xref::plugin::header_cache

#endif
