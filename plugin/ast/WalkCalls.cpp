//===- WalkCalls.cpp - Find explicit and implicit calls -------------------===//

#include "plugin/ast/Walker.h"

#include "clang/AST/StmtCXX.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;

/// Returns true if \p Parameter is a `T &&` that collapsed to an lvalue
/// reference. It binds to any lvalue, so it does not imply a write.
static bool isForwardingReference(const ParmVarDecl *Parameter) {
  const auto *Reference = Parameter->getType()->getAs<LValueReferenceType>();
  return Reference && !Reference->isSpelledAsLValue();
}

/// Returns true for std::move and std::forward, which are only casts.
static bool isReferenceCast(const FunctionDecl *Callee) {
  const IdentifierInfo *Name = Callee->getIdentifier();
  return Name && Callee->getNumParams() == 1 &&
         (Name->isStr("move") || Name->isStr("forward")) &&
         Callee->isInStdNamespace();
}

static SourceLocation getCalleeNameLoc(const Expr *Callee) {
  Callee = Callee->IgnoreParenImpCasts();
  const auto *Ref = dyn_cast<DeclRefExpr>(Callee);
  return Ref ? Ref->getLocation() : Callee->getExprLoc();
}

/// Returns the roles of the first operand of \p Call. \p Method is null if the
/// operator is not resolved yet.
static RefContext getOperatorObjectRoles(const CXXOperatorCallExpr *Call,
                                         const CXXMethodDecl *Method) {
  if (Method && Method->isConst())
    return role::Read;
  if (Call->getOperator() == OO_Equal)
    return role::Write;
  const bool IsUpdate = Call->isAssignmentOp() ||
                        Call->getOperator() == OO_PlusPlus ||
                        Call->getOperator() == OO_MinusMinus;
  return IsUpdate ? role::Read | role::Write : 0U;
}

/// Returns the roles of \p Argument, the argument at \p Index in a call of
/// \p Callee. One that is passed by non-const reference may be written.
static RefContext getArgumentRoles(const Expr *Argument, size_t Index,
                                   const FunctionDecl *Callee) {
  // An argument that is passed by value gets its role from its conversion.
  if (!Argument->isGLValue())
    return 0;
  if (Argument->getType().isConstQualified())
    return role::Read;
  const bool IsReadOnly =
      Callee && (Callee->isTrivial() ||
                 (Index < Callee->getNumParams() &&
                  isForwardingReference(Callee->getParamDecl(Index))));
  return IsReadOnly ? role::Read : role::Read | role::Write;
}

RefContext Walker::getBindingContext(const Expr *Value) {
  // In a template, a value that will be copied is still an lvalue.
  if (!Value->isGLValue() || Value->isInstantiationDependent() ||
      Value->getType()->isArrayType())
    return 0;
  return Value->getType().isConstQualified() ? role::Read : role::Address;
}

void Walker::visitCallArguments(ArrayRef<const Expr *> Arguments,
                                const FunctionDecl *Callee, RefContext Flags) {
  assert(Flags == getInheritedFlags(Flags) && "Flags holds no roles");
  for (size_t I = 0; I < Arguments.size(); ++I)
    visitOrEnqueueStmt(Arguments[I],
                       Flags | getArgumentRoles(Arguments[I], I, Callee));
}

void Walker::reportImplicitCall(const FunctionDecl *Callee, SourceLocation Loc,
                                RefContext Context) {
  reportReference(Callee, Loc, Context | role::Call | role::Implicit);
}

void Walker::reportForwardedConstructors(const FunctionDecl *Callee,
                                         SourceLocation Loc, RefContext Flags) {
  if (Callee->getTemplatedKind() == FunctionDecl::TK_NonTemplate)
    return;
  for (const CXXConstructorDecl *Constructor :
       ForwardedCtors.findConstructors(Callee))
    reportImplicitCall(Constructor, Loc, Flags);
}

