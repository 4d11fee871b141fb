//===- TextBlocks.h - Encode and read the source text in an index ---------===//
// A file is split at line ends into blocks of about 8 KB, so that printing one
// line decompresses one block. A file's text blob is:
//
//   block count
//   block table, as a string of (size, line count, frame size)
//   the zstd frames

#ifndef XREF_FORMAT_INDEX_TEXTBLOCKS_H
#define XREF_FORMAT_INDEX_TEXTBLOCKS_H

#include "format/index/IndexReader.h"

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace xref::index {

/// Returns the offset after the end of the line that contains \p Offset. As in
/// Clang, a line ends with LF, CR LF or a lone CR.
size_t findNextLineOffset(llvm::StringRef Text, size_t Offset);

struct EncodedText {
  std::string Text;
  /// One filter per block, for encodeTextBloomIndex.
  std::string BloomFilters;
};

EncodedText encodeText(llvm::StringRef Text);

struct TextBlock {
  /// The block's range in the file's text.
  uint32_t Offset, Size;
  /// 1-based.
  uint32_t FirstLine;
  /// The range of the compressed block in the index.
  uint64_t FrameOffset, FrameBytes;
};

llvm::SmallVector<TextBlock> readTextBlockTable(const IndexReader &Index,
                                                FileIdx File);
std::string readText(const IndexReader &Index, const TextBlock &Block);
std::string readText(const IndexReader &Index, FileIdx File);

} // namespace xref::index

#endif
