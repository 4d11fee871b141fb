//===- QueryParser.cpp - Parse OpenGrok's query language ------------------===//

#include "viewer/search/QueryParser.h"

#include "support/Error.h"
#include "viewer/search/Tokenizer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <re2/re2.h>

#include <algorithm>
#include <cassert>
#include <utility>

using llvm::StringRef;

namespace xref::search {
namespace {

constexpr unsigned MaxTermCount = 32, MaxGroupDepth = 16, MaxEditDistance = 2;

/// Returns whether a term ends where \p Text begins.
bool isTermBoundary(StringRef Text) {
  return Text.empty() || llvm::isSpace(Text[0]) || Text[0] == '(' ||
         Text[0] == ')';
}

/// Returns whether \p Text begins with a suffix such as "~", "~2" or "^4" that
/// ends the term. The '~' in "Widget::~Widget" is not one.
bool startsWithTermSuffix(StringRef Text) {
  return (Text.starts_with("~") || Text.starts_with("^")) &&
         isTermBoundary(Text.drop_front().ltrim("0123456789.^"));
}

/// A recursive descent parser. The first error discards the remaining input,
/// which ends every loop, so callers need not check for errors.
class Parser {
public:
  /// MaxTermCount applies to the sum over all calls.
  llvm::Expected<Clause> parseInput(const QueryInput &Input);

private:
  void reportError(const llvm::Twine &Message);
  bool skipToNextClause();
  bool consumeOperator(StringRef Keyword, StringRef Punctuator);
  std::optional<SearchField> consumeField();
  unsigned consumeNumericSuffix(unsigned DefaultValue);
  char consumeCharacter();

  Clause parseGroup(SearchField Field, unsigned Depth);
  Clause parseClause(SearchField Field, unsigned Depth);
  Term parseTerm(SearchField Field);
  Term parsePhrase(SearchField Field);
  std::optional<Term> tryParseRegex(SearchField Field);
  Term parseRange(SearchField Field);
  Term parseWord(SearchField Field);

