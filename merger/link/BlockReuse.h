//===- BlockReuse.h - Reuse the blocks and postings of input indexes ------===//
// This is what makes an update fast. It never changes the output: something is
// reused only if building it would give the same bytes.

#ifndef XREF_MERGER_LINK_BLOCKREUSE_H
#define XREF_MERGER_LINK_BLOCKREUSE_H

#include "merger/link/RefBlockLinker.h"
#include "merger/link/RefRemapper.h"

namespace xref::merger::link {

/// A reference block in an input index.
struct InputBlock {
  InputFileRef InputFile;
  /// In the numbering of that index.
  index::LocalIdMap IdMap;
};

/// Returns \p Block as the block of \p File, or nullopt if it has to be rebuilt
/// to remove dead chunks or to add \p NewRuns. Either way it consumes
/// Block.IdMap.
///
/// Requires that no other input block of \p File has live chunks, and that
/// \p File owns no chunk from a shard.
std::optional<LinkedRefBlock> tryReuseBlock(const context::LinkContext &Ctx,
                                            const RefRemapper &Remapper,
                                            index::FileIdx File,
                                            InputBlock &Block,
                                            llvm::ArrayRef<RecordRun> NewRuns);

/// Which of the postings in the main index stay valid.
struct PostingReuse {
  /// For each file of the main index, 1 if it is primary and unchanged in both
  /// that index and the output. SymbolTableWriter takes it in this form.
  std::vector<uint8_t> ReusedFileMask;
  /// The symbols that have a posting for some other file.
  MergedSymbolTable<bool> HasObsoletePostings;

  bool isReusedFile(index::FileIdx File) const {
    return std::to_underlying(File) < ReusedFileMask.size() &&
           ReusedFileMask[std::to_underlying(File)];
  }
};

/// Requires that the primary versions in \p Files are marked.
PostingReuse findReusablePostings(const MergedSymbols &Symbols,
                                  const FileTable<LinkedRefBlock> &Blocks,
                                  const OutputFiles &Files);

} // namespace xref::merger::link

#endif
