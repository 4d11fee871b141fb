//===- LineTable.cpp - Map byte offsets in indexed text to lines ----------===//

#include "viewer/source/LineTable.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

using llvm::StringRef;

namespace xref::source {

static StringRef stripLineTerminator(StringRef Line) {
  Line.consume_back("\n");
  Line.consume_back("\r");
  return Line;
}

/// Counts in fixed-size batches, which compilers vectorize at -O2, unlike
/// StringRef::count. It runs over half a block for a typical query result.
static uint32_t countLineFeeds(StringRef Text) {
  constexpr size_t BatchBytes = 64;
  uint32_t Count = 0;
  for (; Text.size() >= BatchBytes; Text = Text.drop_front(BatchBytes)) {
    uint8_t CountInBatch = 0;
    for (size_t I = 0; I < BatchBytes; ++I)
      CountInBatch += Text[I] == '\n';
    Count += CountInBatch;
  }
  return Count + Text.count('\n');
}

LineTable::LineTable(std::string FileText) : Text(std::move(FileText)) {
  size_t Offset = 0;
  do {
    LineOffsets.push_back(Offset);
    Offset = index::findNextLineOffset(Text, Offset);
  } while (Offset < Text.size());
}

SourceLine LineTable::getLine(uint32_t LineNumber) const {
  LineNumber = std::clamp<uint32_t>(LineNumber, 1, getLineCount());
  const uint32_t BeginOffset = LineOffsets[LineNumber - 1];
  const size_t EndOffset =
      LineNumber < getLineCount() ? LineOffsets[LineNumber] : Text.size();
  return {LineNumber, BeginOffset,
          stripLineTerminator(getText().slice(BeginOffset, EndOffset))};
}

SourceLine LineTable::getLineAtOffset(uint32_t Offset) const {
  return getLine(llvm::upper_bound(LineOffsets, Offset) - LineOffsets.begin());
}

LineReader::LineReader(const index::IndexReader &Reader, index::FileIdx File)
    : Reader(Reader), Blocks(index::readTextBlockTable(Reader, File)) {}

StringRef LineReader::getCachedBlockText(size_t BlockIndex) {
  assert(BlockIndex < Blocks.size() && "BlockIndex is a block of the file");
  enableBlockCache();
  if (BlockCache[BlockIndex].empty())
    BlockCache[BlockIndex] = index::readText(Reader, Blocks[BlockIndex]);
  return BlockCache[BlockIndex];
}

StringRef LineReader::loadBlock(size_t BlockIndex) {
  const bool IsCurrentBlock = CurrentBlockIndex == BlockIndex;
  CurrentBlockIndex = BlockIndex;
  if (!BlockCache.empty())
    return getCachedBlockText(BlockIndex);
  if (!IsCurrentBlock)
    CurrentBlockText = index::readText(Reader, Blocks[BlockIndex]);
  return CurrentBlockText;
}

void LineReader::advanceToOffset(StringRef BlockText, size_t OffsetInBlock) {
  assert(CurrentLineBegin <= OffsetInBlock && "the current line only advances");
  if (OffsetInBlock < CurrentLineEnd)
    return;
  // Without carriage returns, the skipped lines can be counted in bulk.
  const StringRef SkippedText =
      BlockText.slice(CurrentLineBegin, OffsetInBlock);
  if (OffsetInBlock < BlockText.size() && !SkippedText.contains('\r')) {
    CurrentLineNumber += countLineFeeds(SkippedText);
    CurrentLineBegin += SkippedText.rfind('\n') + 1;
    CurrentLineEnd = index::findNextLineOffset(BlockText, CurrentLineBegin);
  }
  while (CurrentLineEnd <= OffsetInBlock && CurrentLineEnd < BlockText.size()) {
    ++CurrentLineNumber;
    CurrentLineBegin = CurrentLineEnd;
    CurrentLineEnd = index::findNextLineOffset(BlockText, CurrentLineBegin);
  }
}

SourceLine LineReader::getLineAtOffset(uint32_t Offset) {
  if (Blocks.empty())
    return {};
  const index::TextBlock *Block = std::prev(
      std::ranges::upper_bound(Blocks, Offset, {}, &index::TextBlock::Offset));
  const size_t BlockIndex = Block - Blocks.begin();
  const size_t OffsetInBlock = Offset - Block->Offset;
  const bool ShouldRewind =
      CurrentBlockIndex != BlockIndex || OffsetInBlock < CurrentLineBegin;
  const StringRef BlockText = loadBlock(BlockIndex);
  if (ShouldRewind) {
    CurrentLineBegin = 0;
    CurrentLineEnd = index::findNextLineOffset(BlockText, 0);
    CurrentLineNumber = Block->FirstLine;
  }
  advanceToOffset(BlockText, OffsetInBlock);
  return {
      CurrentLineNumber,
      static_cast<uint32_t>(Block->Offset + CurrentLineBegin),
      stripLineTerminator(BlockText.slice(CurrentLineBegin, CurrentLineEnd))};
}

} // namespace xref::source
