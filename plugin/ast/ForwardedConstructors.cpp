//===- ForwardedConstructors.cpp - Find what a factory constructs ---------===//

#include "plugin/ast/ForwardedConstructors.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/STLExtras.h"

#include <cstdint>

using namespace clang;

namespace xref::plugin::ast {

/// make_shared, the deepest factory in common use, forwards through 8 calls.
constexpr unsigned MaxForwardingDepth = 16;

/// map::try_emplace forwards its arguments in a `std::tuple<Args...>`.
static bool isStdTuple(QualType ParameterType) {
  const auto *Specialization =
      ParameterType->getAs<TemplateSpecializationType>();
  const TemplateDecl *Template =
      Specialization ? Specialization->getTemplateName().getAsTemplateDecl()
                     : nullptr;
  return Template && Template->getName() == "tuple" &&
         Template->isInStdNamespace();
}

/// Returns true if \p Call evaluates to its first argument, as std::forward
/// does, or wraps it, as std::forward_as_tuple does.
static bool isForwardingCall(const CallExpr *Call) {
  if (Call->getStmtClass() != Stmt::CallExprClass || Call->getNumArgs() == 0)
    return false;
  if (Call->getNumArgs() == 1 && Call->isGLValue())
    return true;
  const FunctionDecl *Callee = Call->getDirectCallee();
  return Callee && Callee->getIdentifier() &&
         Callee->getName() == "forward_as_tuple";
}

/// Returns \p E without conversions, implicit copies and forwarding calls.
static const Expr *ignoreForwarding(const Expr *E) {
  for (;;) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    const auto *Call = dyn_cast<CallExpr>(E);
    const auto *Copy = dyn_cast<CXXConstructExpr>(E);
    if (Call && isForwardingCall(Call))
      E = Call->getArg(0);
    else if (Copy && Copy->getNumArgs() &&
             Copy->getParenOrBraceRange().isInvalid())
      E = Copy->getArg(0);
    else
      return E;
  }
}

static bool hasWrittenArguments(const CXXConstructExpr *E) {
  return E->getNumArgs() && !E->getArg(0)->isDefaultArgument();
}

/// The parameters that a function template instantiation can forward: those of
/// a trailing pack, or else those declared as `T &&` or as a std::tuple.
class ForwardedConstructors::ParameterSet {
public:
  explicit ParameterSet(const FunctionDecl *Function) : Function(Function) {
    const FunctionTemplateDecl *Template = Function->getPrimaryTemplate();
    if (!Template)
      return;
    const auto Parameters = Template->getTemplatedDecl()->parameters();
    if (!Parameters.empty() && Parameters.back()->isParameterPack()) {
      PackBeginIndex = Parameters.size() - 1;
      return;
    }
    for (unsigned I = 0; I < Parameters.size() && I < MaskBitCount; ++I) {
      const QualType ParameterType = Parameters[I]->getType();
      const QualType ValueType = ParameterType.getNonReferenceType();
      if ((ParameterType->isRValueReferenceType() &&
           ValueType->isTemplateTypeParmType()) ||
          isStdTuple(ValueType))
        ParameterMask |= uint64_t{1} << I;
    }
  }

  bool canForward() const { return ParameterMask || PackBeginIndex != NoPack; }

  /// Returns true if the template has a pack that expanded to no parameters.
  bool isEmptyPack() const {
    return PackBeginIndex == Function->getNumParams();
  }

  /// Returns true if \p Argument forwards one of the parameters.
  bool isForwardedBy(const Expr *Argument) const {
    const auto *Ref = dyn_cast<DeclRefExpr>(ignoreForwarding(Argument));
    const auto *Parameter =
        Ref ? dyn_cast<ParmVarDecl>(Ref->getDecl()) : nullptr;
    if (!Parameter || Parameter->getDeclContext() != Function)
      return false;
    const unsigned Index = Parameter->getFunctionScopeIndex();
    return Index >= PackBeginIndex ||
           (Index < MaskBitCount && (ParameterMask >> Index & 1));
  }

