//===- LineTable.h - Map byte offsets in indexed text to lines ------------===//
// As in Clang, a line ends in LF, CR LF or a lone CR.

#ifndef XREF_VIEWER_SOURCE_LINETABLE_H
#define XREF_VIEWER_SOURCE_LINETABLE_H

#include "format/index/TextBlocks.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace xref::source {

struct SourceLine {
  /// 1-based.
  uint32_t Number = 1;
  /// The file offset of the line's first byte.
  uint32_t Offset = 0;
  /// Excludes the line terminator.
  llvm::StringRef Text;

  /// Returns the 1-based byte column of \p FileOffset, which is on this line.
  uint32_t getColumn(uint32_t FileOffset) const {
    return FileOffset - Offset + 1;
  }
};

/// Owns a file's whole text and gives random access to its lines.
class LineTable {
public:
  explicit LineTable(std::string FileText);
  LineTable(const index::IndexReader &Reader, index::FileIdx File)
      : LineTable(index::readText(Reader, File)) {}

  llvm::StringRef getText() const { return Text; }
  /// A final line terminator does not start another line. An empty text has one
  /// line.
  uint32_t getLineCount() const { return LineOffsets.size(); }
  /// \p LineNumber is clamped to [1, getLineCount()].
  SourceLine getLine(uint32_t LineNumber) const;
  SourceLine getLineAtOffset(uint32_t Offset) const;

private:
  std::string Text;
  std::vector<uint32_t> LineOffsets;
};

/// Reads individual lines of a file, decompressing only the blocks that contain
/// them. It is fastest when offsets are requested in ascending order.
class LineReader {
public:
  LineReader(const index::IndexReader &Reader, index::FileIdx File);

  /// The result's Text is valid until the next call.
  SourceLine getLineAtOffset(uint32_t Offset);

  llvm::ArrayRef<index::TextBlock> getBlocks() const { return Blocks; }
  /// Returns the text of getBlocks()[BlockIndex], which is valid for the
  /// reader's lifetime. Enables the block cache.
  llvm::StringRef getCachedBlockText(size_t BlockIndex);
  /// Retains every block that is subsequently decompressed. Use it when offsets
  /// are requested out of order.
  void enableBlockCache() { BlockCache.resize(Blocks.size()); }

private:
  /// Makes \p BlockIndex the current block and returns its text.
  llvm::StringRef loadBlock(size_t BlockIndex);
  /// Advances the current line to the one that contains \p OffsetInBlock.
  void advanceToOffset(llvm::StringRef BlockText, size_t OffsetInBlock);

  const index::IndexReader &Reader;
  llvm::SmallVector<index::TextBlock> Blocks;
  /// Empty if disabled; otherwise parallel to Blocks.
  std::vector<std::string> BlockCache;
  std::optional<size_t> CurrentBlockIndex;
  /// Used only while the block cache is disabled.
  std::string CurrentBlockText;
  /// Offsets in the current block. The range includes the line terminator.
  size_t CurrentLineBegin = 0, CurrentLineEnd = 0;
  uint32_t CurrentLineNumber = 1;
};

} // namespace xref::source

#endif
