//===- ClangCompat.h - Hide the differences between Clang versions --------===//
// Gives the rest of the plugin one API for Clang 14 and later. The branches for
// Clang 14, 19 and 22 are tested.

#ifndef XREF_PLUGIN_COMPAT_CLANGCOMPAT_H
#define XREF_PLUGIN_COMPAT_CLANGCOMPAT_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/CodeGenOptions.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

#include <optional>

namespace xref::plugin::compat {
using namespace clang;

//===--- Files ------------------------------------------------------------===//

/// Accepts both a `const FileEntry *` and an optional FileEntryRef. Returns
/// null if the argument is empty.
const FileEntry *getFileEntry(const auto &File) {
  if constexpr (requires { File->getFileEntry(); })
    return File ? &File->getFileEntry() : nullptr;
  else
    return File;
}

/// Returns true if \p Entry, which was opened as \p Path, was found in a system
/// include directory.
inline bool isInSystemDirectory(Preprocessor &PP,
                                [[maybe_unused]] const FileEntry *Entry,
                                [[maybe_unused]] StringRef Path) {
#if CLANG_VERSION_MAJOR >= 18
  const auto FileRef = PP.getFileManager().getOptionalFileRef(Path);
  return FileRef &&
         isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(*FileRef));
#else
  return isSystem(PP.getHeaderSearchInfo().getFileDirFlavor(Entry));
#endif
}

/// Adapts PPCallbacks::InclusionDirective, whose signature varies.
class IncludeCallbacks : public PPCallbacks {
  /// \p NameLoc is the location of the directive's file name. If the file was
  /// not found, \p Entry is null and \p Path is empty.
  virtual void onInclusionDirective(SourceLocation NameLoc,
                                    const FileEntry *Entry, StringRef Path) = 0;

#if CLANG_VERSION_MAJOR >= 16
  using IncludedFileRef = OptionalFileEntryRef;
#elif CLANG_VERSION_MAJOR == 15
  using IncludedFileRef = Optional<FileEntryRef>;
#else
  using IncludedFileRef = const FileEntry *;
#endif
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange NameRange, IncludedFileRef File,
                          StringRef, StringRef, const Module *,
#if CLANG_VERSION_MAJOR >= 19
                          bool,
#endif
                          SrcMgr::CharacteristicKind) override {
    onInclusionDirective(NameRange.getBegin(), getFileEntry(File),
                         File ? File->getName() : "");
  }
};

//===--- Declarations -----------------------------------------------------===//

/// Returns the \p T that the PointerUnion \p Pointer holds, or null.
template <class T, class UnionT> T dynCast(const UnionT &Pointer) {
#if CLANG_VERSION_MAJOR >= 16
  return llvm::dyn_cast_if_present<T>(Pointer);
#else
  return Pointer.template dyn_cast<T>();
#endif
}

inline bool hasModuleLinkage(const NamedDecl *D) {
#if CLANG_VERSION_MAJOR >= 18
  return D->getFormalLinkage() == Linkage::Module;
#else
  return D->getFormalLinkage() == ModuleLinkage;
#endif
}

inline const Expr *getTrailingRequiresClause(const FunctionDecl *Function) {
#if CLANG_VERSION_MAJOR >= 21
  return Function->getTrailingRequiresClause().ConstraintExpr;
#else
  return Function->getTrailingRequiresClause();
#endif
}

/// Returns null before Clang 16, which is the first to store the type.
inline const TypeSourceInfo *
getEnumTypeAsWritten([[maybe_unused]] const UsingEnumDecl *Using) {
#if CLANG_VERSION_MAJOR >= 16
  return Using->getEnumType();
#else
  return nullptr;
#endif
}

/// Returns the operand of the `counted_by` attribute of \p Field, or null.
/// Clang stores it in the field's type, and in no Attr or TypeLoc.
inline const Expr *getCountedByExpr([[maybe_unused]] const FieldDecl *Field) {
#if CLANG_VERSION_MAJOR >= 19
  if (const auto *CountedType = dyn_cast<CountAttributedType>(Field->getType()))
    return CountedType->getCountExpr();
#endif
  return nullptr;
}

