//===- RefBlockLinker.h - Produce the reference block of each file --------===//

#ifndef XREF_MERGER_LINK_REFBLOCKLINKER_H
#define XREF_MERGER_LINK_REFBLOCKLINKER_H

#include "format/index/writer/RefBlockBuilder.h"
#include "merger/context/Progress.h"
#include "merger/link/MergedSymbols.h"
#include "merger/link/OutputOrder.h"

namespace xref::merger::link {

struct LinkedRefBlock {
  /// Its symbols are MergedSymbolIdx values.
  index::LocalIdMap IdMap;
  /// These point into an input index, or into Storage.
  llvm::StringRef Bytes, Provenance, Annotations;
  uint32_t OccurrenceCount = 0;
  /// The main index has this block for the same FileIdx.
  bool IsUnchanged = false;
  /// Null if the block is reused. Its IdMap is moved to the one above.
  std::unique_ptr<index::writer::EncodedRefBlock> Storage;
};

/// Builds or reuses a block for each file of \p Order, and then releases the
/// ShardData of all chunks in \p Ctx. References to undefined symbols are
/// dropped, and counted in one element appended to \p Diagnostics.
FileTable<LinkedRefBlock>
linkRefBlocks(context::LinkContext &Ctx, const OutputOrder &Order,
              const MergedSymbols &Symbols,
              std::vector<index::Diagnostic> &Diagnostics,
              context::ProgressReporter &Progress);

} // namespace xref::merger::link

#endif
