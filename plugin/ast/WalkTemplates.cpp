//===- WalkTemplates.cpp - Find names in templates and instantiations -----===//

#include "plugin/ast/Walker.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

#include <cassert>
#include <utility>

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;
using model::SymbolIdx;

namespace {

/// The classes, enums and namespaces whose names can appear in the spelling of
/// a set of types.
struct TypeComponentSet {
  llvm::SmallSetVector<const NamedDecl *, 8> Decls;

  void addType(QualType T) {
    while (!T->getPointeeType().isNull())
      T = T->getPointeeType();
    const Decl *D = T->getBaseElementTypeUnsafe()->getAsTagDecl();
    while (isa_and_nonnull<TagDecl, NamespaceDecl>(D) &&
           Decls.insert(cast<NamedDecl>(D))) {
      if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(D))
        addTemplateArguments(Class->getTemplateArgs().asArray());
      D = cast<Decl>(D->getDeclContext());
    }
  }

  void addTemplateArguments(ArrayRef<TemplateArgument> Arguments) {
    for (const TemplateArgument &Argument : Arguments) {
      if (Argument.getKind() == TemplateArgument::Type)
        addType(Argument.getAsType());
      else if (Argument.getKind() == TemplateArgument::Pack)
        addTemplateArguments(Argument.pack_elements());
    }
  }
};

} // namespace

/// Returns the declaration that encloses \p D. For a lambda outside a function,
/// that is the variable, field or parameter whose initializer contains it.
static const Decl *getEnclosingDecl(const Decl *D) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(D);
      Class && Class->isLambda() &&
      !Class->getDeclContext()->isFunctionOrMethod())
    if (const Decl *ContextDecl = Class->getLambdaContextDecl())
      return ContextDecl;
  return cast<Decl>(D->getDeclContext());
}

void Walker::walkTemplateParameters(const TemplateParameterList *Parameters) {
  if (!Parameters || isInGeneratedCode())
    return;
  for (const NamedDecl *Parameter : *Parameters) {
    Collector.addDeclaration(Parameter);
    if (const auto *TypeParameter = dyn_cast<TemplateTypeParmDecl>(Parameter)) {
      if (const TypeConstraint *Constraint = TypeParameter->getTypeConstraint())
        walkConceptReference(*Constraint);
    } else if (const auto *ValueParameter =
                   dyn_cast<NonTypeTemplateParmDecl>(Parameter)) {
      walkType(ValueParameter->getTypeSourceInfo());
    } else {
      walkTemplateParameters(
          cast<TemplateTemplateParmDecl>(Parameter)->getTemplateParameters());
    }
    walkTemplateArgument(compat::getDefaultArgumentAsWritten(Parameter));
  }
  walkStmt(Parameters->getRequiresClause());
}

void Walker::walkTemplateHeads(const Decl *D) {
  if (!IsCPlusPlus)
    return;
  // Walks the `template <class T> Box<T>::` of an out-of-line member.
  const auto WalkOuterTemplates = [&](const auto *Member) {
    for (unsigned I = 0; I < Member->getNumTemplateParameterLists(); ++I)
      walkTemplateParameters(Member->getTemplateParameterList(I));
    walkQualifier(Member->getQualifierLoc());
  };
  if (const auto *Declarator = dyn_cast<DeclaratorDecl>(D))
    WalkOuterTemplates(Declarator);
  else if (const auto *Tag = dyn_cast<TagDecl>(D))
    WalkOuterTemplates(Tag);
  walkTemplateParameters(D->getDescribedTemplateParams());
  // The written arguments of an instantiation are those of its first use.
  if (!isInGeneratedCode())
    walkTemplateArguments(compat::getTemplateArgsAsWritten(D));
}

void Walker::walkTemplateArgument(const TemplateArgumentLoc &Argument) {
  switch (Argument.getArgument().getKind()) {
  case TemplateArgument::Type:
    return walkType(Argument.getTypeSourceInfo());
  case TemplateArgument::Expression:
    return walkStmt(Argument.getSourceExpression());
  case TemplateArgument::Template:
  case TemplateArgument::TemplateExpansion: {
    walkQualifier(Argument.getTemplateQualifierLoc());
    const TemplateName Name =
        Argument.getArgument().getAsTemplateOrTemplatePattern();
    return Collector.addReferenceIfSpelled(Name.getAsTemplateDecl(),
                                           Argument.getTemplateNameLoc());
  }
  default:
    return;
  }
}

void Walker::walkTemplateArguments(ArrayRef<TemplateArgumentLoc> Arguments) {
  for (const TemplateArgumentLoc &Argument : Arguments)
    walkTemplateArgument(Argument);
}

/// `friend int peek<T>(Box);` is a reference to a template, not a declaration.
void Walker::walkFriendSpecialization(const FunctionDecl *Friend) {
  if (const auto *Info = Friend->getDependentSpecializationInfo()) {
    const auto Candidates = compat::getCandidateTemplates(*Info);
    for (const FunctionTemplateDecl *Template : Candidates)
      Collector.addReference(Template, Friend->getLocation(),
                             Candidates.size() > 1 ? role::Candidate : 0U);
  } else {
    Collector.addReference(Friend, Friend->getLocation());
  }
  walkDeclarator(Friend);
}

