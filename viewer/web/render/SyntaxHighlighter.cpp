//===- SyntaxHighlighter.cpp - Color source text by token kind ------------===//

#include "viewer/web/render/SyntaxHighlighter.h"

#include "support/FileTypes.h"

#include <algorithm>
#include <cassert>

using llvm::StringRef;

namespace xref::web::render {

using source::TokenKind;

bool isCFamilyFile(const query::IndexSnapshot &Snapshot, index::FileIdx File) {
  const index::IndexReader &Reader = Snapshot.getReader();
  const bool IsTracked =
      Reader.getFileRecord(File).Flags & index::FileRecord::IsTracked;
  if (!IsTracked || Reader.isIndexed(File))
    return true;
  const StringRef Path = Reader.getPath(File);
  return support::hasSourceExtension(Path) ||
         support::hasHeaderExtension(Path) ||
         support::hasExtension(Path, {"i"});
}

/// Returns an empty string for a token that has the default color.
static StringRef getTokenCssClass(const source::Token &Tok) {
  switch (Tok.Kind) {
  case TokenKind::Comment:
    return "comment";
  case TokenKind::Literal:
    return "string";
  case TokenKind::Number:
    return "number";
  case TokenKind::Directive:
    return "directive";
  default:
    return source::isKeyword(Tok.Text) ? "keyword" : "";
  }
}

SyntaxHighlighter::SyntaxHighlighter(StringRef Text, bool IsCFamily,
                                     const UrlBuilder *Urls)
    : Text(Text), Urls(Urls), TokenLexer(Text),
      CurrentToken(IsCFamily ? TokenLexer.lexToken() : std::nullopt) {}

void SyntaxHighlighter::highlightRange(Html &Out, uint32_t Begin,
                                       uint32_t End) {
  assert(Begin >= PreviousEnd && "the lexer only moves forward");
  PreviousEnd = End;
  uint32_t Offset = Begin;
  while (CurrentToken && CurrentToken->Offset < End && Offset < End) {
    const uint32_t TokenEnd = CurrentToken->getEndOffset();
    if (TokenEnd > Offset && CurrentToken->Kind != TokenKind::Punctuation) {
      const uint32_t FragmentBegin = std::max(Offset, CurrentToken->Offset);
      Out.append(Text.slice(Offset, FragmentBegin));
      Offset = std::min(End, TokenEnd);
      highlightToken(Out, Text.slice(FragmentBegin, Offset));
    }
    // A token such as a block comment continues in the next range.
    if (TokenEnd > End)
      break;
    CurrentToken = TokenLexer.lexToken();
  }
  Out.append(Text.slice(Offset, End));
}

void SyntaxHighlighter::highlightToken(Html &Out, StringRef Fragment) const {
  const StringRef CssClass = getTokenCssClass(*CurrentToken);
  if (!CssClass.empty())
    Out.appendFormat(R"(<span class="{}">{}</span>)", CssClass, Fragment);
  else if (Urls && !Urls->isExport())
    Out.appendFormat(R"(<a class="search-link" href="{}s?defs={}">{}</a>)",
                     Urls->getRootUrl(), encodeUrlText(Fragment), Fragment);
  else
    Out.append(Fragment);
}

Html highlightCode(StringRef Code) {
  Html Out;
  SyntaxHighlighter(Code, /*IsCFamily=*/true)
      .highlightRange(Out, 0, Code.size());
  return Out;
}

} // namespace xref::web::render
