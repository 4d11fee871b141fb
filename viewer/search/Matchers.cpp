//===- Matchers.cpp - Match one query term against files ------------------===//

#include "viewer/search/Matchers.h"

#include "format/index/SymbolTable.h"
#include "support/Error.h"
#include "support/FileTypes.h"
#include "viewer/history/GitHistory.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/search/PhraseMatcher.h"
#include "viewer/search/TokenPattern.h"
#include "viewer/search/Tokenizer.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <cassert>
#include <functional>

using llvm::StringRef;

namespace xref::search {

using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Symbol;
using source::ByteRange;

namespace {

using MatcherOrError = llvm::Expected<std::unique_ptr<Matcher>>;

constexpr size_t MaxSymbolsPerPattern = 50'000;

/// Returns the elements of \p Ranges, which are sorted, that the C++ lexer
/// reads as identifiers in \p Text. That excludes keywords, comments and
/// literals.
std::vector<ByteRange> selectIdentifiers(llvm::ArrayRef<ByteRange> Ranges,
                                         StringRef Text) {
  std::vector<ByteRange> Identifiers;
  source::Lexer SourceLexer(Text);
  while (!Ranges.empty()) {
    SourceLexer.skipLinesBefore(Ranges.front().Begin);
    const std::optional<source::Token> SourceToken = SourceLexer.lexToken();
    if (!SourceToken)
      break;
    const ByteRange TokenRange{SourceToken->Offset,
                               SourceToken->getEndOffset()};
    for (; !Ranges.empty() && Ranges.front().Begin < TokenRange.End;
         Ranges = Ranges.drop_front())
      if (Ranges.front() == TokenRange &&
          SourceToken->Kind == source::TokenKind::Identifier &&
          !source::isKeyword(SourceToken->Text))
        Identifiers.push_back(TokenRange);
  }
  return Identifiers;
}

/// Matches tokens of the source text: full:, and refs: without a qualifier.
class TextMatcher final : public Matcher {
public:
  TextMatcher(const index::TextBloomIndex &BloomIndex, PhraseMatcher TermPhrase,
              bool IsIdentifierSearch)
      : Phrase(std::move(TermPhrase)), IsIdentifierSearch(IsIdentifierSearch) {
    const TokenPattern &Anchor = Phrase.getAnchorPattern();
    AnchorBlocks = Anchor.getPrefilter().findCandidateBlocks(BloomIndex);
    CandidateFiles = BloomIndex.findFilesWithBlocks(AnchorBlocks);
    // A phrase may span blocks, so its other tokens exclude only whole files.
    for (const TokenPattern &Pattern : Phrase.getPatterns()) {
      if (&Pattern == &Anchor)
        continue;
      const std::vector<FileIdx> PatternFiles = BloomIndex.findFilesWithBlocks(
          Pattern.getPrefilter().findCandidateBlocks(BloomIndex));
      llvm::erase_if(CandidateFiles, [&](FileIdx File) {
        return !llvm::binary_search(PatternFiles, File);
      });
    }
  }

  bool mayMatchFile(FileIdx File) const override {
    return llvm::binary_search(CandidateFiles, File);
  }

  bool findMatches(BlockScanner &Scanner,
                   std::vector<Match> &Matches) const override {
    assert(mayMatchFile(Scanner.getFile()) && "the file is a candidate");
    std::vector<ByteRange> Ranges = Phrase.hasMultipleTokens()
                                        ? findPhraseRanges(Scanner)
                                        : findTokenRanges(Scanner);
    // A comment may begin in an earlier block, so lexing starts at offset 0.
    if (IsIdentifierSearch && !Ranges.empty())
      Ranges =
          selectIdentifiers(Ranges, Scanner.readTextPrefix(Ranges.back().End));
    for (const auto &[Begin, End] : Ranges)
      Matches.push_back({.Offset = Begin,
                         .Length = End - Begin,
                         .IsIdentifier = IsIdentifierSearch});
    return !Ranges.empty();
  }

private:
  std::vector<ByteRange> findTokenRanges(BlockScanner &Scanner) const {
    return Scanner.findInBlocks(
        AnchorBlocks, [&](StringRef BlockText, std::vector<ByteRange> &Ranges) {
          Phrase.getAnchorPattern().findMatchingTokens(BlockText, Ranges);
        });
  }

  /// A phrase may span blocks, so matching it needs the whole file. The file is
  /// read only if the text around some anchor token does not rule it out.
  std::vector<ByteRange> findPhraseRanges(BlockScanner &Scanner) const {
    bool HasCandidate = false;
    Scanner.findInBlocks(
        AnchorBlocks, [&](StringRef BlockText, std::vector<ByteRange> &) {
          HasCandidate = HasCandidate || Phrase.mayMatchBlock(BlockText);
        });
    if (!HasCandidate)
      return {};
    return Phrase.findMatchingTokens(Scanner.readTextPrefix());
  }

