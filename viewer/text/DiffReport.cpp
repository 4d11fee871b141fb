//===- DiffReport.cpp - Render the result of `xref diff` ------------------===//

#include "viewer/text/DiffReport.h"

#include "support/Algorithm.h"
#include "support/encoding/Json.h"
#include "support/encoding/Markdown.h"
#include "support/encoding/Terminal.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/LineTable.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <cassert>
#include <optional>
#include <utility>

using llvm::ArrayRef;
using llvm::raw_ostream;
using llvm::StringRef;

namespace xref::text {

using analysis::SymbolDiff;
using encoding::escapeUnprintable;
using encoding::makeJsonString;
using query::IndexSnapshot;

namespace {

struct ChangeLabels {
  /// Used in text and JSON output.
  const char *Name;
  const char *MarkdownTitle;
};

ChangeLabels getChangeLabels(SymbolDiff::DiffKind Kind) {
  switch (Kind) {
  case SymbolDiff::Added:
    return {"added", "Added"};
  case SymbolDiff::Removed:
    return {"removed", "Removed"};
  case SymbolDiff::Changed:
    return {"changed", "Changed signature"};
  case SymbolDiff::LostLastReference:
    return {"unreferenced", "Lost their last reference"};
  }
  llvm_unreachable("invalid DiffKind");
}

/// A SymbolDiff with its name and location looked up in the index.
struct DiffRow {
  const SymbolDiff &Diff;
  StringRef Path, KindName;
  uint32_t LineNumber, Column;
  std::string SymbolName;

  StringRef getLatestSignature() const {
    return Diff.Kind == SymbolDiff::Removed ? Diff.OldSignature
                                            : Diff.NewSignature;
  }
};

void writeTextRow(const DiffRow &Row, raw_ostream &Out) {
  Out << escapeUnprintable(Row.Path) << ':' << Row.LineNumber << ':'
      << Row.Column << ": " << getChangeLabels(Row.Diff.Kind).Name << ' '
      << Row.KindName << ' ' << escapeUnprintable(Row.SymbolName) << ": ";
  if (Row.Diff.Kind == SymbolDiff::Changed)
    Out << escapeUnprintable(Row.Diff.OldSignature) << " => ";
  Out << escapeUnprintable(Row.getLatestSignature()) << '\n';
}

void writeJsonRow(const DiffRow &Row, raw_ostream &Out) {
  const SymbolDiff &Diff = Row.Diff;
  llvm::json::OStream Json(Out);
  Json.object([&] {
    Json.attribute("change", getChangeLabels(Diff.Kind).Name);
    Json.attribute("symbol", makeJsonString(Row.SymbolName));
    Json.attribute("kind", Row.KindName);
    Json.attribute("path", makeJsonString(Row.Path));
    Json.attribute("line", Row.LineNumber);
    Json.attribute("column", Row.Column);
    Json.attribute("old", Diff.Kind == SymbolDiff::Added
                              ? nullptr
                              : makeJsonString(Diff.OldSignature));
    Json.attribute("new", Diff.Kind == SymbolDiff::Removed
                              ? nullptr
                              : makeJsonString(Diff.NewSignature));
  });
  Out << '\n';
}

std::string formatCode(StringRef Text) {
  return encoding::formatInlineCode(escapeUnprintable(Text));
}

void writeMarkdownRow(const DiffRow &Row, raw_ostream &Out) {
  Out << "- " << Row.KindName << ' ' << formatCode(Row.SymbolName) << " in "
      << formatCode(Row.Path.str() + ':' + std::to_string(Row.LineNumber));
  if (Row.Diff.Kind == SymbolDiff::Changed)
    Out << "\n  - was " << formatCode(Row.Diff.OldSignature) << "\n  - now "
        << formatCode(Row.Diff.NewSignature);
  else if (!Row.getLatestSignature().empty())
    Out << ": " << formatCode(Row.getLatestSignature());
  Out << '\n';
}

void writeRow(const DiffRow &Row, DiffFormat Format, raw_ostream &Out) {
  switch (Format) {
  case DiffFormat::Text:
    return writeTextRow(Row, Out);
  case DiffFormat::Json:
    return writeJsonRow(Row, Out);
  case DiffFormat::Markdown:
    return writeMarkdownRow(Row, Out);
  }
}

/// \p Snapshot is the index that contains the declarations of \p Diffs.
void writeRows(const IndexSnapshot &Snapshot, ArrayRef<SymbolDiff> Diffs,
               DiffFormat Format, raw_ostream &Out) {
  std::optional<index::FileIdx> CurrentFile;
  std::optional<source::LineReader> Lines;
  for (const SymbolDiff &Diff : Diffs) {
    const query::Occurrence &Declaration = Diff.Declaration;
    if (std::exchange(CurrentFile, Declaration.File) != Declaration.File)
      Lines.emplace(Snapshot.getReader(), Declaration.File);
    const source::SourceLine Line = Lines->getLineAtOffset(Declaration.Offset);
    const DiffRow Row{
        .Diff = Diff,
        .Path = Snapshot.getReader().getPath(Declaration.File),
        .KindName = format::getKindName(
            query::getSymbolKind(Snapshot, Declaration.Target)),
        .LineNumber = Line.Number,
        .Column = Line.getColumn(Declaration.Offset),
        .SymbolName = query::getQualifiedName(Snapshot, Declaration.Target)};
    writeRow(Row, Format, Out);
  }
}

} // namespace

std::string renderDiff(const IndexSnapshot &OldSnapshot,
                       const IndexSnapshot &NewSnapshot,
                       ArrayRef<SymbolDiff> Diffs, DiffFormat Format) {
  assert(std::ranges::is_sorted(Diffs, {}, &SymbolDiff::Kind) &&
         "diffs are sorted by kind");
  if (Diffs.empty() && Format == DiffFormat::Markdown)
    return "No symbol was added, removed or changed, or lost its last "
           "reference.\n";
  std::string Report;
  llvm::raw_string_ostream Out(Report);
  for (const ArrayRef<SymbolDiff> Group : support::groupConsecutive(
           Diffs, [](const SymbolDiff &Diff) { return Diff.Kind; })) {
    const SymbolDiff::DiffKind Kind = Group.front().Kind;
    if (Format == DiffFormat::Markdown)
      Out << (Report.empty() ? "### " : "\n### ")
          << getChangeLabels(Kind).MarkdownTitle << " (" << Group.size()
          << ")\n\n";
    writeRows(Kind == SymbolDiff::Removed ? OldSnapshot : NewSnapshot, Group,
              Format, Out);
  }
  return Report;
}

} // namespace xref::text