  /// Returns true if calling \p Callee with \p Arguments forwards a parameter.
  /// An empty pack leaves no argument, so it is assumed to be forwarded to any
  /// callee that has an empty pack too.
  template <class RangeT>
  bool isForwardedTo(const FunctionDecl *Callee, RangeT Arguments) const {
    if (isEmptyPack())
      return ParameterSet(Callee).isEmptyPack();
    return llvm::any_of(Arguments, [&](const Expr *Argument) {
      return isForwardedBy(Argument);
    });
  }

private:
  static constexpr unsigned NoPack = ~0U;
  static constexpr unsigned MaskBitCount = 64;

  const FunctionDecl *Function;
  unsigned PackBeginIndex = NoPack;
  /// Bit I is set if parameter I is in the set and is not part of a pack.
  uint64_t ParameterMask = 0;
};

void ForwardedConstructors::collectConstructors(const Stmt *Node,
                                                const ParameterSet &Parameters,
                                                unsigned Depth,
                                                ConstructorList &Constructors) {
  const auto AddConstructor = [&](const CXXConstructorDecl *Constructor) {
    if (!llvm::is_contained(Constructors, Constructor))
      Constructors.push_back(Constructor);
  };
  const auto AddProjectConstructor =
      [&](const CXXConstructorDecl *Constructor) {
        if (Files.isInProject(
                LocResolver.getFileLoc(Constructor->getLocation()).File))
          AddConstructor(Constructor);
      };
  const auto FollowCall = [&](const FunctionDecl *Callee) {
    for (const CXXConstructorDecl *Constructor :
         findConstructors(Callee, Depth + 1))
      AddConstructor(Constructor);
  };

  if (const auto *Call = dyn_cast<CallExpr>(Node)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (Callee && Parameters.isForwardedTo(Callee, Call->arguments()))
      FollowCall(Callee);
  } else if (const auto *E = dyn_cast<CXXConstructExpr>(Node)) {
    const bool IsForwarded =
        Parameters.isForwardedTo(E->getConstructor(), E->arguments());
    if (IsForwarded)
      FollowCall(E->getConstructor());
    // Without parentheses or braces, E only converts or copies one argument.
    if (E->getParenOrBraceRange().isValid() &&
        (IsForwarded || (Parameters.isEmptyPack() && !hasWrittenArguments(E))))
      AddProjectConstructor(E->getConstructor());
  } else if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Node)) {
    // `T(args...)` is a cast if the pack has exactly one element.
    const auto *Construction =
        dyn_cast<CXXConstructExpr>(Cast->getSubExpr()->IgnoreImplicit());
    if (Construction && Construction->getNumArgs() &&
        Parameters.isForwardedBy(Construction->getArg(0)))
      AddProjectConstructor(Construction->getConstructor());
  }
}

ForwardedConstructors::ConstructorList
ForwardedConstructors::findConstructors(const FunctionDecl *Function,
                                        unsigned Depth) {
  if (!Function->getPrimaryTemplate() || Depth > MaxForwardingDepth)
    return {};
  const FunctionDecl *Definition = nullptr;
  const Stmt *Body = Function->getBody(Definition);
  if (!Body)
    return {};
  const ParameterSet Parameters(Definition);
  if (!Parameters.canForward())
    return {};
  // The empty entry that this inserts terminates a recursive call chain.
  if (const auto [It, IsNew] = ConstructorCache.try_emplace(Definition); !IsNew)
    return It->second;

  SmallVector<const Stmt *, 32> Worklist{Body};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Definition))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Worklist.push_back(Initializer->getInit());

  ConstructorList Constructors;
  while (!Worklist.empty()) {
    const Stmt *Node = Worklist.pop_back_val();
    if (!Node)
      continue;
    collectConstructors(Node, Parameters, Depth, Constructors);
    Worklist.append(Node->child_begin(), Node->child_end());
  }
  ConstructorCache[Definition] = Constructors;
  return Constructors;
}

} // namespace xref::plugin::ast
