//===- HitPrinter.h - Print query results as text or JSON lines -----------===//

#ifndef XREF_VIEWER_TEXT_HITPRINTER_H
#define XREF_VIEWER_TEXT_HITPRINTER_H

#include "viewer/api/Result.h"
#include "viewer/hits/Hit.h"
#include "viewer/query/IndexSnapshot.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>
#include <string>
#include <vector>

namespace xref::text {

struct OutputStyle {
  enum FormatKind {
    /// "path:line:column: text"
    Plain,
    /// Grouped by file, with each hit's scope and declaration kind.
    Heading,
    /// One JSON object per line.
    Json
  };

  FormatKind Format = Plain;
  bool UseColor = false;
};

/// Buffers all output until flushOutput(), so that nothing is printed if the
/// index turns out to be corrupt.
class HitPrinter {
public:
  HitPrinter(const query::IndexSnapshot &Snapshot, OutputStyle Style);

  const query::IndexSnapshot &getSnapshot() const { return Snapshot; }
  const OutputStyle &getStyle() const { return Style; }
  /// Each run of adjacent hits in one file is printed as one group.
  void printHits(llvm::ArrayRef<hits::Hit> Hits);
  /// Like printHits(), but omits a hit that would print the same text as the
  /// previous one, and prints the title of each section. In OutputStyle::Plain
  /// the titles are printed only if \p ShouldAlwaysPrintTitles.
  void printHitList(std::vector<hits::Hit> Hits,
                    bool ShouldAlwaysPrintTitles = false);
  /// Prints one line of a tree: \p Prefix (the branch characters), \p Label,
  /// and the position and source line of \p Result.
  void printTreeNode(llvm::StringRef Prefix, llvm::StringRef Label,
                     const hits::Hit &Result);
  /// Does nothing in JSON output.
  void printTitle(llvm::StringRef Title);
  /// Escapes the control characters in \p Text.
  void printLine(llvm::StringRef Text);
  /// Prints serialized JSON as one line, without further escaping.
  void printJson(llvm::StringRef Json) {
    OutputBuffer.append(Json).append("\n");
  }
  /// Returns an error if the text that was read is corrupt. Otherwise writes
  /// the buffer to standard output, and the empty reason and the warnings of \p
  /// Info to standard error.
  llvm::Error flushOutput(const api::ResultInfo &Info);

private:
  /// Returns the path of \p File relative to the current directory if that is
  /// below the source root, and otherwise as it is stored in the index.
  std::string getDisplayPath(index::FileIdx File) const;
  std::string formatWarning(const api::Warning &Entry) const;
  std::string renderFileHits(llvm::ArrayRef<hits::Hit> Hits) const;
  void printSeparator();

  const query::IndexSnapshot &Snapshot;
  OutputStyle Style;
  /// The current directory if it is strictly below the source root, else empty.
  std::string WorkingDirectory;
  std::string OutputBuffer;
  bool IsAfterTitle = false;
  /// For printTreeNode(), which visits files repeatedly and in no order.
  std::map<index::FileIdx, source::LineReader> LineReaderCache;
};

} // namespace xref::text

#endif
