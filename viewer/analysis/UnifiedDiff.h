//===- UnifiedDiff.h - Parse a unified diff -------------------------------===//

#ifndef XREF_VIEWER_ANALYSIS_UNIFIEDDIFF_H
#define XREF_VIEWER_ANALYSIS_UNIFIEDDIFF_H

#include "viewer/source/LineTable.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace xref::analysis {

/// The old or the new version of a patched file. Line numbers are 1-based.
struct PatchSide {
  struct HunkLine {
    uint32_t LineNumber;
    /// Points into the text of the patch.
    llvm::StringRef Text;
    /// False for a context line.
    bool IsChanged;
  };

  /// The unquoted path, including any "a/" or "b/". Empty if the file does not
  /// exist on this side.
  std::string Path;
  std::vector<HunkLine> Lines;
  /// The numbers of the lines before which the other side has changed lines and
  /// this side has none.
  std::vector<uint32_t> InsertionPoints;

  /// Returns whether every element of Lines equals that line of \p FileLines.
  bool matchesText(const source::LineTable &FileLines) const;
};

struct FilePatch {
  PatchSide OldSide, NewSide;
};

/// Parses the output of `git diff` or `diff -u`. Blank \p Text is an empty
/// patch. A rename yields a deletion of the old path, followed by any patch of
/// the file's contents.
llvm::Expected<std::vector<FilePatch>> parsePatch(llvm::StringRef Text);

} // namespace xref::analysis

#endif
