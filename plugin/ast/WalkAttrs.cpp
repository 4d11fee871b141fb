//===- WalkAttrs.cpp - Find the names in attributes -----------------------===//

#include "plugin/ast/Walker.h"

#include "annotations.pb.h"
#include "plugin/symbols/DeclProperties.h"

#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Basic/CharInfo.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::ast {

namespace role = format::role;

namespace {

/// Passes the operands of an attribute to the Walker. Only Clang's generated
/// visitor can enumerate the operands of every attribute. The two overrides
/// keep the rest of RecursiveASTVisitor from being instantiated.
class AttributeOperandVisitor
    : public RecursiveASTVisitor<AttributeOperandVisitor> {
public:
  explicit AttributeOperandVisitor(Walker &ASTWalker) : ASTWalker(ASTWalker) {}

  bool TraverseStmt(Stmt *Operand) {
    ASTWalker.walkStmt(Operand, context::Unevaluated);
    return true;
  }
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): CRTP.
  bool TraverseTypeLoc(TypeLoc Operand, bool /*TraverseQualifier*/ = true) {
    ASTWalker.walkType(Operand);
    return true;
  }

private:
  Walker &ASTWalker;
};

} // namespace

/// Returns the location of \p Name within the parentheses that follow
/// \p AttributeLoc, or an invalid location.
static SourceLocation findOperandLoc(source::LocationResolver &LocResolver,
                                     SourceLocation AttributeLoc,
                                     StringRef Name) {
  const source::SpellingLoc Start = LocResolver.getSpellingLoc(AttributeLoc);
  if (!Start.Pos || Start.IsPasted)
    return {};
  const StringRef Text = LocResolver.getTextAt(Start.Pos).take_until(
      [](char Character) { return Character == ')' || Character == ';'; });
  const size_t Offset = Text.find(Name, Text.find('('));
  if (Offset == StringRef::npos || isAsciiIdentifierContinue(Text[Offset - 1]))
    return {};

  // Each token of a macro argument can have its own expansion, in which case
  // adding Offset to AttributeLoc does not give the operand's location.
  const SourceLocation OperandLoc = AttributeLoc.getLocWithOffset(Offset);
  const model::Position ExpectedPos{
      Start.Pos.File, Start.Pos.Offset + static_cast<uint32_t>(Offset)};
  return LocResolver.getSpellingLoc(OperandLoc).Pos == ExpectedPos
             ? OperandLoc
             : SourceLocation();
}

/// Returns the string operand of `alias("name")` or `ifunc("name")`, or an
/// empty string for any other attribute.
static StringRef getAliasTargetName(const Attr *Attribute) {
  if (const auto *Alias = dyn_cast<AliasAttr>(Attribute))
    return Alias->getAliasee();
  if (const auto *IFunc = dyn_cast<IFuncAttr>(Attribute))
    return IFunc->getResolver();
  return {};
}

void Walker::walkAttributes(const Decl *D) {
  if (!D->hasAttrs())
    return;
  for (const Attr *Attribute : D->attrs())
    if (!Attribute->isInherited() && !Attribute->isImplicit())
      walkAttribute(Attribute, D);
}

void Walker::walkAttribute(const Attr *Attribute, const Decl *Subject) {
  if (!Attribute)
    return;
  if (const auto *Deprecated = dyn_cast<DeprecatedAttr>(Attribute))
    return reportDeprecation(Deprecated, Subject);
  if (const auto *Cleanup = dyn_cast<CleanupAttr>(Attribute))
    return reportCleanupFunction(Cleanup, Subject);
  if (const StringRef Name = getAliasTargetName(Attribute); !Name.empty())
    return reportAliasTarget(Name, Subject);
  AttributeOperandVisitor(*this).TraverseAttr(const_cast<Attr *>(Attribute));
}

void Walker::reportDeprecation(const DeprecatedAttr *Attribute,
                               const Decl *Subject) {
  const auto *D = dyn_cast_or_null<NamedDecl>(Subject);
  if (!D || Collector.CurrentCodeKind == RefCollector::CodeKind::Generated)
    return;
  proto::Deprecation Payload;
  Payload.set_message(Attribute->getMessage().str());
  Collector.addAnnotation(format::AnnotationKind::Deprecation,
                          symbols::getDeclNameLoc(D), D,
                          Payload.SerializeAsString());
}

void Walker::reportCleanupFunction(const CleanupAttr *Attribute,
                                   const Decl *Variable) {
  assert(Variable && "cleanup is an attribute of declarations");
  const FunctionDecl *Function = Attribute->getFunctionDecl();
  if (!Function || !Function->getIdentifier())
    return;

  // Clang stores no location for the operand of `cleanup(release)`. Search the
  // attribute's text, then the macro use that expanded to it. If both fail, the
  // call is implicit, at the variable.
  const SourceLocation AttributeLoc = Attribute->getLocation();
  SourceLocation NameLoc =
      findOperandLoc(LocResolver, AttributeLoc, Function->getName());
  if (NameLoc.isInvalid()) {
    const SourceManager &SourceMgr = Symbols.getASTContext().getSourceManager();
    NameLoc = findOperandLoc(LocResolver, SourceMgr.getFileLoc(AttributeLoc),
                             Function->getName());
  }
  if (NameLoc.isInvalid())
    NameLoc = Variable->getLocation();
  Collector.addReferenceIfSpelled(Function, NameLoc, role::Call);
}

void Walker::reportAliasTarget(StringRef TargetName, const Decl *Subject) {
  assert(Subject && "alias and ifunc are attributes of declarations");
  const ASTContext &AST = Symbols.getASTContext();
  const auto It = AST.Idents.find(TargetName);
  if (It == AST.Idents.end())
    return;
  for (const NamedDecl *Target :
       AST.getTranslationUnitDecl()->noload_lookup(It->second))
    if (isa<FunctionDecl, VarDecl>(Target))
      Collector.addReference(Target, Subject->getLocation(),
                             role::Implicit | role::Address);
}

} // namespace xref::plugin::ast
