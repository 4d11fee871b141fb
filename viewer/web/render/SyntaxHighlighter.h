//===- SyntaxHighlighter.h - Color source text by token kind --------------===//

#ifndef XREF_VIEWER_WEB_RENDER_SYNTAXHIGHLIGHTER_H
#define XREF_VIEWER_WEB_RENDER_SYNTAXHIGHLIGHTER_H

#include "viewer/source/Lexer.h"
#include "viewer/web/UrlBuilder.h"
#include "viewer/web/render/Html.h"

#include <optional>

namespace xref::web::render {

/// Returns false for a file in another language that --all-files added.
bool isCFamilyFile(const query::IndexSnapshot &Snapshot, index::FileIdx File);

class SyntaxHighlighter {
public:
  /// Unless \p IsCFamily, \p Text is only escaped. If \p Urls is not null, each
  /// identifier links to a search for its definition.
  SyntaxHighlighter(llvm::StringRef Text, bool IsCFamily,
                    const UrlBuilder *Urls = nullptr);

  /// Appends the bytes [Begin, End) of the text. \p Begin must not precede the
  /// \p End of the previous call.
  void highlightRange(Html &Out, uint32_t Begin, uint32_t End);

private:
  /// \p Fragment is all or part of CurrentToken.
  void highlightToken(Html &Out, llvm::StringRef Fragment) const;

  llvm::StringRef Text;
  const UrlBuilder *Urls;
  source::Lexer TokenLexer;
  std::optional<source::Token> CurrentToken;
  uint32_t PreviousEnd = 0;
};

/// Returns all of \p Code, highlighted as C++.
Html highlightCode(llvm::StringRef Code);

} // namespace xref::web::render

#endif
