//===- DirectiveLexer.h - Lex a preprocessor directive a second time ------===//
// Recovers the tokens for which Clang has no callback or keeps no location.

#ifndef XREF_PLUGIN_PREPROCESSOR_DIRECTIVELEXER_H
#define XREF_PLUGIN_PREPROCESSOR_DIRECTIVELEXER_H

#include "plugin/source/LocationResolver.h"

#include "clang/Lex/Lexer.h"

namespace xref::plugin::preprocessor {

class DirectiveLexer {
public:
  /// \p StartLoc must be in a file on disk.
  DirectiveLexer(clang::SourceLocation StartLoc,
                 source::LocationResolver &Locations,
                 const clang::LangOptions &LangOpts)
      : Text(Locations.getTextAt(Locations.getFileLoc(StartLoc))),
        RawLexer(StartLoc, LangOpts, Text.begin(), Text.begin(), Text.end()) {
    RawLexer.setParsingPreprocessorDirective(true);
  }

  /// Returns false at the end of the directive.
  bool lexToken(clang::Token &Result) {
    RawLexer.LexFromRawLexer(Result);
    return !Result.isOneOf(clang::tok::eod, clang::tok::eof);
  }

private:
  llvm::StringRef Text;
  clang::Lexer RawLexer;
};

} // namespace xref::plugin::preprocessor

#endif