  StringRef RemainingText;
  bool AreFieldsAllowed = true;
  unsigned TermCount = 0;
  std::optional<std::string> FirstError;
};

llvm::Expected<Clause> Parser::parseInput(const QueryInput &Input) {
  RemainingText = Input.Text;
  AreFieldsAllowed = Input.DefaultField == SearchField::Full;
  Clause Group = parseGroup(Input.DefaultField, /*Depth=*/0);
  if (!RemainingText.empty())
    reportError("a ')' has no matching '('; write \\) to search for one");
  if (FirstError)
    return makeQueryError(*FirstError);
  return Group;
}

void Parser::reportError(const llvm::Twine &Message) {
  if (!FirstError)
    FirstError = Message.str();
  RemainingText = "";
}

/// Skips whitespace. Returns false at the end of the group or of the input.
bool Parser::skipToNextClause() {
  RemainingText = RemainingText.ltrim();
  return !RemainingText.empty() && RemainingText[0] != ')';
}

/// \p Keyword must be a whole word, but a term may directly follow
/// \p Punctuator.
bool Parser::consumeOperator(StringRef Keyword, StringRef Punctuator) {
  RemainingText = RemainingText.ltrim();
  if (RemainingText.starts_with(Keyword) &&
      isTermBoundary(RemainingText.drop_front(Keyword.size())))
    return RemainingText.consume_front(Keyword);
  return RemainingText.consume_front(Punctuator);
}

/// Consumes a prefix such as "refs:", if there is one.
std::optional<SearchField> Parser::consumeField() {
  const StringRef Name = RemainingText.take_while(llvm::isAlpha);
  StringRef Suffix = RemainingText.drop_front(Name.size());
  if (!AreFieldsAllowed || Name.empty() || Suffix.starts_with("::") ||
      !Suffix.consume_front(":"))
    return std::nullopt;
  const auto *It = llvm::find(FieldNames, Name);
  if (It == std::end(FieldNames)) {
    // A word that ends in a colon, such as "TODO:", is an ordinary term.
    if (!isTermBoundary(Suffix))
      reportError("unknown field '" + Name +
                  "'; use full, defs, refs, path, type or hist");
    return std::nullopt;
  }
  RemainingText = Suffix;
  if (!skipToNextClause())
    reportError("expected a term after '" + Name + ":'");
  return static_cast<SearchField>(It - FieldNames);
}

/// Consumes '~' or '^' and the number after it. Returns \p DefaultValue if the
/// number is absent or is a fraction, which older versions of Lucene allowed.
unsigned Parser::consumeNumericSuffix(unsigned DefaultValue) {
  assert((RemainingText.starts_with("~") || RemainingText.starts_with("^")) &&
         "the input begins with a suffix");
  const StringRef Digits = RemainingText.drop_front().take_while(
      [](char Byte) { return llvm::isDigit(Byte) || Byte == '.'; });
  RemainingText = RemainingText.drop_front(1 + Digits.size());
  unsigned Value = 0;
  return llvm::to_integer(Digits, Value, 10) ? Value : DefaultValue;
}

/// Consumes one byte and any backslash that escapes it.
char Parser::consumeCharacter() {
  assert(!RemainingText.empty() && "there is a character to consume");
  if (RemainingText.size() > 1)
    RemainingText.consume_front("\\");
  const char Character = RemainingText.front();
  RemainingText = RemainingText.drop_front();
  return Character;
}

/// As in Lucene, operators have no precedence: AND makes the two adjacent
/// clauses required, and OR makes them optional.
Clause Parser::parseGroup(SearchField Field, unsigned Depth) {
  if (Depth > MaxGroupDepth)
    reportError("groups are nested more than " + llvm::Twine(MaxGroupDepth) +
                " levels deep");
  std::vector<Clause> Clauses;
  while (skipToNextClause()) {
    const bool HasAnd = consumeOperator("AND", "&&");
    const bool HasOr = !HasAnd && consumeOperator("OR", "||");
    const bool HasBinaryOperator = HasAnd || HasOr;
    const bool IsNegated =
        consumeOperator("NOT", "!") || RemainingText.consume_front("-");
    // '+' has no effect, as clauses are required by default.
    RemainingText.consume_front("+");
    if (!skipToNextClause() || (HasBinaryOperator && Clauses.empty())) {
      reportError(
          "an operator lacks an operand; put it in quotes to search for it");
      break;
    }
    const ClauseRequirement Requirement =
        HasOr ? ClauseRequirement::Optional : ClauseRequirement::Required;
    if (HasBinaryOperator &&
        Clauses.back().Requirement != ClauseRequirement::Excluded)
      Clauses.back().Requirement = Requirement;
    Clauses.push_back(parseClause(Field, Depth));
    Clauses.back().Requirement =
        IsNegated ? ClauseRequirement::Excluded : Requirement;
  }
  if (Clauses.empty())
    reportError(EmptyQueryMessage);
  return {.Subclauses = std::move(Clauses)};
}

Clause Parser::parseClause(SearchField Field, unsigned Depth) {
  Field = consumeField().value_or(Field);
  Clause Result;
  if (RemainingText.consume_front("(")) {
    Result = parseGroup(Field, Depth + 1);
    if (!RemainingText.consume_front(")"))
      reportError("a '(' is not closed; write \\( to search for one");
  } else {
    Result.LeafTerm = parseTerm(Field);
  }
  // A boost such as ^4 is accepted and ignored.
  if (RemainingText.starts_with("^") && startsWithTermSuffix(RemainingText))
    consumeNumericSuffix(/*DefaultValue=*/0);
  return Result;
}

Term Parser::parseTerm(SearchField Field) {
  if (++TermCount > MaxTermCount)
    reportError("it has more than " + llvm::Twine(MaxTermCount) + " terms");
  if (RemainingText.consume_front("\""))
    return parsePhrase(Field);
  if (RemainingText.starts_with("[") || RemainingText.starts_with("{"))
    return parseRange(Field);
  if (std::optional<Term> RegexTerm = tryParseRegex(Field))
    return std::move(*RegexTerm);
  return parseWord(Field);
}

/// The opening quote has been consumed.
Term Parser::parsePhrase(SearchField Field) {
  Term Result{.Field = Field, .Kind = TermKind::Phrase};
  while (!RemainingText.empty() && RemainingText[0] != '"')
    Result.Text += consumeCharacter();
  if (!RemainingText.consume_front("\""))
    reportError("a quote is not closed; write \\\" to search for one");
  if (RemainingText.starts_with("~"))
    Result.Distance = consumeNumericSuffix(/*DefaultValue=*/0);
  return Result;
}

/// Consumes nothing unless slashes enclose a whole term, so /usr/include is a
/// word.
std::optional<Term> Parser::tryParseRegex(SearchField Field) {
  if (!RemainingText.starts_with("/"))
    return std::nullopt;
  size_t CloseOffset = 1;
  while (CloseOffset < RemainingText.size() &&
         RemainingText[CloseOffset] != '/')
    CloseOffset += RemainingText[CloseOffset] == '\\' ? 2 : 1;
  if (CloseOffset >= RemainingText.size())
    return std::nullopt;
  const StringRef Suffix = RemainingText.substr(CloseOffset + 1);
  if (!isTermBoundary(Suffix) && !startsWithTermSuffix(Suffix))
    return std::nullopt;

  // The pattern must match a whole token, so its anchors are redundant. In the
  // prefilter they would wrongly require the start or end of a line.
  StringRef Pattern = RemainingText.slice(1, CloseOffset);
  Pattern.consume_front("^");
  if (!Pattern.ends_with("\\$"))
    Pattern.consume_back("$");
  RemainingText = Suffix;
  return Term{.Field = Field, .Kind = TermKind::Regex, .Text = Pattern.str()};
}

/// A square bracket includes its bound, and a brace excludes it.
Term Parser::parseRange(SearchField Field) {
  const size_t CloseOffset = RemainingText.find_first_of("]}");
  const auto [LowerBound, UpperBound] =
      RemainingText.slice(1, CloseOffset).split(" TO ");
  if (CloseOffset == StringRef::npos || UpperBound.empty()) {
    reportError("a range has the form [a TO b]; write \\" +
                RemainingText.take_front() + " to search for a bracket");
    return {};
  }
  Term Result{.Field = Field,
              .Kind = TermKind::Range,
              .Text = LowerBound.trim().str(),
              .UpperBound = UpperBound.trim().str(),
              .IncludesLowerBound = RemainingText[0] == '[',
              .IncludesUpperBound = RemainingText[CloseOffset] == ']'};
  RemainingText = RemainingText.substr(CloseOffset + 1);
  return Result;
}

/// Parses a plain, wildcard or fuzzy term.
Term Parser::parseWord(SearchField Field) {
  Term Result{.Field = Field};
  std::string WildcardPattern;
  bool HasWildcard = false;
  while (!isTermBoundary(RemainingText) &&
         (Result.Text.empty() || !startsWithTermSuffix(RemainingText))) {
    const bool IsWildcard = RemainingText[0] == '*' || RemainingText[0] == '?';
    const char Character = consumeCharacter();
    Result.Text += Character;
    HasWildcard |= IsWildcard;
    if (IsWildcard)
      WildcardPattern += Character == '*' ? ".*" : ".";
    else
      WildcardPattern += RE2::QuoteMeta({&Character, 1});
    if (isSymbolField(Field) && !HasWildcard && Result.Text.ends_with("::")) {
      Result.Qualifier += std::exchange(Result.Text, "");
      WildcardPattern.clear();
    }
  }
  // A pasted "draw()" means draw, but the parentheses of "operator()" are part
  // of its name.
  if (RemainingText.consume_front("()") && Result.Text == "operator")
    Result.Text += "()";
  if (HasWildcard) {
    Result.Kind = TermKind::Regex;
    Result.Text = std::move(WildcardPattern);
  } else if (RemainingText.starts_with("~")) {
    Result.Kind = TermKind::Fuzzy;
    Result.Distance =
        std::min(consumeNumericSuffix(MaxEditDistance), MaxEditDistance);
  }
  return Result;
}

/// Returns whether a field prefix would apply to only part of \p Text, because
/// it has several terms, a leading operator or a field of its own.
bool needsParentheses(StringRef Text) {
  const bool HasSingleColon = Text.find(':') != Text.find("::");
  return Text.contains(' ') || Text.find_first_of("+-!") == 0 || HasSingleColon;
}

} // namespace

llvm::Error makeQueryError(const llvm::Twine &Message) {
  return support::makeError("bad query: " + Message);
}

llvm::Error checkQueryLength(StringRef Query) {
  if (Query.size() <= MaxQueryBytes)
    return llvm::Error::success();
  return makeQueryError("it is longer than " + llvm::Twine(MaxQueryBytes) +
                        " bytes; shorten it");
}

llvm::Expected<Clause> parseQuery(llvm::ArrayRef<QueryInput> Inputs) {
  if (Inputs.empty())
    return makeQueryError(EmptyQueryMessage);
  Clause RootClause;
  Parser InputParser;
  for (const QueryInput &Input : Inputs) {
    if (llvm::Error Err = checkQueryLength(Input.Text))
      return Err;
    llvm::Expected<Clause> Group = InputParser.parseInput(Input);
    if (!Group)
      return Group.takeError();
    RootClause.Subclauses.push_back(std::move(*Group));
  }
  return RootClause;
}

std::string formatQuery(llvm::ArrayRef<QueryInput> Inputs) {
  // Plain text needs its "full:" prefix, or it would be run as a PlainSearch.
  if (Inputs.size() == 1 && Inputs[0].DefaultField == SearchField::Full &&
      !isPlainText(Inputs[0].Text))
    return Inputs[0].Text;
  std::vector<std::string> Clauses;
  for (const auto &[Field, Text] : Inputs)
    Clauses.push_back(FieldNames[std::to_underlying(Field)].str() + ":" +
                      (needsParentheses(Text) ? "(" + Text + ")" : Text));
  return llvm::join(Clauses, " ");
}

bool isPlainText(StringRef Query) {
  // Compiling QuerySyntax would take a tenth of the time of a one-word search.
  if (llvm::all_of(Query, isWordByte))
    return true;
  static const RE2 QuerySyntax(
      R"((^|[\s(+!-])(full|defs|refs|path|hist|type):([^:]|$))" // A field.
      R"(|(^|[\s()])(AND|OR|NOT|&&|\|\|)[\s(])"                 // An operator.
      R"(|(^|\s)[+!-][[:alpha:]_"])"                            // A modifier.
      R"(|(^|\s)["][^"]+["](~\d*)?(\s|$))"                      // A phrase.
      R"(|^/.+/$)"                                              // A regex.
      R"(|^[[{].+ TO .+[]}]$)"                                  // A range.
      R"(|^\w+~\d?$)"                                           // A fuzzy term.
      R"(|^[\w*?]*(\w[*?]|[*?]\w)[\w*?]*$)",                    // A wildcard.
      RE2::Latin1);
  Query = Query.trim();
  return !RE2::PartialMatch({Query.data(), Query.size()}, QuerySyntax);
}

} // namespace xref::search
