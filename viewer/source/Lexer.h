//===- Lexer.h - Split C and C++ text into tokens, without preprocessing --===//

#ifndef XREF_VIEWER_SOURCE_LEXER_H
#define XREF_VIEWER_SOURCE_LEXER_H

#include "llvm/ADT/StringRef.h"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace xref::source {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

enum class TokenKind : uint8_t {
  /// Includes keywords; see isKeyword().
  Identifier,
  Number,
  /// A string or character literal, or the <name> in an #include.
  Literal,
  Comment,
  /// The '#' and the directive's name.
  Directive,
  Punctuation,
};

struct Token {
  TokenKind Kind;
  uint32_t Offset;
  /// The spelling, including any line splices (backslash and newline).
  llvm::StringRef Text;
  /// The token is on the logical line of a preprocessor directive.
  bool IsInDirective;

  uint32_t getEndOffset() const { return Offset + Text.size(); }
};

/// Accepts any bytes. An unterminated quoted literal ends at the end of its
/// line, and an unterminated block comment or raw string at the end of the
/// text.
class Lexer {
public:
  /// \p StartOffset must not be inside a token. \p Text must outlive the lexer
  /// and its tokens.
  explicit Lexer(llvm::StringRef Text, uint32_t StartOffset = 0);

  /// Returns nullopt at the end of the text.
  std::optional<Token> lexToken();

  /// Discards some of the tokens on the lines before \p Offset, much faster
  /// than lexing them. The remaining tokens are unaffected.
  void skipLinesBefore(uint32_t Offset);

private:
  void skipWhitespace();
  TokenKind consumeToken();
  void consumeLineComment();
  void consumeBlockComment();
  void consumeDirectiveName();
  void consumeQuotedLiteral(char ClosingQuote);
  bool tryConsumeRawString();
  void consumeNumber();
  TokenKind consumeIdentifierOrPrefixedLiteral(llvm::StringRef Identifier);

  llvm::StringRef Text;
  size_t Position;
  /// The offset at which the last skipLinesBefore() stopped scanning.
  size_t SkipLimit = 0;
  bool IsAtLineStart;
  bool IsInDirective = false;
  bool ExpectsHeaderName = false;
};

/// Returns whether \p Identifier is a keyword of C, C++ or the GCC and Clang
/// extensions.
bool isKeyword(llvm::StringRef Identifier);

/// Returns true for "operator+" and "operator bool", but not for "operators".
bool isOperatorName(llvm::StringRef Name);

/// Returns the length in bytes of the name at the start of \p Text: all of
/// "operator+", "~Widget" or, if \p IsInclude, "<stdio.h>"; otherwise one
/// token.
uint32_t measureNameLength(llvm::StringRef Text, bool IsInclude = false);

} // namespace xref::source

#endif
