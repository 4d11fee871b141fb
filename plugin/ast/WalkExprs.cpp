//===- WalkExprs.cpp - Find names and their roles in expressions ----------===//
// This is the walker's hot path. It handles the most frequent statement
// classes and leaves the others to WalkUncommonStmts.cpp.

#include "plugin/ast/Walker.h"
#include "plugin/observer/Observers.h"

#include "clang/AST/DeclOpenMP.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;

/// Returns the array if \p Base is an array-to-pointer decay, otherwise \p
/// Base.
static const Expr *ignoreArrayDecay(const Expr *Base) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Base);
  return Cast && Cast->getCastKind() == CK_ArrayToPointerDecay
             ? Cast->getSubExpr()
             : Base;
}

/// Returns the context of \p Base in `Base[I]`, `*Base` or `Base->Member`.
/// Accessing an element accesses an array or vector, but only reads a pointer.
static RefContext getElementBaseContext(const Expr *Base,
                                        RefContext ElementContext) {
  return Base->getType()->isArrayType() || Base->getType()->isVectorType()
             ? getInheritedAccess(ElementContext)
             : getInheritedFlags(ElementContext);
}

/// Returns the roles that a reference to \p D has in \p Context.
static format::RoleSet getReferenceRoles(const NamedDecl *D,
                                         RefContext Context) {
  format::RoleSet Roles = Context & role::All;
  const bool IsFunction = isa<FunctionDecl, FunctionTemplateDecl>(D);
  const bool IsObject =
      isa<VarDecl, FieldDecl, BindingDecl, IndirectFieldDecl, VarTemplateDecl>(
          D);
  if ((Context & context::Unevaluated) || !(IsFunction || IsObject))
    return Roles & (role::Implicit | role::Candidate);
  if (IsFunction && (Roles & context::AccessRoles)) {
    // A function cannot be read or written. Binding it to a reference takes
    // its address.
    Roles &= ~context::AccessRoles;
    if (!(Roles & role::Call))
      Roles |= role::Address;
  }
  return Roles & role::Call ? Roles : Roles & ~role::Dynamic;
}

void Walker::walkStmt(const Stmt *Root, RefContext Context,
                      SourceLocation ConstructorLoc) {
  if (!Root)
    return;
  if (const auto *E = dyn_cast<Expr>(Root))
    DependentNameCount += E->isInstantiationDependent();
  // Earlier items belong to an enclosing walkStmt, whose container may differ.
  const size_t OuterItemCount = Worklist.size();
  visitStmt({Root, Context, ConstructorLoc});
  while (Worklist.size() > OuterItemCount) {
    const WorkItem Item = Worklist.back();
    Worklist.pop_back();
    visitStmt(Item);
  }
}

void Walker::visitChildren(const Stmt *Node, RefContext Context) {
  for (const Stmt *Child : Node->children())
    visitOrEnqueueStmt(Child, Context);
}

void Walker::reportReference(const NamedDecl *D, SourceLocation Loc,
                             RefContext Context) {
  if (!D)
    return;
  const format::RoleSet Roles = getReferenceRoles(D, Context);
  if (Context & (context::Synthesized | role::Candidate))
    Collector.addReferenceIfSpelled(D, Loc, Roles);
  else
    Collector.addReference(D, Loc, Roles);
}

