//===- TextBlocks.cpp - Encode and read the source text in an index -------===//

#include "format/index/TextBlocks.h"

#include "format/index/ByteStream.h"
#include "format/index/TextBloomIndex.h"
#include "support/Compression.h"
#include "support/InputFile.h"

using llvm::StringRef;

namespace xref::index {

static constexpr size_t NominalBlockBytes = 8 << 10;
static constexpr int CompressionLevel = 6;

size_t findNextLineOffset(StringRef Text, size_t Offset) {
  // Without a window, text with only CR line ends would be searched to its end
  // for an LF on every line.
  constexpr size_t WindowBytes = 512;
  for (; Offset < Text.size(); Offset += WindowBytes) {
    const StringRef Window = Text.substr(Offset, WindowBytes);
    const size_t LineFeedOffset = Window.find('\n');
    const size_t LineEnd =
        std::min(LineFeedOffset, Window.take_front(LineFeedOffset).find('\r'));
    if (LineEnd != StringRef::npos)
      return Offset + LineEnd +
             (Text.substr(Offset + LineEnd).starts_with("\r\n") ? 2 : 1);
  }
  return Text.size();
}

EncodedText encodeText(StringRef Text) {
  // Blocks of equal size compress better than full ones and a small remainder.
  const size_t TargetBlockBytes =
      Text.size() /
      std::max<size_t>(1, llvm::divideNearest(Text.size(), NominalBlockBytes));
  EncodedText Result;
  std::string Table, Frames;
  size_t BlockCount = 0;
  for (; !Text.empty(); ++BlockCount) {
    size_t Size = 0, LineCount = 0;
    for (; Size < std::min(TargetBlockBytes, Text.size()); ++LineCount)
      Size = findNextLineOffset(Text, Size);
    const StringRef Block = Text.take_front(Size);
    const std::string Frame = support::compressFrame(Block, CompressionLevel);
    for (const size_t Value : {Size, LineCount, Frame.size()})
      support::appendVarint(Table, Value);
    Frames += Frame;
    appendBlockBloomFilter(Result.BloomFilters, Block);
    Text = Text.drop_front(Size);
  }
  support::appendVarint(Result.Text, BlockCount);
  writeString(Result.Text, Table);
  Result.Text += Frames;
  Result.Text.shrink_to_fit();
  Result.BloomFilters.shrink_to_fit();
  return Result;
}

llvm::SmallVector<TextBlock> readTextBlockTable(const IndexReader &Index,
                                                FileIdx File) {
  const FileRecord &Record = Index.getFileRecord(File);
  if (Record.Text.Size == 0)
    return {};
  // Reading the whole blob would verify the checksums of all its pages.
  const StringRef Prefix = Index.getBytes(
      Record.Text.Offset,
      std::min<uint64_t>(Record.Text.Size, 2 * support::MaxVarint64Bytes));
  ByteReader PrefixReader(&Index, Prefix);
  const uint64_t BlockCount = PrefixReader.readVarint();
  const uint64_t TableSize = PrefixReader.readVarint();
  const uint64_t TableOffset =
      Record.Text.Offset + Prefix.size() - PrefixReader.getRemainingSize();
  ByteReader Table(&Index, Index.getBytes(TableOffset, TableSize));

  llvm::SmallVector<TextBlock> Blocks;
  uint32_t Offset = 0, Line = 1;
  uint64_t FrameOffset = TableOffset + TableSize;
  while (Blocks.size() < BlockCount && !Table.hasError()) {
    const uint32_t Size =
        Table.readBounded(support::MaxSourceBytes + 1 - Offset);
    const uint32_t LineCount = Table.readBounded(Size + 1);
    const uint32_t FrameBytes = Table.readVarint();
    Blocks.push_back({Offset, Size, Line, FrameOffset, FrameBytes});
    Offset += Size;
    Line += LineCount;
    FrameOffset += FrameBytes;
  }
  if (Table.hasError() || Offset != Record.TextBytes) {
    Index.markCorrupt();
    return {};
  }
  return Blocks;
}

std::string readText(const IndexReader &Index, const TextBlock &Block) {
  std::optional<std::string> Text = support::decompressFrame(
      Index.getBytes(Block.FrameOffset, Block.FrameBytes), Block.Size);
  if (Text && Text->size() == Block.Size)
    return std::move(*Text);
  Index.markCorrupt();
  return "";
}

std::string readText(const IndexReader &Index, FileIdx File) {
  std::string Text;
  for (const TextBlock &Block : readTextBlockTable(Index, File))
    Text += readText(Index, Block);
  return Text;
}

} // namespace xref::index
