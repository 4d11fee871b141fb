//===- SymbolKeyHasher.cpp - Hash signatures and template arguments -------===//

#include "plugin/symbols/SymbolKeyHasher.h"

#include "plugin/symbols/SymbolIdCache.h"
#include "plugin/symbols/WrittenTypes.h"

using namespace clang;

namespace xref::plugin::symbols {

/// Returns the template arguments of \p D, or null if it is no specialization.
static const TemplateArgumentList *getSpecializationArgs(const Decl *D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    return &Class->getTemplateArgs();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(D))
    return &Variable->getTemplateArgs();
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    return Function->getTemplateSpecializationArgs();
  return nullptr;
}

SymbolKeyHasher::SymbolKeyHasher(SymbolIdCache &Symbols,
                                 const NamedDecl *Subject, uint64_t Seed)
    : Symbols(Symbols), Hash(Seed) {
  const TemplateParameterList *Parameters =
      Subject->getDescribedTemplateParams();
  if (Parameters && Parameters->size())
    SubjectTemplateDepth = Parameters->getDepth();
}

//===--- Declarations and names -------------------------------------------===//

void SymbolKeyHasher::addFunction(const FunctionDecl *Function) {
  if (const auto *Prototype = Function->getType()->getAs<FunctionProtoType>())
    addPrototype(Prototype);
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(Function))
    addType(Conversion->getConversionType());
  if (const auto *Template = Function->getDescribedFunctionTemplate()) {
    addTemplateParameterList(Template->getTemplateParameters());
    addType(Function->getDeclaredReturnType());
  }
  addExpr(compat::getTrailingRequiresClause(Function));
  if (Function->hasAttrs())
    for (const auto *EnableIf : Function->specific_attrs<EnableIfAttr>())
      addExpr(EnableIf->getCond());
}

void SymbolKeyHasher::addSpecialization(const Decl *D) {
  if (isa<ClassTemplatePartialSpecializationDecl,
          VarTemplatePartialSpecializationDecl>(D))
    addTemplateParameterList(D->getDescribedTemplateParams());
  for (; !isa<TranslationUnitDecl, NamespaceDecl>(D);
       D = cast<Decl>(D->getDeclContext()))
    if (const TemplateArgumentList *Arguments = getSpecializationArgs(D))
      addTemplateArguments(Arguments->asArray());
}

void SymbolKeyHasher::addPrototype(const FunctionProtoType *Prototype) {
  addInteger(Prototype->getNumParams() << 8 | Prototype->isVariadic() << 7 |
             Prototype->getRefQualifier() << 4 |
             Prototype->getMethodQuals().getCVRQualifiers());
  for (const QualType ParameterType : Prototype->param_types())
    addType(ParameterType.getCanonicalType().getUnqualifiedType());
}

void SymbolKeyHasher::addDecl(const NamedDecl *D) {
  if (const auto *Parameter = dyn_cast<NonTypeTemplateParmDecl>(D))
    return addTemplateParameter(Parameter->getDepth(), Parameter->getIndex());
  if (const auto *Parameter = dyn_cast<TemplateTemplateParmDecl>(D))
    return addTemplateParameter(Parameter->getDepth(), Parameter->getIndex());
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(D))
    return addInteger(Parameter->getFunctionScopeIndex());
  // Use the primary template. Clang selects a partial specialization only on
  // instantiation, which not every unit performs.
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
    D = Class->getSpecializedTemplate();
  const model::Symbol &DeclSymbol = Symbols.getSymbol(D);
  addInteger(format::isLocal(DeclSymbol.Kind) ? 0 : DeclSymbol.Key);
  IsFileLocal |= DeclSymbol.OwningFile != model::FileIdx::None;
}

void SymbolKeyHasher::addDeclarationName(DeclarationName Name) {
  if (const IdentifierInfo *Identifier = Name.getAsIdentifierInfo())
    addString(Identifier->getName());
  else if (const OverloadedOperatorKind Kind = Name.getCXXOverloadedOperator())
    addString(getOperatorSpelling(Kind));
}

void SymbolKeyHasher::addQualifier(compat::Qualifier Qualifier) {
  const auto [ScopeType, DependentNames] = compat::splitQualifier(Qualifier);
  if (ScopeType)
    addTypeStructure(ScopeType->getCanonicalTypeInternal().getTypePtr());
  for (const IdentifierInfo *Name : DependentNames)
    addString(Name->getName());
}

