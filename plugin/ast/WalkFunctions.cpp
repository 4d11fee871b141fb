//===- WalkFunctions.cpp - Find the names in function declarations --------===//

#include "plugin/ast/Walker.h"

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;

void Walker::walkFunction(const FunctionDecl *Function) {
  // Clang defines a defaulted function only if the unit uses it, so its body
  // must stay out of the header's chunk, which all units share.
  if (Function->isDefaulted() && !isInGeneratedCode() &&
      !Function->isTrivial() && Function->doesThisDeclarationHaveABody())
    DeferredDecls.push_back(Function);
  if (Function->isImplicit())
    return;

  // Fast path: most methods of an instantiated class add no references. A
  // virtual one can still add an override relation.
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (isInGeneratedCode() && Method && !Method->isVirtual() &&
      NonDependentSignatureLocs.contains(Function->getLocation()))
    return;

  if (const auto *Guide = dyn_cast<CXXDeductionGuideDecl>(Function))
    Collector.addReference(Guide->getDeducedTemplate(), Guide->getLocation());
  if (Function->getFriendObjectKind() &&
      (Function->getDependentSpecializationInfo() ||
       Function->isFunctionTemplateSpecialization()))
    return walkFriendSpecialization(Function);

  reportDeclaration(Function);
  const ContainerScope FunctionScope(*this, Function);
  if (Method && Method->isVirtual() && Method->isFirstDecl())
    for (const CXXMethodDecl *BaseMethod : Method->overridden_methods())
      Collector.addRelation(Method, role::Override, BaseMethod);
  walkSignature(Function);
  // walkGeneratedDecl walks defaulted and instantiated bodies.
  if (!Function->isDefaulted() && !isInGeneratedCode())
    walkBody(Function);
}

void Walker::walkSignature(const FunctionDecl *Function) {
  if (isInGeneratedCode() &&
      NonDependentSignatureLocs.contains(Function->getLocation()))
    return;
  const size_t InitialDependentNameCount = DependentNameCount;
  walkDeclarator(Function);
  // The type in `operator Type` is a reference. The class name in the name of a
  // constructor or destructor is not.
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(Function))
    walkType(Conversion->getNameInfo().getNamedTypeInfo());
  if (!Function->hasWrittenPrototype())
    walkKNRParameters(Function);
  walkStmt(compat::getTrailingRequiresClause(Function));
  walkStmt(ExplicitSpecifier::getFromDecl(Function).getExpr());

  // An instantiation takes its default arguments from the first declaration, so
  // a redeclaration cannot show that the signature is non-dependent.
  if (Collector.CurrentCodeKind == CodeKind::TemplatePattern &&
      DependentNameCount == InitialDependentNameCount &&
      Function->isFirstDecl())
    NonDependentSignatureLocs.insert(Function->getLocation());
}

void Walker::walkKNRParameters(const FunctionDecl *Function) {
  // In `int f(n) int n; { ... }` Clang stores only the location of the second
  // `n`. The identifier list has a name at every second token after `f`.
  SourceLocation IdentifierLoc = Function->getLocation();
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    walkDecl(Parameter);
    IdentifierLoc = findNextTokenLoc(findNextTokenLoc(IdentifierLoc));
    if (IdentifierLoc != Parameter->getLocation())
      Collector.addReferenceIfSpelled(Parameter, IdentifierLoc);
  }
}

void Walker::walkBody(const FunctionDecl *Function) {
  if (!Function->doesThisDeclarationHaveABody())
    return;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function)) {
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      walkCtorInitializer(Initializer);
  } else if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(Function)) {
    reportSubobjectDestructorCalls(Destructor);
  }
  walkStmt(Function->getBody(),
           Function->isDefaulted() ? context::Synthesized : 0U);
}

void Walker::walkCtorInitializer(const CXXCtorInitializer *Initializer) {
  const Expr *Value = Initializer->getInit();
  if (!Initializer->isWritten())
    return walkStmt(Value, context::Synthesized | context::Elided);

  SourceLocation NameLoc = Initializer->getMemberLocation();
  if (const TypeSourceInfo *ClassType = Initializer->getTypeSourceInfo()) {
    walkType(ClassType);
    NameLoc = getTypeNameLoc(ClassType);
  } else {
    Collector.addReference(Initializer->getAnyMember(), NameLoc, role::Write);
  }
  walkStmt(Value, getBindingContext(Value) | context::Elided, NameLoc);
}

} // namespace xref::plugin::ast
