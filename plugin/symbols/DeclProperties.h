//===- DeclProperties.h - The roles and extent of a declaration -----------===//

#ifndef XREF_PLUGIN_SYMBOLS_DECLPROPERTIES_H
#define XREF_PLUGIN_SYMBOLS_DECLPROPERTIES_H

#include "plugin/source/LocationResolver.h"

#include "clang/AST/Decl.h"

namespace xref::plugin::symbols {

/// Returns true for a block-scope declaration of a function or an `extern`
/// variable.
inline bool isLocalExtern(const clang::Decl *D) {
  return D->getIdentifierNamespace() & clang::Decl::IDNS_LocalExtern;
}

/// Returns false if \p D is implicit, or is a tag that Clang declared because a
/// type or a friend declaration named it, as in `struct node *next;`.
bool isWrittenDeclaration(const clang::NamedDecl *D);

/// Returns the definition of the function, variable or tag \p D. Returns null
/// if the unit has none, or if \p D is of any other kind.
const clang::NamedDecl *findDefinition(const clang::NamedDecl *D);

/// Returns the location of the name of \p D. For a label, that is the name
/// before the colon, even if `__label__` declared it earlier.
clang::SourceLocation getDeclNameLoc(const clang::NamedDecl *D);

/// Returns Definition or Declaration, plus StructKeyword and Retained where
/// they apply.
format::RoleSet getDeclRoles(const clang::NamedDecl *D);

/// Returns the range from the first token of \p D to its last, including its
/// template parameter list.
clang::SourceRange getDeclExtent(const clang::NamedDecl *D);

/// Sets BytesBefore and BytesAfter of \p Declaration from \p Extent. A bound is
/// ignored unless it is in the same file or macro body as \p NameLoc.
void setOccurrenceExtent(model::Occurrence &Declaration,
                         clang::SourceRange Extent,
                         const source::SpellingLoc &NameLoc,
                         source::LocationResolver &LocResolver);

} // namespace xref::plugin::symbols

#endif