//===--- Templates --------------------------------------------------------===//

void SymbolKeyHasher::addTemplateName(TemplateName Name) {
  if (const TemplateDecl *Template = Name.getAsTemplateDecl())
    return addDecl(Template);
  if (const DependentTemplateName *Member = Name.getAsDependentTemplateName()) {
    addQualifier(Member->getQualifier());
    addDeclarationName(DeclarationName(compat::getTemplateIdentifier(*Member)));
  }
}

void SymbolKeyHasher::addTemplateParameter(unsigned Depth, unsigned Index) {
  // The parameters of a friend template are deeper than those of its
  // redeclaration in the namespace, so the subject's are hashed by relative
  // depth. The complement separates them from those of enclosing templates.
  const uint32_t DepthCode =
      Depth >= SubjectTemplateDepth ? ~(Depth - SubjectTemplateDepth) : Depth;
  addInteger(uint64_t{DepthCode} << 32 | Index);
}

void SymbolKeyHasher::addTemplateParameterList(
    const TemplateParameterList *Parameters) {
  for (const NamedDecl *Parameter : *Parameters) {
    addString(Parameter->isParameterPack() ? "..." : ",");
    if (const auto *ValueParameter =
            dyn_cast<NonTypeTemplateParmDecl>(Parameter))
      addType(ValueParameter->getType());
    else if (const auto *TemplateParameter =
                 dyn_cast<TemplateTemplateParmDecl>(Parameter))
      addInteger(TemplateParameter->getTemplateParameters()->size());
    else if (const auto *Constraint =
                 cast<TemplateTypeParmDecl>(Parameter)->getTypeConstraint())
      addExpr(Constraint->getImmediatelyDeclaredConstraint());
  }
  addExpr(Parameters->getRequiresClause());
}

void SymbolKeyHasher::addTemplateArgument(const TemplateArgument &Argument) {
  switch (Argument.getKind()) {
  case TemplateArgument::Type:
    return addType(Argument.getAsType());
  case TemplateArgument::Declaration:
    return addDecl(Argument.getAsDecl());
  case TemplateArgument::Integral:
    return addInteger(Argument.getAsIntegral().extOrTrunc(64).getZExtValue());
  case TemplateArgument::Template:
  case TemplateArgument::TemplateExpansion:
    return addTemplateName(Argument.getAsTemplateOrTemplatePattern());
  case TemplateArgument::Expression:
    return addExpr(Argument.getAsExpr());
  case TemplateArgument::Pack:
    return addTemplateArguments(Argument.pack_elements());
  default:
    // Null pointers and floating-point values are not distinguished.
    return addString("value");
  }
}

void SymbolKeyHasher::addTemplateArguments(
    ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : Arguments)
    addTemplateArgument(Argument);
}

void SymbolKeyHasher::addTemplateArguments(
    ArrayRef<TemplateArgumentLoc> Arguments) {
  for (const TemplateArgumentLoc &Argument : Arguments)
    addTemplateArgument(Argument.getArgument());
}

//===--- Types ------------------------------------------------------------===//

void SymbolKeyHasher::addType(QualType T) {
  if (T.isNull())
    return;
  const SplitQualType CanonicalType = T.getCanonicalType().split();
  // A type is hashed from seed 0, so that the result can be reused in every
  // signature. The hash of a dependent type varies with SubjectTemplateDepth.
  const bool IsCacheable = !CanonicalType.Ty->isInstantiationDependentType();
  SymbolIdCache::TypeHash Result;
  if (IsCacheable)
    Result = Symbols.TypeHashCache.lookup(CanonicalType.Ty);
  if (!Result.Hash) {
    SymbolKeyHasher TypeHasher = *this;
    TypeHasher.Hash = 0;
    TypeHasher.IsFileLocal = false;
    TypeHasher.addTypeStructure(CanonicalType.Ty);
    Result = {TypeHasher.Hash, TypeHasher.IsFileLocal};
    if (IsCacheable)
      Symbols.TypeHashCache[CanonicalType.Ty] = Result;
  }
  addInteger(Result.Hash + CanonicalType.Quals.getCVRQualifiers());
  IsFileLocal |= Result.IsFileLocal;
}

