//===- SymbolIdCache.h - Map each declaration to its symbol ---------------===//
// Computes the key and the owning file that identify a symbol across
// translation units, as docs/symbol-ids.md specifies. Changing either changes
// symbol ids, so that new shards would not link with existing ones.

#ifndef XREF_PLUGIN_SYMBOLS_SYMBOLIDCACHE_H
#define XREF_PLUGIN_SYMBOLS_SYMBOLIDCACHE_H

#include "plugin/model/PointerMap.h"
#include "plugin/observer/Observers.h"
#include "plugin/source/LocationResolver.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/StringSaver.h"

#include <cstdint>

namespace xref::plugin::symbols {

class SymbolIdCache {
public:
  SymbolIdCache(clang::ASTContext &AST, source::FileTable &Files,
                source::LocationResolver &LocResolver,
                model::SymbolTable &Table)
      : AST(AST), Files(Files), LocResolver(LocResolver), Table(Table),
        IsCPlusPlus(AST.getLangOpts().CPlusPlus) {}

  /// Returns the symbol of \p D, creating it on first use. Returns None if
  /// source code cannot name \p D, as for the class of a lambda.
  model::SymbolIdx getSymbolIndex(const clang::NamedDecl *D);

  /// The returned reference is invalidated when another symbol is created.
  const model::Symbol &getSymbol(const clang::NamedDecl *D) {
    return Table[getSymbolIndex(D)];
  }

  /// Allocates space for \p DeclCount declarations.
  void reserve(size_t DeclCount) { SymbolsByDecl.reserve(DeclCount); }

  /// Invalidates the SymbolIdx of every local. Called between chunks.
  void clearLocals();

  const clang::ASTContext &getASTContext() const { return AST; }

  /// Returns the occurrence for \p D, a declaration of symbol \p Index whose
  /// name is at \p NameLoc. Its container is the macro whose body holds the
  /// name, or else the symbol's parent unless that is a namespace.
  model::Occurrence makeDeclOccurrence(const clang::NamedDecl *D,
                                       model::SymbolIdx Index,
                                       const source::SpellingLoc &NameLoc);

  /// Notified of every declaration, statement and type in a header whose chunk
  /// may be cached. Null at other times.
  observer::ASTObserver *DependencyObserver = nullptr;

private:
  friend class SymbolKeyHasher;

  /// What a scope contributes to the identity of its members.
  struct ScopeInfo {
    uint64_t Key = 0;
    model::SymbolIdx Parent = model::SymbolIdx::None;
    model::FileIdx OwningFile = model::FileIdx::None;
    /// If set, each member has its own owning file.
    bool IsInAnonymousNamespace = false;
    /// Set if a name can be declared more than once here, as in the blocks of a
    /// function. A member's key then includes its distance from BaseLoc.
    bool IsKeyedByOffset = false;
    /// If invalid, distances are from the start of the file.
    clang::SourceLocation BaseLoc;
  };

  struct TypeHash {
    /// 0 if not computed.
    uint64_t Hash = 0;
    bool IsFileLocal = false;
  };

  // SymbolIdCache.cpp
  model::SymbolIdx getOrCreateLocalSymbol(const clang::NamedDecl *D,
                                          format::SymbolKind Kind);
  model::SymbolIdx createLocalSymbol(const clang::NamedDecl *D,
                                     format::SymbolKind Kind);
  model::SymbolIdx resolveUncachedDecl(const clang::NamedDecl *D);
  model::SymbolIdx createSymbol(const clang::NamedDecl *D);
  /// Extends \p Key with the signature and template arguments of \p D, if it
  /// has any. Returns true if those name a symbol with an owning file.
  bool addSignatureToKey(const clang::NamedDecl *D, bool HasCLinkage,
                         uint64_t &Key);
  /// Returns the index of the symbol with the identity of \p NewSymbol, adding
  /// it if there is none.
  model::SymbolIdx internSymbol(const model::Symbol &NewSymbol,
                                const clang::NamedDecl *D);
  llvm::StringRef getSymbolName(const clang::NamedDecl *D);
  model::FileIdx getOwningFile(const clang::NamedDecl *D);
  /// Returns true if the key of \p Function includes its signature.
  bool needsSignature(const clang::FunctionDecl *Function);
  /// Marks symbol \p Index as external if no indexed file is certain to declare
  /// it, and stores its declaration if that is in a file without a chunk.
  void recordExternalDecl(const clang::NamedDecl *D, model::SymbolIdx Index);

  // SymbolScopes.cpp
  ScopeInfo getEnclosingScope(const clang::NamedDecl *D);
  ScopeInfo getDeclContextScope(const clang::DeclContext *Context);
  ScopeInfo getNamespaceScope(const clang::NamespaceDecl *Namespace);
  ScopeInfo getFunctionScope(const clang::DeclContext *Context);
  ScopeInfo getUnnamedTagScope(const clang::TagDecl *Tag);
  ScopeInfo getSymbolScope(model::SymbolIdx Index);
  /// Makes \p Scope specific to the position of \p D. Returns false if \p D is
  /// not in a file.
  bool addOffsetToScope(const clang::NamedDecl *D, ScopeInfo &Scope);

  clang::ASTContext &AST;
  source::FileTable &Files;
  source::LocationResolver &LocResolver;
  model::SymbolTable &Table;
  bool IsCPlusPlus;

  model::PointerMap SymbolsByDecl;
  model::PointerMap LocalsByDecl;
  /// These unify the declarations of one symbol that Clang does not link as
  /// redeclarations. Their keys are 63-bit hashes, because DenseMap reserves
  /// the two largest values.
  llvm::DenseMap<uint64_t, model::SymbolIdx> SymbolsByIdentity;
  llvm::DenseMap<uint64_t, model::SymbolIdx> LocalsByIdentity;
  /// SymbolKeyHasher's results for canonical, non-dependent types.
  llvm::DenseMap<const clang::Type *, TypeHash> TypeHashCache;

  llvm::BumpPtrAllocator NameAllocator;
  llvm::StringSaver NameSaver{NameAllocator};
};

} // namespace xref::plugin::symbols

#endif
