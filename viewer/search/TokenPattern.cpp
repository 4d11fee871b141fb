//===- TokenPattern.cpp - Match a term against single tokens --------------===//

#include "viewer/search/TokenPattern.h"

#include "viewer/search/Tokenizer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

using llvm::StringRef;

namespace xref::search {

using source::ByteRange;

static std::string getPrefilterPattern(const Term &QueryTerm) {
  if (QueryTerm.isLiteral())
    return Regex::escapeLiteral(QueryTerm.Text);
  // A fuzzy or range term requires no substring, so every line is a candidate.
  return QueryTerm.Kind == TermKind::Regex ? QueryTerm.Text : "";
}

llvm::Expected<TokenPattern> TokenPattern::compileTerm(const Term &QueryTerm) {
  llvm::Expected<Regex> Prefilter = Regex::compilePattern(
      getPrefilterPattern(QueryTerm), isSymbolField(QueryTerm.Field)
                                          ? CaseSensitivity::Sensitive
                                          : CaseSensitivity::Insensitive);
  if (!Prefilter)
    return Prefilter.takeError();
  return TokenPattern(QueryTerm, std::move(*Prefilter));
}

int TokenPattern::compareTokens(StringRef Left, StringRef Right) const {
  return isSymbolField(QueryTerm.Field) ? Left.compare(Right)
                                        : Left.compare_insensitive(Right);
}

bool TokenPattern::isWithinEditDistance(StringRef Token) const {
  // Adding 1 avoids a cutoff of 0, which edit_distance treats as unlimited.
  const unsigned Cutoff = QueryTerm.Distance + 1;
  const unsigned EditDistance =
      isSymbolField(QueryTerm.Field)
          ? Token.edit_distance(QueryTerm.Text, /*AllowReplacements=*/true,
                                Cutoff)
          : Token.edit_distance_insensitive(QueryTerm.Text,
                                            /*AllowReplacements=*/true, Cutoff);
  return EditDistance <= QueryTerm.Distance;
}

bool TokenPattern::isWithinRange(StringRef Token) const {
  const auto AreOrdered = [&](StringRef Left, StringRef Right,
                              bool IsInclusive) {
    const int Comparison = compareTokens(Left, Right);
    return IsInclusive ? Comparison <= 0 : Comparison < 0;
  };
  // A bound of "*" leaves that end of the range open.
  const StringRef LowerBound = QueryTerm.Text;
  const StringRef UpperBound = QueryTerm.UpperBound;
  return (LowerBound == "*" ||
          AreOrdered(LowerBound, Token, QueryTerm.IncludesLowerBound)) &&
         (UpperBound == "*" ||
          AreOrdered(Token, UpperBound, QueryTerm.IncludesUpperBound));
}

bool TokenPattern::matchesToken(StringRef Token) const {
  switch (QueryTerm.Kind) {
  case TermKind::Word:
  case TermKind::Phrase:
    if (Token.size() != QueryTerm.Text.size())
      return false;
    // Only RE2 folds the case of letters outside ASCII.
    return llvm::isASCII(Token) ? compareTokens(Token, QueryTerm.Text) == 0
                                : Prefilter.isFullMatch(Token);
  case TermKind::Regex:
    return Prefilter.isFullMatch(Token);
  case TermKind::Fuzzy:
    return isWithinEditDistance(Token);
  case TermKind::Range:
    return isWithinRange(Token);
  }
  llvm_unreachable("invalid TermKind");
}

void TokenPattern::findMatchingTokens(StringRef Text,
                                      std::vector<ByteRange> &Ranges) const {
  size_t SearchOffset = 0;
  while (const std::optional<ByteRange> Candidate =
             Prefilter.findMatch(Text, SearchOffset)) {
    // On the first line rfind returns npos, and npos + 1 is 0.
    const size_t LineBegin = Text.rfind('\n', Candidate->Begin) + 1;
    const StringRef TextToLineEnd =
        Text.take_front(Text.find('\n', Candidate->Begin));
    for (auto Token = findNextToken(QueryTerm.Field, TextToLineEnd, LineBegin);
         Token;
         Token = findNextToken(QueryTerm.Field, TextToLineEnd, Token->End))
      if (matchesToken(Text.slice(Token->Begin, Token->End)))
        Ranges.push_back(*Token);
    SearchOffset = TextToLineEnd.size() + 1;
  }
}

} // namespace xref::search