void SymbolKeyHasher::addTypeStructure(const Type *T) {
  if (const auto *Builtin = dyn_cast<BuiltinType>(T)) {
    // Clang's names for these two depend on the language or on its version.
    if (Builtin->isBooleanType())
      return addString("bool");
    if (Builtin->isNullPtrType())
      return addString("nullptr_t");
    return addString(
        Builtin->getName(Symbols.getASTContext().getPrintingPolicy()));
  }
  if (const TagDecl *Tag = T->getAsTagDecl()) {
    addDecl(Tag);
    return addSpecialization(Tag);
  }
  if (const auto *Parameter = dyn_cast<TemplateTypeParmType>(T))
    return addTemplateParameter(Parameter->getDepth(), Parameter->getIndex());
  if (const auto *Member = dyn_cast<DependentNameType>(T)) {
    addQualifier(Member->getQualifier());
    return addString(Member->getIdentifier()->getName());
  }
  if (const auto *Specialization = dyn_cast<TemplateSpecializationType>(T)) {
    addTemplateName(Specialization->getTemplateName());
    return addTemplateArguments(Specialization->template_arguments());
  }
  // This must match the case above, which Clang 22 uses for the same type.
  if (const auto Member = compat::getAsMemberTemplateType(T)) {
    addQualifier(Member->Scope);
    addDeclarationName(DeclarationName(Member->Name));
    return addTemplateArguments(Member->Arguments);
  }
  addCompoundType(T);
}

void SymbolKeyHasher::addCompoundType(const Type *T) {
  addString(T->getTypeClassName());
  addType(T->getPointeeType());
  if (const auto *Pointer = dyn_cast<MemberPointerType>(T)) {
    addType(QualType(compat::getMemberPointerClass(Pointer), /*Quals=*/0));
  } else if (const auto *Array = dyn_cast<ArrayType>(T)) {
    addType(Array->getElementType());
    if (const auto *ConstantArray = dyn_cast<ConstantArrayType>(T))
      addInteger(ConstantArray->getSize().getLimitedValue());
    else if (const auto *DependentArray = dyn_cast<DependentSizedArrayType>(T))
      addExpr(DependentArray->getSizeExpr());
  } else if (const auto *Function = dyn_cast<FunctionType>(T)) {
    addType(Function->getReturnType());
    if (const auto *Prototype = dyn_cast<FunctionProtoType>(T)) {
      addPrototype(Prototype);
      addInteger(Prototype->hasNoexceptExceptionSpec());
    }
  } else if (const auto *Pack = dyn_cast<PackExpansionType>(T)) {
    addType(Pack->getPattern());
  } else if (const auto *Decltype = dyn_cast<DecltypeType>(T)) {
    addExpr(Decltype->getUnderlyingExpr());
  } else if (const auto *Transform = dyn_cast<UnaryTransformType>(T)) {
    addType(Transform->getBaseType());
  } else if (const auto *Vector = dyn_cast<VectorType>(T)) {
    addType(Vector->getElementType());
    addInteger(Vector->getNumElements());
  } else if (const auto *Complex = dyn_cast<ComplexType>(T)) {
    addType(Complex->getElementType());
  } else if (const auto *Atomic = dyn_cast<AtomicType>(T)) {
    addType(Atomic->getValueType());
  } else if (const auto *Integer = dyn_cast<BitIntType>(T)) {
    addInteger(Integer->getNumBits() << 1 | Integer->isUnsigned());
  } else if (const auto *Auto = dyn_cast<AutoType>(T)) {
    if (Auto->isConstrained())
      addDecl(Auto->getTypeConstraintConcept());
  }
}

//===--- Expressions ------------------------------------------------------===//

void SymbolKeyHasher::addExpr(const Expr *Root) {
  SmallVector<const Stmt *, 16> Worklist{Root};
  while (!Worklist.empty()) {
    const Stmt *Node = Worklist.pop_back_val();
    if (!Node || isa<LambdaExpr>(Node))
      continue;
    addStmtNode(Node);
    // Skip the callee of an operator. A dependent `-Value` has one only in
    // units that declare some operator- before the template.
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Node))
      Worklist.append(Operator->arg_begin(), Operator->arg_end());
    else if (const auto *Fold = dyn_cast<CXXFoldExpr>(Node))
      Worklist.append({Fold->getLHS(), Fold->getRHS()});
    else
      Worklist.append(Node->child_begin(), Node->child_end());
  }
}

