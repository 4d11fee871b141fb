//===- WalkDecls.cpp - Find the names in declarations ---------------------===//
// Functions are in WalkFunctions.cpp, and templates in WalkTemplates.cpp.

#include "plugin/ast/Walker.h"
#include "plugin/symbols/DeclProperties.h"
#include "plugin/symbols/TemplatePatterns.h"

#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclObjC.h"
#include "clang/AST/DeclOpenMP.h"

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;
using model::SymbolIdx;

/// For `using Base::Base;`, returns the type that the second `Base` refers to
/// if no constructor has that name: Base is a typedef, or a class that declares
/// no constructor. Returns null in all other cases.
static const NamedDecl *getInheritedConstructorType(const UsingDecl *Using) {
  const Type *BaseType = compat::getQualifierType(Using->getQualifier());
  if (!BaseType ||
      Using->getDeclName().getNameKind() != DeclarationName::CXXConstructorName)
    return nullptr;
  if (const auto *Typedef = BaseType->getAs<TypedefType>())
    return Typedef->getDecl();
  const CXXRecordDecl *Class = BaseType->getAsCXXRecordDecl();
  return Class && !Class->hasUserDeclaredConstructor() ? Class : nullptr;
}

/// Returns the class that \p Base names, its template if it is dependent, or
/// null.
static const NamedDecl *getBaseDecl(const CXXBaseSpecifier &Base) {
  if (const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl())
    return Class;
  const auto *Specialization =
      Base.getType().getCanonicalType()->getAs<TemplateSpecializationType>();
  return Specialization ? Specialization->getTemplateName().getAsTemplateDecl()
                        : nullptr;
}

/// Returns true for an instantiated variable that Clang lists among the written
/// declarations of a namespace. walkGeneratedDecl handles it instead.
static bool isInstantiatedVariable(const VarDecl *Variable) {
  if (const auto *Specialization =
          dyn_cast<VarTemplateSpecializationDecl>(Variable);
      Specialization && !Specialization->isExplicitSpecialization())
    return true;
  return Variable->isStaticDataMember() && symbols::isInstantiation(Variable);
}

Walker::ContainerScope::ContainerScope(Walker &ASTWalker, const NamedDecl *D,
                                       bool IsContainer)
    : Collector(ASTWalker.Collector),
      OuterContainer(Collector.CurrentContainer),
      OuterCodeKind(Collector.CurrentCodeKind) {
  if (OuterCodeKind == CodeKind::NonTemplate && ASTWalker.IsCPlusPlus &&
      D->isTemplated())
    Collector.CurrentCodeKind = CodeKind::TemplatePattern;
  if (!IsContainer)
    return;
  const SymbolIdx Index = ASTWalker.Symbols.getSymbolIndex(D);
  if (Index == SymbolIdx::None)
    return;
  Collector.CurrentContainer = Index;
  Collector.addContainerExtent(D, Index);
}

void Walker::reportDeclaration(const NamedDecl *D) {
  if (isInGeneratedCode())
    return;
  Collector.addDeclaration(D);
  if (IsCPlusPlus)
    Collector.addRelation(D, role::Specialization,
                          symbols::getSpecializedTemplateOrMember(D));
}

void Walker::walkDecl(const Decl *D) {
  if (!D)
    return;
  // Implicit functions and variables can contain references.
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return walkFunction(Function);
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(D))
    return walkParameter(Parameter);
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return walkVariable(Variable);
  if (D->isImplicit())
    return;
  if (const auto *Field = dyn_cast<FieldDecl>(D))
    return walkField(Field);
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    return walkTag(Tag);

  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(D)) {
    Collector.addDeclaration(Enumerator);
    walkStmt(Enumerator->getInitExpr());
  } else if (const auto *Typedef = dyn_cast<TypedefNameDecl>(D)) {
    Collector.addDeclaration(Typedef);
    const bool IsAliasTemplate = D->getDescribedTemplate() != nullptr;
    const ContainerScope TypedefScope(*this, Typedef, IsAliasTemplate);
    walkTemplateHeads(D);
    walkType(Typedef->getTypeSourceInfo());
  } else {
    walkUncommonDecl(D);
  }
  walkAttributes(D);
}

