//===- Walker.h - Find every name in a declaration ------------------------===//
// The walker is not a RecursiveASTVisitor, for two reasons: the roles of an
// expression are passed down from its parent, and the visitor's code size would
// add to the time that every compile takes to load the plugin.
//
// Method names follow a convention:
//   walk*    traverses a whole subtree before it returns;
//   visit*   handles one statement, and may leave operands on the worklist;
//   report*  passes a declaration or a reference to the RefCollector.

#ifndef XREF_PLUGIN_AST_WALKER_H
#define XREF_PLUGIN_AST_WALKER_H

#include "plugin/adt/Prefetch.h"
#include "plugin/ast/ForwardedConstructors.h"
#include "plugin/ast/RefCollector.h"
#include "plugin/ast/RefContext.h"
#include "plugin/compat/ClangCompat.h"

#include "llvm/ADT/DenseSet.h"

#include <vector>

namespace xref::plugin::ast {

class Walker {
public:
  Walker(RefCollector &Collector, symbols::SymbolIdCache &Symbols,
         source::FileTable &Files, source::LocationResolver &LocResolver)
      : Collector(Collector), Symbols(Symbols), Files(Files),
        LocResolver(LocResolver), ForwardedCtors(Files, LocResolver),
        IsCPlusPlus(Symbols.getASTContext().getLangOpts().CPlusPlus) {}

  /// Walks \p D, which may be null. Does not enter a namespace: its members can
  /// be in many files, so the caller passes them one by one.
  void walkDecl(const clang::Decl *D);

  /// Like walkDecl, for consecutive declarations of one context. Clang
  /// allocates those in ascending order, so the memory after \p D is
  /// prefetched.
  void walkDeclWithPrefetch(const clang::Decl *D) {
    NodePrefetcher.advanceTo(D);
    walkDecl(D);
  }

  /// Walks a template instantiation or a compiler-defined function, if it is
  /// declared in a project file. Must not be called during another walk.
  void walkGeneratedDecl(const clang::Decl *D);

  /// Walks the generated code that earlier walks found. Whether that code
  /// exists depends on the translation unit, so it is left out of the chunks of
  /// headers. Must follow all other walks.
  void walkDeferredDecls();

  /// Walks \p Root, which may be null. If \p Root calls a constructor and
  /// \p ConstructorLoc is valid, the call is reported there.
  void walkStmt(const clang::Stmt *Root, RefContext Context = 0,
                clang::SourceLocation ConstructorLoc = {});

  void walkType(clang::TypeLoc TL);

private:
  using CodeKind = RefCollector::CodeKind;

  /// For its lifetime, makes a declaration the container of new occurrences,
  /// and switches to CodeKind::TemplatePattern if that declaration is
  /// templated.
  class ContainerScope {
  public:
    /// If \p IsContainer is false, only the code kind changes.
    ContainerScope(Walker &ASTWalker, const clang::NamedDecl *D,
                   bool IsContainer = true);
    ContainerScope(const ContainerScope &) = delete;
    ContainerScope &operator=(const ContainerScope &) = delete;
    ~ContainerScope() {
      Collector.CurrentContainer = OuterContainer;
      Collector.CurrentCodeKind = OuterCodeKind;
    }

  private:
    RefCollector &Collector;
    model::SymbolIdx OuterContainer;
    CodeKind OuterCodeKind;
  };

  struct WorkItem {
    const clang::Stmt *Node;
    RefContext Context;
    /// Where to report the constructor, if Node calls one.
    clang::SourceLocation ConstructorLoc;
  };

  bool isInProject(const clang::Decl *D) {
    return Files.isInProject(LocResolver.getFileLoc(D->getLocation()).File);
  }
  bool isInGeneratedCode() const {
    return Collector.CurrentCodeKind == CodeKind::Generated;
  }

  // WalkDecls.cpp
  void reportDeclaration(const clang::NamedDecl *D);
  void walkUncommonDecl(const clang::Decl *D);
  void walkLanguageExtensionDecl(const clang::Decl *D);
  void walkUsingOrAliasDecl(const clang::Decl *D);
  void walkUsingDecl(const clang::UsingDecl *Using);
  void walkDeclarator(const clang::DeclaratorDecl *D);
  void walkParameter(const clang::ParmVarDecl *Parameter);
  void walkVariable(const clang::VarDecl *Variable);
  void walkBindings(const clang::DecompositionDecl *Decomposition);
  void walkField(const clang::FieldDecl *Field);
  void walkTag(const clang::TagDecl *Tag);
  void walkBases(const clang::CXXRecordDecl *Class);
  void walkMembers(const clang::TagDecl *Tag);

