//===- WalkUncommonStmts.cpp - Find names in less frequent statements -----===//
// These are kept out of visitStmt so that its code and stack frame stay small.

#include "plugin/ast/Walker.h"
#include "plugin/symbols/WrittenTypes.h"

#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtObjC.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/STLExtras.h"

#include <utility>

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;

/// Handles the statements of C and its extensions, and passes on the others.
void Walker::visitUncommonStmt(const WorkItem &Item) {
  const Stmt *Node = Item.Node;
  const RefContext Context = Item.Context;
  const RefContext Flags = getInheritedFlags(Context);
  symbols::forEachWrittenType(
      Node, [&](const TypeSourceInfo *TypeInfo) { walkType(TypeInfo); });
  if (const auto *Cast = dyn_cast<CastExpr>(Node))
    return visitCast(Cast, Item);
  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(Node))
    return visitOpenMPDirective(Directive, Flags);

  switch (Node->getStmtClass()) {
  case Stmt::UnaryExprOrTypeTraitExprClass:
    if (const auto *E = cast<UnaryExprOrTypeTraitExpr>(Node);
        !E->isArgumentType())
      visitOrEnqueueStmt(E->getArgumentExpr(), Flags | context::Unevaluated);
    return;
  case Stmt::GenericSelectionExprClass: {
    const auto *E = cast<GenericSelectionExpr>(Node);
    return visitCompileTimeSelection(
        E, E->isResultDependent() ? nullptr : E->getResultExpr(), Context);
  }
  case Stmt::ChooseExprClass: {
    const auto *E = cast<ChooseExpr>(Node);
    return visitCompileTimeSelection(
        E, E->isConditionDependent() ? nullptr : E->getChosenSubExpr(),
        Context);
  }
  case Stmt::BinaryConditionalOperatorClass: {
    const auto *E = cast<BinaryConditionalOperator>(Node);
    visitOrEnqueueStmt(E->getCommon(), Flags | role::Read);
    visitOrEnqueueStmt(E->getCond(), Flags);
    return visitOrEnqueueStmt(E->getFalseExpr(), Context);
  }
  case Stmt::InitListExprClass:
    return visitInitList(cast<InitListExpr>(Node), Flags);
  case Stmt::DesignatedInitExprClass:
    visitDesignators(cast<DesignatedInitExpr>(Node), Flags);
    return visitOrEnqueueStmt(cast<DesignatedInitExpr>(Node)->getInit(), Flags);
  case Stmt::OffsetOfExprClass:
    return visitOffsetOf(cast<OffsetOfExpr>(Node), Flags);
  case Stmt::LabelStmtClass:
    Collector.addDeclaration(cast<LabelStmt>(Node)->getDecl());
    return visitChildren(Node, Flags);
  case Stmt::GotoStmtClass:
    return reportReference(cast<GotoStmt>(Node)->getLabel(),
                           cast<GotoStmt>(Node)->getLabelLoc(), Flags);
  case Stmt::AddrLabelExprClass:
    return Collector.addReference(cast<AddrLabelExpr>(Node)->getLabel(),
                                  cast<AddrLabelExpr>(Node)->getLabelLoc(),
                                  role::Address);
  case Stmt::GCCAsmStmtClass:
    return visitAsmStmt(cast<GCCAsmStmt>(Node), Flags);
  case Stmt::AttributedStmtClass:
    for (const Attr *Attribute : cast<AttributedStmt>(Node)->getAttrs())
      walkAttribute(Attribute, /*Subject=*/nullptr);
    return visitChildren(Node, Flags);
  case Stmt::BlockExprClass:
    return walkDecl(cast<BlockExpr>(Node)->getBlockDecl());
  case Stmt::CapturedStmtClass:
    return visitOrEnqueueStmt(cast<CapturedStmt>(Node)->getCapturedStmt(),
                              Flags);
  case Stmt::ObjCAtCatchStmtClass:
    walkDecl(cast<ObjCAtCatchStmt>(Node)->getCatchParamDecl());
    return visitChildren(Node, Flags);
  case Stmt::PseudoObjectExprClass:
    return visitPseudoObject(cast<PseudoObjectExpr>(Node), Flags);
  default:
    return visitUncommonCXXStmt(Item);
  }
}