void Walker::walkUncommonDecl(const Decl *D) {
  if (const auto *Concept = dyn_cast<ConceptDecl>(D)) {
    Collector.addDeclaration(Concept);
    const ContainerScope ConceptScope(*this, Concept);
    walkTemplateParameters(Concept->getTemplateParameters());
    walkStmt(Concept->getConstraintExpr());
  } else if (const auto *Template = dyn_cast<TemplateDecl>(D)) {
    // A member template of an instantiation is still dependent, so it adds
    // nothing to its pattern.
    if (!isInGeneratedCode())
      walkDecl(Template->getTemplatedDecl());
  } else if (const auto *Namespace = dyn_cast<NamespaceDecl>(D)) {
    Collector.addDeclaration(Namespace);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    for (unsigned I = 0; I < Friend->getFriendTypeNumTemplateParameterLists();
         ++I)
      walkTemplateParameters(Friend->getFriendTypeTemplateParameterList(I));
    walkType(Friend->getFriendType());
    walkDecl(Friend->getFriendDecl());
  } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(D)) {
    walkStmt(Assertion->getAssertExpr());
    walkStmt(Assertion->getMessage());
  } else if (isa<BaseUsingDecl, UsingDirectiveDecl, NamespaceAliasDecl,
                 UnresolvedUsingValueDecl, UnresolvedUsingTypenameDecl>(D)) {
    walkUsingOrAliasDecl(D);
  } else {
    walkLanguageExtensionDecl(D);
  }
}

/// Walks the declarations of GNU C, blocks, Objective-C and OpenMP.
void Walker::walkLanguageExtensionDecl(const Decl *D) {
  if (const auto *Label = dyn_cast<LabelDecl>(D)) {
    // This is `__label__ done;`. The LabelStmt is recorded as the declaration.
    Collector.addReference(Label, Label->getLocation());
  } else if (const auto *Block = dyn_cast<BlockDecl>(D)) {
    walkType(Block->getSignatureAsWritten());
    walkStmt(Block->getBody());
  } else if (const auto *Method = dyn_cast<ObjCMethodDecl>(D)) {
    walkType(Method->getReturnTypeSourceInfo());
    for (const ParmVarDecl *Parameter : Method->parameters())
      walkDecl(Parameter);
    walkStmt(Method->getBody());
  } else if (const auto *Class = dyn_cast<ObjCContainerDecl>(D)) {
    for (const Decl *Member : Class->decls())
      walkDecl(Member);
  } else if (const auto *Property = dyn_cast<ObjCPropertyDecl>(D)) {
    walkType(Property->getTypeSourceInfo());
  } else if (const auto *Directive = dyn_cast<OMPThreadPrivateDecl>(D)) {
    for (const Expr *Variable :
         llvm::make_range(Directive->varlist_begin(), Directive->varlist_end()))
      walkStmt(Variable);
  } else if (const auto *Reduction = dyn_cast<OMPDeclareReductionDecl>(D)) {
    walkStmt(Reduction->getCombiner(), context::Synthesized);
    walkStmt(Reduction->getInitializer(), context::Synthesized);
  }
}

/// Walks a using-declaration, a using-directive or a namespace alias.
void Walker::walkUsingOrAliasDecl(const Decl *D) {
  const auto WalkUnresolvedUsing = [&](const auto *Using) {
    walkQualifier(Using->getQualifierLoc());
    reportDependentMemberCandidates(
        compat::getQualifierType(Using->getQualifier()), Using->getDeclName(),
        Using->getLocation());
  };
  if (const auto *Using = dyn_cast<UsingDecl>(D)) {
    walkUsingDecl(Using);
  } else if (const auto *Directive = dyn_cast<UsingDirectiveDecl>(D)) {
    walkQualifier(Directive->getQualifierLoc());
    Collector.addReference(Directive->getNominatedNamespaceAsWritten(),
                           Directive->getIdentLocation());
  } else if (const auto *Alias = dyn_cast<NamespaceAliasDecl>(D)) {
    Collector.addDeclaration(Alias);
    walkQualifier(Alias->getQualifierLoc());
    Collector.addReference(Alias->getAliasedNamespace(),
                           Alias->getTargetNameLoc());
  } else if (const auto *UsingEnum = dyn_cast<UsingEnumDecl>(D)) {
    if (const auto *TypeInfo = compat::getEnumTypeAsWritten(UsingEnum))
      walkType(TypeInfo);
    else
      Collector.addReferenceIfSpelled(UsingEnum->getEnumDecl(),
                                      UsingEnum->getLocation());
  } else if (const auto *UsingValue = dyn_cast<UnresolvedUsingValueDecl>(D)) {
    WalkUnresolvedUsing(UsingValue);
  } else {
    WalkUnresolvedUsing(cast<UnresolvedUsingTypenameDecl>(D));
  }
}

void Walker::walkUsingDecl(const UsingDecl *Using) {
  walkQualifier(Using->getQualifierLoc());
  for (const UsingShadowDecl *Shadow : Using->shadows())
    Collector.addReferenceIfSpelled(Shadow->getTargetDecl(),
                                    Using->getLocation());
  Collector.addReferenceIfSpelled(getInheritedConstructorType(Using),
                                  Using->getLocation());
}

void Walker::walkDeclarator(const DeclaratorDecl *D) {
  if (!isa<ParmVarDecl, FieldDecl>(D))
    walkTemplateHeads(D);
  walkType(D->getTypeSourceInfo());
  walkAttributes(D);
}