  const PhraseMatcher Phrase;
  const bool IsIdentifierSearch;
  /// The blocks that may contain the anchor token.
  index::BlockSet AnchorBlocks;
  /// The sorted files that may contain every token.
  std::vector<FileIdx> CandidateFiles;
};

/// Matches indexed occurrences of symbols: defs:, and refs: with a qualifier.
class OccurrenceMatcher final : public Matcher {
public:
  explicit OccurrenceMatcher(query::Occurrences SortedRefs)
      : Refs(std::move(SortedRefs)) {
    assert(std::ranges::is_sorted(Refs, {}, &Occurrence::File) &&
           "the occurrences are sorted by file");
  }

  bool mayMatchFile(FileIdx File) const override {
    return std::ranges::binary_search(Refs, File, {}, &Occurrence::File);
  }

  bool findMatches(BlockScanner &Scanner,
                   std::vector<Match> &Matches) const override {
    assert(mayMatchFile(Scanner.getFile()) && "the file is a candidate");
    for (const Occurrence &Ref : std::ranges::equal_range(
             Refs, Scanner.getFile(), {}, &Occurrence::File))
      Matches.push_back(Match::createFromOccurrence(Ref));
    return true;
  }

private:
  const query::Occurrences Refs;
};

/// Matches files by their path alone: path:, type: and hist:.
class PathMatcher final : public Matcher {
public:
  PathMatcher(const IndexSnapshot &Snapshot,
              std::function<bool(StringRef Path)> IsMatchingPath)
      : Reader(Snapshot.getReader()),
        IsMatchingPath(std::move(IsMatchingPath)) {}

  bool mayMatchFile(FileIdx File) const override {
    return IsMatchingPath(Reader.getPath(File));
  }