/// Returns the default argument of the template parameter \p Parameter, or a
/// null argument if it has none or inherits it from an earlier declaration.
inline TemplateArgumentLoc
getDefaultArgumentAsWritten(const NamedDecl *Parameter) {
  const auto HasOwnDefault = [](const auto *D) {
    return D && D->hasDefaultArgument() && !D->defaultArgumentWasInherited();
  };
  if (const auto *D = dyn_cast<TemplateTemplateParmDecl>(Parameter);
      HasOwnDefault(D))
    return D->getDefaultArgument();
#if CLANG_VERSION_MAJOR >= 19
  if (const auto *D = dyn_cast<TemplateTypeParmDecl>(Parameter);
      HasOwnDefault(D))
    return D->getDefaultArgument();
  if (const auto *D = dyn_cast<NonTypeTemplateParmDecl>(Parameter);
      HasOwnDefault(D))
    return D->getDefaultArgument();
#else
  if (const auto *D = dyn_cast<TemplateTypeParmDecl>(Parameter);
      HasOwnDefault(D))
    return {D->getDefaultArgument(), D->getDefaultArgumentInfo()};
  if (const auto *D = dyn_cast<NonTypeTemplateParmDecl>(Parameter);
      HasOwnDefault(D))
    return {D->getDefaultArgument(), D->getDefaultArgument()};
#endif
  return {};
}

using TemplateArgumentLocs = SmallVector<TemplateArgumentLoc, 2>;

/// Returns the template arguments of \p TL, which may be null.
template <class TypeLocT>
TemplateArgumentLocs getTemplateArgumentLocs(TypeLocT TL) {
  TemplateArgumentLocs Arguments;
  for (unsigned I = 0; TL && I < TL.getNumArgs(); ++I)
    Arguments.push_back(TL.getArgLoc(I));
  return Arguments;
}

/// Returns the template arguments written after the name of \p D, such as the
/// `int` of `template <> struct Box<int>`.
inline TemplateArgumentLocs getTemplateArgsAsWritten(const Decl *D) {
  const ASTTemplateArgumentListInfo *ArgumentList = nullptr;
#if CLANG_VERSION_MAJOR < 18
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    if (const auto *Friend = Function->getDependentSpecializationInfo())
      return TemplateArgumentLocs(Friend->arguments().begin(),
                                  Friend->arguments().end());
#endif
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    ArgumentList = Function->getTemplateSpecializationArgsAsWritten();
#if CLANG_VERSION_MAJOR >= 19
  else if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    ArgumentList = Class->getTemplateArgsAsWritten();
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    ArgumentList = Variable->getTemplateArgsAsWritten();
#else
  const TypeSourceInfo *TypeInfo = nullptr;
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    TypeInfo = Class->getTypeAsWritten();
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    TypeInfo = Variable->getTypeAsWritten();
  if (TypeInfo)
    return getTemplateArgumentLocs(
        TypeInfo->getTypeLoc().getAsAdjusted<TemplateSpecializationTypeLoc>());
#endif
  return ArgumentList ? TemplateArgumentLocs(ArgumentList->arguments().begin(),
                                             ArgumentList->arguments().end())
                      : TemplateArgumentLocs();
}

/// Returns the templates that `friend int peek<T>(Box);` can refer to.
inline SmallVector<const FunctionTemplateDecl *, 2> getCandidateTemplates(
    const DependentFunctionTemplateSpecializationInfo &Friend) {
#if CLANG_VERSION_MAJOR >= 18
  return {Friend.getCandidates().begin(), Friend.getCandidates().end()};
#else
  SmallVector<const FunctionTemplateDecl *, 2> Candidates;
  for (unsigned I = 0; I < Friend.getNumTemplates(); ++I)
    Candidates.push_back(Friend.getTemplate(I));
  return Candidates;
#endif
}

//===--- Expressions ------------------------------------------------------===//

inline const FieldDecl *
getDesignatedField(const DesignatedInitExpr::Designator &Designator) {
#if CLANG_VERSION_MAJOR >= 17
  return Designator.getFieldDecl();
#else
  return Designator.getField();
#endif
}

/// The operands of one requirement in a requires-expression. A member is null
/// if the requirement has no such operand, or if substitution failed.
struct RequirementParts {
  const Expr *Expression = nullptr;
  const TypeSourceInfo *TypeInfo = nullptr;
  const TypeConstraint *ReturnTypeConstraint = nullptr;
};

