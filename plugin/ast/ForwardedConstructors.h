//===- ForwardedConstructors.h - Find what a factory constructs -----------===//
// `make_unique<Lamp>(40)` forwards its arguments until they reach
// `new Lamp(forward<Args>(args)...)`. That code is in a system header, which is
// not indexed, so the constructor call is attributed to the factory's caller.

#ifndef XREF_PLUGIN_AST_FORWARDEDCONSTRUCTORS_H
#define XREF_PLUGIN_AST_FORWARDEDCONSTRUCTORS_H

#include "plugin/source/LocationResolver.h"

#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/TinyPtrVector.h"

namespace xref::plugin::ast {

class ForwardedConstructors {
public:
  using ConstructorList =
      llvm::TinyPtrVector<const clang::CXXConstructorDecl *>;

  ForwardedConstructors(source::FileTable &Files,
                        source::LocationResolver &LocResolver)
      : Files(Files), LocResolver(LocResolver) {}

  /// Returns the constructors in project files to which \p Function forwards
  /// its arguments. \p Depth is the number of calls followed so far.
  ConstructorList findConstructors(const clang::FunctionDecl *Function,
                                   unsigned Depth = 0);

private:
  class ParameterSet;

  /// Adds to \p Constructors those that \p Node, disregarding its children,
  /// calls with any of \p Parameters.
  void collectConstructors(const clang::Stmt *Node,
                           const ParameterSet &Parameters, unsigned Depth,
                           ConstructorList &Constructors);

  source::FileTable &Files;
  source::LocationResolver &LocResolver;
  llvm::DenseMap<const clang::FunctionDecl *, ConstructorList> ConstructorCache;
};

} // namespace xref::plugin::ast

#endif
