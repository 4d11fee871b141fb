//===- LineMapping.cpp - Map positions between indexed and edited text ----===//

#include "viewer/lsp/LineMapping.h"

#include "support/Hash.h"
#include "support/encoding/Unicode.h"
#include "viewer/lsp/LineDiff.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <algorithm>
#include <cassert>

using llvm::StringRef;

namespace xref::lsp {

using source::LineTable;
using source::SourceLine;

namespace {

/// Returns the size of the byte order mark that starts \p Line, or 0.
size_t getBomSize(const SourceLine &Line) {
  const bool HasBom =
      Line.Number == 1 && Line.Text.starts_with(source::ByteOrderMark);
  return HasBom ? source::ByteOrderMark.size() : 0;
}

StringRef getTextWithoutBom(const SourceLine &Line) {
  return Line.Text.drop_front(getBomSize(Line));
}

/// Returns the size of the first segment of \p Text. A segment is one ASCII
/// byte or a maximal run of other bytes, so converting a line to UTF-8 does not
/// change its number of segments.
size_t getSegmentSize(StringRef Text) {
  const StringRef NonAsciiRun =
      Text.take_while([](char Byte) { return !llvm::isASCII(Byte); });
  return std::max<size_t>(1, NonAsciiRun.size());
}

/// Replaces each run of non-ASCII bytes in \p Text with one placeholder byte.
std::string maskNonAsciiRuns(StringRef Text) {
  std::string Result;
  for (; !Text.empty(); Text = Text.drop_front(getSegmentSize(Text)))
    Result += llvm::isASCII(Text.front()) ? Text.front() : '\x80';
  return Result;
}

std::vector<uint64_t> hashLines(const LineTable &Lines,
                                bool ShouldMaskNonAscii) {
  std::vector<uint64_t> Hashes;
  for (uint32_t LineNumber = 1; LineNumber <= Lines.getLineCount();
       ++LineNumber) {
    const StringRef Text = getTextWithoutBom(Lines.getLine(LineNumber));
    Hashes.push_back(ShouldMaskNonAscii && !llvm::isASCII(Text)
                         ? support::hashBytes(maskNonAsciiRuns(Text))
                         : support::hashBytes(Text));
  }
  return Hashes;
}

/// Maps the file offset \p Offset on \p FromLine to a file offset on the
/// matching line \p ToLine, which may have another encoding.
uint32_t mapOffset(const SourceLine &FromLine, const SourceLine &ToLine,
                   uint32_t Offset) {
  const StringRef FromText = getTextWithoutBom(FromLine);
  const StringRef ToText = getTextWithoutBom(ToLine);
  const size_t FromBegin = FromLine.Offset + getBomSize(FromLine);
  const size_t FromColumn =
      std::clamp<size_t>(Offset, FromBegin, FromBegin + FromText.size()) -
      FromBegin;
  size_t ToColumn = FromColumn;
  if (FromText != ToText) {
    ToColumn = 0;
    for (size_t Column = 0; Column < FromColumn;) {
      Column += getSegmentSize(FromText.substr(Column));
      ToColumn += getSegmentSize(ToText.substr(ToColumn));
    }
  }
  return ToLine.Offset + getBomSize(ToLine) + std::min(ToColumn, ToText.size());
}

/// The first \p IgnoredBytes of \p Line do not count as characters.
Position makePosition(const SourceLine &Line, size_t IgnoredBytes,
                      uint32_t Offset) {
  const StringRef Text = Line.Text.drop_front(IgnoredBytes);
  const size_t ByteColumn =
      std::max<size_t>(Offset - Line.Offset, IgnoredBytes) - IgnoredBytes;
  return {Line.Number - 1,
          encoding::countUtf16CodeUnits(Text, Text.take_front(ByteColumn))};
}

} // namespace

Position convertOffsetToPosition(const SourceLine &Line, uint32_t Offset) {
  return makePosition(Line, getBomSize(Line), Offset);
}

uint32_t convertPositionToOffset(const LineTable &Text, Position Pos) {
  if (Pos.Line >= Text.getLineCount())
    return Text.getText().size();
  const SourceLine Line = Text.getLine(Pos.Line + 1);
  const bool IsUtf8 = llvm::json::isUTF8(Line.Text);
  size_t ByteColumn = 0, CodeUnitCount = 0;
  while (ByteColumn < Line.Text.size()) {
    const unsigned CharacterBytes =
        IsUtf8 ? llvm::getNumBytesForUTF8(Line.Text[ByteColumn]) : 1;
    // Four bytes of UTF-8 are a surrogate pair in UTF-16.
    CodeUnitCount += CharacterBytes == 4 ? 2 : 1;
    if (CodeUnitCount > Pos.Character)
      break;
    ByteColumn += CharacterBytes;
  }
  return Line.Offset + ByteColumn;
}

LineMapping::LineMapping(std::string IndexedText, std::string CurrentText)
    : IndexedLines(std::move(IndexedText)),
      CurrentLines(std::move(CurrentText)),
      IndexedToCurrent(IndexedLines.getLineCount()),
      CurrentToIndexed(CurrentLines.getLineCount()) {
  // An editor sends UTF-8. If the indexed text has another encoding, only the
  // ASCII bytes can be compared.
  const bool ShouldMaskNonAscii = !llvm::json::isUTF8(IndexedLines.getText());
  for (const LineMatch &Match :
       matchLines(hashLines(IndexedLines, ShouldMaskNonAscii),
                  hashLines(CurrentLines, ShouldMaskNonAscii))) {
    assert(!IndexedToCurrent[Match.OldIndex] &&
           !CurrentToIndexed[Match.NewIndex] && "a line matches at most once");
    IndexedToCurrent[Match.OldIndex] = Match.NewIndex;
    CurrentToIndexed[Match.NewIndex] = Match.OldIndex;
  }
}

std::optional<Position>
LineMapping::mapToCurrentPosition(uint32_t IndexedOffset) const {
  const SourceLine IndexedLine = IndexedLines.getLineAtOffset(IndexedOffset);
  const std::optional<uint32_t> LineIndex =
      IndexedToCurrent[IndexedLine.Number - 1];
  if (!LineIndex)
    return std::nullopt;
  const SourceLine CurrentLine = CurrentLines.getLine(*LineIndex + 1);
  // If the editor sent a byte order mark, it counts the mark as a character.
  return makePosition(CurrentLine, /*IgnoredBytes=*/0,
                      mapOffset(IndexedLine, CurrentLine, IndexedOffset));
}

std::optional<uint32_t>
LineMapping::mapToIndexedOffset(Position CurrentPosition) const {
  if (CurrentPosition.Line >= CurrentLines.getLineCount())
    return std::nullopt;
  const std::optional<uint32_t> LineIndex =
      CurrentToIndexed[CurrentPosition.Line];
  if (!LineIndex)
    return std::nullopt;
  return mapOffset(CurrentLines.getLine(CurrentPosition.Line + 1),
                   IndexedLines.getLine(*LineIndex + 1),
                   convertPositionToOffset(CurrentLines, CurrentPosition));
}

} // namespace xref::lsp