void SymbolKeyHasher::addStmtNode(const Stmt *Node) {
  if (tryAddLiteral(Node) || tryAddOperator(Node) || tryAddName(Node))
    return;
  if (const auto *SizeOfPack = dyn_cast<SizeOfPackExpr>(Node)) {
    addString("sizeof...");
    if (const auto *Pack =
            dyn_cast<TemplateTypeParmDecl>(SizeOfPack->getPack()))
      addTemplateParameter(Pack->getDepth(), Pack->getIndex());
    return;
  }
  if (const auto *E = dyn_cast<RequiresExpr>(Node))
    return addRequirements(E);

  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node))
    addString(Node->getStmtClassName());
  else if (const auto *Trait = dyn_cast<TypeTraitExpr>(Node))
    addString(getTraitSpelling(Trait->getTrait()));
  forEachWrittenType(Node, [&](const TypeSourceInfo *TypeInfo) {
    addType(TypeInfo->getType());
  });
}

bool SymbolKeyHasher::tryAddLiteral(const Stmt *Node) {
  if (const auto *Integer = dyn_cast<IntegerLiteral>(Node))
    addInteger(Integer->getValue().getLimitedValue());
  else if (const auto *Boolean = dyn_cast<CXXBoolLiteralExpr>(Node))
    addInteger(Boolean->getValue());
  else if (const auto *Character = dyn_cast<CharacterLiteral>(Node))
    addInteger(Character->getValue());
  else
    return false;
  return true;
}

bool SymbolKeyHasher::tryAddOperator(const Stmt *Node) {
  // A built-in operator must hash like the equivalent CXXOperatorCallExpr, in
  // which a postfix operator has the extra argument 0.
  if (const auto *UnaryOp = dyn_cast<UnaryOperator>(Node)) {
    addString(UnaryOperator::getOpcodeStr(UnaryOp->getOpcode()));
    if (UnaryOp->isPostfix())
      addInteger(0);
  } else if (const auto *BinaryOp = dyn_cast<BinaryOperator>(Node)) {
    addString(BinaryOp->getOpcodeStr());
  } else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Node)) {
    addString(getOperatorSpelling(Call->getOperator()));
  } else if (const auto *Fold = dyn_cast<CXXFoldExpr>(Node)) {
    addString(BinaryOperator::getOpcodeStr(Fold->getOperator()));
  } else if (isa<CallExpr>(Node)) {
    addString("()");
  } else if (isa<ArraySubscriptExpr>(Node)) {
    addString("[]");
  } else {
    return false;
  }
  return true;
}

bool SymbolKeyHasher::tryAddName(const Stmt *Node) {
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Node)) {
    const ValueDecl *D = Ref->getDecl();
    if (isa<FunctionDecl>(D)) {
      // Its key is unavailable if a function's signature names that function.
      addDeclarationName(D->getDeclName());
    } else {
      addDecl(D);
      if (!isa<NonTypeTemplateParmDecl, ParmVarDecl>(D))
        addSpecialization(D);
    }
  } else if (const auto *Member = dyn_cast<MemberExpr>(Node)) {
    addDeclarationName(Member->getMemberDecl()->getDeclName());
  } else if (const auto *Overloads = dyn_cast<OverloadExpr>(Node)) {
    addDeclarationName(Overloads->getName());
    addTemplateArguments(Overloads->template_arguments());
  } else if (const auto *DependentRef =
                 dyn_cast<DependentScopeDeclRefExpr>(Node)) {
    addQualifier(DependentRef->getQualifier());
    addDeclarationName(DependentRef->getDeclName());
    addTemplateArguments(DependentRef->template_arguments());
  } else if (const auto *DependentMember =
                 dyn_cast<CXXDependentScopeMemberExpr>(Node)) {
    addDeclarationName(DependentMember->getMember());
    addTemplateArguments(DependentMember->template_arguments());
  } else if (const auto *Concept = dyn_cast<ConceptSpecializationExpr>(Node)) {
    addDecl(Concept->getNamedConcept());
    addTemplateArguments(Concept->getTemplateArguments());
  } else {
    return false;
  }
  return true;
}

void SymbolKeyHasher::addRequirements(const RequiresExpr *E) {
  for (const concepts::Requirement *Requirement : E->getRequirements()) {
    const compat::RequirementParts Parts =
        compat::getRequirementParts(Requirement);
    addExpr(Parts.Expression);
    if (Parts.TypeInfo)
      addType(Parts.TypeInfo->getType());
    if (Parts.ReturnTypeConstraint)
      addExpr(Parts.ReturnTypeConstraint->getImmediatelyDeclaredConstraint());
  }
}

} // namespace xref::plugin::symbols
