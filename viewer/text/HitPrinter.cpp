//===- HitPrinter.cpp - Print query results as text or JSON lines ---------===//

#include "viewer/text/HitPrinter.h"

#include "support/Algorithm.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "support/encoding/Terminal.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <cassert>
#include <functional>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::text {

namespace role = format::role;
using hits::Excerpt;
using hits::Hit;
using query::IndexSnapshot;
using query::Occurrence;
using source::SourceLine;

namespace {

// Parameters of ANSI SGR escape sequences.
constexpr const char *PathColor = "35", *LineNumberColor = "32",
                     *MatchColor = "1;31", *NoteColor = "2", *LabelColor = "36",
                     *TitleColor = "1";

/// Appends text to a string, escaped for a terminal and optionally colored.
class TextRenderer {
public:
  TextRenderer(std::string &Out, const OutputStyle &Style)
      : Out(Out), UseColor(Style.UseColor) {}

  void appendColoredText(StringRef Text, const char *Color) {
    const bool ShouldColor = UseColor && !Text.empty();
    if (ShouldColor)
      Out.append("\033[").append(Color).append("m");
    encoding::appendEscapedText(Out, Text);
    if (ShouldColor)
      Out += "\033[0m";
  }

  void appendExcerpt(const Excerpt &Parts) {
    Out += Parts.LeadingEllipsis;
    encoding::appendEscapedText(Out, Parts.Prefix);
    appendColoredText(Parts.Name, MatchColor);
    encoding::appendEscapedText(Out, Parts.Suffix);
    Out += Parts.TrailingEllipsis;
  }

  /// Does nothing if \p Note is empty.
  void appendNote(StringRef Note, const char *Color = NoteColor) {
    if (Note.empty())
      return;
    Out += "  ";
    appendColoredText(Note, Color);
  }

  /// Appends "path:line:column: ".
  void appendPosition(StringRef Path, const SourceLine &Line, uint32_t Offset) {
    appendColoredText(Path, PathColor);
    Out += ':';
    appendColoredText(std::to_string(Line.Number), LineNumberColor);
    Out.append(":").append(std::to_string(Line.getColumn(Offset))).append(": ");
  }

  void appendPlainHit(StringRef Path, const SourceLine &Line,
                      const Hit &Result) {
    appendPosition(Path, Line, Result.Offset);
    appendExcerpt(Excerpt(Line, Result));
    appendNote(Result.Note);
  }

  void appendGroupedHit(const IndexSnapshot &Snapshot, const SourceLine &Line,
                        const Hit &Result) {
    constexpr size_t LineNumberWidth = 5;
    const std::string LineNumber = std::to_string(Line.Number);
    if (LineNumber.size() < LineNumberWidth)
      Out.append(LineNumberWidth - LineNumber.size(), ' ');
    appendColoredText(LineNumber, LineNumberColor);
    Out.append(2 + 2 * Result.IndentLevel, ' ');
    appendExcerpt(Excerpt(Line, Result).trimWhitespace());
    if (Result.ResolvedRef)
      appendRefLabels(Snapshot, *Result.ResolvedRef);
    appendNote(Result.Note);
  }

private:
  void appendRefLabels(const IndexSnapshot &Snapshot, const Occurrence &Ref) {
    const std::string Scope = query::getScopeLabel(Snapshot, Ref);
    if (!Scope.empty())
      appendNote("in " + Scope);
    appendNote(query::getDeclarationLabel(Snapshot, Ref), LabelColor);
    if (Ref.Roles & role::Implicit)
      appendNote("implicit", LabelColor);
  }

  std::string &Out;
  const bool UseColor;
};

/// Two symbols at one position differ only in JSON output, unless their notes
/// differ.
bool haveSameTextOutput(const Hit &Left, const Hit &Right) {
  return Left.File == Right.File && Left.Offset == Right.Offset &&
         Left.Note == Right.Note && Left.SectionTitle == Right.SectionTitle;
}

} // namespace

HitPrinter::HitPrinter(const IndexSnapshot &Snapshot, OutputStyle Style)
    : Snapshot(Snapshot), Style(Style) {
  const std::string &Root = Snapshot.getRoot();
  std::string CurrentDirectory = support::getRealPath(".");
  if (!Root.empty() && CurrentDirectory != Root &&
      support::isWithinDirectory(CurrentDirectory, Root))
    WorkingDirectory = std::move(CurrentDirectory);
}

std::string HitPrinter::getDisplayPath(index::FileIdx File) const {
  const StringRef Path = Snapshot.getReader().getPath(File);
  if (WorkingDirectory.empty() || Path.starts_with("/"))
    return Path.str();
  return support::getRelativePath(Snapshot.getAbsolutePath(File),
                                  WorkingDirectory);
}

