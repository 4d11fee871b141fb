//===- QueryParser.h - Parse OpenGrok's query language --------------------===//
// The language is Lucene's classic syntax. docs/search.md describes it.

#ifndef XREF_VIEWER_SEARCH_QUERYPARSER_H
#define XREF_VIEWER_SEARCH_QUERYPARSER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace xref::search {

constexpr size_t MaxQueryBytes = 1000;

enum class SearchField : uint8_t { Full, Defs, Refs, Path, Hist, Type };

/// Indexed by SearchField.
constexpr llvm::StringLiteral FieldNames[] = {"full", "defs", "refs",
                                              "path", "hist", "type"};

constexpr bool isSymbolField(SearchField Field) {
  return Field == SearchField::Defs || Field == SearchField::Refs;
}

enum class TermKind : uint8_t {
  Word,   // draw
  Phrase, // "draw all"~2
  Regex,  // /dr[ae]w/, or a wildcard such as dra*, converted to a regex
  Fuzzy,  // drew~1
  Range,  // [a TO c]
};

struct Term {
  SearchField Field = SearchField::Full;
  TermKind Kind = TermKind::Word;
  /// The unescaped text, the RE2 pattern of a Regex, or the lower bound of a
  /// Range.
  std::string Text;
  /// In defs: and refs:, the prefix such as "ui::Widget::" before the name.
  std::string Qualifier;
  /// The maximum edit distance of a Fuzzy term, or the slop of a Phrase.
  unsigned Distance = 0;
  /// These apply only to a Range.
  std::string UpperBound;
  bool IncludesLowerBound = true, IncludesUpperBound = true;

  bool isLiteral() const {
    return Kind == TermKind::Word || Kind == TermKind::Phrase;
  }
};

/// Lucene's MUST, SHOULD and MUST_NOT. One optional clause has to match if its
/// group has no required clause.
enum class ClauseRequirement : uint8_t { Required, Optional, Excluded };

/// Either a term or a group of subclauses.
struct Clause {
  ClauseRequirement Requirement = ClauseRequirement::Required;
  std::optional<Term> LeafTerm;
  std::vector<Clause> Subclauses;
};

/// One input of a search form. Its text may name fields only if DefaultField is
/// Full.
struct QueryInput {
  SearchField DefaultField;
  std::string Text;
};

/// Returns a group with one required subgroup for each of \p Inputs.
llvm::Expected<Clause> parseQuery(llvm::ArrayRef<QueryInput> Inputs);

/// Returns one query that is equivalent to \p Inputs, such as
/// "refs:draw path:(ui OR gfx)".
std::string formatQuery(llvm::ArrayRef<QueryInput> Inputs);

/// Returns whether \p Query uses none of the query language's syntax, and so is
/// run as a PlainSearch.
bool isPlainText(llvm::StringRef Query);

/// Returns an error if \p Query is longer than MaxQueryBytes.
llvm::Error checkQueryLength(llvm::StringRef Query);

constexpr llvm::StringLiteral EmptyQueryMessage =
    "there is nothing to search for";

/// Returns the error "bad query: MESSAGE".
llvm::Error makeQueryError(const llvm::Twine &Message);

} // namespace xref::search

#endif
