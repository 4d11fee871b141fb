//===- Tokenizer.h - Split text into tokens as OpenGrok does --------------===//
// In text, a token is a word or one of the characters @$%^&-+=?.: and all other
// punctuation is a separator. In a path, whitespace and '/' are separators, '.'
// is a token, and every other character is part of a word.

#ifndef XREF_VIEWER_SEARCH_TOKENIZER_H
#define XREF_VIEWER_SEARCH_TOKENIZER_H

#include "viewer/search/QueryParser.h"
#include "viewer/source/ByteRange.h"

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace xref::search {

/// Returns whether \p Byte can be part of a word of text, which is an
/// identifier or a number: a letter, a digit, '_' or any byte from 0x7F up.
bool isWordByte(char Byte);

/// Returns the first token of \p Text that begins at or after \p StartOffset.
/// \p Field selects the rules for a path or for text.
std::optional<source::ByteRange>
findNextToken(SearchField Field, llvm::StringRef Text, size_t StartOffset);

std::vector<llvm::StringRef> tokenizeText(SearchField Field,
                                          llvm::StringRef Text);

} // namespace xref::search

#endif
