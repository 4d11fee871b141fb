//===- PhraseMatcher.cpp - Match a term against a sequence of tokens ------===//

#include "viewer/search/PhraseMatcher.h"

#include "support/StringSearch.h"
#include "viewer/search/Tokenizer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <optional>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::search {

using source::ByteRange;

namespace {

constexpr size_t MaxPhraseTokens = 32;

/// The index of a token in a text. Signed, as differences may be negative.
using TokenPosition = int64_t;

/// Returns the element of \p SortedPositions that is nearest to
/// \p ExpectedPosition and is not in \p UsedPositions. On a tie it is the later
/// one.
std::optional<TokenPosition>
findNearestUnusedPosition(ArrayRef<TokenPosition> SortedPositions,
                          TokenPosition ExpectedPosition,
                          ArrayRef<TokenPosition> UsedPositions) {
  const auto IsUnused = [&](TokenPosition Position) {
    return !llvm::is_contained(UsedPositions, Position);
  };
  const auto *LowerBound = llvm::lower_bound(SortedPositions, ExpectedPosition);
  const auto *Successor =
      std::find_if(LowerBound, SortedPositions.end(), IsUnused);
  const auto Predecessor = std::find_if(std::reverse_iterator(LowerBound),
                                        SortedPositions.rend(), IsUnused);
  const bool HasSuccessor = Successor != SortedPositions.end();
  if (Predecessor != SortedPositions.rend() &&
      (!HasSuccessor ||
       ExpectedPosition - *Predecessor < *Successor - ExpectedPosition))
    return *Predecessor;
  return HasSuccessor ? std::optional(*Successor) : std::nullopt;
}

/// Greedily assigns a distinct position to each token of a phrase whose first
/// token is at \p StartPosition. \p PositionsByToken[I] lists the occurrences
/// of token I. Returns no positions if they cannot be within \p Slop.
llvm::SmallVector<TokenPosition>
alignPhrase(ArrayRef<std::vector<TokenPosition>> PositionsByToken,
            TokenPosition StartPosition, unsigned Slop) {
  llvm::SmallVector<TokenPosition> Positions{StartPosition};
  int64_t MinDisplacement = 0, MaxDisplacement = 0;
  for (size_t I = 1; I < PositionsByToken.size(); ++I) {
    const TokenPosition ExpectedPosition = StartPosition + I;
    const std::optional<TokenPosition> Position = findNearestUnusedPosition(
        PositionsByToken[I], ExpectedPosition, Positions);
    if (!Position)
      return {};
    MinDisplacement = std::min(MinDisplacement, *Position - ExpectedPosition);
    MaxDisplacement = std::max(MaxDisplacement, *Position - ExpectedPosition);
    if (MaxDisplacement - MinDisplacement > Slop)
      return {};
    Positions.push_back(*Position);
  }
  return Positions;
}

/// Returns the part of \p Text that extends \p WordCount words before and after
/// \p Token, or nullopt if that reaches either end of \p Text.
std::optional<StringRef> getTokenContext(StringRef Text, ByteRange Token,
                                         size_t WordCount) {
  StringRef Prefix = Text.take_front(Token.Begin);
  StringRef Suffix = Text.substr(Token.End);
  for (size_t I = 0; I < WordCount; ++I) {
    while (!Prefix.empty() && !isWordByte(Prefix.back()))
      Prefix = Prefix.drop_back();
    while (!Prefix.empty() && isWordByte(Prefix.back()))
      Prefix = Prefix.drop_back();
    Suffix = Suffix.drop_until(isWordByte).drop_while(isWordByte);
    if (Prefix.empty() || Suffix.empty())
      return std::nullopt;
  }
  return Text.drop_back(Suffix.size()).drop_front(Prefix.size());
}

} // namespace

std::vector<ByteRange> findPhrase(SearchField Field, StringRef Text,
                                  ArrayRef<StringRef> PhraseTokens,
                                  unsigned Slop) {
  assert(!PhraseTokens.empty() && "a phrase has at least one token");
  const std::vector<StringRef> TextTokens = tokenizeText(Field, Text);
  std::vector<std::vector<TokenPosition>> PositionsByToken(PhraseTokens.size());
  for (size_t Position = 0; Position < TextTokens.size(); ++Position)
    for (size_t I = 0; I < PhraseTokens.size(); ++I)
      if (TextTokens[Position].equals_insensitive(PhraseTokens[I]))
        PositionsByToken[I].push_back(Position);

  std::vector<ByteRange> Ranges;
  for (const TokenPosition StartPosition : PositionsByToken.front()) {
    for (const TokenPosition Position :
         alignPhrase(PositionsByToken, StartPosition, Slop)) {
      const StringRef Token = TextTokens[Position];
      Ranges.push_back({static_cast<uint32_t>(Token.begin() - Text.begin()),
                        static_cast<uint32_t>(Token.end() - Text.begin())});
    }
  }
  return Ranges;
}

llvm::Expected<PhraseMatcher>
PhraseMatcher::compileTerm(const Term &QueryTerm) {
  std::vector<StringRef> Tokens{QueryTerm.Text};
  if (QueryTerm.isLiteral())
    Tokens = tokenizeText(QueryTerm.Field, QueryTerm.Text);
  if (Tokens.empty())
    return makeQueryError("'" + QueryTerm.Text +
                          "' contains no word; to search for punctuation, use "
                          "a query without fields or quotes");
  if (Tokens.size() > MaxPhraseTokens)
    return makeQueryError("a phrase has more than " +
                          llvm::Twine(MaxPhraseTokens) + " words; shorten it");

  PhraseMatcher Phrase(QueryTerm);
  for (const StringRef Token : Tokens) {
    Term TokenTerm = QueryTerm;
    TokenTerm.Text = Token;
    llvm::Expected<TokenPattern> Pattern = TokenPattern::compileTerm(TokenTerm);
    if (!Pattern)
      return Pattern.takeError();
    Phrase.Patterns.push_back(std::move(*Pattern));
  }
  return Phrase;
}

const TokenPattern &PhraseMatcher::getAnchorPattern() const {
  return *std::ranges::max_element(Patterns, {}, &TokenPattern::getTextLength);
}

std::vector<ByteRange> PhraseMatcher::findMatchingTokens(StringRef Text) const {
  if (hasMultipleTokens())
    return findPhrase(QueryTerm.Field, Text,
                      tokenizeText(QueryTerm.Field, QueryTerm.Text),
                      QueryTerm.Distance);
  std::vector<ByteRange> Ranges;
  Patterns.front().findMatchingTokens(Text, Ranges);
  return Ranges;
}

bool PhraseMatcher::mayMatchBlock(StringRef BlockText) const {
  assert(hasMultipleTokens() && "only a literal term has tokens to look up");
  std::vector<ByteRange> AnchorTokens;
  getAnchorPattern().findMatchingTokens(BlockText, AnchorTokens);
  const std::vector<StringRef> PhraseTokens =
      tokenizeText(QueryTerm.Field, QueryTerm.Text);
  return llvm::any_of(AnchorTokens, [&](ByteRange AnchorToken) {
    const std::optional<StringRef> Context = getTokenContext(
        BlockText, AnchorToken, Patterns.size() + QueryTerm.Distance);
    // Near either end of the block, the phrase may continue in another block.
    if (!Context)
      return true;
    return llvm::all_of(PhraseTokens, [&](StringRef Token) {
      return support::findInsensitive(*Context, Token) != StringRef::npos;
    });
  });
}

} // namespace xref::search
