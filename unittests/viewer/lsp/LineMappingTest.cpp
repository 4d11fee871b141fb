//===- LineMappingTest.cpp - Test position mapping across edits -----------===//

#include "viewer/lsp/LineMapping.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <numeric>
#include <random>
#include <rapidcheck/gtest.h>

namespace xref::lsp {
namespace {

/// The column of the number in a line from makeText().
constexpr uint32_t ValueColumn = 4;

/// Returns one line "use(N);" for each N in \p LineValues.
std::string makeText(const std::vector<int> &LineValues,
                     const char *LineEnding) {
  std::string Text;
  for (const int Value : LineValues)
    Text += "use(" + std::to_string(Value) + ");" + LineEnding;
  return Text;
}

std::vector<int> makeDistinctValues(size_t Count) {
  std::vector<int> Values(Count);
  std::iota(Values.begin(), Values.end(), 0);
  return Values;
}

uint32_t getValueOffset(const LineMapping &Mapping, size_t LineIndex) {
  return Mapping.getIndexedLines().getLine(LineIndex + 1).Offset + ValueColumn;
}

std::optional<Position> mapLine(const LineMapping &Mapping, size_t LineIndex) {
  return Mapping.mapToCurrentPosition(getValueOffset(Mapping, LineIndex));
}

RC_GTEST_PROP(LineMappingTest, MapsOnlyEqualLinesAndPreservesOrder, ()) {
  // A small range of values produces many duplicate lines.
  const auto ValueGenerator =
      rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 6));
  const std::vector<int> OldValues = *ValueGenerator;
  const std::vector<int> NewValues = *ValueGenerator;
  const LineMapping Mapping(makeText(OldValues, "\r\n"),
                            makeText(NewValues, "\n"));
  int64_t PreviousLine = -1;
  for (size_t I = 0; I < OldValues.size(); ++I) {
    const std::optional<Position> NewPosition = mapLine(Mapping, I);
    if (!NewPosition)
      continue;
    RC_ASSERT(NewValues.at(NewPosition->Line) == OldValues[I]);
    RC_ASSERT(NewPosition->Character == ValueColumn);
    RC_ASSERT(PreviousLine < int64_t{NewPosition->Line});
    RC_ASSERT(*Mapping.mapToIndexedOffset(*NewPosition) ==
              getValueOffset(Mapping, I));
    PreviousLine = NewPosition->Line;
  }
}

RC_GTEST_PROP(LineMappingTest, MapsExactlyTheUnchangedLines,
              (const std::vector<uint8_t> &EditBits)) {
  // A line is inserted before half of the lines, and a quarter are deleted.
  const auto HasInsertion = [&](int Line) { return (EditBits[Line] & 1) != 0; };
  const auto IsDeleted = [&](int Line) { return (EditBits[Line] & 6) == 0; };
  const std::vector<int> OldValues = makeDistinctValues(EditBits.size());
  std::vector<int> NewValues;
  for (const int Line : OldValues) {
    if (HasInsertion(Line))
      NewValues.push_back(-1);
    if (!IsDeleted(Line))
      NewValues.push_back(Line);
  }
  const LineMapping Mapping(makeText(OldValues, "\n"),
                            makeText(NewValues, "\n"));
  for (const int Line : OldValues)
    RC_ASSERT(mapLine(Mapping, Line).has_value() == !IsDeleted(Line));
}

TEST(LineMappingTest, MapsUniqueLinesWhenTheDiffBudgetIsExceeded) {
  const std::vector<int> OldValues = makeDistinctValues(50'000);
  std::vector<int> NewValues = OldValues;
  std::shuffle(NewValues.begin(), NewValues.end(), std::mt19937(1));
  const LineMapping Mapping(makeText(OldValues, "\n"),
                            makeText(NewValues, "\n"));
  for (const int Line : OldValues)
    ASSERT_EQ(NewValues.at(mapLine(Mapping, Line).value().Line), Line);
}

} // namespace
} // namespace xref::lsp