void Walker::walkParameter(const ParmVarDecl *Parameter) {
  if (Parameter->isImplicit())
    return;
  Collector.addDeclaration(Parameter);
  walkDeclarator(Parameter);
  // Even the non-dependent argument in `T Value = 0` can call a constructor
  // once it is instantiated.
  if (Parameter->hasDefaultArg())
    ++DependentNameCount;
  if (Parameter->hasInit() && !Parameter->hasInheritedDefaultArg())
    walkStmt(Parameter->getInit(), getBindingContext(Parameter->getInit()));
}

void Walker::walkVariable(const VarDecl *Variable) {
  if (Variable->isImplicit() && !Variable->isInitCapture())
    return;
  if (!isInGeneratedCode() && isInstantiatedVariable(Variable))
    return;
  reportDeclaration(Variable);
  const ContainerScope VariableScope(*this, Variable,
                                     /*IsContainer=*/Variable->isFileVarDecl());
  walkDeclarator(Variable);
  if (const Expr *Initializer = Variable->getInit()) {
    RefContext Context = getBindingContext(Initializer) | context::Elided;
    if (Variable->isCXXForRangeDecl())
      Context |= context::Synthesized;
    walkStmt(Initializer, Context);
  }
  if (IsCPlusPlus && Variable->isThisDeclarationADefinition())
    reportDestructorCall(Variable->getType(), Variable->getLocation());
  if (const auto *Decomposition = dyn_cast<DecompositionDecl>(Variable))
    walkBindings(Decomposition);
}

void Walker::walkBindings(const DecompositionDecl *Decomposition) {
  for (const BindingDecl *Binding : Decomposition->bindings()) {
    Collector.addDeclaration(Binding);
    const Expr *BoundExpr = Binding->getBinding();
    if (!BoundExpr)
      continue;
    // A binding refers to a field, or to a variable initialized by get<I>().
    if (const auto *Member = dyn_cast<MemberExpr>(BoundExpr))
      Collector.addReference(Member->getMemberDecl(), Binding->getLocation(),
                             role::Implicit);
    else if (const VarDecl *HoldingVariable = Binding->getHoldingVar())
      walkStmt(HoldingVariable->getInit(), context::Synthesized);
  }
}

void Walker::walkField(const FieldDecl *Field) {
  Collector.addDeclaration(Field);
  walkDeclarator(Field);
  walkStmt(compat::getCountedByExpr(Field), context::Unevaluated);
  if (Field->isBitField())
    walkStmt(Field->getBitWidth());
  if (const Expr *Initializer = Field->getInClassInitializer())
    walkStmt(Initializer, getBindingContext(Initializer) | context::Elided);
}

void Walker::walkTag(const TagDecl *Tag) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Tag);
  if (Class && Class->isLambda())
    return;
  if (!isInGeneratedCode() && symbols::isInstantiation(Tag)) {
    // An explicit instantiation, `template struct Box<int>;`, is a reference.
    walkTemplateHeads(Tag);
    return Collector.addReferenceIfSpelled(Tag, Tag->getLocation());
  }
  if (!symbols::isWrittenDeclaration(Tag)) {
    // The reference is normally recorded from the TypeLoc, but
    // `template <class> friend class Box;` has none.
    if (Tag->getDescribedTemplate()) {
      walkTemplateHeads(Tag);
      Collector.addReference(Tag, Tag->getLocation());
    }
    return;
  }

  reportDeclaration(Tag);
  const ContainerScope TagScope(*this, Tag);
  walkTemplateHeads(Tag);
  walkAttributes(Tag);
  if (const auto *Enum = dyn_cast<EnumDecl>(Tag))
    walkType(Enum->getIntegerTypeSourceInfo());
  if (!Tag->isCompleteDefinition())
    return;
  if (Class)
    walkBases(Class);
  walkMembers(Tag);
}

void Walker::walkBases(const CXXRecordDecl *Class) {
  for (const CXXBaseSpecifier &Base : Class->bases()) {
    walkType(Base.getTypeSourceInfo());
    Collector.addRelation(Class, role::Base, getBaseDecl(Base));
  }
}

void Walker::walkMembers(const TagDecl *Tag) {
  const bool IsGenerated = isInGeneratedCode();
  for (const Decl *Member : Tag->decls()) {
    // When a library template uses a member, Clang marks only the instantiated
    // member as referenced, not its pattern.
    if (IsGenerated && Member->isThisDeclarationReferenced() &&
        !Member->isImplicit() && isa<NamedDecl>(Member))
      Collector.markUsed(cast<NamedDecl>(Member));
    // A block is walked from its BlockExpr, and a member class of an
    // instantiation is a separate instantiation.
    if (isa<BlockDecl>(Member) || (IsGenerated && isa<CXXRecordDecl>(Member)))
      continue;
    walkDeclWithPrefetch(Member);
  }
}

} // namespace xref::plugin::ast