std::string HitPrinter::renderFileHits(ArrayRef<Hit> Hits) const {
  const index::FileIdx File = Hits.front().File;
  const std::string Path = getDisplayPath(File);
  source::LineReader Lines(Snapshot.getReader(), File);
  std::string Text;
  TextRenderer Renderer(Text, Style);
  if (Style.Format == OutputStyle::Heading) {
    Renderer.appendColoredText(Path, PathColor);
    Text += '\n';
  }
  for (const Hit &Result : Hits) {
    assert(Result.File == File && "all hits are in one file");
    const SourceLine Line = Result.readLine(Lines);
    if (Style.Format == OutputStyle::Plain) {
      Renderer.appendPlainHit(Path, Line, Result);
    } else if (Style.Format == OutputStyle::Heading) {
      Renderer.appendGroupedHit(Snapshot, Line, Result);
    } else {
      llvm::raw_string_ostream Out(Text);
      llvm::json::OStream Json(Out);
      hits::writeHitJson(Json, Snapshot, Line, Result);
    }
    Text += '\n';
  }
  return Text;
}

/// Prints a blank line, except at the start of the output or after a title.
void HitPrinter::printSeparator() {
  if (!IsAfterTitle && !OutputBuffer.empty())
    OutputBuffer += '\n';
  IsAfterTitle = false;
}

void HitPrinter::printHits(ArrayRef<Hit> Hits) {
  const std::vector<ArrayRef<Hit>> FileGroups = support::groupConsecutive(
      Hits, [](const Hit &Result) { return Result.File; });
  std::vector<std::string> GroupTexts(FileGroups.size());
  support::parallelFor(
      FileGroups.size(),
      [&](size_t I) { GroupTexts[I] = renderFileHits(FileGroups[I]); },
      support::MinQueryParallelCount);
  for (const std::string &Text : GroupTexts) {
    if (Style.Format == OutputStyle::Heading)
      printSeparator();
    OutputBuffer += Text;
  }
  IsAfterTitle = false;
}

void HitPrinter::printHitList(std::vector<Hit> Hits,
                              bool ShouldAlwaysPrintTitles) {
  if (Style.Format != OutputStyle::Json)
    Hits.erase(llvm::unique(Hits, haveSameTextOutput), Hits.end());
  const bool ShouldPrintTitles =
      ShouldAlwaysPrintTitles || Style.Format != OutputStyle::Plain;
  for (const ArrayRef<Hit> SectionHits : support::groupConsecutive(
           ArrayRef(Hits), std::mem_fn(&Hit::SectionTitle))) {
    const StringRef Title = SectionHits.front().SectionTitle;
    if (ShouldPrintTitles && !Title.empty())
      printTitle(Title);
    printHits(SectionHits);
  }
}

void HitPrinter::printTreeNode(StringRef Prefix, StringRef Label,
                               const Hit &Result) {
  source::LineReader &Lines =
      LineReaderCache
          .try_emplace(Result.File, Snapshot.getReader(), Result.File)
          .first->second;
  Lines.enableBlockCache();
  const SourceLine Line = Lines.getLineAtOffset(Result.Offset);
  TextRenderer Renderer(OutputBuffer, Style);
  Renderer.appendColoredText(Prefix, NoteColor);
  Renderer.appendColoredText(Label, TitleColor);
  OutputBuffer += "  ";
  Renderer.appendPosition(getDisplayPath(Result.File), Line, Result.Offset);
  Renderer.appendExcerpt(Excerpt(Line, Result).trimWhitespace());
  Renderer.appendNote(Result.Note);
  OutputBuffer += '\n';
  IsAfterTitle = false;
}

void HitPrinter::printTitle(StringRef Title) {
  if (Style.Format == OutputStyle::Json)
    return;
  printSeparator();
  TextRenderer(OutputBuffer, Style).appendColoredText(Title, TitleColor);
  OutputBuffer += '\n';
  IsAfterTitle = true;
}

void HitPrinter::printLine(StringRef Text) {
  encoding::appendEscapedText(OutputBuffer, Text);
  OutputBuffer += '\n';
  IsAfterTitle = false;
}

std::string HitPrinter::formatWarning(const api::Warning &Entry) const {
  if (Entry.Kind != api::WarningKind::ModifiedFiles)
    return Entry.Message;
  std::vector<std::string> Paths;
  Paths.reserve(Entry.Files.size());
  for (const index::FileIdx File : Entry.Files)
    Paths.push_back(getDisplayPath(File));
  return api::formatModifiedFilesMessage(Paths);
}

llvm::Error HitPrinter::flushOutput(const api::ResultInfo &Info) {
  if (llvm::Error Err = Snapshot.getReader().checkIntegrity())
    return Err;
  llvm::outs() << OutputBuffer;
  // Flush first, so that the messages follow the results on a terminal.
  llvm::outs().flush();
  if (!Info.EmptyReason.empty())
    encoding::printMessage(Info.EmptyReason);
  for (const api::Warning &Entry : Info.Warnings)
    encoding::printMessage(formatWarning(Entry));
  return llvm::Error::success();
}

} // namespace xref::text
