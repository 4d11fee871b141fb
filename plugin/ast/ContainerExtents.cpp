//===- ContainerExtents.cpp - Find the declaration around a macro use -----===//

#include "plugin/ast/ContainerExtents.h"

#include "plugin/model/Records.h"

#include "llvm/ADT/STLExtras.h"

#include <cassert>
#include <utility>

namespace xref::plugin::ast {

static bool isPositionBefore(model::Position Left, model::Position Right) {
  return std::pair(Left.File, Left.Offset) <
         std::pair(Right.File, Right.Offset);
}

void ContainerExtents::addExtent(model::Position Begin, uint32_t EndOffset,
                                 model::SymbolIdx Container) {
  assert(Begin && Begin.Offset < EndOffset && "the extent is not empty");
  Extents.push_back({Begin, EndOffset, Container, nullptr});
}

void ContainerExtents::linkExtents() {
  const auto CompareExtents = [](const Extent &Left, const Extent &Right) {
    return isPositionBefore(Left.Begin, Right.Begin);
  };
  // The walk usually adds them in order, and stable_sort allocates. The sort is
  // stable so that an outer extent precedes an inner one with the same Begin.
  if (!llvm::is_sorted(Extents, CompareExtents))
    llvm::stable_sort(Extents, CompareExtents);
  for (size_t I = 0; I < Extents.size(); ++I)
    Extents[I].Parent = findInnermostExtent(I, Extents[I].Begin);
}

const ContainerExtents::Extent *
ContainerExtents::findInnermostExtent(size_t ExtentCount,
                                      model::Position Pos) const {
  assert(ExtentCount <= Extents.size() && "ExtentCount is within bounds");
  const Extent *Candidate = ExtentCount ? &Extents[ExtentCount - 1] : nullptr;
  while (Candidate && (Candidate->Begin.File != Pos.File ||
                       Candidate->EndOffset < Pos.Offset))
    Candidate = Candidate->Parent;
  return Candidate;
}

void ContainerExtents::resolvePendingContainers(
    llvm::MutableArrayRef<model::Occurrence> MacroOccurrences) {
  linkExtents();

  // The number of extents that begin strictly before the current use. A macro
  // that begins a declaration, as TEST does, is not inside that declaration.
  size_t ExtentCount = 0;
  for (model::Occurrence &MacroUse : MacroOccurrences) {
    if (MacroUse.Container != model::PendingContainer)
      continue;
    const auto BeginsBeforeUse = [&](const Extent &Candidate) {
      return isPositionBefore(Candidate.Begin, MacroUse.Pos);
    };
    // Consecutive uses usually have the same count, which saves the search.
    const bool IsCountStale =
        (ExtentCount && !BeginsBeforeUse(Extents[ExtentCount - 1])) ||
        (ExtentCount < Extents.size() && BeginsBeforeUse(Extents[ExtentCount]));
    if (IsCountStale)
      ExtentCount =
          llvm::partition_point(Extents, BeginsBeforeUse) - Extents.begin();
    const Extent *InnermostExtent =
        findInnermostExtent(ExtentCount, MacroUse.Pos);
    MacroUse.Container =
        InnermostExtent ? InnermostExtent->Container : model::SymbolIdx::None;
  }
  Extents.clear();
}

} // namespace xref::plugin::ast
