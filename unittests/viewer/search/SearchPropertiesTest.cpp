//===- SearchPropertiesTest.cpp - Property tests of patterns and queries --===//
// RC_ASSERT evaluates both operands of && and ||, so neither can guard the
// other.

#include "format/index/TextBlocks.h"
#include "format/index/writer/IndexWriter.h"
#include "format/migration/IndexMigration.h"
#include "unittests/ScopedWorkingDirectory.h"
#include "viewer/search/PhraseMatcher.h"
#include "viewer/search/QueryParser.h"
#include "viewer/search/Regex.h"
#include "viewer/search/Tokenizer.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <re2/re2.h>

#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace xref::search {
namespace {

std::string generateConcatenation(std::vector<std::string> Fragments) {
  return llvm::join(*rc::gen::container<std::vector<std::string>>(
                        rc::gen::elementOf(std::move(Fragments))),
                    "");
}

std::string generatePattern() {
  const std::vector<std::string> Fragments{
      "ask", "ASK",    "é",  "É", "a.k", "k?", "(sa|é)",
      "s+",  "[aA]sk", "漢", "|", "^",   "$",  "\\b"};
  const int FragmentCount = *rc::gen::inRange(1, 4);
  std::string Pattern;
  for (int I = 0; I < FragmentCount; ++I)
    Pattern += *rc::gen::elementOf(Fragments);
  return Pattern;
}

std::string generateText() {
  return generateConcatenation(
      {"ask", "Ask", "É", "é", "漢", "s", "a", " ", "\n"});
}

TEST(RegexTest, FindsSameMatchesAsRE2) {
  EXPECT_TRUE(rc::check([] {
    const std::string Pattern = generatePattern(), Text = generateText();
    const bool IsInsensitive = *rc::gen::arbitrary<bool>();
    const Regex TestedRegex = llvm::cantFail(Regex::compilePattern(
        Pattern, IsInsensitive ? CaseSensitivity::Insensitive
                               : CaseSensitivity::Sensitive));
    const RE2 ReferenceRegex((IsInsensitive ? "(?mi)" : "(?m)") + Pattern);
    for (size_t Offset = 0; Offset < Text.size(); ++Offset) {
      re2::StringPiece ExpectedMatch;
      const bool HasMatch = ReferenceRegex.Match(
          Text, Offset, Text.size(), RE2::UNANCHORED, &ExpectedMatch, 1);
      const std::optional<source::ByteRange> Range =
          TestedRegex.findMatch(Text, Offset);
      RC_ASSERT(Range.has_value() == HasMatch);
      if (!Range)
        continue;
      const size_t ExpectedBegin = ExpectedMatch.data() - Text.data();
      RC_ASSERT(Range->Begin == ExpectedBegin);
      RC_ASSERT(Range->End == ExpectedBegin + ExpectedMatch.size());
    }
  }));
}

TEST(RegexTest, CandidateBlocksIncludeEveryMatch) {
  const unittest::ScopedWorkingDirectory Directory;
  EXPECT_TRUE(rc::check([] {
    const Regex Pattern = llvm::cantFail(
        Regex::compilePattern(generatePattern(), CaseSensitivity::Insensitive));
    const std::string Text = generateText();
    const std::optional<source::ByteRange> Range = Pattern.findMatch(Text, 0);
    if (!Range || Range->Begin == Range->End)
      return;
    // Index only the match, so that no other text sets bits in the filter.
    const std::string MatchText =
        Text.substr(Range->Begin, Range->End - Range->Begin);
    const index::EncodedText Encoding = index::encodeText(MatchText);
    llvm::cantFail(index::writer::writeIndex(
        {{{.BloomFilters = {.NewFilters = Encoding.BloomFilters}}}},
        "search.idx"));
    const auto Reader = llvm::cantFail(migration::openIndex("search.idx"));
    RC_ASSERT(
        Pattern.findCandidateBlocks(index::TextBloomIndex(*Reader)).any());
  }));
}

TEST(IdentifierSearchTest, SkippingLinesPreservesLaterTokens) {
  EXPECT_TRUE(rc::check([] {
    const std::string Text =
        generateConcatenation({"a", " ", "\n", "\r", "/*", "*/", "//", "\"",
                               "'", "\\", "R\"(", ")\"", "#include", "<", ">"});
    const uint32_t Offset = *rc::gen::inRange<size_t>(0, Text.size() + 1);
    const auto LexTokensAfterOffset = [&](bool ShouldSkipLines) {
      std::vector<std::tuple<uint32_t, uint32_t, bool>> Tokens;
      source::Lexer SourceLexer(Text);
      while (true) {
        if (ShouldSkipLines)
          SourceLexer.skipLinesBefore(Offset);
        const std::optional<source::Token> Token = SourceLexer.lexToken();
        if (!Token)
          return Tokens;
        if (Token->getEndOffset() > Offset)
          Tokens.emplace_back(Token->Offset, Token->getEndOffset(),
                              Token->IsInDirective);
      }
    };
    RC_ASSERT(LexTokensAfterOffset(true) == LexTokensAfterOffset(false));
  }));
}

TEST(PhraseTest, MatchesOnlyAdjacentTokensWithoutSlop) {
  EXPECT_TRUE(rc::check([] {
    const std::string Text = generateConcatenation({"a ", "b ", "c "});
    const std::string Phrase =
        *rc::gen::element<std::string>("a b ", "a a b ", "c a c ", "b b b c ");
    const std::vector<source::ByteRange> Ranges =
        findPhrase(SearchField::Full, Text,
                   tokenizeText(SearchField::Full, Phrase), /*Slop=*/0);
    RC_ASSERT(Ranges.empty() == !Text.contains(Phrase));
  }));
}

TEST(QueryParserTest, AnyInputGivesClausesOrQueryError) {
  EXPECT_TRUE(rc::check([] {
    const std::string Query = generateConcatenation(
        {"a", " ", "(", ")", "\"", "/", "\\", "~", "^", "2", "*", "-", "[", "]",
         " TO ", " OR ", "&&", "refs:", "::"});
    llvm::Expected<Clause> RootClause =
        parseQuery({{SearchField::Full, Query}});
    if (RootClause) {
      RC_ASSERT(!RootClause->Subclauses.front().Subclauses.empty());
    } else {
      const std::string Message = llvm::toString(RootClause.takeError());
      RC_ASSERT(Message.starts_with("bad query: "));
    }
  }));
}

} // namespace
} // namespace xref::search
