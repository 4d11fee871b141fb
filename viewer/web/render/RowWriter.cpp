//===- RowWriter.cpp - Render the matching lines of one file --------------===//

#include "viewer/web/render/RowWriter.h"

#include "support/Algorithm.h"
#include "viewer/web/render/SyntaxHighlighter.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <algorithm>
#include <functional>
#include <optional>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::web::render {

using search::Match;
using search::ResultLine;
using source::SourceLine;

/// Advances \p Offset past UTF-8 continuation bytes, at most to the end of
/// \p Text.
static uint32_t alignToCodePoint(StringRef Text, size_t Offset) {
  constexpr size_t MaxContinuationBytes = 3;
  const size_t Limit = std::min(Offset + MaxContinuationBytes, Text.size());
  while (Offset < Limit && (Text[Offset] & 0xC0) == 0x80)
    ++Offset;
  return std::min(Offset, Text.size());
}

/// Returns the part of \p Line to display for a match at \p MatchOffset. A
/// generated line can be too long to display whole.
static source::ByteRange getExcerptRange(StringRef Line, uint32_t MatchOffset) {
  constexpr uint32_t MaxExcerptBytes = 400, LeadingContextBytes = 80;
  if (Line.size() <= MaxExcerptBytes)
    return {0, static_cast<uint32_t>(Line.size())};
  const uint32_t Begin = alignToCodePoint(
      Line, MatchOffset - std::min(MatchOffset, LeadingContextBytes));
  return {Begin, alignToCodePoint(Line, Begin + MaxExcerptBytes)};
}

/// A heuristic, because a row is lexed without the lines before it.
static bool isBlockCommentContinuation(StringRef Line) {
  Line = Line.ltrim();
  return Line.starts_with("* ") || Line.starts_with("*\t") ||
         Line.starts_with("*/") || Line == "*";
}

/// Highlights \p Excerpt, which begins at \p FileOffset, and marks \p Matches.
static Html highlightExcerpt(StringRef Excerpt, uint32_t FileOffset,
                             bool IsCFamily, ArrayRef<Match> Matches,
                             MatchStyle Style) {
  const bool IsComment = IsCFamily && isBlockCommentContinuation(Excerpt);
  SyntaxHighlighter Highlighter(Excerpt, IsCFamily && !IsComment);
  Html Out;
  uint32_t Offset = 0;
  for (const Match &LineMatch : Matches) {
    const uint32_t Begin = LineMatch.Offset - FileOffset;
    if (Begin < Offset || Begin >= Excerpt.size())
      continue;
    Highlighter.highlightRange(Out, Offset, Begin);
    const StringRef MatchText = Excerpt.substr(Begin, LineMatch.Length);
    if (Style == MatchStyle::Bold)
      Out.appendFormat("<b>{}</b>", MatchText);
    else
      Out.appendFormat("<mark>{}</mark>", MatchText);
    Offset = Begin + MatchText.size();
  }
  Highlighter.highlightRange(Out, Offset, Excerpt.size());
  if (IsComment)
    return Html(R"(<span class="comment">{}</span>)", Out);
  return Out;
}

/// Returns nullopt if \p Line is the last line of a file of \p FileSize bytes.
static std::optional<SourceLine> readNextLine(source::LineReader &Reader,
                                              const ResultLine &Line,
                                              uint32_t FileSize) {
  const uint32_t LineEnd = Line.Offset + Line.Text.size();
  for (const uint32_t NewlineLength : {1U, 2U}) {
    if (LineEnd + NewlineLength >= FileSize)
      break;
    const SourceLine NextLine = Reader.getLineAtOffset(LineEnd + NewlineLength);
    if (NextLine.Number > Line.LineNumber)
      return NextLine;
  }
  return std::nullopt;
}

RowWriter::RowWriter(const RequestContext &Ctx, index::FileIdx File)
    : Ctx(Ctx), File(File), FileUrl(Ctx.Urls.getFileUrl(File)),
      IsCFamily(isCFamilyFile(Ctx.Snapshot, File)) {}

Html RowWriter::renderFileLink() const {
  const StringRef Path = Ctx.Snapshot.getReader().getPath(File);
  const size_t NameOffset = Path.rfind('/') + 1;
  return Html(R"(<a class="path" href="{}"><span>{}</span>{}</a>)", FileUrl,
              Path.take_front(NameOffset), Path.drop_front(NameOffset));
}