inline RequirementParts
getRequirementParts(const concepts::Requirement *Requirement) {
  RequirementParts Parts;
  if (const auto *TypeReq = dyn_cast<concepts::TypeRequirement>(Requirement)) {
    if (!TypeReq->isSubstitutionFailure())
      Parts.TypeInfo = TypeReq->getType();
  } else if (const auto *ExprReq =
                 dyn_cast<concepts::ExprRequirement>(Requirement)) {
    if (!ExprReq->isExprSubstitutionFailure())
      Parts.Expression = ExprReq->getExpr();
    if (ExprReq->getReturnTypeRequirement().isTypeConstraint())
      Parts.ReturnTypeConstraint =
          ExprReq->getReturnTypeRequirement().getTypeConstraint();
  } else {
    const auto *NestedReq = cast<concepts::NestedRequirement>(Requirement);
#if CLANG_VERSION_MAJOR >= 16
    const bool IsInvalid = NestedReq->hasInvalidConstraint();
#else
    const bool IsInvalid = NestedReq->isSubstitutionFailure();
#endif
    if (!IsInvalid)
      Parts.Expression = NestedReq->getConstraintExpr();
  }
  return Parts;
}

//===--- Types and qualifiers ---------------------------------------------===//
// In Clang 22, a type stores its own qualifier, and a qualifier is a type or a
// namespace. In earlier versions, an ElaboratedType stores the qualifier, which
// is a linked list whose elements can also be dependent identifiers.

#if CLANG_VERSION_MAJOR >= 22
using Qualifier = NestedNameSpecifier;
#else
using Qualifier = const NestedNameSpecifier *;
#endif

/// Before Clang 22, `T::a::b::` is the type `T` and the names `a` and `b`. In
/// Clang 22 it is one type, and DependentNames is empty.
struct SplitQualifier {
  const Type *ScopeType = nullptr;
  SmallVector<const IdentifierInfo *, 2> DependentNames;
};

/// The last component of a written qualifier. At most one of ScopeType,
/// Namespace and DependentName is set. NameLoc applies to the last two.
struct QualifierComponent {
  NestedNameSpecifierLoc Prefix;
  TypeLoc ScopeType;
  const NamedDecl *Namespace = nullptr;
  const IdentifierInfo *DependentName = nullptr;
  SourceLocation NameLoc;
};

/// The type `typename Scope::template Name<Arguments>`. Clang 22 represents it
/// as a TemplateSpecializationType, and earlier versions by a separate class.
struct MemberTemplateType {
  Qualifier Scope;
  const IdentifierInfo *Name;
  ArrayRef<TemplateArgument> Arguments;
};

/// The operands of a TypeLoc whose class or accessors differ between versions.
struct TypeLocChildren {
  TypeLoc InnerType;
  const Expr *Operand = nullptr;
  TemplateArgumentLocs Arguments;
};

#if CLANG_VERSION_MAJOR >= 22

inline const Type *getQualifierType(Qualifier Scope) {
  return Scope.getKind() == Qualifier::Kind::Type ? Scope.getAsType() : nullptr;
}

inline SplitQualifier splitQualifier(Qualifier Scope) {
  return {getQualifierType(Scope), {}};
}

inline QualifierComponent
getLastQualifierComponent(NestedNameSpecifierLoc QualifierLoc) {
  QualifierComponent Component;
  Component.ScopeType = QualifierLoc.getAsTypeLoc();
  if (const auto [Namespace, Prefix] = QualifierLoc.getAsNamespaceAndPrefix();
      Namespace) {
    Component.Namespace = Namespace;
    Component.Prefix = Prefix;
    Component.NameLoc = QualifierLoc.getLocalBeginLoc();
  }
  return Component;
}

inline NestedNameSpecifierLoc getQualifierLoc(TypeLoc TL) {
  if (const auto Pointer = TL.getAs<MemberPointerTypeLoc>())
    return Pointer.getQualifierLoc();
  return TL.getPrefix();
}

inline bool isElaboratedTypeLoc(TypeLoc) { return false; }

inline std::optional<MemberTemplateType> getAsMemberTemplateType(const Type *) {
  return std::nullopt;
}

inline const NamedDecl *getUsingShadowDecl(UsingTypeLoc TL) {
  return TL.getDecl();
}

#else

inline const Type *getQualifierType(Qualifier Scope) {
  return Scope ? Scope->getAsType() : nullptr;
}

inline SplitQualifier splitQualifier(Qualifier Scope) {
  SplitQualifier Result;
  for (; Scope && Scope->getAsIdentifier(); Scope = Scope->getPrefix())
    Result.DependentNames.insert(Result.DependentNames.begin(),
                                 Scope->getAsIdentifier());
  Result.ScopeType = getQualifierType(Scope);
  return Result;
}

