//===- Regex.h - An RE2 pattern with literal and Bloom prefilters ---------===//
// RE2 reduces a pattern to a Boolean formula over "atoms", lowercase strings
// that a match may contain. The formula selects the text blocks to read, and
// the longest mandatory atom selects the lines on which RE2 runs.

#ifndef XREF_VIEWER_SEARCH_REGEX_H
#define XREF_VIEWER_SEARCH_REGEX_H

#include "format/index/TextBloomIndex.h"
#include "viewer/source/ByteRange.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace re2 {
class FilteredRE2;
} // namespace re2

namespace xref::search {

enum class CaseSensitivity : bool { Sensitive, Insensitive };

/// A match never spans lines, and ^ and $ match at each line. Thread-safe.
class Regex {
public:
  static llvm::Expected<Regex> compilePattern(llvm::StringRef Pattern,
                                              CaseSensitivity Sensitivity);

  /// Returns a pattern that matches exactly \p Text.
  static std::string escapeLiteral(llvm::StringRef Text);

  /// Returns a superset of the blocks that contain a match.
  index::BlockSet
  findCandidateBlocks(const index::TextBloomIndex &BloomIndex) const;

  /// Returns a string that every match contains, ignoring ASCII case. It may be
  /// empty.
  const std::string &getRequiredLiteral() const { return RequiredLiteral; }

  bool isFullMatch(llvm::StringRef Text) const;

  /// Returns the first match that begins at or after \p StartOffset, which may
  /// be past the end of \p Text.
  std::optional<source::ByteRange> findMatch(llvm::StringRef Text,
                                             size_t StartOffset) const;

private:
  Regex() = default;

  /// Returns whether a text that contains only the atoms with \p AtomIndices
  /// may match.
  bool mayMatchWithAtoms(const std::vector<int> &AtomIndices) const;
  std::string findLongestRequiredAtom() const;
  index::BlockSet
  evaluateAtomFormula(const index::TextBloomIndex &BloomIndex) const;
  std::optional<source::ByteRange> findLiteralMatch(llvm::StringRef Text,
                                                    size_t StartOffset) const;
  std::optional<source::ByteRange>
  findMatchInRange(llvm::StringRef Text, size_t Begin, size_t End) const;

  /// Null if the pattern is a literal, which is then RequiredLiteral.
  std::shared_ptr<re2::FilteredRE2> CompiledRegex;
  std::vector<std::string> Atoms;
  std::string RequiredLiteral;
  /// Used only if CompiledRegex is null.
  CaseSensitivity LiteralCaseSensitivity = CaseSensitivity::Insensitive;
};

} // namespace xref::search

#endif
