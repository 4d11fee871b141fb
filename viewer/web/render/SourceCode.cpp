//===- SourceCode.cpp - Render the numbered lines of a whole file ---------===//

#include "viewer/web/render/SourceCode.h"

#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/SyntaxHighlighter.h"

#include <algorithm>

namespace xref::web::render {

using source::ByteRange;
using source::SourceLine;

namespace {

/// The unit of lazy layout. The rule for ".code.long" in code.css repeats it.
constexpr uint32_t LinesPerBlock = 100;

uint32_t getLineEnd(const SourceLine &Line) {
  return Line.Offset + Line.Text.size();
}

/// Writes lines in ascending order.
class SourceLineWriter {
public:
  SourceLineWriter(const RequestContext &Ctx, index::FileIdx File,
                   llvm::StringRef Text, const SourceAnnotations &Annotations)
      : Ctx(Ctx), File(File), Text(Text), Annotations(Annotations),
        RemainingLinks(Annotations.Names.Links),
        RemainingSkippedRanges(Annotations.SkippedRanges),
        Highlighter(Text, isCFamilyFile(Ctx.Snapshot, File), &Ctx.Urls) {}

  void writeLine(Html &Out, const SourceLine &Line) {
    RemainingSkippedRanges = RemainingSkippedRanges.drop_while(
        [&](const ByteRange &Range) { return Range.End <= Line.Offset; });
    Out.appendFormat(R"(<div id="{}"{}>)", Line.Number,
                     isInactive(Line) ? Html(R"( class="inactive")") : Html());
    writeBlame(Out, Line.Number);
    Out.appendFormat(R"(<a class="line-number" href="#{}">{}</a><code>)",
                     Line.Number, Line.Number);
    writeCode(Out, Line.Offset, getLineEnd(Line));
    Out.appendFormat("</code></div>\n");
  }

private:
  /// Returns whether the preprocessor skipped \p Line. The directives that
  /// begin and end a skipped range were evaluated, so they are active.
  bool isInactive(const SourceLine &Line) const {
    constexpr uint32_t MaxNewlineBytes = 2;
    const uint32_t LineEnd = getLineEnd(Line);
    if (RemainingSkippedRanges.empty())
      return false;
    const ByteRange &Range = RemainingSkippedRanges.front();
    if (Range.Begin > LineEnd)
      return false;
    const bool IsBoundary =
        Range.Begin >= Line.Offset || Range.End <= LineEnd + MaxNewlineBytes;
    return !IsBoundary || !Line.Text.ltrim().starts_with("#");
  }

  /// Writes the commit on the first of the consecutive lines that it changed.
  void writeBlame(Html &Out, uint32_t LineNumber) const {
    const history::Blame &FileBlame = Annotations.FileBlame;
    const llvm::ArrayRef<uint32_t> CommitIndexes = FileBlame.LineCommitIndexes;
    if (LineNumber > CommitIndexes.size())
      return;
    const uint32_t CommitIndex = CommitIndexes[LineNumber - 1];
    if (LineNumber > 1 && CommitIndex == CommitIndexes[LineNumber - 2])
      return;
    const history::Commit &Commit = FileBlame.Commits[CommitIndex];
    if (Commit.Id.empty()) {
      Out.appendFormat(R"(<span class="blame">not committed</span>)");
      return;
    }
    Out.appendFormat(R"(<a class="blame" href="{}" title="{}: {}">)"
                     "<time>{}</time> <b>{}</b> {}</a>",
                     Ctx.Urls.getFileUrl(File, "diff", {{"r", Commit.Id}}),
                     Commit.Author, Commit.Subject,
                     formatDate(Commit.AuthorTime), Commit.Author,
                     Commit.Subject);
  }

  void writeCode(Html &Out, uint32_t Begin, uint32_t End) {
    uint32_t Offset = Begin;
    while (!RemainingLinks.empty() &&
           RemainingLinks.front().Range.Begin < End) {
      const NameLink &Link = RemainingLinks.consume_front();
      if (Link.Range.Begin < Offset)
        continue;
      Highlighter.highlightRange(Out, Offset, Link.Range.Begin);
      Offset = std::min(Link.Range.End, End);
      Out.appendFormat("<a {}>{}</a>",
                       Annotations.Names.Attributes[Link.AttributeIndex],
                       Text.slice(Link.Range.Begin, Offset));
    }
    Highlighter.highlightRange(Out, Offset, End);
  }

  const RequestContext &Ctx;
  index::FileIdx File;
  llvm::StringRef Text;
  const SourceAnnotations &Annotations;
  llvm::ArrayRef<NameLink> RemainingLinks;
  llvm::ArrayRef<ByteRange> RemainingSkippedRanges;
  SyntaxHighlighter Highlighter;
};

} // namespace

void writeSourceCode(Html &Out, const RequestContext &Ctx, index::FileIdx File,
                     const source::LineTable &Lines,
                     const SourceAnnotations &Annotations) {
  constexpr size_t HtmlBytesPerSourceByte = 16;
  Out.reserve(Out.size() + Lines.getText().size() * HtmlBytesPerSourceByte);

  const uint32_t LineCount = Lines.getLineCount();
  const bool HasBlame = !Annotations.FileBlame.LineCommitIndexes.empty();
  Out.appendFormat(R"(<div class="code{}{}" data-symbols="{}">)",
                   HasBlame ? " has-blame" : "",
                   LineCount > LongFileLineCount ? " long" : "",
                   Annotations.Names.SymbolIds);
  SourceLineWriter Writer(Ctx, File, Lines.getText(), Annotations);
  for (uint32_t FirstLine = 1; FirstLine <= LineCount;
       FirstLine += LinesPerBlock) {
    const uint32_t LastLine =
        std::min(FirstLine + LinesPerBlock - 1, LineCount);
    Out.appendFormat("<div>\n");
    for (uint32_t LineNumber = FirstLine; LineNumber <= LastLine; ++LineNumber)
      Writer.writeLine(Out, Lines.getLine(LineNumber));
    Out.appendFormat("</div>");
  }
  Out.appendFormat("</div>\n");
}

} // namespace xref::web::render