void Walker::visitStmt(WorkItem Item) {
  assert(Item.Node && "callers filter out null statements");
  if (Symbols.DependencyObserver)
    Symbols.DependencyObserver->onStmt(Item.Node);
  const Stmt *Node = Item.Node;
  const RefContext Context = Item.Context;
  const RefContext Flags = getInheritedFlags(Context);
  switch (Node->getStmtClass()) {
  case Stmt::IntegerLiteralClass:
  case Stmt::StringLiteralClass:
  case Stmt::CXXThisExprClass:
  case Stmt::NullStmtClass:
    return;
  case Stmt::SubstNonTypeTemplateParmExprClass:
    // A substituted template parameter does not name its argument, but `F()`
    // does call it.
    if (Context & role::Call)
      visitChildren(Node, Context | context::Synthesized);
    return;
  case Stmt::DeclRefExprClass: {
    const auto *Ref = cast<DeclRefExpr>(Node);
    walkQualifierAndTemplateArgs(Ref);
    // Clang moves the operand of an OpenMP clause into an implicit variable.
    if (const auto *Capture = dyn_cast<OMPCapturedExprDecl>(Ref->getDecl()))
      return visitOrEnqueueStmt(Capture->getInit(), Context);
    return reportReference(Ref->getDecl(), Ref->getLocation(), Context);
  }
  case Stmt::ImplicitCastExprClass:
    return visitCast(cast<CastExpr>(Node), Item);
  case Stmt::ParenExprClass:
    return visitOrEnqueueStmt(cast<ParenExpr>(Node)->getSubExpr(), Context,
                              Item.ConstructorLoc);
  case Stmt::ConstantExprClass:
  case Stmt::ExprWithCleanupsClass:
    return visitOrEnqueueStmt(cast<FullExpr>(Node)->getSubExpr(), Context,
                              Item.ConstructorLoc);
  case Stmt::MaterializeTemporaryExprClass:
    return visitOrEnqueueStmt(
        cast<MaterializeTemporaryExpr>(Node)->getSubExpr(), Flags,
        Item.ConstructorLoc);
  case Stmt::MemberExprClass:
    return visitMemberExpr(cast<MemberExpr>(Node), Context);
  case Stmt::UnaryOperatorClass:
    return visitUnaryOperator(cast<UnaryOperator>(Node), Context);
  case Stmt::BinaryOperatorClass:
  case Stmt::CompoundAssignOperatorClass:
    return visitBinaryOperator(cast<BinaryOperator>(Node), Context);
  case Stmt::ArraySubscriptExprClass:
    // Either operand can be the array: `I[Array]` is valid.
    for (const Stmt *Child : Node->children()) {
      const Expr *Operand = ignoreArrayDecay(cast<Expr>(Child));
      visitOrEnqueueStmt(Operand, getElementBaseContext(Operand, Context));
    }
    return;
  case Stmt::ConditionalOperatorClass: {
    const auto *E = cast<ConditionalOperator>(Node);
    visitOrEnqueueStmt(E->getCond(), Flags);
    visitOrEnqueueStmt(E->getTrueExpr(), Context);
    return visitOrEnqueueStmt(E->getFalseExpr(), Context);
  }
  case Stmt::CallExprClass:
  case Stmt::CXXMemberCallExprClass:
  case Stmt::CUDAKernelCallExprClass:
  case Stmt::UserDefinedLiteralClass:
    return visitCall(cast<CallExpr>(Node), Context);
  case Stmt::CXXOperatorCallExprClass:
    return visitOperatorCall(cast<CXXOperatorCallExpr>(Node), Context);
  case Stmt::CXXConstructExprClass:
  case Stmt::CXXTemporaryObjectExprClass:
    return visitConstructExpr(cast<CXXConstructExpr>(Node), Item);
  case Stmt::DeclStmtClass:
    for (const Decl *D : cast<DeclStmt>(Node)->decls())
      walkDecl(D);
    return;
  case Stmt::ReturnStmtClass:
    if (const Expr *Value = cast<ReturnStmt>(Node)->getRetValue())
      visitOrEnqueueStmt(Value,
                         Flags | getBindingContext(Value) | context::Elided);
    return;
  case Stmt::CompoundStmtClass:
    // Statements are consecutive in memory, and rarely still in the CPU cache.
    for (const Stmt *Child : cast<CompoundStmt>(Node)->body()) {
      NodePrefetcher.advanceTo(Child);
      visitOrEnqueueStmt(Child, Flags);
    }
    return;
  case Stmt::IfStmtClass:
  case Stmt::DoStmtClass:
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::StmtExprClass:
    return visitChildren(Node, Flags);
  default:
    return visitUncommonStmt(Item);
  }
}

