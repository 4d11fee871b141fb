//===- FileUsage.h - Summarize how one file uses each symbol --------------===//

#ifndef XREF_VIEWER_ANALYSIS_FILEUSAGE_H
#define XREF_VIEWER_ANALYSIS_FILEUSAGE_H

#include "viewer/query/Refs.h"

#include "llvm/ADT/ArrayRef.h"

#include <compare>
#include <cstdint>
#include <vector>

namespace xref::analysis {

/// A set of FileUsage::Flag values.
using UsageFlags = uint8_t;

struct FileUsage {
  /// A reference from a symbol to itself, such as a recursive call, sets none
  /// of these.
  enum Flag : UsageFlags {
    Declared = 1,
    Defined = 2,
    /// A reference assigns the symbol and does nothing else.
    Written = 4,
    /// Any other reference exists, or the symbol is required without one.
    Used = 8,
    /// The symbol is a specialization of a template.
    Specialized = 16,
    /// A reference of any kind exists.
    Referenced = 32,
    /// See format::role::Retained.
    Retained = 64,
    /// The symbol overrides a method.
    Overriding = 128,
  };

  struct SymbolUsage {
    index::SymbolIdx Idx;
    UsageFlags Flags;
  };
  struct SymbolEdge {
    index::SymbolIdx Source, Target;

    auto operator<=>(const SymbolEdge &) const = default;
  };

  /// Sorted by Idx.
  std::vector<SymbolUsage> Symbols;
  /// Sorted. Connects a method and one that it overrides, in both directions.
  std::vector<SymbolEdge> OverrideEdges;
  /// Sorted. Connects a type that the file defines to its members. It is
  /// complete only for a type without the flag Used.
  std::vector<SymbolEdge> MemberEdges;
  /// The first definition, or else the first declaration, of each symbol
  /// without the flag Used. Sorted by symbol.
  query::Occurrences UnusedDeclarations;

  /// Returns 0 if the file neither declares nor uses \p Idx.
  UsageFlags getFlags(index::SymbolIdx Idx) const;
  llvm::ArrayRef<SymbolEdge> getOverrideEdges(index::SymbolIdx Method) const;
  llvm::ArrayRef<SymbolEdge> getMemberEdges(index::SymbolIdx Type) const;
};

FileUsage computeFileUsage(const query::IndexSnapshot &Snapshot,
                           index::FileIdx File);

} // namespace xref::analysis

#endif
