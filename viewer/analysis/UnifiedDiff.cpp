//===- UnifiedDiff.cpp - Parse a unified diff -----------------------------===//

#include "viewer/analysis/UnifiedDiff.h"

#include "support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/Twine.h"

#include <cassert>
#include <optional>
#include <utility>

using llvm::StringRef;

namespace xref::analysis {
namespace {

/// Removes an escape sequence, whose backslash has been consumed, from the
/// start of \p Text and returns its value.
char consumeEscapeSequence(StringRef &Text) {
  assert(!Text.empty() && "a character follows the backslash");
  uint8_t OctalValue = 0;
  if (llvm::to_integer(Text.take_front(3), OctalValue, 8)) {
    Text = Text.substr(3);
    return static_cast<char>(OctalValue);
  }
  const char Letter = Text.front();
  Text = Text.drop_front();
  const size_t LetterIndex = StringRef("abtnvfr").find(Letter);
  return LetterIndex == StringRef::npos ? Letter
                                        : "\a\b\t\n\v\f\r"[LetterIndex];
}

/// Git and GNU diff quote a path with unusual characters as a C string. An
/// unquoted path ends at a tab, which a timestamp may follow.
std::string unquotePath(StringRef Text) {
  if (!Text.consume_front("\""))
    return Text.split('\t').first.str();
  std::string Path;
  while (!Text.empty() && Text.front() != '"') {
    if (Text.size() > 1 && Text.consume_front("\\")) {
      Path += consumeEscapeSequence(Text);
    } else {
      Path += Text.front();
      Text = Text.drop_front();
    }
  }
  return Path;
}

/// \p Line begins with "--- " or "+++ ".
PatchSide parseFileHeader(StringRef Line) {
  std::string Path = unquotePath(Line.substr(4));
  if (Path == "/dev/null")
    Path.clear();
  return {std::move(Path)};
}

/// The part of a hunk that remains to be read on one side.
struct HunkRange {
  uint32_t NextLineNumber = 0;
  uint32_t RemainingLineCount = 1;
};

/// Removes "START" or "START,COUNT" from the start of \p Text.
std::optional<HunkRange> consumeHunkRange(StringRef &Text) {
  HunkRange Range;
  if (Text.consumeInteger(10, Range.NextLineNumber))
    return std::nullopt;
  if (Text.consume_front(",") &&
      Text.consumeInteger(10, Range.RemainingLineCount))
    return std::nullopt;
  // The START of an empty range is the line before it.
  if (Range.RemainingLineCount == 0)
    ++Range.NextLineNumber;
  return Range;
}

/// Adds the body lines of one hunk to a FilePatch.
class HunkBuilder {
public:
  HunkBuilder(FilePatch &Patch, HunkRange OldRange, HunkRange NewRange)
      : Patch(Patch), OldRange(OldRange), NewRange(NewRange) {}

  bool isComplete() const {
    return OldRange.RemainingLineCount == 0 && NewRange.RemainingLineCount == 0;
  }

  /// Returns false if \p Line has an invalid marker or exceeds a line count.
  bool addLine(StringRef Line) {
    // Mail clients strip the single space of an empty context line.
    const char Marker = Line.empty() ? ' ' : Line.front();
    const StringRef Text = Line.substr(1);
    switch (Marker) {
    case ' ':
      finishChange();
      return appendLine(Patch.OldSide, OldRange, Text, /*IsChanged=*/false) &&
             appendLine(Patch.NewSide, NewRange, Text, /*IsChanged=*/false);
    case '-':
      HasRemovedLines = true;
      return appendLine(Patch.OldSide, OldRange, Text, /*IsChanged=*/true);
    case '+':
      HasAddedLines = true;
      return appendLine(Patch.NewSide, NewRange, Text, /*IsChanged=*/true);
    case '\\': // "\ No newline at end of file"
      return true;
    default:
      return false;
    }
  }

