//===- WrittenTypes.h - The types written in an expression ----------------===//

#ifndef XREF_PLUGIN_SYMBOLS_WRITTENTYPES_H
#define XREF_PLUGIN_SYMBOLS_WRITTENTYPES_H

#include "clang/AST/ExprCXX.h"

namespace xref::plugin::symbols {

/// Calls \p Callback with each TypeSourceInfo that is an operand of \p S, such
/// as the type of a cast. Does not descend into subexpressions.
template <class CallbackT>
void forEachWrittenType(const clang::Stmt *S, CallbackT Callback) {
  using namespace clang;
  const auto VisitType = [&](const TypeSourceInfo *TypeInfo) {
    if (TypeInfo)
      Callback(TypeInfo);
  };
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(S))
    return VisitType(Cast->getTypeInfoAsWritten());
  switch (S->getStmtClass()) {
  case Stmt::UnaryExprOrTypeTraitExprClass:
    if (const auto *E = cast<UnaryExprOrTypeTraitExpr>(S); E->isArgumentType())
      VisitType(E->getArgumentTypeInfo());
    return;
  case Stmt::CXXTypeidExprClass:
    if (const auto *E = cast<CXXTypeidExpr>(S); E->isTypeOperand())
      VisitType(E->getTypeOperandSourceInfo());
    return;
  case Stmt::CXXUuidofExprClass:
    if (const auto *E = cast<CXXUuidofExpr>(S); E->isTypeOperand())
      VisitType(E->getTypeOperandSourceInfo());
    return;
  case Stmt::TypeTraitExprClass:
    for (const TypeSourceInfo *TypeInfo : cast<TypeTraitExpr>(S)->getArgs())
      VisitType(TypeInfo);
    return;
  case Stmt::GenericSelectionExprClass:
    for (const TypeSourceInfo *TypeInfo :
         cast<GenericSelectionExpr>(S)->getAssocTypeSourceInfos())
      VisitType(TypeInfo);
    return;
  case Stmt::CXXPseudoDestructorExprClass:
    VisitType(cast<CXXPseudoDestructorExpr>(S)->getScopeTypeInfo());
    return VisitType(cast<CXXPseudoDestructorExpr>(S)->getDestroyedTypeInfo());
  case Stmt::ArrayTypeTraitExprClass:
    return VisitType(cast<ArrayTypeTraitExpr>(S)->getQueriedTypeSourceInfo());
  case Stmt::CompoundLiteralExprClass:
    return VisitType(cast<CompoundLiteralExpr>(S)->getTypeSourceInfo());
  case Stmt::ConvertVectorExprClass:
    return VisitType(cast<ConvertVectorExpr>(S)->getTypeSourceInfo());
  case Stmt::CXXNewExprClass:
    return VisitType(cast<CXXNewExpr>(S)->getAllocatedTypeSourceInfo());
  case Stmt::CXXScalarValueInitExprClass:
    return VisitType(cast<CXXScalarValueInitExpr>(S)->getTypeSourceInfo());
  case Stmt::CXXTemporaryObjectExprClass:
    return VisitType(cast<CXXTemporaryObjectExpr>(S)->getTypeSourceInfo());
  case Stmt::CXXUnresolvedConstructExprClass:
    return VisitType(cast<CXXUnresolvedConstructExpr>(S)->getTypeSourceInfo());
  case Stmt::OffsetOfExprClass:
    return VisitType(cast<OffsetOfExpr>(S)->getTypeSourceInfo());
  case Stmt::VAArgExprClass:
    return VisitType(cast<VAArgExpr>(S)->getWrittenTypeInfo());
  default:
    return;
  }
}

} // namespace xref::plugin::symbols

#endif
