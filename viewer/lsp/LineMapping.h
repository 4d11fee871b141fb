//===- LineMapping.h - Map positions between indexed and edited text ------===//

#ifndef XREF_VIEWER_LSP_LINEMAPPING_H
#define XREF_VIEWER_LSP_LINEMAPPING_H

#include "viewer/lsp/Protocol.h"
#include "viewer/source/LineTable.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::lsp {

/// Converts the file offset \p Offset, which is on \p Line. A byte order mark
/// is not counted, because editors remove it when they load a file.
Position convertOffsetToPosition(const source::SourceLine &Line,
                                 uint32_t Offset);
/// Clamps \p Pos to the end of its line, or to the end of \p Text.
uint32_t convertPositionToOffset(const source::LineTable &Text, Position Pos);

/// Matches the unchanged lines of two versions of a file. Differences in line
/// endings, in the byte order mark, or from conversion to UTF-8 are ignored.
class LineMapping {
public:
  LineMapping(std::string IndexedText, std::string CurrentText);

  const source::LineTable &getIndexedLines() const { return IndexedLines; }
  /// Returns nullopt if the line of \p IndexedOffset was changed or removed.
  std::optional<Position> mapToCurrentPosition(uint32_t IndexedOffset) const;
  /// Returns nullopt if the line of \p CurrentPosition was changed or added.
  std::optional<uint32_t> mapToIndexedOffset(Position CurrentPosition) const;

private:
  source::LineTable IndexedLines, CurrentLines;
  /// For each line, the index of the matching line in the other text. Both are
  /// 0-based.
  std::vector<std::optional<uint32_t>> IndexedToCurrent, CurrentToIndexed;
};

} // namespace xref::lsp

#endif
