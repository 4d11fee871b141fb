//===- Targets.cpp - Resolve the TARGET and FILE arguments of a query -----===//

#include "viewer/query/Targets.h"

#include "support/Error.h"
#include "support/FileStatus.h"
#include "support/Path.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <iterator>

using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;

namespace xref::query {

namespace role = format::role;
using index::FileIdx;
using index::IndexReader;
using source::ByteRange;

namespace {

/// Line and Column are 1-based, and Column counts bytes.
struct FilePosition {
  StringRef Path;
  uint32_t Line = 0;
  std::optional<uint32_t> Column;
};

/// Removes a suffix ":NUMBER" from \p Text and returns the number. "a::1" has
/// no such suffix.
std::optional<uint32_t> consumeNumberSuffix(StringRef &Text) {
  const auto [Prefix, Digits] = Text.rsplit(':');
  uint32_t Value = 0;
  if (Prefix.empty() || Prefix.ends_with(":") ||
      !llvm::to_integer(Digits, Value, 10))
    return std::nullopt;
  Text = Prefix;
  return Value;
}

std::optional<FilePosition> parsePosition(StringRef Text) {
  // A position copied from a result or a compiler diagnostic ends in a colon.
  Text.consume_back(":");
  const std::optional<uint32_t> LineOrColumn = consumeNumberSuffix(Text);
  if (!LineOrColumn)
    return std::nullopt;
  if (const std::optional<uint32_t> Line = consumeNumberSuffix(Text))
    return FilePosition{Text, *Line, LineOrColumn};
  return FilePosition{Text, *LineOrColumn, std::nullopt};
}

std::string formatTruncatedList(ArrayRef<std::string> Items) {
  constexpr size_t MaxItemCount = 5;
  return llvm::join(Items.take_front(MaxItemCount), ", ") +
         (Items.size() > MaxItemCount ? ", ..." : "");
}

/// Returns the range of line \p LineNumber without its terminator. It
/// decompresses only the block that contains the line.
std::optional<ByteRange> findLineRange(const IndexReader &Reader, FileIdx File,
                                       uint32_t LineNumber) {
  const auto Blocks = index::readTextBlockTable(Reader, File);
  const auto *NextBlock = std::ranges::upper_bound(
      Blocks, LineNumber, {}, &index::TextBlock::FirstLine);
  if (NextBlock == Blocks.begin())
    return std::nullopt;
  const index::TextBlock &Block = *std::prev(NextBlock);
  const source::LineTable BlockLines(index::readText(Reader, Block));
  const uint32_t LineIndex = LineNumber - Block.FirstLine;
  if (LineIndex >= BlockLines.getLineCount())
    return std::nullopt;
  const source::SourceLine Line = BlockLines.getLine(LineIndex + 1);
  const uint32_t BeginOffset = Block.Offset + Line.Offset;
  return ByteRange{BeginOffset,
                   static_cast<uint32_t>(BeginOffset + Line.Text.size())};
}

/// Returns the best targets at \p Column or, without one, on the whole line.
Occurrences findRefsAtPosition(const IndexSnapshot &Snapshot, FileIdx File,
                               ByteRange LineRange,
                               std::optional<uint32_t> Column) {
  if (!Column)
    return selectBestTargets(findRefsInRange(Snapshot, File, LineRange));
  if (*Column > LineRange.End - LineRange.Begin)
    return {};
  return findRefsAtOffset(Snapshot, File, LineRange.Begin + *Column - 1);
}

/// Explains why a position in \p File has no symbol. \p LineRange is nullopt if
/// the line does not exist.
std::string explainMissingSymbol(const IndexSnapshot &Snapshot, FileIdx File,
                                 std::optional<ByteRange> LineRange) {
  const IndexReader &Reader = Snapshot.getReader();
  if (!LineRange) {
    const uint32_t LineCount = source::LineTable(Reader, File).getLineCount();
    return "the indexed file has " + std::to_string(LineCount) + " lines";
  }
  if (!Reader.isIndexed(File))
    return "no translation unit indexed that file; it is a system header, "
           "excluded, or not compiled";
  const uint32_t LineOffset = LineRange->Begin;
  for (const ByteRange SkippedRange : getSkippedRanges(Snapshot, File))
    if (SkippedRange.Begin <= LineOffset && LineOffset < SkippedRange.End)
      return "no translation unit compiled that line; try 'xref search'";

  std::vector<std::string> Names;
  for (const Occurrence &Ref : findRefsInRange(Snapshot, File, *LineRange))
    if (!(Ref.Roles & (role::Implicit | role::Pasted)))
      Names.push_back(getSymbolName(Snapshot, Ref.Target) + " at column " +
                      std::to_string(Ref.Offset - LineOffset + 1));
  Names.erase(llvm::unique(Names), Names.end());
  if (Names.empty())
    return "the line has no names; specify another line or a symbol name";
  return "the line has " + formatTruncatedList(Names);
}

/// \p Target is the argument that \p Position was parsed from.
Expected<TargetResolution> resolvePosition(const IndexSnapshot &Snapshot,
                                           StringRef Target,
                                           const FilePosition &Position) {
  Expected<FileIdx> File = resolveFile(Snapshot, Position.Path);
  if (!File)
    return File.takeError();
  if (Position.Line == 0 || Position.Column == 0U)
    return support::makeError(Target + ": line and column numbers start at 1");

  const std::optional<ByteRange> LineRange =
      findLineRange(Snapshot.getReader(), *File, Position.Line);
  Occurrences Refs;
  if (LineRange)
    Refs = findRefsAtPosition(Snapshot, *File, *LineRange, Position.Column);

  TargetResolution Result;
  Result.File = *File;
  Result.Symbols = selectDeclaredSymbols(Snapshot, Refs);
  if (Position.Column)
    Result.RefsAtPosition = Refs;
  if (Refs.empty()) {
    Result.Hint = ("no symbol at " + Target + "; ").str();
    if (Snapshot.isModifiedOnDisk(*File))
      Result.Hint += "the file has changed since the merge, and ";
    Result.Hint += explainMissingSymbol(Snapshot, *File, LineRange);
  }
  return Result;
}

/// Returns a suggestion for \p Name, which matches no symbol.
std::string suggestAlternative(const IndexSnapshot &Snapshot, StringRef Name) {
  if (Snapshot.getReader().findPrimaryVersion(
          convertToIndexPath(Snapshot, Name)))
    return "for a position in that file, use FILE:LINE:COL";
  const std::vector<std::string> Corrections =
      suggestCorrections(Snapshot, Name);
  if (!Corrections.empty())
    return "did you mean " + formatTruncatedList(Corrections) + "?";
  return "try 'xref search', which also searches code that was not compiled";
}

/// Returns the primary files whose last path components equal \p Suffix.
std::vector<FileIdx> findFilesByPathSuffix(const IndexReader &Reader,
                                           StringRef Suffix) {
  std::vector<FileIdx> Files = Reader.getPrimaryFiles();
  llvm::erase_if(Files, [&](FileIdx File) {
    StringRef Path = Reader.getPath(File);
    return !Path.consume_back(Suffix) || !(Path.empty() || Path.ends_with("/"));
  });
  return Files;
}

} // namespace

std::vector<Symbol> selectDeclaredSymbols(const IndexSnapshot &Snapshot,
                                          ArrayRef<Occurrence> Refs) {
  Occurrences NonLocalDecls, LocalDecls;
  for (const Occurrence &Ref : Refs) {
    if (!(Ref.Roles & role::DeclarationOrDefinition))
      continue;
    if (!format::isLocal(getSymbolKind(Snapshot, Ref.Target)))
      NonLocalDecls.push_back(Ref);
    else if (!(Ref.Roles & role::Pasted))
      LocalDecls.push_back(Ref);
  }
  if (!NonLocalDecls.empty())
    return getUniqueTargets(NonLocalDecls);
  if (!LocalDecls.empty())
    return getUniqueTargets(LocalDecls);
  return getUniqueTargets(Refs);
}

std::string convertToIndexPath(const IndexSnapshot &Snapshot, StringRef Path) {
  const std::string &Root = Snapshot.getRoot();
  std::string NormalizedPath = support::joinPath("", Path);
  if (Root.empty())
    return NormalizedPath;

  // The index may store the path with or without its symbolic links resolved.
  const std::string RealPath = support::getRealPath(Path);
  const std::string LexicalPath =
      support::joinPath(support::getRealPath("."), Path);
  std::string RelativeRealPath = support::getRelativePath(RealPath, Root);
  for (const std::string &Candidate :
       {RelativeRealPath, support::getRelativePath(LexicalPath, Root), RealPath,
        NormalizedPath})
    if (!Snapshot.getReader().findFileVersions(Candidate).empty())
      return Candidate;
  if (support::isWithinDirectory(RealPath, Root))
    return RelativeRealPath;
  return NormalizedPath;
}

Expected<FileIdx> resolveFile(const IndexSnapshot &Snapshot, StringRef Path) {
  const IndexReader &Reader = Snapshot.getReader();
  const std::string IndexPath = convertToIndexPath(Snapshot, Path);
  if (const std::optional<FileIdx> File = Reader.findPrimaryVersion(IndexPath))
    return *File;
  if (!Reader.findFileVersions(IndexPath).empty())
    return support::makeError(IndexPath +
                              " was read by a translation unit, but the index "
                              "has no text for it; see 'xref status'");

  // A path that exists on disk names that file, and is not treated as a suffix.
  if (Snapshot.getRoot().empty() || !support::statFile(Path.str())) {
    const std::vector<FileIdx> SuffixMatches =
        findFilesByPathSuffix(Reader, support::joinPath("", Path));
    if (SuffixMatches.size() == 1)
      return SuffixMatches.front();
  }

  std::vector<std::string> SimilarPaths;
  for (const FileIdx File :
       findFilesByPathSuffix(Reader, llvm::sys::path::filename(Path)))
    SimilarPaths.push_back(Reader.getPath(File).str());
  const std::string Hint =
      SimilarPaths.empty()
          ? "compile it with the flags from 'xref flags', then run 'xref merge'"
          : "did you mean " + formatTruncatedList(SimilarPaths) + "?";
  return support::makeError(Path + " is not in the index; " + Hint);
}

Expected<TargetResolution> resolveTarget(const IndexSnapshot &Snapshot,
                                         StringRef Target) {
  if (const std::optional<FilePosition> Position = parsePosition(Target))
    return resolvePosition(Snapshot, Target, *Position);
  TargetResolution Result;
  Result.Symbols = findSymbolsByName(Snapshot, Target);
  if (Result.Symbols.empty())
    Result.Hint = "no symbol named '" + Target.str() + "'; " +
                  suggestAlternative(Snapshot, Target);
  return Result;
}

} // namespace xref::query