void Walker::visitCall(const CallExpr *Call, RefContext Context) {
  const RefContext Flags = getInheritedFlags(Context);
  const FunctionDecl *Function = Call->getDirectCallee();
  const ArrayRef<const Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
  if (const auto *Literal = dyn_cast<UserDefinedLiteral>(Call))
    return reportImplicitCall(Function, Literal->getBeginLoc(), Flags);
  if (const auto *KernelCall = dyn_cast<CUDAKernelCallExpr>(Call))
    visitOrEnqueueStmt(KernelCall->getConfig(), Flags | context::Synthesized);
  visitOrEnqueueStmt(Call->getCallee(), Flags | role::Call);

  // The parameter types are unknown until the template is instantiated.
  if (Call->isTypeDependent()) {
    for (const Expr *Argument : Arguments)
      visitOrEnqueueStmt(Argument, Flags);
    return;
  }
  if (IsCPlusPlus && Function && isReferenceCast(Function) &&
      !Arguments.empty())
    return visitOrEnqueueStmt(Arguments[0], getInheritedAccess(Context));

  // The first declaration of a builtin is implicit. Testing that first avoids
  // the slower isUnevaluatedBuiltinCall for ordinary functions.
  const bool IsUnevaluated =
      Function && Function->getFirstDecl()->isImplicit() &&
      Call->isUnevaluatedBuiltinCall(Symbols.getASTContext());
  visitCallArguments(Arguments, Function,
                     IsUnevaluated ? Flags | context::Unevaluated : Flags);

  if (!IsCPlusPlus || !Function || !Function->getPrimaryTemplate())
    return;
  reportForwardedConstructors(Function, getCalleeNameLoc(Call->getCallee()),
                              Flags);
  // Clang notifies the ASTConsumer only of instantiated definitions, so a
  // specialization that has only a signature must be found here.
  if (!Function->isDefined() && Function->isTemplateInstantiation() &&
      VisitedNodes.insert(Function).second)
    DeferredDecls.push_back(Function);
}

void Walker::visitOperatorCall(const CXXOperatorCallExpr *Call,
                               RefContext Context) {
  const RefContext Flags = getInheritedFlags(Context);
  ArrayRef<const Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
  const FunctionDecl *Function = Call->getDirectCallee();

  // An unresolved operator lists every overload that is visible to the
  // template. Those are unlikely to be called, so they are not candidates.
  if (!Function) {
    for (const Expr *Argument : Arguments) {
      const bool IsObject = Argument == Arguments[0] && Call->isTypeDependent();
      visitOrEnqueueStmt(
          Argument,
          IsObject ? Flags | getOperatorObjectRoles(Call, nullptr) : Flags);
    }
    return;
  }

  RefContext CalleeContext =
      Flags | (Context & role::Implicit) | role::Call | context::Synthesized;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function)) {
    if (Method->isVirtual() &&
        !Method->getDevirtualizedMethod(Arguments[0], /*IsAppleKext=*/false))
      CalleeContext |= role::Dynamic;
    deferImportedMethod(Method);
    const bool HasImplicitObject = Method->getNumParams() < Arguments.size();
    if (HasImplicitObject) {
      RefContext ObjectContext = Flags | getOperatorObjectRoles(Call, Method);
      // A lambda's call operator has no symbol, so the call is recorded on the
      // variable that holds the lambda.
      if (Method->getParent()->isLambda())
        ObjectContext |= role::Call;
      visitOrEnqueueStmt(Arguments[0], ObjectContext);
      Arguments = Arguments.drop_front();
    }
  }
  reportReference(Function, Call->getCallee()->IgnoreImpCasts()->getExprLoc(),
                  CalleeContext);
  visitCallArguments(Arguments, Function, Flags);
}

void Walker::visitConstructExpr(const CXXConstructExpr *E,
                                const WorkItem &Item) {
  const RefContext Flags = getInheritedFlags(Item.Context);
  if (E->isElidable())
    return visitOrEnqueueStmt(E->getArg(0)->IgnoreImplicit(), Flags,
                              Item.ConstructorLoc);

  RefContext CalleeContext = Flags | role::Call | context::Synthesized;
  SourceLocation Loc = Item.ConstructorLoc;
  if (const auto *Temporary = dyn_cast<CXXTemporaryObjectExpr>(E)) {
    walkType(Temporary->getTypeSourceInfo());
    Loc = getTypeNameLoc(Temporary->getTypeSourceInfo());
  } else if (Loc.isInvalid()) {
    // Comparing the token with the name is not enough: `Watch() {}` does not
    // name the constructor of a member, even if its class is also called Watch.
    Loc = E->getLocation();
    CalleeContext |= role::Implicit;
  }
  const CXXConstructorDecl *Constructor = E->getConstructor();
  reportReference(Constructor, Loc, CalleeContext);
  reportForwardedConstructors(Constructor, Loc, Flags);
  deferImportedMethod(Constructor);
  visitCallArguments({E->getArgs(), E->getNumArgs()}, Constructor, Flags);
}

void Walker::reportDestructorCall(QualType ObjectType, SourceLocation Loc,
                                  RefContext Context) {
  const CXXRecordDecl *Class =
      ObjectType->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->isDependentContext())
    return;
  if (Class->hasUserDeclaredDestructor())
    reportImplicitCall(Class->getDestructor(), Loc, Context);
  if (Class->isFromASTFile() && !Class->hasTrivialDestructor())
    deferImportedMethod(Class->getDestructor());
}

