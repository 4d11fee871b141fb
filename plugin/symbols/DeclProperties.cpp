//===- DeclProperties.cpp - The roles and extent of a declaration ---------===//

#include "plugin/symbols/DeclProperties.h"

#include "plugin/compat/ClangCompat.h"

#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace xref::plugin::symbols {

namespace role = format::role;
using model::Position;
using source::LocationResolver;

/// Returns true if \p Attribute implies that its declaration is needed, or is
/// deliberately unused, even if nothing references it.
static bool isRetainingAttribute(const Attr *Attribute) {
  if (Attribute->isInherited())
    return false;
  switch (Attribute->getKind()) {
  case attr::Alias:
  case attr::AsmLabel:
  case attr::Cleanup:
  case attr::Constructor:
  case attr::Destructor:
  case attr::DLLExport:
  case attr::IFunc:
  case attr::Retain:
  case attr::Section:
  case attr::Unused:
  case attr::Used:
    return true;
  case attr::Visibility:
    return !Attribute->isImplicit() &&
           cast<VisibilityAttr>(Attribute)->getVisibility() ==
               VisibilityAttr::Default;
  default:
    return false;
  }
}

/// Returns true if \p Variable is a non-local variable whose initializer runs
/// code.
static bool hasDynamicInitializer(const VarDecl *Variable) {
  if (!Variable->isFileVarDecl() || !Variable->hasInit() ||
      Variable->isTemplated() || !Variable->getLangOpts().CPlusPlus)
    return false;
  const auto *Construction = dyn_cast<CXXConstructExpr>(Variable->getInit());
  return !Variable->hasConstantInitialization() &&
         !(Construction && Construction->getConstructor()->isTrivial());
}

/// Returns true if removing the unreferenced variable or field \p D could
/// change the program's behavior.
static bool hasLifetimeSideEffects(const ValueDecl *D) {
  const QualType ObjectType = D->getType();
  if (ObjectType.isVolatileQualified())
    return true;
  if (ObjectType->isDependentType())
    return false;
  const CXXRecordDecl *Class =
      ObjectType->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
    return true;
  const auto *Variable = dyn_cast<VarDecl>(D);
  return Variable && hasDynamicInitializer(Variable);
}

/// Returns true if \p D has a purpose even if nothing references it.
static bool isRetained(const NamedDecl *D) {
  if (D->hasAttrs() && llvm::any_of(D->attrs(), isRetainingAttribute))
    return true;
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->isDeletedAsWritten();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return !isa<ParmVarDecl>(D) && !Variable->hasExternalStorage() &&
           Variable->isThisDeclarationADefinition() &&
           hasLifetimeSideEffects(Variable);
  const auto *Field = dyn_cast<FieldDecl>(D);
  return Field && hasLifetimeSideEffects(Field);
}

static bool isDefinition(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->isThisDeclarationADefinition();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return isa<ParmVarDecl>(D) || Variable->isThisDeclarationADefinition();
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    return Tag->isCompleteDefinition();
  return true;
}

bool isWrittenDeclaration(const NamedDecl *D) {
  if (D->isImplicit())
    return false;
  const auto *Tag = dyn_cast<TagDecl>(D);
  if (!Tag)
    return true;
  if (const TemplateDecl *Template = Tag->getDescribedTemplate())
    return !Template->getFriendObjectKind();
  if (Tag->isCompleteDefinition())
    return true;
  return !Tag->getFriendObjectKind() &&
         (Tag->isFreeStanding() || isa<ClassTemplateSpecializationDecl>(Tag));
}

const NamedDecl *findDefinition(const NamedDecl *D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->getDefinition();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->getDefinition();
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    return Tag->getDefinition();
  return nullptr;
}

SourceLocation getDeclNameLoc(const NamedDecl *D) {
  const auto *Label = dyn_cast<LabelDecl>(D);
  return Label && Label->getStmt() ? Label->getStmt()->getIdentLoc()
                                   : D->getLocation();
}

format::RoleSet getDeclRoles(const NamedDecl *D) {
  format::RoleSet Roles =
      isDefinition(D) ? role::Definition : role::Declaration;
  if (const auto *Tag = dyn_cast<TagDecl>(D); Tag && Tag->isStruct())
    Roles |= role::StructKeyword;
  if (isRetained(D))
    Roles |= role::Retained;
  return Roles;
}

SourceRange getDeclExtent(const NamedDecl *D) {
  if (isa<LabelDecl>(D))
    return getDeclNameLoc(D);
  SourceRange Extent = D->getSourceRange();
  // Fast path: the most frequent kinds cannot be templates.
  if (isa<ParmVarDecl, FieldDecl, EnumConstantDecl>(D))
    return Extent;
  if (const TemplateDecl *Template = D->getDescribedTemplate()) {
    const SourceLocation KeywordLoc =
        Template->getTemplateParameters()->getTemplateLoc();
    // The range of an out-of-line member already begins at the template
    // parameters of its class, which precede its own.
    if (KeywordLoc.isValid() && KeywordLoc < Extent.getBegin())
      Extent.setBegin(KeywordLoc);
  }
  return Extent;
}

void setOccurrenceExtent(model::Occurrence &Declaration, SourceRange Extent,
                         const source::SpellingLoc &NameLoc,
                         LocationResolver &LocResolver) {
  const auto ResolveBound = [&](SourceLocation Loc,
                                LocationResolver::ExpansionBound Bound) {
    if (!NameLoc.IsInMacroBody)
      return LocResolver.getFileLoc(Loc, Bound);
    const source::SpellingLoc TokenLoc = LocResolver.getSpellingLoc(Loc);
    return TokenLoc.isInSameMacroBody(NameLoc) ? TokenLoc.Pos : Position();
  };
  const Position Begin =
      ResolveBound(Extent.getBegin(), LocationResolver::ExpansionBound::Begin);
  const Position End =
      ResolveBound(Extent.getEnd(), LocationResolver::ExpansionBound::End);
  if (Begin.File == NameLoc.Pos.File && Begin.Offset <= NameLoc.Pos.Offset)
    Declaration.BytesBefore = NameLoc.Pos.Offset - Begin.Offset;
  if (End.File == NameLoc.Pos.File && End.Offset >= NameLoc.Pos.Offset)
    Declaration.BytesAfter = End.Offset - NameLoc.Pos.Offset;
}

} // namespace xref::plugin::symbols
