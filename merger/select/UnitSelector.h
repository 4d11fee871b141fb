//===- UnitSelector.h - Choose the units to link --------------------------===//

#ifndef XREF_MERGER_SELECT_UNITSELECTOR_H
#define XREF_MERGER_SELECT_UNITSELECTOR_H

#include "merger/input/InputLoader.h"
#include "merger/select/SelectionContext.h"

namespace xref::merger::select {

/// An input index whose units are candidates for the output.
struct UnitIndexInput {
  context::InputIndexId Id;
  /// BaseIndex or JoinedIndex.
  context::UnitOrigin Origin;
};

struct SelectionResult {
  context::UnitSelection Selection;
  /// What --refresh has to parse to fix Selection.Diagnostics.
  ReindexSet Reindex;
  /// See suggestIgnorePatterns.
  std::optional<std::string> IgnoreHint;
};

/// Selects the units of \p Inputs and \p Indexes that are not ignored, orphaned
/// or superseded. A stale unit is selected, and diagnosed.
SelectionResult selectUnits(const SelectionContext &SelectionCtx,
                            std::vector<input::LoadedInput> Inputs,
                            llvm::ArrayRef<UnitIndexInput> Indexes);

} // namespace xref::merger::select

#endif
