//===- RefContext.h - How a parent node uses an expression ----------------===//

#ifndef XREF_PLUGIN_AST_REFCONTEXT_H
#define XREF_PLUGIN_AST_REFCONTEXT_H

#include "format/Roles.h"

namespace xref::plugin::ast {

/// The roles (read, write, call...) that a parent node gives to an operand,
/// combined with the flags in namespace `context`. They share one integer so
/// that the walker passes them in a single register.
using RefContext = format::RoleSet;

namespace context {

/// The roles that describe an access to an object.
constexpr RefContext AccessRoles =
    format::role::Read | format::role::Write | format::role::Address;

/// The expression is within an unevaluated operand, such as that of `sizeof`.
constexpr RefContext Unevaluated = 1U << 28;
/// Clang synthesized part of the expression, so the token at a name's location
/// may be something other than that name.
constexpr RefContext Synthesized = 1U << 29;
/// The expression is a temporary that becomes the object being initialized, so
/// no destructor runs for it.
constexpr RefContext Elided = 1U << 30;

/// The flags that apply to all subexpressions.
constexpr RefContext InheritedFlags = Unevaluated | Synthesized;

static_assert(format::role::All < Unevaluated,
              "flag bits must not overlap role bits");

} // namespace context

/// Returns the context of an operand to which its parent gives no role.
constexpr RefContext getInheritedFlags(RefContext Context) {
  return Context & context::InheritedFlags;
}

/// Returns the context of an operand that is accessed whenever its parent is,
/// such as the array in `Array[I]`.
constexpr RefContext getInheritedAccess(RefContext Context) {
  return Context & (context::InheritedFlags | context::AccessRoles);
}

} // namespace xref::plugin::ast

#endif