void Walker::deferImportedMethod(const CXXMethodDecl *Method) {
  if (Method && Method->isDefaulted() && !Method->isTrivial() &&
      Method->getParent()->isFromASTFile() &&
      VisitedNodes.insert(Method).second)
    DeferredDecls.push_back(Method);
}

void Walker::reportSubobjectDestructorCalls(
    const CXXDestructorDecl *Destructor) {
  const CXXRecordDecl *Class = Destructor->getParent();
  if (Class->isUnion())
    return;
  for (const FieldDecl *Field : Class->fields())
    reportDestructorCall(Field->getType(), Destructor->getLocation());
  for (const CXXBaseSpecifier &Base : Class->bases())
    reportDestructorCall(Base.getType(), Destructor->getLocation());
}

void Walker::visitNewExpr(const CXXNewExpr *E, RefContext Flags) {
  reportImplicitCall(E->getOperatorNew(), E->getBeginLoc(), Flags);
  const SmallVector<const Expr *, 2> PlacementArgs(E->placement_arguments());
  visitCallArguments(PlacementArgs, E->getOperatorNew(), Flags);
  if (const auto ArraySize = E->getArraySize())
    visitOrEnqueueStmt(*ArraySize, Flags);
  visitOrEnqueueStmt(E->getInitializer(), Flags | context::Elided,
                     getTypeNameLoc(E->getAllocatedTypeSourceInfo()));
}

void Walker::visitDeleteExpr(const CXXDeleteExpr *E, RefContext Flags) {
  visitOrEnqueueStmt(E->getArgument(), Flags);
  if (E->getArgument()->isTypeDependent())
    return;
  reportImplicitCall(E->getOperatorDelete(), E->getBeginLoc(), Flags);
  const QualType ObjectType = E->getDestroyedType();
  if (ObjectType.isNull())
    return;
  const CXXRecordDecl *Class = ObjectType->getAsCXXRecordDecl();
  const CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  const bool IsVirtualCall = Destructor && Destructor->isVirtual() &&
                             !E->isArrayForm() && !Class->isEffectivelyFinal();
  reportDestructorCall(ObjectType, E->getBeginLoc(),
                       IsVirtualCall ? Flags | role::Dynamic : Flags);
}

void Walker::visitRangeFor(const CXXForRangeStmt *Loop, RefContext Flags) {
  const RefContext SynthesizedFlags = Flags | context::Synthesized;
  visitOrEnqueueStmt(Loop->getInit(), Flags);
  visitOrEnqueueStmt(Loop->getLoopVarStmt(), Flags);
  visitOrEnqueueStmt(Loop->getRangeInit(), Flags | role::Read);
  for (const DeclStmt *Iterator : {Loop->getBeginStmt(), Loop->getEndStmt()})
    if (Iterator)
      visitOrEnqueueStmt(cast<VarDecl>(Iterator->getSingleDecl())->getInit(),
                         SynthesizedFlags | context::Elided);
  visitOrEnqueueStmt(Loop->getCond(), SynthesizedFlags);
  visitOrEnqueueStmt(Loop->getInc(), SynthesizedFlags);
  visitOrEnqueueStmt(Loop->getBody(), Flags);
}

void Walker::visitCoroutine(const Stmt *Node, RefContext Flags) {
  const RefContext SynthesizedFlags = Flags | context::Synthesized;
  if (const auto *Suspend = dyn_cast<CoroutineSuspendExpr>(Node)) {
    // The common expression is the operand, wrapped in calls on the promise.
    visitOrEnqueueStmt(Suspend->getCommonExpr(), SynthesizedFlags);
    visitOrEnqueueStmt(Suspend->getReadyExpr(), SynthesizedFlags);
    visitOrEnqueueStmt(Suspend->getSuspendExpr(), SynthesizedFlags);
    visitOrEnqueueStmt(Suspend->getResumeExpr(), SynthesizedFlags);
  } else if (const auto *Return = dyn_cast<CoreturnStmt>(Node)) {
    visitOrEnqueueStmt(Return->getOperand(), Flags);
    visitOrEnqueueStmt(Return->getPromiseCall(), SynthesizedFlags);
  } else if (const auto *Await = dyn_cast<DependentCoawaitExpr>(Node)) {
    visitOrEnqueueStmt(Await->getOperand(), Flags);
  } else {
    const auto *Coroutine = cast<CoroutineBodyStmt>(Node);
    for (const Stmt *Child : Node->children())
      visitOrEnqueueStmt(
          Child, Child == Coroutine->getBody() ? Flags : SynthesizedFlags);
    visitOrEnqueueStmt(Coroutine->getPromiseDecl()->getInit(),
                       SynthesizedFlags);
  }
}

} // namespace xref::plugin::ast
