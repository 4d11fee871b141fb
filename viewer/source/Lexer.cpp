//===- Lexer.cpp - Split C and C++ text into tokens -----------------------===//

#include "viewer/source/Lexer.h"

#include "support/StringSearch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <string>
#include <utility>

using llvm::StringRef;

namespace xref::source {
namespace {

/// A table, because `xref unused` and search lex most bytes of the index.
constexpr std::array<bool, 256> IdentifierByteTable = [] {
  std::array<bool, 256> Table{};
  for (unsigned Byte = 0; Byte < Table.size(); ++Byte)
    Table[Byte] = (Byte >= 'a' && Byte <= 'z') ||
                  (Byte >= 'A' && Byte <= 'Z') ||
                  (Byte >= '0' && Byte <= '9') || Byte == '_' || Byte == '$' ||
                  Byte >= 0x80;
  return Table;
}();

constexpr llvm::StringLiteral KeywordList =
    // C and C++.
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
    "char char8_t char16_t char32_t class compl concept const consteval "
    "constexpr constinit const_cast continue co_await co_return co_yield "
    "decltype default delete do double dynamic_cast else enum explicit "
    "export extern false final float for friend goto if inline int long "
    "mutable namespace new noexcept not not_eq nullptr operator or or_eq "
    "override private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast "
    "struct switch template this thread_local throw true try typedef typeid "
    "typename typeof typeof_unqual union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq _Alignas _Alignof _Atomic _BitInt "
    "_Bool _Complex _Generic _Noreturn _Pragma _Static_assert _Thread_local "
    // GCC and Clang extensions.
    "__alignof __alignof__ __asm __asm__ __attribute __attribute__ "
    "__auto_type __const __const__ __declspec __extension__ __func__ "
    "__FUNCTION__ __PRETTY_FUNCTION__ __inline __inline__ __int128 "
    "__label__ __restrict __restrict__ __signed __signed__ __thread "
    "__typeof __typeof__ __volatile __volatile__";

bool isIdentifierByte(char Byte) {
  return IdentifierByteTable[static_cast<uint8_t>(Byte)];
}

bool isNewline(char Byte) { return Byte == '\n' || Byte == '\r'; }

/// Returns the length of the line splice at the start of \p Text, or 0.
size_t measureSplice(StringRef Text) {
  if (!Text.starts_with("\\"))
    return 0;
  StringRef Suffix = Text.drop_front().ltrim(" \t");
  const bool HasNewline = Suffix.consume_front("\r\n") ||
                          Suffix.consume_front("\n") ||
                          Suffix.consume_front("\r");
  return HasNewline ? Text.size() - Suffix.size() : 0;
}

/// Returns the length of the identifier at the start of \p Text, or 0. It may
/// contain universal character names and line splices.
size_t measureIdentifier(StringRef Text) {
  size_t Length = 0;
  while (true) {
    while (Length < Text.size() && isIdentifierByte(Text[Length]))
      ++Length;
    const StringRef Suffix = Text.drop_front(Length);
    if (!Suffix.starts_with("\\"))
      return Length;
    if (Suffix.starts_with("\\u") || Suffix.starts_with("\\U")) {
      Length += 2;
      continue;
    }
    const size_t SpliceLength = measureSplice(Suffix);
    const bool ContinuesAfterSplice = Length > 0 && SpliceLength > 0 &&
                                      SpliceLength < Suffix.size() &&
                                      isIdentifierByte(Suffix[SpliceLength]);
    if (!ContinuesAfterSplice)
      return Length;
    Length += SpliceLength;
  }
}

size_t measurePunctuator(StringRef Text) {
  // Longest first, so that the first match is the longest.
  static constexpr llvm::StringLiteral MultiBytePunctuators[] = {
      "<=>", "<<=", ">>=", "->*", "...", "::", "->", "++", "--",
      "<<",  ">>",  "<=",  ">=",  "==",  "!=", "&&", "||", "+=",
      "-=",  "*=",  "/=",  "%=",  "&=",  "|=", "^=", "##", ".*"};
  const bool MayBeMultiByte =
      Text.size() > 1 &&
      llvm::is_contained(
          {'=', '<', '>', '.', ':', '+', '-', '&', '|', '#', '*'}, Text[1]);
  if (MayBeMultiByte)
    for (const StringRef Punctuator : MultiBytePunctuators)
      if (Text[0] == Punctuator[0] && Text.starts_with(Punctuator))
        return Punctuator.size();
  return 1;
}

bool startsWithNumber(StringRef Text) {
  return llvm::isDigit(Text[0]) ||
         (Text[0] == '.' && Text.size() > 1 && llvm::isDigit(Text[1]));
}

/// Returns the end offset of the name that begins with \p KeywordToken,
/// "operator". \p TokenStream is positioned after that token.
uint32_t findOperatorNameEnd(const Token &KeywordToken, Lexer &TokenStream) {
  const std::optional<Token> SecondToken = TokenStream.lexToken();
  // The type in "operator Size" is a separate name.
  if (!SecondToken || (SecondToken->Kind == TokenKind::Identifier &&
                       !isKeyword(SecondToken->Text)))
    return KeywordToken.getEndOffset();
  const std::optional<Token> ThirdToken = TokenStream.lexToken();
  const bool HasThreeTokens =
      ThirdToken && ((SecondToken->Text == "(" && ThirdToken->Text == ")") ||
                     (SecondToken->Text == "[" && ThirdToken->Text == "]") ||
                     (SecondToken->Text == "\"\"" &&
                      ThirdToken->Kind == TokenKind::Identifier));
  return (HasThreeTokens ? ThirdToken : SecondToken)->getEndOffset();
}

} // namespace

Lexer::Lexer(StringRef Text, uint32_t StartOffset)
    : Text(Text), Position(std::min<size_t>(StartOffset, Text.size())),
      IsAtLineStart(Position == 0 || isNewline(Text[Position - 1]) ||
                    Text.substr(Position, 1) == "#") {
  if (Position == 0 && Text.starts_with(ByteOrderMark))
    Position = ByteOrderMark.size();
}

void Lexer::skipWhitespace() {
  while (Position < Text.size()) {
    if (isNewline(Text[Position])) {
      IsAtLineStart = true;
      IsInDirective = false;
      ExpectsHeaderName = false;
    }
    const size_t Length = llvm::isSpace(Text[Position])
                              ? 1
                              : measureSplice(Text.drop_front(Position));
    if (Length == 0)
      return;
    Position += Length;
  }
}

void Lexer::skipLinesBefore(uint32_t Offset) {
  // Each of the searches below may scan the whole window, although only the
  // text before the earliest match can be skipped.
  constexpr size_t WindowBytes = 4096;
  if (Position < SkipLimit || Position >= Offset)
    return;
  StringRef SkippableText =
      Text.substr(Position, std::min<size_t>(Offset - Position, WindowBytes));
  // Only a block comment, a splice or a raw string continues past a newline.
  for (const StringRef Opener : {"/*", "\\", "R\""})
    SkippableText = SkippableText.take_front(
        support::findInsensitive(SkippableText, Opener));
  SkipLimit = Position + SkippableText.size();
  const size_t NewlineOffset = SkippableText.rfind('\n');
  if (NewlineOffset != StringRef::npos)
    Position += NewlineOffset;
}

void Lexer::consumeLineComment() {
  while (Position < Text.size() && !isNewline(Text[Position]))
    Position += std::max<size_t>(measureSplice(Text.drop_front(Position)), 1);
}

void Lexer::consumeBlockComment() {
  const size_t TerminatorOffset = Text.find("*/", Position + 2);
  Position =
      TerminatorOffset == StringRef::npos ? Text.size() : TerminatorOffset + 2;
}

void Lexer::consumeDirectiveName() {
  assert(Text[Position] == '#' && "the lexer is at a directive");
  const StringRef Suffix = Text.drop_front(Position + 1).ltrim(" \t");
  const StringRef Name = Suffix.take_front(measureIdentifier(Suffix));
  Position = Name.empty() ? Position + 1 : Name.end() - Text.begin();
  IsInDirective = true;
  ExpectsHeaderName = Name.starts_with("include") || Name == "import";
}

void Lexer::consumeQuotedLiteral(char ClosingQuote) {
  const bool AllowsEscapes = ClosingQuote != '>';
  ++Position;
  while (Position < Text.size() && !isNewline(Text[Position])) {
    if (Text[Position] == ClosingQuote) {
      ++Position;
      return;
    }
    if (Text[Position] == '\\' && AllowsEscapes)
      Position += std::max<size_t>(measureSplice(Text.drop_front(Position)), 2);
    else
      ++Position;
  }
  Position = std::min(Position, Text.size());
}

bool Lexer::tryConsumeRawString() {
  assert(Text[Position] == '"' && "the lexer is at the opening quote");
  constexpr size_t MaxDelimiterLength = 16;
  const size_t DelimiterLength =
      Text.substr(Position + 1, MaxDelimiterLength + 1).find('(');
  if (DelimiterLength == StringRef::npos)
    return false;
  const std::string Terminator =
      ")" + Text.substr(Position + 1, DelimiterLength).str() + "\"";
  const size_t TerminatorOffset = Text.find(Terminator, Position);
  Position = TerminatorOffset == StringRef::npos
                 ? Text.size()
                 : TerminatorOffset + Terminator.size();
  return true;
}

void Lexer::consumeNumber() {
  for (++Position; Position < Text.size(); ++Position) {
    const char Byte = Text[Position];
    const bool IsExponentSign = (Byte == '+' || Byte == '-') &&
                                StringRef("eEpP").contains(Text[Position - 1]);
    const bool IsDigitSeparator = Byte == '\'' && Position + 1 < Text.size() &&
                                  llvm::isAlnum(Text[Position + 1]);
    if (!isIdentifierByte(Byte) && Byte != '.' && !IsExponentSign &&
        !IsDigitSeparator)
      return;
  }
}

TokenKind Lexer::consumeIdentifierOrPrefixedLiteral(StringRef Identifier) {
  Position += Identifier.size();
  const char NextByte = Position < Text.size() ? Text[Position] : ' ';
  if (NextByte != '"' && NextByte != '\'')
    return TokenKind::Identifier;
  StringRef EncodingPrefix = Identifier;
  const bool IsRawString = NextByte == '"' && EncodingPrefix.consume_back("R");
  if (!llvm::is_contained({"", "L", "u", "U", "u8"}, EncodingPrefix))
    return TokenKind::Identifier;
  if (!IsRawString || !tryConsumeRawString())
    consumeQuotedLiteral(NextByte);
  return TokenKind::Literal;
}

TokenKind Lexer::consumeToken() {
  const StringRef RemainingText = Text.drop_front(Position);
  // A comment leaves IsAtLineStart and ExpectsHeaderName unchanged.
  if (RemainingText.starts_with("//")) {
    consumeLineComment();
    return TokenKind::Comment;
  }
  if (RemainingText.starts_with("/*")) {
    consumeBlockComment();
    return TokenKind::Comment;
  }

  const char FirstByte = RemainingText.front();
  const bool IsHeaderName =
      std::exchange(ExpectsHeaderName, false) && FirstByte == '<';
  if (std::exchange(IsAtLineStart, false) && FirstByte == '#') {
    consumeDirectiveName();
    return TokenKind::Directive;
  }
  if (FirstByte == '"' || FirstByte == '\'' || IsHeaderName) {
    consumeQuotedLiteral(IsHeaderName ? '>' : FirstByte);
    return TokenKind::Literal;
  }
  if (startsWithNumber(RemainingText)) {
    consumeNumber();
    return TokenKind::Number;
  }
  if (const size_t Length = measureIdentifier(RemainingText))
    return consumeIdentifierOrPrefixedLiteral(RemainingText.take_front(Length));
  Position += measurePunctuator(RemainingText);
  return TokenKind::Punctuation;
}

std::optional<Token> Lexer::lexToken() {
  skipWhitespace();
  if (Position == Text.size())
    return std::nullopt;
  const uint32_t StartOffset = Position;
  const TokenKind Kind = consumeToken();
  assert(StartOffset < Position && Position <= Text.size() &&
         "a token is not empty and lies within the text");
  return Token{Kind, StartOffset, Text.slice(StartOffset, Position),
               IsInDirective};
}

bool isKeyword(StringRef Identifier) {
  static const llvm::StringSet<> Keywords(llvm::from_range,
                                          llvm::split(KeywordList, ' '));
  return Keywords.contains(Identifier);
}

bool isOperatorName(StringRef Name) {
  return Name.consume_front("operator") && !Name.empty() &&
         !isIdentifierByte(Name[0]);
}

uint32_t measureNameLength(StringRef Text, bool IsInclude) {
  if (IsInclude && Text.starts_with("<"))
    return Text.take_until(isNewline).find('>') + 1;
  Lexer TokenStream(Text);
  const std::optional<Token> FirstToken = TokenStream.lexToken();
  if (!FirstToken || FirstToken->Offset != 0)
    return std::min<size_t>(1, Text.size());
  if (FirstToken->Text == "operator")
    return findOperatorNameEnd(*FirstToken, TokenStream);
  if (FirstToken->Text == "~") {
    const std::optional<Token> ClassName = TokenStream.lexToken();
    if (ClassName && ClassName->Kind == TokenKind::Identifier)
      return ClassName->getEndOffset();
  }
  return FirstToken->getEndOffset();
}

} // namespace xref::source
