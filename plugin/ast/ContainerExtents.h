//===- ContainerExtents.h - Find the declaration around a macro use -------===//
// The AST has no node for a macro use, so its container is found by position.

#ifndef XREF_PLUGIN_AST_CONTAINEREXTENTS_H
#define XREF_PLUGIN_AST_CONTAINEREXTENTS_H

#include "plugin/model/Records.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <vector>

namespace xref::plugin::ast {

class ContainerExtents {
public:
  /// Records that \p Container spans from \p Begin to \p EndOffset, inclusive,
  /// in the same file. Outer declarations must be added before inner ones.
  void addExtent(model::Position Begin, uint32_t EndOffset,
                 model::SymbolIdx Container);

  /// Replaces each PendingContainer in \p MacroOccurrences by the innermost
  /// container at that position, or by None. Then removes all extents.
  void resolvePendingContainers(
      llvm::MutableArrayRef<model::Occurrence> MacroOccurrences);

private:
  struct Extent {
    model::Position Begin;
    uint32_t EndOffset;
    model::SymbolIdx Container;
    /// The innermost other extent that contains Begin. Set by linkExtents.
    const Extent *Parent;
  };

  /// Sorts Extents by Begin and sets each Parent.
  void linkExtents();
  /// Returns the innermost of the first \p ExtentCount extents that contains
  /// \p Pos, or null. None of them may begin after \p Pos.
  const Extent *findInnermostExtent(size_t ExtentCount,
                                    model::Position Pos) const;

  std::vector<Extent> Extents;
};

} // namespace xref::plugin::ast

#endif
