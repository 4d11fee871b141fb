//===- WalkDependentNames.cpp - Find candidates for dependent names -------===//
// A name that depends on a template parameter has no declaration until the
// template is instantiated. The declarations that it probably refers to are
// recorded with the Candidate role.

#include "plugin/ast/Walker.h"

#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;

/// Returns the definition of the class \p ScopeType or, if that is a dependent
/// specialization, of its primary template. Returns null if there is none.
static const CXXRecordDecl *getLookupClass(const Type *ScopeType) {
  if (const CXXRecordDecl *Class = ScopeType->getAsCXXRecordDecl())
    return Class->getDefinition();
  const auto *Specialization = dyn_cast<TemplateSpecializationType>(
      ScopeType->getCanonicalTypeInternal());
  if (!Specialization)
    return nullptr;
  const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
      Specialization->getTemplateName().getAsTemplateDecl());
  return Template ? Template->getTemplatedDecl()->getDefinition() : nullptr;
}

/// Returns the type in which the member of \p E is looked up, or null.
static const Type *getMemberScopeType(const CXXDependentScopeMemberExpr *E) {
  if (E->getQualifier())
    return compat::getQualifierType(E->getQualifier());
  QualType ObjectType = E->getBaseType();
  if (E->isArrow() && !ObjectType.isNull())
    ObjectType = ObjectType->getPointeeType();
  return ObjectType.getTypePtrOrNull();
}

void Walker::visitDependentName(const Expr *E, RefContext Context) {
  if (const auto *Overloads = dyn_cast<OverloadExpr>(E)) {
    walkQualifier(Overloads->getQualifierLoc());
    walkTemplateArguments(Overloads->template_arguments());
    reportOverloadCandidates(Overloads, Context);
  } else if (const auto *Ref = dyn_cast<DependentScopeDeclRefExpr>(E)) {
    walkQualifier(Ref->getQualifierLoc());
    walkTemplateArguments(Ref->template_arguments());
    reportDependentMemberCandidates(
        compat::getQualifierType(Ref->getQualifier()), Ref->getDeclName(),
        Ref->getLocation(), Context);
  } else {
    const auto *Member = cast<CXXDependentScopeMemberExpr>(E);
    walkQualifier(Member->getQualifierLoc());
    walkTemplateArguments(Member->template_arguments());
    walkType(Member->getMemberNameInfo().getNamedTypeInfo());
    reportDependentMemberCandidates(getMemberScopeType(Member),
                                    Member->getMember(), Member->getMemberLoc(),
                                    Context);
  }
  visitChildren(E, getInheritedFlags(Context));
}

void Walker::reportOverloadCandidates(const OverloadExpr *Overloads,
                                      RefContext Context) {
  // A single declaration is the target in every instantiation, unless
  // argument-dependent lookup can add others.
  const auto *Lookup = dyn_cast<UnresolvedLookupExpr>(Overloads);
  const bool IsUnambiguous =
      Overloads->getNumDecls() == 1 && !(Lookup && Lookup->requiresADL());
  for (const NamedDecl *D : Overloads->decls()) {
    if (const auto *Using = dyn_cast<UnresolvedUsingValueDecl>(D))
      reportDependentMemberCandidates(
          compat::getQualifierType(Using->getQualifier()), Overloads->getName(),
          Overloads->getNameLoc(), Context);
    else if (!isInGeneratedCode())
      reportReference(D->getUnderlyingDecl(), Overloads->getNameLoc(),
                      IsUnambiguous ? Context : Context | role::Candidate);
  }
}

void Walker::reportDependentMemberCandidates(const Type *ScopeType,
                                             DeclarationName Name,
                                             SourceLocation Loc,
                                             RefContext Context) {
  ++DependentNameCount;
  if (!ScopeType || isInGeneratedCode() || !Name.isIdentifier())
    return;
  // Search the bases breadth first. The queue is a set because a template can
  // derive from another specialization of itself.
  llvm::SmallSetVector<const CXXRecordDecl *, 4> Classes;
  Classes.insert(getLookupClass(ScopeType));
  for (size_t I = 0; I < Classes.size(); ++I) {
    const CXXRecordDecl *Class = Classes[I];
    if (!Class)
      continue;
    const DeclContext::lookup_result Members = Class->lookup(Name);
    for (const NamedDecl *Member : Members)
      reportReference(Member, Loc, Context | role::Candidate);
    if (!Members.empty())
      return;
    for (const CXXBaseSpecifier &Base : Class->bases())
      Classes.insert(getLookupClass(Base.getType().getTypePtr()));
  }
}

} // namespace xref::plugin::ast
