//===- LineDiff.cpp - Find the lines that two texts have in common --------===//

#include "viewer/lsp/LineDiff.h"

#include <dtl/dtl.hpp>
#include <unordered_map>

using llvm::ArrayRef;

namespace xref::lsp {
namespace {

/// This budget limits the search for a shortest edit script to about 20 ms and
/// 10 MB. A mismatch costs more than a match because dtl stores a path entry
/// for each.
constexpr int64_t MaxDiffCost = 20'000'000, MatchCost = 1, MismatchCost = 50;

struct HashedLine {
  uint64_t Hash;
  uint32_t Index;
};
using HashedLines = std::vector<HashedLine>;

/// dtl has no way to cancel a search. Once the budget is exhausted this
/// comparator reports all lines as equal, which ends the search quickly.
struct BudgetedComparator {
  int64_t *RemainingBudget = nullptr;

  /// dtl requires this name.
  bool impl(const HashedLine &Left, const HashedLine &Right) const {
    const bool IsEqual = Left.Hash == Right.Hash;
    *RemainingBudget -= IsEqual ? MatchCost : MismatchCost;
    return IsEqual || *RemainingBudget <= 0;
  }
};

/// Returns false, leaving \p Matches unchanged, if the budget is exhausted.
bool tryMatchByDiff(const HashedLines &OldLines, const HashedLines &NewLines,
                    std::vector<LineMatch> &Matches) {
  int64_t RemainingBudget = MaxDiffCost;
  dtl::Diff<HashedLine, HashedLines, BudgetedComparator> Diff(
      OldLines, NewLines, BudgetedComparator{&RemainingBudget});
  Diff.compose();
  if (RemainingBudget <= 0)
    return false;
  auto OldIt = OldLines.begin(), NewIt = NewLines.begin();
  for (const auto &[Line, Edit] : Diff.getSes().getSequence()) {
    if (Edit.type == dtl::SES_COMMON)
      Matches.push_back({OldIt->Index, NewIt->Index});
    if (Edit.type != dtl::SES_ADD)
      ++OldIt;
    if (Edit.type != dtl::SES_DELETE)
      ++NewIt;
  }
  return true;
}

/// Matches the lines between the common prefix and suffix.
void matchChangedRegion(HashedLines OldLines, HashedLines NewLines,
                        std::vector<LineMatch> &Matches) {
  struct LineCounts {
    uint32_t OldCount = 0, NewCount = 0;
    uint32_t LastNewIndex = 0;
  };
  std::unordered_map<uint64_t, LineCounts> CountsByHash;
  for (const HashedLine &Line : OldLines)
    ++CountsByHash[Line.Hash].OldCount;
  for (const HashedLine &Line : NewLines) {
    LineCounts &Counts = CountsByHash[Line.Hash];
    ++Counts.NewCount;
    Counts.LastNewIndex = Line.Index;
  }

  // A line that only one text has cannot match. Removing those lines makes the
  // diff of most rewrites cheap.
  const auto IsInOneTextOnly = [&](const HashedLine &Line) {
    const LineCounts &Counts = CountsByHash[Line.Hash];
    return Counts.OldCount == 0 || Counts.NewCount == 0;
  };
  std::erase_if(OldLines, IsInOneTextOnly);
  std::erase_if(NewLines, IsInOneTextOnly);
  if (OldLines.empty() || tryMatchByDiff(OldLines, NewLines, Matches))
    return;

  for (const HashedLine &Line : OldLines) {
    const LineCounts &Counts = CountsByHash[Line.Hash];
    if (Counts.OldCount == 1 && Counts.NewCount == 1)
      Matches.push_back({Line.Index, Counts.LastNewIndex});
  }
}

HashedLines sliceLines(ArrayRef<uint64_t> Hashes, uint32_t Begin,
                       uint32_t End) {
  HashedLines Lines;
  for (uint32_t I = Begin; I < End; ++I)
    Lines.push_back({Hashes[I], I});
  return Lines;
}

} // namespace

std::vector<LineMatch> matchLines(ArrayRef<uint64_t> OldHashes,
                                  ArrayRef<uint64_t> NewHashes) {
  std::vector<LineMatch> Matches;
  uint32_t Begin = 0, OldEnd = OldHashes.size(), NewEnd = NewHashes.size();
  const auto HaveUnmatchedLines = [&] {
    return Begin < OldEnd && Begin < NewEnd;
  };
  for (; HaveUnmatchedLines() && OldHashes[Begin] == NewHashes[Begin]; ++Begin)
    Matches.push_back({Begin, Begin});
  while (HaveUnmatchedLines() && OldHashes[OldEnd - 1] == NewHashes[NewEnd - 1])
    Matches.push_back({--OldEnd, --NewEnd});
  matchChangedRegion(sliceLines(OldHashes, Begin, OldEnd),
                     sliceLines(NewHashes, Begin, NewEnd), Matches);
  return Matches;
}

} // namespace xref::lsp
