//===- TemplatePatterns.h - Find the declaration that defines a symbol ----===//
// All redeclarations and instantiations of an entity share one symbol, whose
// key is computed from a single written declaration.

#ifndef XREF_PLUGIN_SYMBOLS_TEMPLATEPATTERNS_H
#define XREF_PLUGIN_SYMBOLS_TEMPLATEPATTERNS_H

#include "clang/AST/DeclTemplate.h"

namespace xref::plugin::symbols {

/// Takes one step from \p D towards the declaration that defines its symbol:
/// from an instantiation to its pattern, from a using-shadow to its target, or
/// from a redeclaration to the canonical one. Returns \p D at the last step.
const clang::NamedDecl *getPatternOrCanonicalDecl(const clang::NamedDecl *D);

/// A faster getPatternOrCanonicalDecl for C, which has no templates.
const clang::NamedDecl *getCanonicalCDecl(const clang::NamedDecl *D);

/// Applies getPatternOrCanonicalDecl until the result does not change.
const clang::NamedDecl *getCanonicalPattern(const clang::NamedDecl *D);

/// Returns the template or the class template member that \p D specializes, or
/// null if \p D is not a specialization.
const clang::NamedDecl *
getSpecializedTemplateOrMember(const clang::NamedDecl *D);

/// Returns true if \p D is an implicit or explicit template instantiation.
bool isInstantiation(const clang::Decl *D);

} // namespace xref::plugin::symbols

#endif
