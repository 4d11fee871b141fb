//===- BaseUnits.h - Decide which units of --base new shards replace ------===//

#ifndef XREF_MERGER_SELECT_BASEUNITS_H
#define XREF_MERGER_SELECT_BASEUNITS_H

#include "merger/context/LinkContext.h"

namespace xref::merger::select {

/// Removes from \p BaseUnits the compiles that \p NewUnits replace. A compile
/// is a unit and one of its output paths; a unit is removed with its last one.
///
/// A new unit replaces at most one compile, because a source file may be built
/// in several configurations of which only some were rebuilt.
void removeSupersededUnits(
    const context::LinkContext &Ctx, std::vector<context::Unit> &BaseUnits,
    llvm::ArrayRef<context::Unit> NewUnits,
    llvm::function_ref<bool(const context::Unit &)> IsStale);

} // namespace xref::merger::select

#endif
