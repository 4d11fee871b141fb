//===- Linker.h - Write the index of the selected units -------------------===//

#ifndef XREF_MERGER_LINK_LINKER_H
#define XREF_MERGER_LINK_LINKER_H

#include "merger/context/LinkContext.h"
#include "merger/context/Progress.h"
#include "merger/context/SourceTree.h"

namespace xref::merger::link {

/// Replaces \p OutputPath atomically, unless an input index proves corrupt.
/// To reduce peak memory it releases the symbol pool and the shard chunks of
/// \p Ctx, which therefore cannot be linked again.
llvm::Error linkIndex(context::LinkContext &Ctx,
                      const context::UnitSelection &Selection,
                      context::SourceTree &Tree, llvm::StringRef OutputPath,
                      context::ProgressReporter &Progress);

} // namespace xref::merger::link

#endif
