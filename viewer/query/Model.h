//===- Model.h - The value types that queries take and return -------------===//

#ifndef XREF_VIEWER_QUERY_MODEL_H
#define XREF_VIEWER_QUERY_MODEL_H

#include "format/Roles.h"
#include "format/SymbolKind.h"
#include "format/index/IndexLayout.h"
#include "viewer/source/ByteRange.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

namespace xref::query {

/// Identifies a symbol within one index.
struct Symbol {
  index::SymbolIdx Idx{};
  /// Distinguishes the symbols that share one symbol record. For a local, it is
  /// the file that declares it. For a record that index::hasMultipleDefinitions
  /// accepts, it is a file that defines the type. If nullopt, this object
  /// denotes all symbols of the record.
  std::optional<index::FileIdx> OwningFile;
  /// For a local, the offset of its declaration in OwningFile; otherwise 0.
  uint32_t DeclOffset = 0;

  auto operator<=>(const Symbol &) const = default;
};

/// A declaration of or reference to a symbol. Sorts by path and then by offset.
struct Occurrence {
  index::FileIdx File{};
  /// The byte offset of the name in File.
  uint32_t Offset = 0;
  Symbol Target;
  /// The enclosing function or class, the global variable whose initializer
  /// contains the occurrence, or the macro whose body does.
  std::optional<Symbol> Container;
  format::RoleSet Roles = 0;
  /// For a declaration, the offsets at which its first and last tokens start.
  /// For any other occurrence, both equal Offset.
  uint32_t FirstTokenOffset = 0, LastTokenOffset = 0;

  /// Include is not a public role. Users see it as a reference to the file.
  format::RoleSet getPublicRoles() const {
    return Roles & format::role::Include ? Roles | format::role::Reference
                                         : Roles;
  }

  auto operator<=>(const Occurrence &) const = default;
};

using Occurrences = std::vector<Occurrence>;

/// Selects the reference records that a query reads. The default selects every
/// record that denotes a name at its position.
struct RefFilter {
  /// A record must have one of these roles, unless the set is empty.
  format::RoleSet IncludedRoles = 0;
  /// A record must have none of these roles.
  format::RoleSet ExcludedRoles = format::role::NonNameRoles;
  bool IncludesLocals = true;

  static RefFilter matchRoles(format::RoleSet Roles) { return {Roles, 0}; }
  static RefFilter matchAll() { return {0, 0}; }
  RefFilter excludeLocals() const {
    return {IncludedRoles, ExcludedRoles, false};
  }
  auto operator<=>(const RefFilter &) const = default;
};

} // namespace xref::query

#endif