/// Handles the statements of C++. For any other class, visits the children.
void Walker::visitUncommonCXXStmt(const WorkItem &Item) {
  const Stmt *Node = Item.Node;
  const RefContext Context = Item.Context;
  const RefContext Flags = getInheritedFlags(Context);
  switch (Node->getStmtClass()) {
  case Stmt::CXXNoexceptExprClass:
    return visitChildren(Node, Flags | context::Unevaluated);
  case Stmt::CXXTypeidExprClass:
    return visitChildren(Node,
                         cast<CXXTypeidExpr>(Node)->isPotentiallyEvaluated()
                             ? Flags | role::Read
                             : Flags | context::Unevaluated);
  case Stmt::PackExpansionExprClass:
    return visitChildren(Node, Context);
  case Stmt::CXXFoldExprClass:
    visitOrEnqueueStmt(cast<CXXFoldExpr>(Node)->getLHS(), Flags);
    return visitOrEnqueueStmt(cast<CXXFoldExpr>(Node)->getRHS(), Flags);
  case Stmt::UnresolvedLookupExprClass:
  case Stmt::UnresolvedMemberExprClass:
  case Stmt::DependentScopeDeclRefExprClass:
  case Stmt::CXXDependentScopeMemberExprClass:
    return visitDependentName(cast<Expr>(Node), Context);
  case Stmt::SizeOfPackExprClass:
    return reportReference(cast<SizeOfPackExpr>(Node)->getPack(),
                           cast<SizeOfPackExpr>(Node)->getPackLoc(), Flags);
  case Stmt::ConceptSpecializationExprClass:
    return walkConceptReference(*cast<ConceptSpecializationExpr>(Node));
  case Stmt::RequiresExprClass:
    return visitRequiresExpr(cast<RequiresExpr>(Node), Flags);
  case Stmt::LambdaExprClass:
    return visitLambda(cast<LambdaExpr>(Node), Flags);
  case Stmt::CXXCatchStmtClass:
    walkDecl(cast<CXXCatchStmt>(Node)->getExceptionDecl());
    return visitChildren(Node, Flags);
  case Stmt::CXXPseudoDestructorExprClass:
    walkQualifier(cast<CXXPseudoDestructorExpr>(Node)->getQualifierLoc());
    return visitChildren(Node, Flags);
  case Stmt::ArrayInitLoopExprClass:
    visitOrEnqueueStmt(
        cast<ArrayInitLoopExpr>(Node)->getCommonExpr()->getSourceExpr(),
        Flags | role::Read);
    return visitChildren(Node, Flags);
  case Stmt::CXXBindTemporaryExprClass: {
    const Expr *Value = cast<CXXBindTemporaryExpr>(Node)->getSubExpr();
    if (!(Context & context::Elided))
      reportDestructorCall(Value->getType(), Value->getExprLoc(), Flags);
    return visitOrEnqueueStmt(Value, Flags, Item.ConstructorLoc);
  }
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return visitOrEnqueueStmt(
        cast<CXXRewrittenBinaryOperator>(Node)->getDecomposedForm().InnerBinOp,
        Flags | role::Implicit);
  case Stmt::CXXNewExprClass:
    return visitNewExpr(cast<CXXNewExpr>(Node), Flags);
  case Stmt::CXXDeleteExprClass:
    return visitDeleteExpr(cast<CXXDeleteExpr>(Node), Flags);
  case Stmt::CXXForRangeStmtClass:
    return visitRangeFor(cast<CXXForRangeStmt>(Node), Flags);
  case Stmt::CoroutineBodyStmtClass:
  case Stmt::CoawaitExprClass:
  case Stmt::CoyieldExprClass:
  case Stmt::CoreturnStmtClass:
  case Stmt::DependentCoawaitExprClass:
    return visitCoroutine(Node, Flags);
  default:
    return visitChildren(Node, Flags);
  }
}