Html RowWriter::renderLineLink(const SourceLine &Line, ArrayRef<Match> Matches,
                               MatchStyle Style) const {
  const uint32_t MatchOffset =
      Matches.empty() ? 0 : Matches.front().Offset - Line.Offset;
  const auto [Begin, End] = getExcerptRange(Line.Text, MatchOffset);
  const Html Code =
      highlightExcerpt(Line.Text.slice(Begin, End), Line.Offset + Begin,
                       IsCFamily, Matches, Style);
  return Html(
      R"(<a class="s" href="{}#{}"><span class="l">{}</span> {}{}{}</a>)",
      FileUrl, Line.Number, llvm::formatv("{0,5}", Line.Number).str(),
      Begin > 0 ? "…" : "", Code, End < Line.Text.size() ? "…" : "");
}

void RowWriter::writeAnnotatedRow(Html &Out, const Html &LineLink,
                                  const Match &PrimaryMatch) const {
  Out.appendFormat(R"(<div class="row">{})", LineLink);
  const auto [Container, Scope, Tag] =
      search::getMatchAnnotations(Ctx.Snapshot, PrimaryMatch);
  if (Container && !Scope.empty())
    Out.appendFormat(R"(  <a class="scope" href="{}">in {}</a>)",
                     Ctx.Urls.getSymbolUrl(*Container, "def"), Scope);
  if (!Tag.empty())
    Out.appendFormat("  <i{}>{}</i>",
                     PrimaryMatch.ResolvedRef ? Html()
                                              : Html(R"( class="unresolved")"),
                     Tag);
  Out.appendFormat("</div>\n");
}

void RowWriter::writeRow(Html &Out, const ResultLine &Line,
                         MatchStyle Style) const {
  writeAnnotatedRow(Out,
                    renderLineLink(Line.getSourceLine(), Line.Matches, Style),
                    Line.getPrimaryMatch());
}

void RowWriter::writeRowPerMatch(Html &Out, const ResultLine &Line) const {
  for (const Match &LineMatch : Line.Matches)
    writeAnnotatedRow(
        Out, renderLineLink(Line.getSourceLine(), LineMatch, MatchStyle::Bold),
        LineMatch);
}

void RowWriter::writeRowsWithContext(Html &Out, ArrayRef<ResultLine> Lines,
                                     MatchStyle Style) const {
  const index::IndexReader &Index = Ctx.Snapshot.getReader();
  const uint32_t FileSize = Index.getFileRecord(File).TextBytes;
  source::LineReader Reader(Index, File);
  // The number of the last line written, or 0 before the first.
  uint32_t LastLineNumber = 0;
  const auto WriteContextRow = [&](const SourceLine &ContextLine) {
    Out.appendFormat("<div class=\"row context\">{}</div>\n",
                     renderLineLink(ContextLine, {}, Style));
    LastLineNumber = ContextLine.Number;
  };
  for (const auto &[I, Line] : llvm::enumerate(Lines)) {
    if (LastLineNumber > 0 && Line.LineNumber > LastLineNumber + 2)
      Out.appendFormat("<hr>");
    if (Line.LineNumber > LastLineNumber + 1)
      WriteContextRow(Reader.getLineAtOffset(Line.Offset - 1));
    writeRow(Out, Line, Style);
    LastLineNumber = Line.LineNumber;

    const bool IsNextLineMatch =
        I + 1 < Lines.size() && Lines[I + 1].LineNumber == Line.LineNumber + 1;
    if (IsNextLineMatch)
      continue;
    if (const std::optional<SourceLine> NextLine =
            readNextLine(Reader, Line, FileSize))
      WriteContextRow(*NextLine);
  }
}

Html renderOccurrences(const RequestContext &Ctx,
                       ArrayRef<query::Occurrence> Refs) {
  Html Out;
  for (const ArrayRef<query::Occurrence> FileRefs :
       support::groupConsecutive(Refs, std::mem_fn(&query::Occurrence::File))) {
    const index::FileIdx File = FileRefs.front().File;
    std::vector<Match> Matches;
    for (const query::Occurrence &Ref : FileRefs)
      Matches.push_back(Match::createFromOccurrence(Ref));
    const RowWriter Writer(Ctx, File);
    Out.appendFormat("<section class=\"panel\"><h3>{}</h3>\n",
                     Writer.renderFileLink());
    for (const ResultLine &Line :
         search::buildResultLines(Ctx.Snapshot, File, Matches))
      Writer.writeRowPerMatch(Out, Line);
    Out.appendFormat("</section>\n");
  }
  return Out;
}

} // namespace xref::web::render
