//===- RootCheck.h - Reject a merge that has no unit below the root -------===//

#ifndef XREF_MERGER_ROOTCHECK_H
#define XREF_MERGER_ROOTCHECK_H

#include "merger/MergeOptions.h"
#include "merger/Refresh.h"

namespace xref::merger {

/// Succeeds if a selected unit is joined or has its source file below the root.
/// Otherwise the index would be useless, and the error names the likely cause.
llvm::Error checkRootHasUnits(const MergeOptions &Options,
                              const context::LinkContext &Ctx,
                              const context::SourceTree &Tree,
                              const context::UnitSelection &Selection,
                              llvm::ArrayRef<RefreshFailure> RefreshFailures);

} // namespace xref::merger

#endif