void Walker::visitCompileTimeSelection(const Stmt *Node,
                                       const Expr *SelectedOperand,
                                       RefContext Context) {
  const RefContext UnevaluatedFlags =
      getInheritedFlags(Context) | context::Unevaluated;
  for (const Stmt *Child : Node->children())
    visitOrEnqueueStmt(Child,
                       Child == SelectedOperand ? Context : UnevaluatedFlags);
}

void Walker::visitOffsetOf(const OffsetOfExpr *E, RefContext Flags) {
  for (unsigned I = 0; I < E->getNumComponents(); ++I) {
    const OffsetOfNode &Component = E->getComponent(I);
    if (Component.getKind() == OffsetOfNode::Field)
      reportReference(Component.getField(), Component.getEndLoc(), Flags);
  }
  visitChildren(E, Flags);
}

void Walker::visitPseudoObject(const PseudoObjectExpr *E, RefContext Flags) {
  // The syntactic form refers to its operands through OpaqueValueExprs.
  for (const Expr *SemanticExpr : E->semantics())
    if (const auto *OpaqueValue = dyn_cast<OpaqueValueExpr>(SemanticExpr))
      visitOrEnqueueStmt(OpaqueValue->getSourceExpr(), Flags);
  visitOrEnqueueStmt(E->getSyntacticForm(), Flags);
}

void Walker::visitRequiresExpr(const RequiresExpr *E, RefContext Flags) {
  for (const Decl *Parameter : E->getLocalParameters())
    walkDecl(Parameter);
  for (const concepts::Requirement *Requirement : E->getRequirements()) {
    const compat::RequirementParts Parts =
        compat::getRequirementParts(Requirement);
    visitOrEnqueueStmt(Parts.Expression, Flags | context::Unevaluated);
    walkType(Parts.TypeInfo);
    if (Parts.ReturnTypeConstraint)
      walkConceptReference(*Parts.ReturnTypeConstraint);
  }
}

void Walker::visitInitList(const InitListExpr *List, RefContext Flags) {
  // Only the syntactic form has the designators, and only the semantic form has
  // the conversions and constructor calls.
  if (!List->isSemanticForm() && List->getSemanticForm())
    List = List->getSemanticForm();
  const InitListExpr *SyntacticForm = List->getSyntacticForm();

  bool HasPositionalInit = false;
  for (const Expr *Value : (SyntacticForm ? SyntacticForm : List)->inits()) {
    const auto *DesignatedInit = dyn_cast_or_null<DesignatedInitExpr>(Value);
    HasPositionalInit |= !DesignatedInit;
    if (DesignatedInit && SyntacticForm)
      visitDesignators(DesignatedInit, Flags);
  }
  // A positional initializer depends on every field without naming any.
  if (const RecordDecl *Record = List->getType()->getAsRecordDecl();
      Record && HasPositionalInit && VisitedNodes.insert(Record).second)
    for (const FieldDecl *Field : Record->fields())
      Collector.markUsed(Field);

  // `[0 ... 255] = f` and omitted elements repeat one expression.
  const Expr *PreviousValue = nullptr;
  for (const Expr *Value : List->inits())
    if (Value && std::exchange(PreviousValue, Value) != Value)
      visitOrEnqueueStmt(Value,
                         Flags | getBindingContext(Value) | context::Elided);
  visitOrEnqueueStmt(List->getArrayFiller(), Flags);
}

