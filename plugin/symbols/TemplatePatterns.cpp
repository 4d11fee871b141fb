//===- TemplatePatterns.cpp - Find the declaration that defines a symbol --===//

#include "plugin/symbols/TemplatePatterns.h"

#include "plugin/compat/ClangCompat.h"

using namespace clang;

namespace xref::plugin::symbols {

static const MemberSpecializationInfo *getMemberInfo(const Decl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->getMemberSpecializationInfo();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
    return Class->getMemberSpecializationInfo();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->getMemberSpecializationInfo();
  if (const auto *Enum = dyn_cast<EnumDecl>(D))
    return Enum->getMemberSpecializationInfo();
  return nullptr;
}

// Each get*Pattern function returns null if its argument has no pattern.

/// Returns the member template of a class template from which \p Template,
/// which may be null, was instantiated.
template <class TemplateT>
static const NamedDecl *getMemberTemplatePattern(TemplateT *Template) {
  return Template && !Template->isMemberSpecialization()
             ? Template->getInstantiatedFromMemberTemplate()
             : nullptr;
}

/// Returns the primary template or partial specialization from which the class
/// or variable \p D was instantiated.
template <class PartialSpecializationT, class SpecializationT>
static const NamedDecl *getSpecializationPattern(const SpecializationT *D) {
  if (const auto *PartialSpecialization = dyn_cast<PartialSpecializationT>(D))
    return PartialSpecialization->getInstantiatedFromMember();
  if (D->getSpecializationKind() == TSK_ExplicitSpecialization)
    return nullptr;
  if (const auto *Pattern = compat::dynCast<PartialSpecializationT *>(
          D->getSpecializedTemplateOrPartial()))
    return Pattern;
  return D->getSpecializedTemplate();
}

/// An instantiated parameter has the location of the template's first
/// declaration, but the body refers to the parameter of the definition, which
/// this returns.
static const NamedDecl *getParameterPattern(const ParmVarDecl *Parameter) {
  const auto *Function = dyn_cast<FunctionDecl>(Parameter->getDeclContext());
  const FunctionDecl *Pattern =
      Function ? Function->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return nullptr;
  for (const ParmVarDecl *PatternParameter : Pattern->parameters())
    if (PatternParameter->getDeclName() == Parameter->getDeclName())
      return PatternParameter;
  return nullptr;
}

static const NamedDecl *getFunctionPattern(const FunctionDecl *Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function);
      Constructor && Constructor->isInheritingConstructor())
    return Constructor->getInheritedConstructor().getConstructor();
  // A defaulted operator<=> implicitly declares an operator==.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      Method && Method->isImplicit() &&
      Method->getOverloadedOperator() == OO_EqualEqual)
    for (const CXXMethodDecl *Sibling : Method->getParent()->methods())
      if (Sibling->getOverloadedOperator() == OO_Spaceship &&
          Sibling->getLocation() == Method->getLocation())
        return Sibling;
  if (const auto *Info = Function->getTemplateSpecializationInfo())
    return Info->isExplicitSpecialization() ? nullptr : Info->getTemplate();
  return getMemberTemplatePattern(Function->getDescribedFunctionTemplate());
}

static const NamedDecl *getTagPattern(const TagDecl *Tag) {
  // `typedef struct { ... } Point;` declares one symbol, not two.
  if (const TypedefNameDecl *Typedef = Tag->getTypedefNameForAnonDecl())
    return Typedef;
  if (const auto *Specialization =
          dyn_cast<ClassTemplateSpecializationDecl>(Tag))
    return getSpecializationPattern<ClassTemplatePartialSpecializationDecl>(
        Specialization);
  const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
  if (!Class)
    return nullptr;
  if (Class->isInjectedClassName())
    return cast<CXXRecordDecl>(Class->getDeclContext());
  return getMemberTemplatePattern(Class->getDescribedClassTemplate());
}

static const NamedDecl *getImmediatePattern(const NamedDecl *D) {
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(D))
    return getParameterPattern(Parameter);
  if (const auto *Template = dyn_cast<TemplateDecl>(D))
    return Template->getTemplatedDecl();
  if (const auto *Shadow = dyn_cast<UsingShadowDecl>(D))
    return Shadow->getTargetDecl();
  if (const auto *IndirectField = dyn_cast<IndirectFieldDecl>(D))
    return IndirectField->getAnonField();
  if (const MemberSpecializationInfo *Info = getMemberInfo(D);
      Info && !Info->isExplicitSpecialization())
    return Info->getInstantiatedFrom();
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return getFunctionPattern(Function);
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    return getTagPattern(Tag);
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    return getSpecializationPattern<VarTemplatePartialSpecializationDecl>(
        Variable);
  // Clang does not link a field, typedef or enumerator to its pattern. They get
  // the pattern's key anyway, from their name and their parent's key.
  return nullptr;
}

const NamedDecl *getPatternOrCanonicalDecl(const NamedDecl *D) {
  if (const NamedDecl *Pattern = getImmediatePattern(D))
    return Pattern;
  return cast<NamedDecl>(D->getCanonicalDecl());
}

const NamedDecl *getCanonicalCDecl(const NamedDecl *D) {
  return isa<TagDecl, IndirectFieldDecl>(D)
             ? getPatternOrCanonicalDecl(D)
             : cast<NamedDecl>(D->getCanonicalDecl());
}

const NamedDecl *getCanonicalPattern(const NamedDecl *D) {
  for (;;) {
    const NamedDecl *Pattern = getPatternOrCanonicalDecl(D);
    if (Pattern == D)
      return D;
    D = Pattern;
  }
}

const NamedDecl *getSpecializedTemplateOrMember(const NamedDecl *D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    return Class->getSpecializedTemplate();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    return Variable->getSpecializedTemplate();
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    if (const FunctionTemplateDecl *Template = Function->getPrimaryTemplate())
      return Template;

  // A member specialization, such as `template <> void Box<int>::open() {}`.
  const auto *Template =
      dyn_cast_or_null<RedeclarableTemplateDecl>(D->getDescribedTemplate());
  if (Template && !Template->isMemberSpecialization())
    return nullptr;
  if (const MemberSpecializationInfo *Info = getMemberInfo(D))
    return Template || Info->isExplicitSpecialization()
               ? Info->getInstantiatedFrom()
               : nullptr;
  return Template ? Template->getInstantiatedFromMemberTemplate() : nullptr;
}

bool isInstantiation(const Decl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->isTemplateInstantiation();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
    return isTemplateInstantiation(Class->getTemplateSpecializationKind());
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return isTemplateInstantiation(Variable->getTemplateSpecializationKind());
  if (const auto *Enum = dyn_cast<EnumDecl>(D))
    return isTemplateInstantiation(Enum->getTemplateSpecializationKind());
  return false;
}

} // namespace xref::plugin::symbols