void Walker::visitCast(const CastExpr *Cast, const WorkItem &Item) {
  const Expr *Operand = Cast->getSubExpr();
  const RefContext Context = Item.Context;
  const RefContext Flags = getInheritedFlags(Context);
  SourceLocation ConstructorLoc = Item.ConstructorLoc;
  if (const auto *ExplicitCast = dyn_cast<ExplicitCastExpr>(Cast))
    ConstructorLoc = getTypeNameLoc(ExplicitCast->getTypeInfoAsWritten());

  switch (Cast->getCastKind()) {
  case CK_LValueToRValue:
  case CK_LValueToRValueBitCast:
    return visitOrEnqueueStmt(Operand,
                              Flags | role::Read | (Context & role::Call));
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return visitOrEnqueueStmt(
        Operand, Context & role::Call ? Context : Flags | role::Address);
  case CK_ArrayToPointerDecay:
    return visitOrEnqueueStmt(Operand, Flags | role::Address);
  case CK_NoOp:
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
  case CK_LValueBitCast:
    return visitOrEnqueueStmt(
        Operand,
        Operand->isGLValue() ? Context : Context & ~context::AccessRoles,
        ConstructorLoc);
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
    return visitOrEnqueueStmt(Operand, Flags | (Context & context::Elided),
                              ConstructorLoc);
  default:
    return visitOrEnqueueStmt(Operand, Flags);
  }
}

void Walker::visitUnaryOperator(const UnaryOperator *E, RefContext Context) {
  const Expr *Operand = E->getSubExpr();
  const RefContext Flags = getInheritedFlags(Context);
  switch (E->getOpcode()) {
  case UO_AddrOf:
    // `(&f)()` is a direct call: the address does not escape.
    return visitOrEnqueueStmt(
        Operand, Context & role::Call ? Context : Flags | role::Address);
  case UO_Deref:
    Operand = ignoreArrayDecay(Operand);
    return visitOrEnqueueStmt(Operand, getElementBaseContext(Operand, Context) |
                                           (Context & role::Call));
  case UO_Extension:
  case UO_Real:
  case UO_Imag:
    return visitOrEnqueueStmt(Operand, Context);
  default:
    return visitOrEnqueueStmt(Operand, E->isIncrementDecrementOp()
                                           ? Flags | role::Read | role::Write
                                           : Flags);
  }
}

void Walker::visitBinaryOperator(const BinaryOperator *E, RefContext Context) {
  const RefContext Flags = getInheritedFlags(Context);
  RefContext LeftContext = Flags;
  RefContext RightContext = Flags;
  if (E->isAssignmentOp()) {
    LeftContext |=
        role::Write | (E->isCompoundAssignmentOp() ? role::Read : 0U);
    // A template has no lvalue-to-rvalue conversion to supply this role.
    RightContext |= role::Read;
  } else if (E->isCommaOp()) {
    RightContext = Context;
  } else if (E->getOpcode() == BO_PtrMemD) {
    LeftContext = getInheritedAccess(Context);
  }
  visitOrEnqueueStmt(E->getLHS(), LeftContext);
  visitOrEnqueueStmt(E->getRHS(),
                     E->getRHS()->isGLValue() ? RightContext : Flags);
}

void Walker::visitMemberExpr(const MemberExpr *E, RefContext Context) {
  const ValueDecl *Member = E->getMemberDecl();
  const Expr *Base =
      E->isArrow() ? ignoreArrayDecay(E->getBase()) : E->getBase();
  RefContext BaseContext = getInheritedFlags(Context);
  SourceLocation NameLoc = E->getMemberLoc();
  walkQualifierAndTemplateArgs(E);

  if (const auto *Field = dyn_cast<FieldDecl>(Member)) {
    if (E->isArrow())
      BaseContext = getElementBaseContext(Base, Context);
    else if (Field->getType()->isReferenceType())
      BaseContext |= role::Read;
    else
      BaseContext = getInheritedAccess(Context);
  } else if (const auto *Method = dyn_cast<CXXMethodDecl>(Member)) {
    deferImportedMethod(Method);
    // A non-const method may or may not write its object, which gets no role.
    if (Method->isConst() && !E->isArrow())
      BaseContext |= role::Read;
    if (Method->isVirtual() && !E->hasQualifier() &&
        !Method->getDevirtualizedMethod(E->getBase(), /*IsAppleKext=*/false))
      Context |= role::Dynamic;
    if (NameLoc.isInvalid()) {
      // An implicit call of a conversion function.
      NameLoc = Base->getExprLoc();
      Context |= role::Implicit;
    } else if (!Method->getIdentifier()) {
      Context |= context::Synthesized;
      walkType(E->getMemberNameInfo().getNamedTypeInfo());
    }
  }
  reportReference(Member, NameLoc, Context);
  visitOrEnqueueStmt(Base, BaseContext);
}

} // namespace xref::plugin::ast