void Walker::visitDesignators(const DesignatedInitExpr *E, RefContext Flags) {
  for (const DesignatedInitExpr::Designator &Designator : E->designators())
    if (Designator.isFieldDesignator())
      reportReference(compat::getDesignatedField(Designator),
                      Designator.getFieldLoc(), Flags | role::Write);
  // Subexpression 0 is the initializer, and the others are array indexes.
  for (unsigned I = 1; I < E->getNumSubExprs(); ++I)
    visitOrEnqueueStmt(E->getSubExpr(I), Flags);
}

void Walker::visitLambdaCaptures(const LambdaExpr *Lambda, RefContext Flags) {
  for (const auto [Capture, Initializer] :
       llvm::zip(Lambda->captures(), Lambda->capture_inits())) {
    if (!Capture.capturesVariable())
      continue;
    if (Lambda->isInitCapture(&Capture)) {
      walkDecl(Capture.getCapturedVar());
    } else if (Capture.isExplicit()) {
      const bool IsCopy = Capture.getCaptureKind() == LCK_ByCopy;
      reportReference(Capture.getCapturedVar(), Capture.getLocation(),
                      IsCopy ? Flags | role::Read : Flags);
      if (Initializer && isa<CXXConstructExpr>(Initializer))
        visitOrEnqueueStmt(Initializer, Flags | context::Synthesized);
    }
  }
}

void Walker::visitLambda(const LambdaExpr *Lambda, RefContext Flags) {
  visitLambdaCaptures(Lambda, Flags);

  const CodeKind OuterCodeKind = Collector.CurrentCodeKind;
  if (OuterCodeKind == CodeKind::NonTemplate && Lambda->isGenericLambda())
    Collector.CurrentCodeKind = CodeKind::TemplatePattern;
  walkTemplateParameters(Lambda->getTemplateParameterList());
  const CXXMethodDecl *CallOperator = Lambda->getCallOperator();
  if (const auto Prototype =
          CallOperator->getFunctionTypeLoc().getAs<FunctionProtoTypeLoc>()) {
    for (const ParmVarDecl *Parameter : CallOperator->parameters())
      walkDecl(Parameter);
    walkStmt(Prototype.getTypePtr()->getNoexceptExpr());
    if (Lambda->hasExplicitResultType())
      walkType(Prototype.getReturnLoc());
  }
  walkStmt(compat::getTrailingRequiresClause(CallOperator));
  walkStmt(Lambda->getBody());
  Collector.CurrentCodeKind = OuterCodeKind;
}

void Walker::visitAsmStmt(const GCCAsmStmt *Asm, RefContext Flags) {
  for (unsigned I = 0; I < Asm->getNumOutputs(); ++I) {
    const RefContext Roles =
        Asm->isOutputPlusConstraint(I) ? role::Read | role::Write : role::Write;
    visitOrEnqueueStmt(Asm->getOutputExpr(I), Flags | Roles);
  }
  for (unsigned I = 0; I < Asm->getNumInputs(); ++I)
    visitOrEnqueueStmt(Asm->getInputExpr(I), Flags | role::Read);
  for (unsigned I = 0; I < Asm->getNumLabels(); ++I)
    reportReference(Asm->getLabelExpr(I)->getLabel(),
                    Asm->getLabelExpr(I)->getLabelLoc(), Flags);
}

void Walker::visitOpenMPDirective(const OMPExecutableDirective *Directive,
                                  RefContext Flags) {
  for (const OMPClause *Clause : Directive->clauses()) {
    if (!Clause || Clause->isImplicit())
      continue;
    for (const Stmt *Child : Clause->children())
      visitOrEnqueueStmt(Child, Flags | context::Synthesized);
    if (const auto *LinearClause = dyn_cast<OMPLinearClause>(Clause))
      visitOrEnqueueStmt(LinearClause->getStep(), Flags | context::Synthesized);
  }
  if (Directive->hasAssociatedStmt())
    visitOrEnqueueStmt(Directive->getAssociatedStmt(), Flags);
}

} // namespace xref::plugin::ast
