//===- LexerTest.cpp - Test token boundaries, token kinds and name lengths ===//

#include "viewer/source/Lexer.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace xref::source {
namespace {

/// Returns each token as its kind and its text in brackets: "id[x] op[=]".
std::string formatTokens(llvm::StringRef Text) {
  // In the order of TokenKind.
  constexpr const char *KindNames[] = {"id",      "num",       "lit",
                                       "comment", "directive", "op"};
  std::string Result;
  Lexer TokenStream(Text);
  while (const std::optional<Token> Tok = TokenStream.lexToken()) {
    if (!Result.empty())
      Result += ' ';
    Result += KindNames[std::to_underlying(Tok->Kind)];
    Result += "[" + Tok->Text.str() + "]";
  }
  return Result;
}

TEST(LexerTest, SplitsTextIntoTokens) {
  const struct {
    const char *Text, *ExpectedTokens;
  } TestCases[] = {
      {"", ""},
      {" \t\r\n", ""},
      {"\xEF\xBB\xBF#if", "directive[#if]"},
      // Identifiers.
      {"int $x_1;", "id[int] id[$x_1] op[;]"},
      {"café caf\\u00e9", "id[café] id[caf\\u00e9]"},
      {"ab\\\ncd", "id[ab\\\ncd]"},
      {"ab\\\n cd", "id[ab] id[cd]"},
      // Numbers.
      {"1'000 0x1p-3 1e+5f .5", "num[1'000] num[0x1p-3] num[1e+5f] num[.5]"},
      {"1+2", "num[1] op[+] num[2]"},
      // Punctuators.
      {"a<=>b", "id[a] op[<=>] id[b]"},
      {"a->*b.*c", "id[a] op[->*] id[b] op[.*] id[c]"},
      {"+++ >>= ... ::", "op[++] op[+] op[>>=] op[...] op[::]"},
      // Literals.
      {R"("a\"b" '\'')", R"(lit["a\"b"] lit['\''])"},
      {R"(u8"a" L'b' x"c")", R"(lit[u8"a"] lit[L'b'] id[x] lit["c"])"},
      {"\"// a\" b", "lit[\"// a\"] id[b]"},
      {"\"a\\\nb\" c", "lit[\"a\\\nb\"] id[c]"},
      {"\"open\nx", "lit[\"open] id[x]"},
      {"R\"x(a)\"\n)x\" b", "lit[R\"x(a)\"\n)x\"] id[b]"},
      {"LR\"(open\nx", "lit[LR\"(open\nx]"},
      // Comments.
      {"a // b\r\nc", "id[a] comment[// b] id[c]"},
      {"// a\\\nb\nc", "comment[// a\\\nb] id[c]"},
      {"/*/ a */b", "comment[/*/ a */] id[b]"},
      {"/* open\nx", "comment[/* open\nx]"},
      // Directives.
      {"#  include <a/b.h>", "directive[#  include] lit[<a/b.h>]"},
      {"#include /**/ <a>", "directive[#include] comment[/**/] lit[<a>]"},
      {"#import <a\\>", "directive[#import] lit[<a\\>]"},
      {"#include\n<a>", "directive[#include] op[<] id[a] op[>]"},
      {"#if a<b", "directive[#if] id[a] op[<] id[b]"},
      {"#define S #x##y", "directive[#define] id[S] op[#] id[x] op[##] id[y]"},
      {"a\r#endif", "id[a] directive[#endif]"},
      {"#\na", "directive[#] id[a]"},
  };
  for (const auto &[Text, ExpectedTokens] : TestCases)
    EXPECT_EQ(formatTokens(Text), ExpectedTokens) << Text;
}

TEST(LexerTest, DirectiveExtendsToEndOfLogicalLine) {
  std::string DirectiveText;
  Lexer TokenStream("a\n#define B \\\n c\nd");
  while (const std::optional<Token> Tok = TokenStream.lexToken())
    if (Tok->IsInDirective)
      DirectiveText += Tok->Text.str() + " ";
  EXPECT_EQ(DirectiveText, "#define B c ");
}

RC_GTEST_PROP(LexerTest, TokensCoverAllNonWhitespaceInOrder, ()) {
  const std::vector<std::string> Fragments = {
      "\"", "'", "R\"(",     ")\"", "/*", "*/",  "//", "\\",
      "\n", " ", "#include", "<",   "x",  "1e+", "\\u"};
  std::string Text;
  for (const std::string &Fragment :
       *rc::gen::container<std::vector<std::string>>(
           rc::gen::elementOf(Fragments)))
    Text += Fragment;

  size_t PreviousTokenEnd = 0;
  const auto IsWhitespaceUpTo = [&](size_t Offset) {
    const llvm::StringRef Gap =
        llvm::StringRef(Text).slice(PreviousTokenEnd, Offset);
    return Offset >= PreviousTokenEnd && Gap.trim(" \n\\").empty();
  };
  Lexer TokenStream(Text);
  while (const std::optional<Token> Tok = TokenStream.lexToken()) {
    RC_ASSERT(!Tok->Text.empty());
    RC_ASSERT(IsWhitespaceUpTo(Tok->Offset));
    PreviousTokenEnd = Tok->getEndOffset();
  }
  RC_ASSERT(IsWhitespaceUpTo(Text.size()));
}

TEST(LexerTest, MeasuresNameLength) {
  const struct {
    const char *Text, *ExpectedName;
    bool IsInclude = false;
  } TestCases[] = {
      {"", ""},
      {"size() const", "size"},
      {"~Widget()", "~Widget"},
      {"~(x)", "~"},
      {"operator", "operator"},
      {"operator+=(int)", "operator+="},
      {"operator ()(int)", "operator ()"},
      {"operator[](int)", "operator[]"},
      {"operator bool()", "operator bool"},
      {"operator Size()", "operator"},
      {"operator\"\"_km(int)", "operator\"\"_km"},
      {"<stdio.h> // a", "<"},
      {"<stdio.h> // a", "<stdio.h>", true},
      {"\"a.h\" // a", "\"a.h\"", true},
  };
  for (const auto &[Text, ExpectedName, IsInclude] : TestCases)
    EXPECT_EQ(std::string(Text, measureNameLength(Text, IsInclude)),
              ExpectedName)
        << Text;
}

TEST(LexerTest, RecognizesKeywords) {
  for (const char *Keyword :
       {"alignas", "catch", "co_await", "_Thread_local", "__volatile__"})
    EXPECT_TRUE(isKeyword(Keyword)) << Keyword;
  for (const char *Identifier : {"", "Int", "size_t", "include"})
    EXPECT_FALSE(isKeyword(Identifier)) << Identifier;
}

TEST(LexerTest, RecognizesOperatorNames) {
  for (const char *Name : {"operator+", "operator()", "operator bool"})
    EXPECT_TRUE(isOperatorName(Name)) << Name;
  for (const char *Name : {"operator", "operators", "operator_", "op+"})
    EXPECT_FALSE(isOperatorName(Name)) << Name;
}

} // namespace
} // namespace xref::source
