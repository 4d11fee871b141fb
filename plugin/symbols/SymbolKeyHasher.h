//===- SymbolKeyHasher.h - Hash signatures and template arguments ---------===//
// Distinguishes the keys of overloads and specializations. It hashes only what
// the language defines, so that every redeclaration, translation unit and Clang
// version gives the same value. docs/symbol-ids.md specifies the sequence.

#ifndef XREF_PLUGIN_SYMBOLS_SYMBOLKEYHASHER_H
#define XREF_PLUGIN_SYMBOLS_SYMBOLKEYHASHER_H

#include "plugin/compat/ClangCompat.h"
#include "plugin/model/Records.h"

#include <cstdint>

namespace xref::plugin::symbols {

class SymbolIdCache;

class SymbolKeyHasher {
public:
  /// Starts the key of \p Subject from \p Seed. The template parameters of
  /// \p Subject are hashed differently from those of enclosing templates.
  SymbolKeyHasher(SymbolIdCache &Symbols, const clang::NamedDecl *Subject,
                  uint64_t Seed);

  /// Adds everything on which \p Function can be overloaded.
  void addFunction(const clang::FunctionDecl *Function);
  /// Adds the template arguments of \p D and of each enclosing specialization.
  void addSpecialization(const clang::Decl *D);

  uint64_t getHash() const { return Hash; }
  /// Returns true if the hash includes a symbol that has an owning file. Such a
  /// hash is not unique across files.
  bool isFileLocal() const { return IsFileLocal; }

private:
  void addInteger(uint64_t Value) { Hash = model::hashCombine(Hash, Value); }
  void addString(llvm::StringRef Text) {
    Hash = model::hashCombine(Hash, Text);
  }

  void addDecl(const clang::NamedDecl *D);
  void addDeclarationName(clang::DeclarationName Name);
  void addQualifier(compat::Qualifier Qualifier);
  void addPrototype(const clang::FunctionProtoType *Prototype);

  void addTemplateName(clang::TemplateName Name);
  void addTemplateParameter(unsigned Depth, unsigned Index);
  void addTemplateParameterList(const clang::TemplateParameterList *Parameters);
  void addTemplateArgument(const clang::TemplateArgument &Argument);
  void addTemplateArguments(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  void
  addTemplateArguments(llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);

  /// Adds the canonical type of \p T as one integer. Ignores a null type.
  void addType(clang::QualType T);
  /// Adds the components of the canonical, unqualified type \p T.
  void addTypeStructure(const clang::Type *T);
  /// Like addTypeStructure, for a type that has no name, such as a pointer.
  void addCompoundType(const clang::Type *T);

  /// Adds each node of \p Root, which may be null, in right-to-left preorder.
  void addExpr(const clang::Expr *Root);
  void addStmtNode(const clang::Stmt *Node);
  /// Each of these adds \p Node and returns true if it is of that category.
  bool tryAddLiteral(const clang::Stmt *Node);
  bool tryAddOperator(const clang::Stmt *Node);
  bool tryAddName(const clang::Stmt *Node);
  void addRequirements(const clang::RequiresExpr *E);

  SymbolIdCache &Symbols;
  /// The depth of the subject's template parameters, or ~0U if it has none.
  unsigned SubjectTemplateDepth = ~0U;
  uint64_t Hash;
  bool IsFileLocal = false;
};

} // namespace xref::plugin::symbols

#endif