  /// mayMatchFile is exact, and there is no text to show.
  bool findMatches(BlockScanner &, std::vector<Match> &) const override {
    return true;
  }

private:
  const index::IndexReader &Reader;
  const std::function<bool(StringRef Path)> IsMatchingPath;
};

/// Returns whether the scope of \p Sym ends with \p Qualifier or, if that
/// begins with "::", equals it.
bool hasQualifier(const IndexSnapshot &Snapshot, Symbol Sym,
                  StringRef Qualifier) {
  const std::string FullName = "::" + query::getQualifiedName(Snapshot, Sym);
  const StringRef Scope =
      StringRef(FullName).drop_back(query::getSymbolName(Snapshot, Sym).size());
  if (Qualifier.starts_with("::"))
    return Scope == Qualifier;
  return Scope.ends_with(("::" + Qualifier).str());
}

llvm::Expected<std::vector<Symbol>>
findMatchingSymbols(const IndexSnapshot &Snapshot, const Term &QueryTerm) {
  if (QueryTerm.isLiteral())
    return query::findSymbolsByName(Snapshot,
                                    QueryTerm.Qualifier + QueryTerm.Text);
  llvm::Expected<TokenPattern> Pattern = TokenPattern::compileTerm(QueryTerm);
  if (!Pattern)
    return Pattern.takeError();
  std::vector<Symbol> Symbols;
  const auto AddMatchingSymbol = [&](index::SymbolIdx SymbolIndex,
                                     const index::SymbolRecord &Record) {
    if (Symbols.size() > MaxSymbolsPerPattern ||
        Record.Kind == format::SymbolKind::File || Record.Name.empty() ||
        !Pattern->matchesToken(Record.Name))
      return;
    const Symbol Sym{SymbolIndex};
    if (QueryTerm.Qualifier.empty() ||
        hasQualifier(Snapshot, Sym, QueryTerm.Qualifier))
      Symbols.push_back(Sym);
  };
  index::forEachSymbolWithSubstring(
      Snapshot.getReader(), Pattern->getPrefilter().getRequiredLiteral(),
      AddMatchingSymbol);
  if (Symbols.size() > MaxSymbolsPerPattern)
    return makeQueryError("a pattern matches more than " +
                          llvm::Twine(MaxSymbolsPerPattern) +
                          " names; make it more specific");
  return Symbols;
}

/// Returns whether the lexer can find the name in the refs: term \p QueryTerm
/// without the symbol table. It cannot find a qualified name, an operator, or a
/// C identifier such as `class` that is a keyword in C++.
bool canMatchBySpelling(const Term &QueryTerm) {
  if (!QueryTerm.Qualifier.empty())
    return false;
  return !QueryTerm.isLiteral() || (llvm::all_of(QueryTerm.Text, isWordByte) &&
                                    !source::isKeyword(QueryTerm.Text));
}

MatcherOrError createSymbolMatcher(const IndexSnapshot &Snapshot,
                                   const Term &QueryTerm) {
  llvm::Expected<std::vector<Symbol>> Symbols =
      findMatchingSymbols(Snapshot, QueryTerm);
  if (!Symbols)
    return Symbols.takeError();
  return std::make_unique<OccurrenceMatcher>(
      QueryTerm.Field == SearchField::Defs
          ? query::findSymbolDefinitions(Snapshot, *Symbols)
          : query::findRefs(Snapshot, *Symbols));
}

bool matchesPath(const PhraseMatcher &Phrase, TermKind Kind, StringRef Path) {
  // The tokens of an unquoted term such as src/ui may appear in any order.
  if (Kind == TermKind::Word) {
    const std::vector<StringRef> Tokens = tokenizeText(SearchField::Path, Path);
    return llvm::all_of(Phrase.getPatterns(), [&](const TokenPattern &Pattern) {
      return llvm::any_of(
          Tokens, [&](StringRef Token) { return Pattern.matchesToken(Token); });
    });
  }
  if (!Phrase.findMatchingTokens(Path).empty())
    return true;
  // Users expect "*.h" and "ui/*" to match although they span tokens, so a
  // pattern is also tried on the path and on each suffix that follows a slash.
  if (Kind == TermKind::Regex)
    for (StringRef Suffix = Path; !Suffix.empty();
         Suffix = Suffix.split('/').second)
      if (Phrase.getPatterns().front().matchesToken(Suffix))
        return true;
  return false;
}

MatcherOrError createHistoryMatcher(const IndexSnapshot &Snapshot,
                                    const PhraseMatcher &Phrase) {
  llvm::StringSet<> MatchingPaths;
  if (llvm::Error Err = history::forEachCommit(
          Snapshot,
          Phrase.getAnchorPattern().getPrefilter().getRequiredLiteral(),
          [&](StringRef Message, llvm::ArrayRef<StringRef> ChangedPaths) {
            if (!Phrase.findMatchingTokens(Message).empty())
              MatchingPaths.insert(ChangedPaths.begin(), ChangedPaths.end());
          }))
    return Err;
  return std::make_unique<PathMatcher>(
      Snapshot, [Paths = std::move(MatchingPaths)](StringRef Path) {
        return Paths.contains(Path);
      });
}

MatcherOrError createFileTypeMatcher(const IndexSnapshot &Snapshot,
                                     const Term &QueryTerm) {
  llvm::Expected<TokenPattern> Pattern = TokenPattern::compileTerm(QueryTerm);
  if (!Pattern)
    return Pattern.takeError();
  return std::make_unique<PathMatcher>(
      Snapshot, [TypePattern = std::move(*Pattern)](StringRef Path) {
        const StringRef Extension = llvm::sys::path::extension(Path).substr(1);
        return TypePattern.matchesToken(getFileType(Path)) ||
               TypePattern.matchesToken(Extension);
      });
}

} // namespace

StringRef getFileType(StringRef Path) {
  if (support::hasExtension(Path, {"c", "h", "i"}))
    return "c";
  // Objective-C is the only other source language that does not extend C++.
  if (support::hasExtension(Path, {"m"}))
    return "plain";
  if (support::hasSourceExtension(Path) || support::hasHeaderExtension(Path))
    return "cxx";
  if (support::hasAssemblyExtension(Path))
    return "asm";
  if (support::hasExtension(Path, {"sh", "bash"}))
    return "sh";
  return support::hasExtension(Path, {"py"}) ? "python" : "plain";
}

MatcherOrError createMatcher(const IndexSnapshot &Snapshot,
                             const Term &QueryTerm) {
  const SearchField Field = QueryTerm.Field;
  if (Field == SearchField::Defs ||
      (Field == SearchField::Refs && !canMatchBySpelling(QueryTerm)))
    return createSymbolMatcher(Snapshot, QueryTerm);
  if (Field == SearchField::Type)
    return createFileTypeMatcher(Snapshot, QueryTerm);

  llvm::Expected<PhraseMatcher> Phrase = PhraseMatcher::compileTerm(QueryTerm);
  if (!Phrase)
    return Phrase.takeError();
  if (Field == SearchField::Hist)
    return createHistoryMatcher(Snapshot, *Phrase);
  if (Field == SearchField::Path)
    return std::make_unique<PathMatcher>(
        Snapshot,
        [PathPhrase = std::move(*Phrase), Kind = QueryTerm.Kind](
            StringRef Path) { return matchesPath(PathPhrase, Kind, Path); });
  return std::make_unique<TextMatcher>(
      Snapshot.getTextBloomIndex(), std::move(*Phrase),
      /*IsIdentifierSearch=*/Field == SearchField::Refs);
}

} // namespace xref::search
