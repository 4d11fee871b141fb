//===- TokenizedFile.h - The tokens of a file and their occurrences -------===//

#ifndef XREF_TEST_PLUGIN_TOOLS_TOKENIZEDFILE_H
#define XREF_TEST_PLUGIN_TOOLS_TOKENIZEDFILE_H

#include "viewer/query/Refs.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

namespace xref::coverage {

/// Each parameter named I is an index into Tokens.
struct TokenizedFile {
  TokenizedFile(const query::IndexSnapshot &Snapshot, index::FileIdx File)
      : File(File), Lines(Snapshot.getReader(), File),
        Refs(query::findFileRefs(Snapshot, File)) {
    source::Lexer FileLexer(Lines.getText());
    while (const std::optional<source::Token> Token = FileLexer.lexToken())
      if (Token->Kind != source::TokenKind::Comment)
        Tokens.push_back(*Token);
  }

  /// Returns an empty string if \p I is out of range, so that `I - 1` and
  /// `I - 2` need no bounds check.
  llvm::StringRef getTokenText(size_t I) const {
    return I < Tokens.size() ? Tokens[I].Text : "";
  }

  llvm::ArrayRef<query::Occurrence> getTokenRefs(size_t I) const {
    const auto Range = std::ranges::equal_range(Refs, Tokens[I].Offset, {},
                                                &query::Occurrence::Offset);
    return {std::to_address(Range.begin()), Range.size()};
  }

  bool isDirective(size_t I) const {
    return I < Tokens.size() && Tokens[I].Kind == source::TokenKind::Directive;
  }

  /// These compare text, because the lexer can split \p Text into many tokens.
  bool isPrecededBy(size_t I, llvm::StringRef Text) const {
    return I && Lines.getText()
                    .take_front(Tokens[I - 1].getEndOffset())
                    .ends_with(Text);
  }
  bool isFollowedBy(size_t I, llvm::StringRef Text) const {
    return I + 1 < Tokens.size() &&
           Lines.getText().substr(Tokens[I + 1].Offset).starts_with(Text);
  }

  bool isStringifiedOrPasted(size_t I) const {
    return isPrecededBy(I, "#") || isFollowedBy(I, "##");
  }

  index::FileIdx File;
  source::LineTable Lines;
  /// Sorted by offset.
  query::Occurrences Refs;
  /// Without comments.
  std::vector<source::Token> Tokens;
};

} // namespace xref::coverage

#endif