inline QualifierComponent
getLastQualifierComponent(NestedNameSpecifierLoc QualifierLoc) {
  const Qualifier Specifier = QualifierLoc.getNestedNameSpecifier();
  QualifierComponent Component{QualifierLoc.getPrefix(),
                               QualifierLoc.getTypeLoc()};
  if (Component.ScopeType)
    return Component;
  Component.Namespace = Specifier->getAsNamespaceAlias();
  if (!Component.Namespace)
    Component.Namespace = Specifier->getAsNamespace();
  Component.DependentName = Specifier->getAsIdentifier();
  Component.NameLoc = QualifierLoc.getLocalBeginLoc();
  return Component;
}

inline NestedNameSpecifierLoc getQualifierLoc(TypeLoc TL) {
  if (const auto ElaboratedLoc = TL.getAs<ElaboratedTypeLoc>())
    return ElaboratedLoc.getQualifierLoc();
  if (const auto Member = TL.getAs<DependentNameTypeLoc>())
    return Member.getQualifierLoc();
  if (const auto Member = TL.getAs<DependentTemplateSpecializationTypeLoc>())
    return Member.getQualifierLoc();
  return {};
}

/// Returns true for the node that holds the `struct` or `ns::` before a name.
inline bool isElaboratedTypeLoc(TypeLoc TL) {
  return TL.getTypeLocClass() == TypeLoc::Elaborated;
}

inline std::optional<MemberTemplateType>
getAsMemberTemplateType(const Type *T) {
  const auto *Member = dyn_cast<DependentTemplateSpecializationType>(T);
  if (!Member)
    return std::nullopt;
#if CLANG_VERSION_MAJOR == 21
  const DependentTemplateStorage &Name = Member->getDependentTemplateName();
  return {{Name.getQualifier(), Name.getName().getIdentifier(),
           Member->template_arguments()}};
#else
  return {{Member->getQualifier(), Member->getIdentifier(),
           Member->template_arguments()}};
#endif
}

inline const NamedDecl *getUsingShadowDecl(UsingTypeLoc TL) {
  return TL.getFoundDecl();
}

#endif

inline const IdentifierInfo *
getTemplateIdentifier(const DependentTemplateName &Name) {
#if CLANG_VERSION_MAJOR >= 21
  return Name.getName().getIdentifier();
#else
  return Name.isIdentifier() ? Name.getIdentifier() : nullptr;
#endif
}

inline const Type *getMemberPointerClass(const MemberPointerType *Pointer) {
#if CLANG_VERSION_MAJOR >= 21
  return getQualifierType(Pointer->getQualifier());
#else
  return Pointer->getClass();
#endif
}

inline TypeLocChildren getVersionSpecificChildren(TypeLoc TL) {
  TypeLocChildren Children;
  const TypeSourceInfo *InnerTypeInfo = nullptr;
#if CLANG_VERSION_MAJOR >= 16
  if (const auto TypeOf = TL.getAs<TypeOfTypeLoc>())
    InnerTypeInfo = TypeOf.getUnmodifiedTInfo();
#else
  if (const auto TypeOf = TL.getAs<TypeOfTypeLoc>())
    InnerTypeInfo = TypeOf.getUnderlyingTInfo();
#endif
#if CLANG_VERSION_MAJOR < 21
  if (const auto Pointer = TL.getAs<MemberPointerTypeLoc>())
    InnerTypeInfo = Pointer.getClassTInfo();
#endif
#if CLANG_VERSION_MAJOR < 22
  Children.Arguments = getTemplateArgumentLocs(
      TL.getAs<DependentTemplateSpecializationTypeLoc>());
#endif
#if CLANG_VERSION_MAJOR >= 19
  if (const auto PackIndexing = TL.getAs<PackIndexingTypeLoc>())
    Children.Operand = PackIndexing.getIndexExpr();
#endif
  if (InnerTypeInfo)
    Children.InnerType = InnerTypeInfo->getTypeLoc();
  return Children;
}

//===--- Code generation --------------------------------------------------===//

inline bool isFatLTOEnabled([[maybe_unused]] const CodeGenOptions &Options) {
#if CLANG_VERSION_MAJOR >= 18
  return Options.FatLTO;
#else
  return false;
#endif
}

} // namespace xref::plugin::compat

#endif
