//===- QualifiedName.h - Parse a symbol name that a user typed ------------===//

#ifndef XREF_VIEWER_SOURCE_QUALIFIEDNAME_H
#define XREF_VIEWER_SOURCE_QUALIFIEDNAME_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace xref::source {

struct QualifiedName {
  /// The name begins with "::".
  bool IsFullyQualified = false;
  /// The scopes, outermost first, and then the unqualified name. There is at
  /// least one component, but a component may be an empty string.
  std::vector<std::string> Components;
};

/// Accepts names as they are pasted from code, such as "struct node", "draw()"
/// and "Box<int>::size": it removes a tag keyword, template arguments and an
/// empty parameter list. An operator name is spelled as in the symbol table,
/// "operator==" or "operator bool".
QualifiedName parseQualifiedName(llvm::StringRef Text);

} // namespace xref::source

#endif