/// For `template int weigh<Bolt>(Bolt);` Clang stores the location of `weigh`
/// and the types, but no TypeLoc. The tokens up to the semicolon are therefore
/// matched by name against the components of those types.
void Walker::walkExplicitInstantiation(const FunctionDecl *Function) {
  const SourceLocation NameLoc = Function->getPointOfInstantiation();
  Collector.CurrentContainer = SymbolIdx::None;
  Collector.addReferenceIfSpelled(Function, NameLoc);
  // If the function was used earlier, its point of instantiation is that use.
  if (NameLoc.isInvalid() || !NameLoc.isFileID() ||
      Function->isUsed(/*CheckUsedAttr=*/false) ||
      !LocResolver.isSpelledAt(NameLoc, Function->getNameAsString()))
    return;

  TypeComponentSet Components;
  if (const auto *Arguments = Function->getTemplateSpecializationArgs())
    Components.addTemplateArguments(Arguments->asArray());
  for (const ParmVarDecl *Parameter : Function->parameters())
    Components.addType(Parameter->getType());

  const SourceManager &SourceMgr = Symbols.getASTContext().getSourceManager();
  for (SourceLocation Loc = findNextTokenLoc(NameLoc); Loc.isValid();
       Loc = findNextTokenLoc(Loc)) {
    const char FirstCharacter = *SourceMgr.getCharacterData(Loc);
    if (FirstCharacter == ';' || FirstCharacter == '\0')
      break;
    SmallVector<const NamedDecl *, 2> Matches;
    for (const NamedDecl *D : Components.Decls)
      if (D->getIdentifier() && LocResolver.isSpelledAt(Loc, D->getName()))
        Matches.push_back(D);
    // Skip a token that is ambiguous, as between `a::Bolt` and `b::Bolt`.
    const auto HasFirstSymbol = [&](const NamedDecl *D) {
      return Symbols.getSymbolIndex(D) == Symbols.getSymbolIndex(Matches[0]);
    };
    if (!Matches.empty() && llvm::all_of(Matches, HasFirstSymbol))
      Collector.addReference(Matches[0], Loc);
  }
}

/// Resolves `Member` in `template <class T> using Alias = typename T::Member;`
/// from one use of `Alias`.
void Walker::walkAliasSpecialization(
    const TemplateSpecializationType *Specialization) {
  const auto *Alias = dyn_cast_or_null<TypeAliasTemplateDecl>(
      Specialization->getTemplateName().getAsTemplateDecl());
  if (!Alias || !isInProject(Alias))
    return;
  const TypeLoc PatternType =
      Alias->getTemplatedDecl()->getTypeSourceInfo()->getTypeLoc();
  const auto Member = PatternType.getAs<DependentNameTypeLoc>();
  if (!Member)
    return;
  const QualType AliasedType = Specialization->getAliasedType();
  Collector.CurrentContainer = Symbols.getSymbolIndex(Alias);
  if (const auto *Typedef = AliasedType->getAs<TypedefType>())
    Collector.addReference(Typedef->getDecl(), Member.getNameLoc());
  else
    Collector.addReference(AliasedType->getAsTagDecl(), Member.getNameLoc());
}

SymbolIdx Walker::findEnclosingSymbol(const Decl *D) {
  for (; !isa<NamespaceDecl, TranslationUnitDecl>(D); D = getEnclosingDecl(D)) {
    if (!isa<FunctionDecl, TagDecl, VarDecl>(D) || isa<ParmVarDecl>(D))
      continue;
    // Lambdas and implicitly declared members have no symbol.
    const SymbolIdx Index = Symbols.getSymbolIndex(cast<NamedDecl>(D));
    if (Index != SymbolIdx::None)
      return Index;
  }
  return SymbolIdx::None;
}

void Walker::walkGeneratedDecl(const Decl *D) {
  assert(Collector.CurrentCodeKind == CodeKind::NonTemplate &&
         Worklist.empty() && "no other walk is in progress");
  if (!isInProject(D))
    return;
  Collector.CurrentCodeKind = CodeKind::Generated;
  Collector.CurrentContainer = findEnclosingSymbol(D);

  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    if (Function->isUsed())
      Collector.markUsed(Function);
    if (!Function->isDefaulted())
      walkSignature(Function);
    walkBody(Function);
    if (Function->getTemplateSpecializationKind() ==
        TSK_ExplicitInstantiationDefinition)
      walkExplicitInstantiation(Function);
  } else {
    walkDecl(D);
  }
  Collector.CurrentCodeKind = CodeKind::NonTemplate;
  Collector.CurrentContainer = SymbolIdx::None;
}

void Walker::walkDeferredDecls() {
  // Walking one declaration can defer others.
  while (!DeferredDecls.empty())
    for (const Decl *D : std::exchange(DeferredDecls, {}))
      walkGeneratedDecl(D);

  Collector.CurrentCodeKind = CodeKind::Generated;
  for (const TemplateSpecializationType *Specialization :
       std::exchange(AliasSpecializations, {}))
    walkAliasSpecialization(Specialization);
  Collector.CurrentCodeKind = CodeKind::NonTemplate;
  Collector.CurrentContainer = SymbolIdx::None;
}

} // namespace xref::plugin::ast
