//===- DocumentView.cpp - Convert a file's occurrences to editor ranges ---===//

#include "viewer/lsp/DocumentView.h"

#include "viewer/source/Lexer.h"

#include <algorithm>
#include <cassert>

namespace xref::lsp {

using query::Occurrence;

source::SourceLine DocumentView::getIndexedLine(uint32_t Offset) {
  return Mapping ? Mapping->getIndexedLines().getLineAtOffset(Offset)
                 : Lines.getLineAtOffset(Offset);
}

std::optional<Position> DocumentView::getPosition(uint32_t Offset) {
  if (Mapping)
    return Mapping->mapToCurrentPosition(Offset);
  return convertOffsetToPosition(getIndexedLine(Offset), Offset);
}

std::optional<Range> DocumentView::getTokenRange(uint32_t Offset,
                                                 bool IsInclude) {
  const source::SourceLine Line = getIndexedLine(Offset);
  const uint32_t Length = source::measureNameLength(
      Line.Text.substr(Offset - Line.Offset), IsInclude);
  const std::optional<Position> Start = getPosition(Offset);
  if (!Start)
    return std::nullopt;
  return Range{*Start, getPosition(Offset + Length).value_or(*Start)};
}

std::optional<Range> DocumentView::getNameRange(const Occurrence &Ref) {
  assert(Ref.File == File && "the occurrence is in this view's file");
  const bool IsInclude = Ref.Roles & format::role::Include;
  if (Mapping)
    return getTokenRange(Ref.Offset, IsInclude);
  const auto [It, IsNew] = NameRanges.try_emplace(Ref.Offset);
  if (IsNew)
    It->second = *getTokenRange(Ref.Offset, IsInclude);
  return It->second;
}

std::optional<Range>
DocumentView::getDeclarationRange(const Occurrence &Declaration) {
  // The first token is read first, to keep the offsets ascending.
  const std::optional<Position> Start =
      getPosition(Declaration.FirstTokenOffset);
  std::optional<Range> Result = getNameRange(Declaration);
  if (!Result)
    return std::nullopt;
  if (Start)
    Result->Start = std::min(Result->Start, *Start);
  if (const std::optional<Range> LastToken =
          getTokenRange(Declaration.LastTokenOffset))
    Result->End = std::max(Result->End, LastToken->End);
  return Result;
}

} // namespace xref::lsp
