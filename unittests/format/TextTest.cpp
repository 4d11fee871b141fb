//===- TextTest.cpp - Test text blocks and their Bloom filters ------------===//

#include "format/index/TextBlocks.h"
#include "unittests/format/IndexTestUtils.h"
#include "viewer/source/LineTable.h"

namespace xref::unittest {
namespace {

using index::FileIdx;
using index::IndexReader;

/// Returns an index of \p Texts. The filters of a text that \p InputIndex also
/// has are copied from there.
std::unique_ptr<IndexReader>
makeTextIndex(const std::vector<std::string> &Texts,
              const IndexReader *InputIndex = nullptr) {
  std::vector<index::EncodedText> EncodedTexts(Texts.size());
  index::writer::IndexContents Contents;
  for (auto [Text, Encoding] : llvm::zip(Texts, EncodedTexts)) {
    Encoding = index::encodeText(Text);
    index::BloomFilterSource Filters{.NewFilters = Encoding.BloomFilters};
    for (uint32_t I = 0; InputIndex && I < InputIndex->getFileCount(); ++I)
      if (index::readText(*InputIndex, FileIdx{I}) == Text)
        Filters = {InputIndex, FileIdx{I}};
    Contents.Files.push_back({.TextBytes = static_cast<uint32_t>(Text.size()),
                              .Text = Encoding.Text,
                              .BloomFilters = Filters});
  }
  return writeAndOpenIndex(Contents);
}

std::vector<FileIdx> findCandidateFiles(const IndexReader &Index,
                                        llvm::StringRef Literal) {
  const index::TextBloomIndex Filters(Index);
  index::BlockSet Blocks = Filters.getAllBlocks();
  Filters.intersectCandidates(Blocks, Literal);
  return Filters.findFilesWithBlocks(Blocks);
}

RC_GTEST_PROP(TextBlocks, PreserveLinesForAnyBlockSizeAndLineEnd, ()) {
  const std::vector<std::string> Fragments{"\n",
                                           generateBelow(2) ? "\r\n" : "\n",
                                           generateBelow(2) ? "\r" : "",
                                           "word",
                                           "\xE9",
                                           std::string(1, '\0'),
                                           std::string(5000, 'x')};
  const std::string Text =
      llvm::join(*rc::gen::container<std::vector<std::string>>(
                     rc::gen::elementOf(Fragments)),
                 "");
  const auto Index = makeTextIndex({Text});
  RC_ASSERT(index::readText(*Index, FileIdx{}) == Text);
  RC_PRE(!Text.empty());

  source::LineReader Lines(*Index, FileIdx{});
  for (int Probe = 0; Probe < 10; ++Probe) {
    const uint32_t Offset = generateBelow(Text.size());
    uint32_t ExpectedNumber = 1, ExpectedOffset = 0;
    for (uint32_t I = 0; I < Offset; ++I)
      if (Text[I] == '\n' || (Text[I] == '\r' && Text[I + 1] != '\n')) {
        ++ExpectedNumber;
        ExpectedOffset = I + 1;
      }
    const size_t LineEnd = Text.find_first_of("\r\n", ExpectedOffset);
    const source::SourceLine Line = Lines.getLineAtOffset(Offset);
    RC_ASSERT(Line.Number == ExpectedNumber);
    RC_ASSERT(Line.Offset == ExpectedOffset);
    RC_ASSERT(Line.Text.str() ==
              Text.substr(ExpectedOffset, LineEnd - ExpectedOffset));
  }
}

RC_GTEST_PROP(TextBloomIndex, HasNoFalseNegatives,
              (const std::vector<std::string> &Texts)) {
  const auto Index = makeTextIndex(Texts);
  for (const auto &[FileIndex, Text] : llvm::enumerate(Texts)) {
    const llvm::StringRef Substring = llvm::StringRef(Text).substr(
        generateBelow(Text.size() + 1), generateBelow(12));
    if (!Substring.empty())
      RC_ASSERT(
          llvm::is_contained(findCandidateFiles(*Index, Substring.upper()),
                             static_cast<FileIdx>(FileIndex)));
  }
}

TEST(TextBloomIndex, ExcludesFilesWithoutTheLiteral) {
  const auto Index =
      makeTextIndex({"int main();", "", "void spin_lock_irqsave();"});
  EXPECT_EQ(findCandidateFiles(*Index, "lock_irq"), std::vector{FileIdx{2}});
}

RC_GTEST_PROP(TextBloomIndex, IsIdenticalWhetherCopiedOrRebuilt, ()) {
  std::vector<std::string> OldTexts, NewTexts;
  for (uint32_t I = generateBelow(200); I; --I) {
    const std::string Text = "word" + std::to_string(I * 7919);
    if (generateBelow(40))
      OldTexts.push_back(Text);
    if (generateBelow(40))
      NewTexts.push_back(Text);
  }
  const auto OldIndex = makeTextIndex(OldTexts);
  const auto UpdatedIndex = makeTextIndex(NewTexts, OldIndex.get());
  const auto RebuiltIndex = makeTextIndex(NewTexts);
  RC_ASSERT(UpdatedIndex->getBytes(index::Section::TextBloomIndex) ==
            RebuiltIndex->getBytes(index::Section::TextBloomIndex));
}

} // namespace
} // namespace xref::unittest
