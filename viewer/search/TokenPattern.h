//===- TokenPattern.h - Match a term against single tokens ----------------===//

#ifndef XREF_VIEWER_SEARCH_TOKENPATTERN_H
#define XREF_VIEWER_SEARCH_TOKENPATTERN_H

#include "viewer/search/QueryParser.h"
#include "viewer/search/Regex.h"
#include "viewer/source/ByteRange.h"

#include <vector>

namespace xref::search {

/// A predicate on whole tokens. It is case-sensitive only in defs: and refs:.
class TokenPattern {
public:
  /// The text of a literal \p QueryTerm is treated as one token.
  static llvm::Expected<TokenPattern> compileTerm(const Term &QueryTerm);

  size_t getTextLength() const { return QueryTerm.Text.size(); }

  /// Returns a regex that matches in every line that has a matching token.
  const Regex &getPrefilter() const { return Prefilter; }

  bool matchesToken(llvm::StringRef Token) const;

  /// Appends the matching tokens of \p Text to \p Ranges, in order.
  void findMatchingTokens(llvm::StringRef Text,
                          std::vector<source::ByteRange> &Ranges) const;

private:
  TokenPattern(Term QueryTerm, Regex Prefilter)
      : QueryTerm(std::move(QueryTerm)), Prefilter(std::move(Prefilter)) {}

  int compareTokens(llvm::StringRef Left, llvm::StringRef Right) const;
  bool isWithinEditDistance(llvm::StringRef Token) const;
  bool isWithinRange(llvm::StringRef Token) const;

  Term QueryTerm;
  Regex Prefilter;
};

} // namespace xref::search

#endif