  // WalkFunctions.cpp
  void walkFunction(const clang::FunctionDecl *Function);
  void walkSignature(const clang::FunctionDecl *Function);
  void walkKNRParameters(const clang::FunctionDecl *Function);
  void walkBody(const clang::FunctionDecl *Function);
  void walkCtorInitializer(const clang::CXXCtorInitializer *Initializer);

  // WalkTemplates.cpp
  void walkTemplateParameters(const clang::TemplateParameterList *Parameters);
  /// Walks the `template <...>` headers and the qualifier of \p D, and its
  /// template arguments if it is a specialization.
  void walkTemplateHeads(const clang::Decl *D);
  void walkTemplateArgument(const clang::TemplateArgumentLoc &Argument);
  void
  walkTemplateArguments(llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments);
  void walkFriendSpecialization(const clang::FunctionDecl *Friend);
  void walkExplicitInstantiation(const clang::FunctionDecl *Function);
  void walkAliasSpecialization(
      const clang::TemplateSpecializationType *Specialization);
  /// Returns the symbol of \p D or of the innermost function, class or variable
  /// that encloses it and has a symbol.
  model::SymbolIdx findEnclosingSymbol(const clang::Decl *D);
  template <class ConceptReferenceT>
  void walkConceptReference(const ConceptReferenceT &Reference) {
    walkQualifier(Reference.getNestedNameSpecifierLoc());
    Collector.addReference(Reference.getNamedConcept(),
                           Reference.getConceptNameLoc());
    if (const auto *ArgumentList = Reference.getTemplateArgsAsWritten())
      walkTemplateArguments(ArgumentList->arguments());
  }

  // WalkTypes.cpp
  void walkType(const clang::TypeSourceInfo *TypeInfo);
  void walkTypeNode(clang::TypeLoc TL);
  void walkUncommonTypeNode(clang::TypeLoc TL);
  void walkSpecializationType(clang::TemplateSpecializationTypeLoc TL);
  void walkQualifier(clang::NestedNameSpecifierLoc Qualifier);
  /// Returns the location of the token after the one at \p Loc, or an invalid
  /// location within a macro expansion.
  clang::SourceLocation findNextTokenLoc(clang::SourceLocation Loc) const;
  /// Returns the location of `Box` in a type such as `const ns::Box<int>`.
  static clang::SourceLocation
  getTypeNameLoc(const clang::TypeSourceInfo *TypeInfo);

  // WalkDependentNames.cpp
  void visitDependentName(const clang::Expr *E, RefContext Context);
  void reportOverloadCandidates(const clang::OverloadExpr *Overloads,
                                RefContext Context);
  /// Reports as candidates the members called \p Name of the primary template
  /// of \p ScopeType, which may be null, or else those of its bases.
  void reportDependentMemberCandidates(const clang::Type *ScopeType,
                                       clang::DeclarationName Name,
                                       clang::SourceLocation Loc,
                                       RefContext Context = 0);

  // WalkExprs.cpp
  /// Visits \p Node, which may be null. Recursion is faster than the worklist,
  /// which takes over at MaxRecursionDepth so that a deeply nested expression
  /// cannot overflow the stack.
  void visitOrEnqueueStmt(const clang::Stmt *Node, RefContext Context,
                          clang::SourceLocation ConstructorLoc = {}) {
    if (!Node)
      return;
    if (LLVM_UNLIKELY(RecursionDepth >= MaxRecursionDepth))
      return Worklist.push_back({Node, Context, ConstructorLoc});
    ++RecursionDepth;
    visitStmt({Node, Context, ConstructorLoc});
    --RecursionDepth;
  }
  void visitChildren(const clang::Stmt *Node, RefContext Context);
  void visitStmt(WorkItem Item);
  void visitCast(const clang::CastExpr *Cast, const WorkItem &Item);
  void visitUnaryOperator(const clang::UnaryOperator *E, RefContext Context);
  void visitBinaryOperator(const clang::BinaryOperator *E, RefContext Context);
  void visitMemberExpr(const clang::MemberExpr *E, RefContext Context);
  /// Reports a reference to \p D, which may be null, with those roles of
  /// \p Context that apply to its kind of declaration.
  void reportReference(const clang::NamedDecl *D, clang::SourceLocation Loc,
                       RefContext Context);
  template <class NameExprT>
  void walkQualifierAndTemplateArgs(const NameExprT *E) {
    if (E->hasQualifier())
      walkQualifier(E->getQualifierLoc());
    if (E->hasExplicitTemplateArgs())
      walkTemplateArguments(E->template_arguments());
  }

