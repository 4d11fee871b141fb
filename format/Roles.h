//===- Roles.h - How an occurrence uses its symbol ------------------------===//
// The numeric values are stored in shards and indexes.

#ifndef XREF_FORMAT_ROLES_H
#define XREF_FORMAT_ROLES_H

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace xref::format {

/// A bit mask of the values in the namespace role.
using RoleSet = uint32_t;

namespace role {
enum : RoleSet {
  /// Any use. Also set whenever Read, Write, Call or Address is.
  Reference = 1U << 0,
  Read = 1U << 1,
  Write = 1U << 2,
  Call = 1U << 3,
  Definition = 1U << 4,
  /// A declaration that is not a definition.
  Declaration = 1U << 5,
  Address = 1U << 6,
  /// The source does not spell the name: the constructor in `Span S(1, 4);`.
  Implicit = 1U << 7,
  /// The name results from token pasting, so the position is that of the
  /// macro's name at the expansion.
  Pasted = 1U << 8,
  /// A call in a macro's body, recorded again at the expansion so that its
  /// container is the function that expands the macro. Only call graphs use it.
  Expanded = 1U << 9,
  /// A call with virtual dispatch: `P->f()`, but not `Base::f()`.
  Dynamic = 1U << 10,
  /// One of the declarations that lookup found for a dependent name.
  Candidate = 1U << 11,
  /// On a declaration: the symbol is used without a recorded reference, as
  /// through an attribute, as an include guard, or by an initialiser with side
  /// effects.
  Retained = 1U << 12,
  /// On a declaration of a SymbolKind::Class: the class key is `struct`.
  StructKeyword = 1U << 13,

  // Relations between the container and the symbol. A relation has no other
  // role.
  /// The container derives from the symbol.
  Base = 1U << 14,
  /// The container directly overrides the symbol.
  Override = 1U << 15,
  /// The container is an explicit or partial specialisation of the symbol.
  Specialization = 1U << 16,

  /// The symbol is a SymbolKind::File, and the position is the `"` or `<` of an
  /// #include directive.
  Include = 1U << 17,
  /// A range that the preprocessor skipped in every inclusion of the file by
  /// the translation unit. It has no symbol.
  Skipped = 1U << 18,

  DeclarationOrDefinition = Definition | Declaration,
  Relation = Base | Override | Specialization,
  /// The roles of records that do not stand for a name at their position.
  NonNameRoles = Expanded | Relation | Include | Skipped,
  All = (Skipped << 1) - 1,
};
} // namespace role

/// Returns whether an occurrence with \p Roles stores a source range.
constexpr bool hasExtent(RoleSet Roles) {
  return (Roles & (role::DeclarationOrDefinition | role::Skipped)) != 0;
}

/// Returns the names of the documented roles in \p Roles, in documented order.
std::vector<std::string_view> getPublicRoleNames(RoleSet Roles);
/// Returns the names of the documented roles, then those of the internal ones.
std::vector<std::string_view> getAllRoleNames(RoleSet Roles);
std::optional<RoleSet> parsePublicRole(std::string_view Name);

} // namespace xref::format

#endif
