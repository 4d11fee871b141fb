//===- WalkTypes.cpp - Find the names in written types --------------------===//

#include "plugin/ast/Walker.h"
#include "plugin/observer/Observers.h"

#include "clang/Lex/Lexer.h"

using namespace clang;

namespace xref::plugin::ast {

/// To apply the attribute in `callback_t __attribute__((regparm(0)))`, Clang
/// replaces the typedef by its function type, with every location set to the
/// typedef's name. Returns true if \p TL is such a type.
static bool isSynthesizedFunctionType(TypeLoc TL) {
  const auto Function = TL.getAs<FunctionProtoTypeLoc>();
  return Function && Function.getLParenLoc().isValid() &&
         Function.getLParenLoc() == Function.getRParenLoc();
}

void Walker::walkType(const TypeSourceInfo *TypeInfo) {
  if (!TypeInfo)
    return;
  if (Symbols.DependencyObserver)
    Symbols.DependencyObserver->onType(TypeInfo->getType());
  walkType(TypeInfo->getTypeLoc());
}

void Walker::walkType(TypeLoc TL) {
  for (; TL; TL = TL.getNextTypeLoc()) {
    TL = TL.getUnqualifiedLoc();
    if (TL.getTypeLocClass() == TypeLoc::Builtin ||
        isSynthesizedFunctionType(TL))
      return;
    if (IsCPlusPlus)
      walkQualifier(compat::getQualifierLoc(TL));
    if (!compat::isElaboratedTypeLoc(TL))
      walkTypeNode(TL);
  }
}

/// Walks the names and operands of \p TL itself. walkType handles its qualifier
/// and the type that it wraps.
void Walker::walkTypeNode(TypeLoc TL) {
  switch (TL.getTypeLocClass()) {
  case TypeLoc::Pointer:
  case TypeLoc::LValueReference:
  case TypeLoc::Paren:
    return;
  case TypeLoc::Typedef: {
    const auto Name = TL.castAs<TypedefTypeLoc>();
    return Collector.addReference(Name.getTypePtr()->getDecl(),
                                  Name.getNameLoc());
  }
  case TypeLoc::Record:
  case TypeLoc::Enum: {
    const auto Name = TL.castAs<TagTypeLoc>();
    const TagDecl *Tag = Name.getDecl();
    // The name in `struct Point { ... } Origin;` is only a definition.
    const bool IsDefinition =
        Name.getNameLoc() == Tag->getLocation() && Tag->isCompleteDefinition();
    if (Tag->getIdentifier() && !IsDefinition)
      Collector.addReference(Tag, Name.getNameLoc());
    return;
  }
  case TypeLoc::TemplateTypeParm: {
    const auto Name = TL.castAs<TemplateTypeParmTypeLoc>();
    return Collector.addReference(Name.getDecl(), Name.getNameLoc());
  }
  case TypeLoc::TemplateSpecialization:
    return walkSpecializationType(TL.castAs<TemplateSpecializationTypeLoc>());
  case TypeLoc::FunctionProto: {
    const auto Function = TL.castAs<FunctionProtoTypeLoc>();
    for (const ParmVarDecl *Parameter : Function.getParams())
      walkDecl(Parameter);
    return walkStmt(Function.getTypePtr()->getNoexceptExpr());
  }
  case TypeLoc::ConstantArray:
  case TypeLoc::VariableArray:
  case TypeLoc::DependentSizedArray:
    return walkStmt(TL.castAs<ArrayTypeLoc>().getSizeExpr());
  case TypeLoc::TypeOfExpr:
    return walkStmt(TL.castAs<TypeOfExprTypeLoc>().getUnderlyingExpr(),
                    context::Unevaluated);
  case TypeLoc::Decltype:
    return walkStmt(TL.castAs<DecltypeTypeLoc>().getUnderlyingExpr(),
                    context::Unevaluated);
  case TypeLoc::Attributed:
    return walkAttribute(TL.castAs<AttributedTypeLoc>().getAttr(),
                         /*Subject=*/nullptr);
  default:
    return walkUncommonTypeNode(TL);
  }
}

void Walker::walkUncommonTypeNode(TypeLoc TL) {
  switch (TL.getTypeLocClass()) {
  case TypeLoc::InjectedClassName: {
    const auto Name = TL.castAs<InjectedClassNameTypeLoc>();
    // For `struct Node` within a template, Clang can give the location of the
    // keyword instead of the name.
    SourceLocation NameLoc = Name.getNameLoc();
    if (!LocResolver.isSpelledAt(NameLoc, Name.getDecl()->getName()))
      NameLoc = findNextTokenLoc(NameLoc);
    return Collector.addReferenceIfSpelled(Name.getDecl(), NameLoc);
  }
  case TypeLoc::Using: {
    const auto Name = TL.castAs<UsingTypeLoc>();
    return Collector.addReference(compat::getUsingShadowDecl(Name),
                                  Name.getNameLoc());
  }
  case TypeLoc::UnresolvedUsing: {
    const auto Name = TL.castAs<UnresolvedUsingTypeLoc>();
    return reportDependentMemberCandidates(
        compat::getQualifierType(Name.getDecl()->getQualifier()),
        Name.getDecl()->getDeclName(), Name.getNameLoc());
  }
  case TypeLoc::DeducedTemplateSpecialization: {
    const auto Name = TL.castAs<DeducedTemplateSpecializationTypeLoc>();
    return Collector.addReference(
        Name.getTypePtr()->getTemplateName().getAsTemplateDecl(),
        Name.getTemplateNameLoc());
  }
  case TypeLoc::DependentName: {
    const auto Name = TL.castAs<DependentNameTypeLoc>();
    return reportDependentMemberCandidates(
        compat::getQualifierType(Name.getTypePtr()->getQualifier()),
        Name.getTypePtr()->getIdentifier(), Name.getNameLoc());
  }
  case TypeLoc::Auto:
    if (const auto Auto = TL.castAs<AutoTypeLoc>(); Auto.isConstrained()) {
      walkQualifier(Auto.getNestedNameSpecifierLoc());
      Collector.addReference(Auto.getNamedConcept(), Auto.getConceptNameLoc());
      for (unsigned I = 0; I < Auto.getNumArgs(); ++I)
        walkTemplateArgument(Auto.getArgLoc(I));
    }
    return;
  case TypeLoc::UnaryTransform:
    return walkType(TL.castAs<UnaryTransformTypeLoc>().getUnderlyingTInfo());
  default: {
    if (compat::getAsMemberTemplateType(TL.getTypePtr()))
      ++DependentNameCount;
    const compat::TypeLocChildren Children =
        compat::getVersionSpecificChildren(TL);
    walkType(Children.InnerType);
    walkStmt(Children.Operand);
    return walkTemplateArguments(Children.Arguments);
  }
  }
}

void Walker::walkSpecializationType(TemplateSpecializationTypeLoc TL) {
  const TemplateSpecializationType *Specialization = TL.getTypePtr();
  const NamedDecl *Target =
      Specialization->getTemplateName().getAsTemplateDecl();
  DependentNameCount += Specialization->isDependentType();
  // `Codec<bool>` refers to the specialization that its arguments select.
  if (isa_and_nonnull<ClassTemplateDecl>(Target))
    if (const CXXRecordDecl *Class = Specialization->getAsCXXRecordDecl())
      Target = Class;
  if (Specialization->isTypeAlias() && !Specialization->isDependentType() &&
      VisitedNodes.insert(Specialization).second)
    AliasSpecializations.push_back(Specialization);
  Collector.addReference(Target, TL.getTemplateNameLoc());
  for (unsigned I = 0; I < TL.getNumArgs(); ++I)
    walkTemplateArgument(TL.getArgLoc(I));
}

void Walker::walkQualifier(NestedNameSpecifierLoc Qualifier) {
  while (Qualifier) {
    const compat::QualifierComponent Component =
        compat::getLastQualifierComponent(Qualifier);
    Collector.addReference(Component.Namespace, Component.NameLoc);
    walkType(Component.ScopeType);
    if (Component.DependentName)
      reportDependentMemberCandidates(
          compat::getQualifierType(Component.Prefix.getNestedNameSpecifier()),
          Component.DependentName, Component.NameLoc);
    Qualifier = Component.Prefix;
  }
}

SourceLocation Walker::findNextTokenLoc(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  const ASTContext &AST = Symbols.getASTContext();
  const auto NextToken =
      Lexer::findNextToken(Loc, AST.getSourceManager(), AST.getLangOpts());
  return NextToken ? NextToken->getLocation() : SourceLocation();
}

SourceLocation Walker::getTypeNameLoc(const TypeSourceInfo *TypeInfo) {
  TypeLoc TL = TypeInfo->getTypeLoc();
  while (const TypeLoc InnerType = TL.getNextTypeLoc())
    TL = InnerType;
  if (const auto Specialization = TL.getAs<TemplateSpecializationTypeLoc>())
    return Specialization.getTemplateNameLoc();
  return TL.getAs<DecltypeTypeLoc>() ? TL.getBeginLoc() : TL.getEndLoc();
}

} // namespace xref::plugin::ast
