//===- SourceTexts.h - Store the source text of the output's files --------===//

#ifndef XREF_MERGER_LINK_SOURCETEXTS_H
#define XREF_MERGER_LINK_SOURCETEXTS_H

#include "format/index/TextBlocks.h"
#include "merger/context/Progress.h"
#include "merger/context/SourceTree.h"
#include "merger/link/RefBlockLinker.h"

namespace xref::merger::link {

/// Chooses at most one primary version of each path in \p Files, and sets its
/// text and flags. Appends a diagnostic for each path whose text differs from
/// disk, or whose references are omitted for lack of text.
///
/// A file needs text only if a chunk has references in it, it is tracked, or
/// the hash of its path is in \p IncludedPathHashes. Most system headers are
/// none of these.
///
/// Returns the storage of the texts that were read from disk, to which \p Files
/// points.
[[nodiscard]] FileTable<index::EncodedText>
storeSourceTexts(const context::LinkContext &Ctx, const OutputOrder &Order,
                 const FileTable<LinkedRefBlock> &Blocks,
                 llvm::ArrayRef<uint64_t> IncludedPathHashes,
                 context::SourceTree &Tree, OutputFiles &Files,
                 std::vector<index::Diagnostic> &Diagnostics,
                 context::ProgressReporter &Progress);

} // namespace xref::merger::link

#endif