  // WalkUncommonStmts.cpp. A parameter named Flags holds only InheritedFlags.
  void visitUncommonStmt(const WorkItem &Item);
  void visitUncommonCXXStmt(const WorkItem &Item);
  /// Visits \p SelectedOperand in \p Context, and the other children of \p Node
  /// as unevaluated operands.
  void visitCompileTimeSelection(const clang::Stmt *Node,
                                 const clang::Expr *SelectedOperand,
                                 RefContext Context);
  void visitOffsetOf(const clang::OffsetOfExpr *E, RefContext Flags);
  void visitPseudoObject(const clang::PseudoObjectExpr *E, RefContext Flags);
  void visitRequiresExpr(const clang::RequiresExpr *E, RefContext Flags);
  void visitInitList(const clang::InitListExpr *List, RefContext Flags);
  void visitDesignators(const clang::DesignatedInitExpr *E, RefContext Flags);
  void visitLambda(const clang::LambdaExpr *Lambda, RefContext Flags);
  void visitLambdaCaptures(const clang::LambdaExpr *Lambda, RefContext Flags);
  void visitAsmStmt(const clang::GCCAsmStmt *Asm, RefContext Flags);
  void visitOpenMPDirective(const clang::OMPExecutableDirective *Directive,
                            RefContext Flags);

  // WalkCalls.cpp
  void visitCall(const clang::CallExpr *Call, RefContext Context);
  void visitOperatorCall(const clang::CXXOperatorCallExpr *Call,
                         RefContext Context);
  void visitConstructExpr(const clang::CXXConstructExpr *E,
                          const WorkItem &Item);
  void visitRangeFor(const clang::CXXForRangeStmt *Loop, RefContext Flags);
  void visitCoroutine(const clang::Stmt *Node, RefContext Flags);
  void visitNewExpr(const clang::CXXNewExpr *E, RefContext Flags);
  void visitDeleteExpr(const clang::CXXDeleteExpr *E, RefContext Flags);
  /// \p Callee is null for an indirect call.
  void visitCallArguments(llvm::ArrayRef<const clang::Expr *> Arguments,
                          const clang::FunctionDecl *Callee, RefContext Flags);
  void reportImplicitCall(const clang::FunctionDecl *Callee,
                          clang::SourceLocation Loc, RefContext Context);
  void reportForwardedConstructors(const clang::FunctionDecl *Callee,
                                   clang::SourceLocation Loc, RefContext Flags);
  /// Reports the destructor of \p ObjectType, or of its elements if it is an
  /// array type, provided that the destructor is user-declared.
  void reportDestructorCall(clang::QualType ObjectType,
                            clang::SourceLocation Loc, RefContext Context = 0);
  void
  reportSubobjectDestructorCalls(const clang::CXXDestructorDecl *Destructor);
  /// Defers \p Method if it is a defaulted member of a class from a precompiled
  /// header or module. Clang defines it in this unit, which does not walk that
  /// class.
  void deferImportedMethod(const clang::CXXMethodDecl *Method);
  /// Returns the role of the initializer \p Value if a reference binds to it:
  /// Read if it is const, otherwise Address.
  static RefContext getBindingContext(const clang::Expr *Value);

  // WalkAttrs.cpp
  void walkAttributes(const clang::Decl *D);
  /// \p Subject is null for an attribute of a statement or a type.
  void walkAttribute(const clang::Attr *Attribute, const clang::Decl *Subject);
  void reportDeprecation(const clang::DeprecatedAttr *Attribute,
                         const clang::Decl *Subject);
  void reportCleanupFunction(const clang::CleanupAttr *Attribute,
                             const clang::Decl *Variable);
  void reportAliasTarget(llvm::StringRef TargetName,
                         const clang::Decl *Subject);

  RefCollector &Collector;
  symbols::SymbolIdCache &Symbols;
  source::FileTable &Files;
  source::LocationResolver &LocResolver;
  ForwardedConstructors ForwardedCtors;
  adt::Prefetcher NodePrefetcher;
  bool IsCPlusPlus;

  static constexpr unsigned MaxRecursionDepth = 64;
  unsigned RecursionDepth = 0;
  std::vector<WorkItem> Worklist;

  /// The generated functions that walkDeferredDecls will walk.
  std::vector<const clang::Decl *> DeferredDecls;
  /// Uses of alias templates, for which Clang creates no instantiated
  /// declaration. walkDeferredDecls handles these too.
  std::vector<const clang::TemplateSpecializationType *> AliasSpecializations;
  /// Increases at each construct that only an instantiation can resolve.
  size_t DependentNameCount = 0;
  /// The templated functions whose signatures have no such construct. Their
  /// instantiated signatures add no references, so skipping them saves time.
  llvm::DenseSet<clang::SourceLocation> NonDependentSignatureLocs;
  /// The declarations and types that must be processed only once per unit.
  llvm::DenseSet<const void *> VisitedNodes;
};

} // namespace xref::plugin::ast

#endif
