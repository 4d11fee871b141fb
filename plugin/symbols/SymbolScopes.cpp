//===- SymbolScopes.cpp - Compute a scope's part of a symbol key ----------===//

#include "plugin/symbols/DeclProperties.h"
#include "plugin/symbols/SymbolIdCache.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclObjC.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::symbols {

using model::FileIdx;
using model::SymbolIdx;

static bool isLambdaClass(const DeclContext *Context) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Context);
  return Class && Class->isLambda();
}

SymbolIdCache::ScopeInfo SymbolIdCache::getSymbolScope(SymbolIdx Index) {
  assert(Index != SymbolIdx::None && "the scope has a symbol");
  ScopeInfo Scope;
  Scope.Key = Table[Index].Key;
  Scope.Parent = Index;
  Scope.OwningFile = Table[Index].OwningFile;
  return Scope;
}

SymbolIdCache::ScopeInfo SymbolIdCache::getUnnamedTagScope(const TagDecl *Tag) {
  // The members of an unnamed enum or an anonymous struct or union are members
  // of the enclosing scope.
  ScopeInfo Scope = getEnclosingScope(Tag);
  const auto *Record = dyn_cast<RecordDecl>(Tag);
  if (!Record || Record->isAnonymousStructOrUnion() || Scope.IsKeyedByOffset)
    return Scope;

  // For a field `struct { int x; } origin;`, the scope of `x` is `origin`.
  if (const auto *Parent = dyn_cast<RecordDecl>(Tag->getLexicalDeclContext())) {
    for (const FieldDecl *Field : Parent->fields()) {
      const Type *ElementType = Field->getType()->getBaseElementTypeUnsafe();
      if (ElementType->getPointeeOrArrayElementType()->getAsTagDecl() != Tag)
        continue;
      if (const SymbolIdx Index = getSymbolIndex(Field);
          Index != SymbolIdx::None)
        return getSymbolScope(Index);
    }
  }
  Scope.IsKeyedByOffset = true;
  return Scope;
}

SymbolIdCache::ScopeInfo
SymbolIdCache::getNamespaceScope(const NamespaceDecl *Namespace) {
  if (Namespace->isInline()) {
    // An inline namespace distinguishes its members, but is not their parent,
    // so that it is omitted from qualified names.
    ScopeInfo Scope = getDeclContextScope(Namespace->getParent());
    Scope.Key = model::hashCombine(Scope.Key, Namespace->getName());
    Scope.IsInAnonymousNamespace |= Namespace->isAnonymousNamespace();
    return Scope;
  }
  // A namespace can span files, so members do not inherit its owning file.
  const SymbolIdx Index = getSymbolIndex(Namespace);
  ScopeInfo Scope;
  Scope.Key = Table[Index].Key;
  Scope.Parent = Index;
  Scope.IsInAnonymousNamespace = Namespace->isAnonymousNamespace() ||
                                 Table[Index].OwningFile != FileIdx::None;
  return Scope;
}

SymbolIdCache::ScopeInfo
SymbolIdCache::getFunctionScope(const DeclContext *Context) {
  // Lambdas and blocks have no symbol, and use the scope that encloses them.
  const auto *Function = dyn_cast<FunctionDecl>(Context);
  const SymbolIdx Index = Function ? getSymbolIndex(Function) : SymbolIdx::None;
  ScopeInfo Scope;
  if (Index == SymbolIdx::None) {
    Scope = getDeclContextScope(Context->getParent());
  } else {
    Scope = getSymbolScope(Index);
    Scope.BaseLoc = Function->getLocation();
  }
  Scope.IsKeyedByOffset = true;
  return Scope;
}

SymbolIdCache::ScopeInfo
SymbolIdCache::getDeclContextScope(const DeclContext *Context) {
  if (Context->isTranslationUnit())
    return {};
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(Context))
    return getNamespaceScope(Namespace);
  if (Context->isFunctionOrMethod() || isLambdaClass(Context))
    return getFunctionScope(Context);
  if (const auto *Tag = dyn_cast<TagDecl>(Context)) {
    const SymbolIdx Index = getSymbolIndex(Tag);
    return Index == SymbolIdx::None ? getUnnamedTagScope(Tag)
                                    : getSymbolScope(Index);
  }
  // A linkage specification or an export block contributes nothing.
  ScopeInfo Scope = getDeclContextScope(Context->getParent());
  if (const auto *Class = dyn_cast<ObjCContainerDecl>(Context))
    Scope.Key = model::hashCombine(Scope.Key, Class->getName());
  return Scope;
}

SymbolIdCache::ScopeInfo SymbolIdCache::getEnclosingScope(const NamedDecl *D) {
  const DeclContext *Context = D->getDeclContext();
  if (isLocalExtern(D))
    return getDeclContextScope(Context->getEnclosingNamespaceContext());
  // C gives file scope to a struct that is defined inside another. Use the
  // lexical scope, as C++ does, so that both languages compute the same key.
  if (const auto *Tag = dyn_cast<TagDecl>(D);
      Tag && !IsCPlusPlus && Tag->getDefinition())
    Context = Tag->getDefinition()->getLexicalDeclContext();
  return getDeclContextScope(Context);
}

bool SymbolIdCache::addOffsetToScope(const NamedDecl *D, ScopeInfo &Scope) {
  assert(Scope.IsKeyedByOffset && "only such scopes need an offset");
  const source::SpellingLoc NameLoc =
      LocResolver.getSpellingLoc(D->getLocation());
  if (!NameLoc.Pos)
    return false;
  // A type that a macro body declares has one symbol for all expansions.
  if (NameLoc.IsInMacroBody)
    Scope = ScopeInfo();
  const uint32_t BaseOffset = LocResolver.getFileLoc(Scope.BaseLoc).Offset;
  Scope.Key = model::hashCombine(Scope.Key, NameLoc.Pos.Offset - BaseOffset);
  Scope.OwningFile = NameLoc.Pos.File;
  return true;
}

} // namespace xref::plugin::symbols
