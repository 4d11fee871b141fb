//===- LineDiff.h - Find the lines that two texts have in common ----------===//

#ifndef XREF_VIEWER_LSP_LINEDIFF_H
#define XREF_VIEWER_LSP_LINEDIFF_H

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <vector>

namespace xref::lsp {

/// The 0-based indexes of two equal lines.
struct LineMatch {
  uint32_t OldIndex, NewIndex;
};

/// Returns, in no particular order, the matches of a longest common subsequence
/// of two texts, given the hash of each line.
///
/// If that takes more than about 20 ms to compute, it instead matches the
/// common prefix, the common suffix, and the lines that occur once in each text
/// between them. Those matches may cross each other.
std::vector<LineMatch> matchLines(llvm::ArrayRef<uint64_t> OldHashes,
                                  llvm::ArrayRef<uint64_t> NewHashes);

} // namespace xref::lsp

#endif
