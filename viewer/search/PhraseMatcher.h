//===- PhraseMatcher.h - Match a term against a sequence of tokens --------===//

#ifndef XREF_VIEWER_SEARCH_PHRASEMATCHER_H
#define XREF_VIEWER_SEARCH_PHRASEMATCHER_H

#include "viewer/search/QueryParser.h"
#include "viewer/search/TokenPattern.h"
#include "viewer/source/ByteRange.h"

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace xref::search {

/// A literal term has one pattern for each of its tokens, so `p\-\>next` is a
/// phrase even without quotes. Any other term has a single pattern.
class PhraseMatcher {
public:
  static llvm::Expected<PhraseMatcher> compileTerm(const Term &QueryTerm);

  /// Never empty.
  llvm::ArrayRef<TokenPattern> getPatterns() const { return Patterns; }
  bool hasMultipleTokens() const { return Patterns.size() > 1; }

  /// Returns the pattern to search for first: the longest, which is likely to
  /// be the rarest.
  const TokenPattern &getAnchorPattern() const;

  /// Returns the tokens of each match in \p Text.
  std::vector<source::ByteRange> findMatchingTokens(llvm::StringRef Text) const;

  /// Returns false only if no match has its anchor token in \p BlockText, which
  /// is part of a file. The term must have multiple tokens.
  bool mayMatchBlock(llvm::StringRef BlockText) const;

private:
  explicit PhraseMatcher(Term QueryTerm) : QueryTerm(std::move(QueryTerm)) {}

  Term QueryTerm;
  std::vector<TokenPattern> Patterns;
};

/// Returns the tokens of each occurrence of \p PhraseTokens in \p Text,
/// ignoring case. \p Slop is Lucene's: the most by which the displacements of
/// two tokens from their positions in the phrase may differ.
std::vector<source::ByteRange>
findPhrase(SearchField Field, llvm::StringRef Text,
           llvm::ArrayRef<llvm::StringRef> PhraseTokens, unsigned Slop);

} // namespace xref::search

#endif
