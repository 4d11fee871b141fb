//===- UnifiedDiffTest.cpp - Test the unified diff parser -----------------===//

#include "viewer/analysis/UnifiedDiff.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace xref::analysis {
namespace {

/// Returns the lines of \p Side, as "1=text" for context and "1*text" for a
/// change, and then its insertion points, as "^1".
std::string formatLines(const PatchSide &Side) {
  std::string Result;
  for (const auto &[LineNumber, Text, IsChanged] : Side.Lines)
    Result +=
        " " + std::to_string(LineNumber) + (IsChanged ? "*" : "=") + Text.str();
  for (const uint32_t LineNumber : Side.InsertionPoints)
    Result += " ^" + std::to_string(LineNumber);
  return Result.empty() ? "" : Result.substr(1);
}

std::vector<FilePatch> parseValidPatch(llvm::StringRef Text) {
  llvm::Expected<std::vector<FilePatch>> Patches = parsePatch(Text);
  if (Patches)
    return *Patches;
  ADD_FAILURE() << llvm::toString(Patches.takeError()) << "\n" << Text.str();
  return {};
}

constexpr const char *FileHeader = "--- a/f.c\n+++ b/f.c\n";

TEST(UnifiedDiffTest, ParsesPaths) {
  const struct {
    const char *Text, *ExpectedPaths;
  } TestCases[] = {
      {"", ""},
      {" \n", ""},
      {"diff --git a/f b/f\nold mode 100644\nnew mode 100755\n", ""},
      {"Subject: x\n---\n--- a/f.c\n+++ b/f.c\n", "[a/f.c|b/f.c]"},
      {"--- a\n+++ b\n--- c\r\n+++ d\r\n", "[a|b][c|d]"},
      {"--- /dev/null\n+++ b/f.c\n", "[|b/f.c]"},
      {"--- a/f.c\n+++ /dev/null\n", "[a/f.c|]"},
      {"--- x y.c\t2020-01-01\n+++ z.c\t2020-01-02\n", "[x y.c|z.c]"},
      {"--- \"a/\\303\\251.c\"\n+++ \"b/\\t\\\"\\\\\"\t2020\n",
       "[a/é.c|b/\t\"\\]"},
      {"rename from x.c\nrename to y.c\n", "[a/x.c|]"},
      {"rename from x.c\nrename to y.c\n--- a/x.c\n+++ b/y.c\n",
       "[a/x.c|][a/x.c|b/y.c]"},
  };
  for (const auto &[Text, ExpectedPaths] : TestCases) {
    std::string Paths;
    for (const FilePatch &Patch : parseValidPatch(Text))
      Paths += "[" + Patch.OldSide.Path + "|" + Patch.NewSide.Path + "]";
    EXPECT_EQ(Paths, ExpectedPaths) << Text;
  }
}

TEST(UnifiedDiffTest, ParsesHunks) {
  const struct {
    const char *Hunks, *ExpectedOldLines, *ExpectedNewLines;
  } TestCases[] = {
      {"@@ -3 +3 @@\n-a\n+b\n", "3*a", "3*b"},
      {"@@ -1,3 +1,3 @@ f()\n a\n-b\n+c\n d\n", "1=a 2*b 3=d", "1=a 2*c 3=d"},
      // Pure insertions and deletions, with and without context.
      {"@@ -1,2 +1,3 @@\n a\n+b\n c\n", "1=a 2=c ^2", "1=a 2*b 3=c"},
      {"@@ -1,3 +1,2 @@\n a\n-b\n c\n", "1=a 2*b 3=c", "1=a 2=c ^2"},
      {"@@ -4,0 +5,2 @@\n+a\n+b\n", "^5", "5*a 6*b"},
      {"@@ -1 +0,0 @@\n-a\n", "1*a", "^1"},
      {"@@ -1 +1,2 @@\n-a\n+b\n+c\n@@ -9 +10 @@\n-d\n+e\n", "1*a 9*d",
       "1*b 2*c 10*e"},
      // An empty context line whose space was stripped.
      {"@@ -1,2 +1,2 @@\n\n-a\n+b\n", "1= 2*a", "1= 2*b"},
      {"@@ -1 +1 @@\r\n-a\r\n+b\r\n", "1*a", "1*b"},
      {"@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+a\n", "1*a", "1*a"},
      // Changed lines that resemble a file header.
      {"@@ -1 +1 @@\n--- a\n+++ b\n", "1*-- a", "1*++ b"},
  };
  for (const auto &[Hunks, ExpectedOldLines, ExpectedNewLines] : TestCases) {
    const std::string Text = std::string(FileHeader) + Hunks;
    const std::vector<FilePatch> Patches = parseValidPatch(Text);
    ASSERT_EQ(Patches.size(), 1U) << Hunks;
    EXPECT_EQ(formatLines(Patches[0].OldSide), ExpectedOldLines) << Hunks;
    EXPECT_EQ(formatLines(Patches[0].NewSide), ExpectedNewLines) << Hunks;
  }
}

TEST(UnifiedDiffTest, RejectsMalformedInput) {
  const std::string Header = FileHeader;
  const struct {
    std::string Text;
    const char *ExpectedPrefix;
  } TestCases[] = {
      {"int main() {}\n", "the input is not a unified diff"},
      {"@@ -1 +1 @@\n-a\n+b\n", "the input is not a unified diff"},
      {Header + "@@ -x +1 @@\n", "line 3 is not a valid hunk header"},
      {Header + "@@ -1, +1 @@\n", "line 3 is not a valid hunk header"},
      {Header + "@@ -1 @@\n", "line 3 is not a valid hunk header"},
      {Header + "@@ -1,2 +1,2 @@\n a\n", "line 4 does not match"},
      {Header + "@@ -1 +1 @@\n-a\n-b\n", "line 5 does not match"},
      {Header + "@@ -1 +1 @@\n?a\n", "line 4 does not match"},
      {Header + "@@@ -1 -1 +1 @@@\n", "line 3 begins a combined diff"},
  };
  for (const auto &[Text, ExpectedPrefix] : TestCases) {
    const std::string Message = llvm::toString(parsePatch(Text).takeError());
    EXPECT_TRUE(Message.starts_with(ExpectedPrefix)) << Text << Message;
  }
}

TEST(UnifiedDiffTest, MatchesSideAgainstText) {
  const std::string PatchText =
      std::string(FileHeader) + "@@ -2,2 +2,2 @@\n b\n-c\n+d\n";
  const std::vector<FilePatch> Patches = parseValidPatch(PatchText);
  ASSERT_EQ(Patches.size(), 1U);
  const struct {
    const char *FileText;
    bool MatchesOldSide, MatchesNewSide;
  } TestCases[] = {
      {"a\nb\nc\n", true, false},
      {"x\r\nb\r\nd", false, true},
      {"b\nc\n", false, false},
      {"", false, false},
  };
  for (const auto &[FileText, MatchesOldSide, MatchesNewSide] : TestCases) {
    const source::LineTable Lines(FileText);
    EXPECT_EQ(Patches[0].OldSide.matchesText(Lines), MatchesOldSide)
        << FileText;
    EXPECT_EQ(Patches[0].NewSide.matchesText(Lines), MatchesNewSide)
        << FileText;
  }
}

} // namespace
} // namespace xref::analysis