  /// Ends a run of changed lines. If it only adds or only removes lines, the
  /// side without them gets an insertion point.
  void finishChange() {
    if (HasAddedLines && !HasRemovedLines)
      Patch.OldSide.InsertionPoints.push_back(OldRange.NextLineNumber);
    if (HasRemovedLines && !HasAddedLines)
      Patch.NewSide.InsertionPoints.push_back(NewRange.NextLineNumber);
    HasAddedLines = HasRemovedLines = false;
  }

private:
  static bool appendLine(PatchSide &Side, HunkRange &Range, StringRef Text,
                         bool IsChanged) {
    if (Range.RemainingLineCount == 0)
      return false;
    --Range.RemainingLineCount;
    Side.Lines.push_back({Range.NextLineNumber++, Text, IsChanged});
    return true;
  }

  FilePatch &Patch;
  HunkRange OldRange, NewRange;
  bool HasAddedLines = false, HasRemovedLines = false;
};

class PatchParser {
public:
  explicit PatchParser(StringRef Text) : RemainingText(Text) {}

  /// Ignores unrecognized lines outside hunks, such as a commit message.
  llvm::Expected<std::vector<FilePatch>> parseFiles() {
    // A diff that changes only modes or binary files has no file headers.
    bool IsDiff = RemainingText.trim().empty();
    std::vector<FilePatch> Patches;
    while (!RemainingText.empty()) {
      StringRef Line = consumeLine();
      if (Line.starts_with("diff ")) {
        IsDiff = true;
      } else if (Line.consume_front("rename from ")) {
        Patches.emplace_back().OldSide.Path = "a/" + unquotePath(Line);
      } else if (Line.starts_with("--- ") &&
                 RemainingText.starts_with("+++ ")) {
        Patches.push_back(
            {parseFileHeader(Line), parseFileHeader(consumeLine())});
      } else if (Line.starts_with("@@@ ")) {
        return makeLineError("begins a combined diff, which is not supported");
      } else if (Line.consume_front("@@ -") && !Patches.empty()) {
        if (llvm::Error Err = parseHunk(Line, Patches.back()))
          return Err;
      }
    }
    if (Patches.empty() && !IsDiff)
      return support::makeError(
          "the input is not a unified diff; use 'git diff' or 'diff -u'");
    return Patches;
  }

private:
  StringRef consumeLine() {
    auto [Line, FollowingText] = RemainingText.split('\n');
    RemainingText = FollowingText;
    ++LineNumber;
    Line.consume_back("\r");
    return Line;
  }

  llvm::Error makeLineError(const char *Problem) const {
    return support::makeError("line " + llvm::Twine(LineNumber) + " " +
                              Problem +
                              "; regenerate the patch with 'git diff OLD NEW'");
  }

  /// \p Header is the text after "@@ -".
  llvm::Error parseHunk(StringRef Header, FilePatch &Patch) {
    const std::optional<HunkRange> OldRange = consumeHunkRange(Header);
    const std::optional<HunkRange> NewRange =
        Header.consume_front(" +") ? consumeHunkRange(Header) : std::nullopt;
    if (!OldRange || !NewRange)
      return makeLineError("is not a valid hunk header");
    HunkBuilder Hunk(Patch, *OldRange, *NewRange);
    while (!Hunk.isComplete())
      if (RemainingText.empty() || !Hunk.addLine(consumeLine()))
        return makeLineError("does not match its hunk header's line counts");
    Hunk.finishChange();
    return llvm::Error::success();
  }

  StringRef RemainingText;
  /// The 1-based number of the last consumed line.
  size_t LineNumber = 0;
};

} // namespace

bool PatchSide::matchesText(const source::LineTable &FileLines) const {
  return llvm::all_of(Lines, [&](const HunkLine &Line) {
    return Line.LineNumber >= 1 &&
           Line.LineNumber <= FileLines.getLineCount() &&
           FileLines.getLine(Line.LineNumber).Text == Line.Text;
  });
}

llvm::Expected<std::vector<FilePatch>> parsePatch(StringRef Text) {
  return PatchParser(Text).parseFiles();
}

} // namespace xref::analysis
