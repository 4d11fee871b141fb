//===- BlockScanner.cpp - Scan the text blocks that may contain a match ---===//

#include "viewer/search/BlockScanner.h"

#include "viewer/source/Lexer.h"

#include <algorithm>
#include <cassert>

using llvm::StringRef;

namespace xref::search {

using source::ByteRange;

std::vector<ByteRange>
BlockScanner::findInBlocks(const index::BlockSet &CandidateBlocks,
                           FindCallback FindRanges) {
  const index::TextBloomIndex &BloomIndex = Snapshot.getTextBloomIndex();
  assert(CandidateBlocks.size() == BloomIndex.getBlockCount() &&
         "the set has one bit for each block of the index");
  if (Lines.getBlocks().size() != BloomIndex.getFileBlockCount(File)) {
    Snapshot.getReader().markCorrupt();
    return {};
  }
  const uint32_t FirstBlockIndex = BloomIndex.getFirstBlockIndex(File);
  std::vector<ByteRange> Ranges;
  for (const auto &[BlockIndex, Block] : llvm::enumerate(Lines.getBlocks())) {
    if (!CandidateBlocks[FirstBlockIndex + BlockIndex] || hasTimedOut())
      continue;
    StringRef Text = Lines.getCachedBlockText(BlockIndex);
    std::string NormalizedText;
    if (Text.contains('\r')) {
      NormalizedText = Text;
      std::ranges::replace(NormalizedText, '\r', '\n');
      Text = NormalizedText;
    }
    if (Block.Offset == 0)
      Text.consume_front(source::ByteOrderMark);

    const size_t PreviousCount = Ranges.size();
    FindRanges(Text, Ranges);
    const uint32_t TextOffset = Block.Offset + Block.Size - Text.size();
    for (ByteRange &Range : llvm::drop_begin(Ranges, PreviousCount))
      Range = {TextOffset + Range.Begin, TextOffset + Range.End};
  }
  return Ranges;
}

StringRef BlockScanner::readTextPrefix(uint32_t Offset) {
  while (TextPrefix.size() <= Offset &&
         PrefixBlockCount < Lines.getBlocks().size())
    TextPrefix += Lines.getCachedBlockText(PrefixBlockCount++);
  return TextPrefix;
}

size_t computeNextBatchSize(size_t BatchSize, size_t ResultCount) {
  constexpr size_t MaxResultsPerBatch = 50'000;
  if (ResultCount > MaxResultsPerBatch)
    BatchSize /= 2;
  else
    BatchSize *= ResultCount > 0 ? 2 : 8;
  return std::clamp(BatchSize, MinFileBatchSize, MaxFileBatchSize);
}

} // namespace xref::search
