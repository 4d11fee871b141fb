//===- Ranking.cpp - Rank the symbols and files that match a partial name -===//

#include "viewer/search/Ranking.h"

#include "format/index/SymbolTable.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/search/QueryParser.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <format>
#include <tuple>
#include <utility>

using llvm::StringRef;

namespace xref::search {

using index::FileIdx;
using index::SymbolIdx;
using index::SymbolRecord;
using query::IndexSnapshot;

namespace {

/// If counting references would read more files than this, each symbol's number
/// of files is used instead.
constexpr size_t MaxFilesForRefCounts = 400;

constexpr size_t MaxSymbolSuggestions = 10;
/// Files fill the slots that symbols leave, but always get this many.
constexpr size_t MinFileSuggestionSlots = 3;

bool hasHigherRank(const RankedSymbol &Left, const RankedSymbol &Right) {
  return std::tie(Right.Score, Right.NameCoverage, Left.Sym) <
         std::tie(Left.Score, Left.NameCoverage, Right.Sym);
}

bool hasLowerRank(const RankedSymbol &Left, const RankedSymbol &Right) {
  return hasHigherRank(Right, Left);
}

bool isExactNameMatch(const RankedSymbol &Candidate) {
  return Candidate.NameCoverage == 1;
}

bool isRankableSymbol(const SymbolRecord &Record) {
  return !format::isLocal(Record.Kind) &&
         Record.Kind != format::SymbolKind::File && !Record.Name.empty() &&
         !source::isOperatorName(Record.Name);
}

/// Returns the symbols whose name contains the last component of \p Query, and
/// whose parent's name contains the preceding component, if any. Each score is
/// an estimate from the encoded size of the symbol's posting list.
std::vector<RankedSymbol> findCandidates(const index::IndexReader &Reader,
                                         StringRef Query) {
  StringRef Qualifier, Name = Query;
  if (Query.contains("::"))
    std::tie(Qualifier, Name) = Query.rsplit("::");
  const StringRef ParentName = Qualifier.substr(Qualifier.rfind(':') + 1);

  llvm::DenseSet<uint32_t> ParentIndices;
  if (!ParentName.empty())
    index::forEachSymbolWithSubstring(
        Reader, ParentName, [&](SymbolIdx SymbolIndex, const SymbolRecord &) {
          ParentIndices.insert(std::to_underlying(SymbolIndex));
        });
  const auto HasMatchingParent = [&](const SymbolRecord &Record) {
    return ParentName.empty() ||
           (Record.Parent &&
            ParentIndices.contains(std::to_underlying(*Record.Parent)));
  };

  // An empty Name must not make every score 0.
  const double MatchLength = std::max<double>(Name.size(), 0.5);
  std::vector<RankedSymbol> Candidates;
  index::forEachSymbolWithSubstring(
      Reader, Name, [&](SymbolIdx SymbolIndex, const SymbolRecord &Record) {
        if (!isRankableSymbol(Record) || !HasMatchingParent(Record))
          return;
        const double NameCoverage = MatchLength / Record.Name.size();
        Candidates.push_back({.Sym = {SymbolIndex},
                              .Score = NameCoverage * Record.Postings.size(),
                              .NameCoverage = NameCoverage});
      });
  return Candidates;
}

/// Applies llvm-cs's rule: the first match of \p Query in the qualified name of
/// \p Sym must extend into the unqualified name.
bool matchesQualifiedName(const IndexSnapshot &Snapshot, query::Symbol Sym,
                          StringRef Query) {
  const std::string FullName = "::" + query::getQualifiedName(Snapshot, Sym);
  const std::string Name = query::getSymbolName(Snapshot, Sym);
  const size_t MatchOffset = StringRef(FullName).find_insensitive(Query);
  if (MatchOffset == StringRef::npos)
    return false;
  // An exact name is accepted even if the first match is in the qualifier, as
  // in widget::Widget. A constructor would only repeat its class.
  if (Query.equals_insensitive(Name))
    return query::getSymbolKind(Snapshot, Sym) !=
           format::SymbolKind::Constructor;
  const size_t MatchEnd = MatchOffset + Query.size();
  const size_t NameOffset = FullName.size() - Name.size();
  return MatchEnd > NameOffset;
}

/// Returns the \p Candidates that are worth an exact score. Building a
/// qualified name is slow, so it checks them in the order of their estimates
/// and stops at 2 * \p Limit, or at 3 * \p Limit for exact name matches.
std::vector<RankedSymbol> selectShortlist(const IndexSnapshot &Snapshot,
                                          std::vector<RankedSymbol> Candidates,
                                          StringRef Query, size_t Limit) {
  // Limit may be SIZE_MAX, so the comparisons divide instead of multiplying.
  std::vector<RankedSymbol> Shortlist;
  std::ranges::make_heap(Candidates, hasLowerRank);
  while (!Candidates.empty() && Shortlist.size() / 2 < Limit) {
    std::ranges::pop_heap(Candidates, hasLowerRank);
    if (matchesQualifiedName(Snapshot, Candidates.back().Sym, Query))
      Shortlist.push_back(Candidates.back());
    Candidates.pop_back();
  }
  for (const RankedSymbol &Candidate : Candidates)
    if (isExactNameMatch(Candidate) && Shortlist.size() / 3 < Limit &&
        matchesQualifiedName(Snapshot, Candidate.Sym, Query))
      Shortlist.push_back(Candidate);
  return Shortlist;
}

/// Replaces the estimated score of each of \p Candidates.
void computeScores(const IndexSnapshot &Snapshot,
                   std::vector<RankedSymbol> &Candidates) {
  const index::IndexReader &Reader = Snapshot.getReader();
  llvm::DenseMap<uint32_t, size_t> UseCounts;
  std::vector<query::Symbol> Symbols;
  size_t TotalFileCount = 0;
  for (const RankedSymbol &Candidate : Candidates) {
    const SymbolRecord Record =
        index::readSymbolRecord(Reader, Candidate.Sym.Idx);
    const size_t FileCount = index::readPostings(Reader, Record).size();
    UseCounts[std::to_underlying(Candidate.Sym.Idx)] = FileCount;
    TotalFileCount += FileCount;
    Symbols.push_back(Candidate.Sym);
  }
  if (TotalFileCount <= MaxFilesForRefCounts && Candidates.size() > 1) {
    UseCounts.clear();
    for (const query::Occurrence &Ref :
         query::findRefs(Snapshot, Symbols, {format::role::Reference}))
      ++UseCounts[std::to_underlying(Ref.Target.Idx)];
  }
  for (RankedSymbol &Candidate : Candidates)
    Candidate.Score = Candidate.NameCoverage *
                      UseCounts.lookup(std::to_underlying(Candidate.Sym.Idx));
}

/// Keeps the first \p Limit of \p Results. If that would remove every exact
/// name match, the best one replaces the last result, however low its score.
void truncateResults(std::vector<RankedSymbol> &Results, size_t Limit) {
  if (Results.size() <= Limit)
    return;
  const auto ExactMatch = llvm::find_if(Results, isExactNameMatch);
  if (Limit > 0 && ExactMatch != Results.end() &&
      ExactMatch >= Results.begin() + Limit)
    Results[Limit - 1] = *ExactMatch;
  Results.resize(Limit);
}

/// The last word of a query, and the field prefix before it.
struct CompletionContext {
  std::optional<SearchField> Field;
  StringRef Word;
};

CompletionContext getCompletionContext(StringRef PartialQuery) {
  const size_t WordOffset = PartialQuery.find_last_of(" (\"") + 1;
  CompletionContext Context{.Word =
                                PartialQuery.substr(WordOffset).ltrim("+-!")};
  for (const auto &[FieldIndex, FieldName] : llvm::enumerate(FieldNames))
    if (Context.Word.consume_front((FieldName + ":").str()))
      Context.Field = static_cast<SearchField>(FieldIndex);
  return Context;
}

std::vector<Suggestion> suggestSymbols(const IndexSnapshot &Snapshot,
                                       const CompletionContext &Context) {
  std::vector<Suggestion> Suggestions;
  for (const RankedSymbol &Result :
       rankSymbols(Snapshot, Context.Word, MaxSymbolSuggestions)) {
    // full: matches source text, which seldom spells the qualified name.
    std::string Name = Context.Field == SearchField::Full
                           ? query::getSymbolName(Snapshot, Result.Sym)
                           : query::getQualifiedName(Snapshot, Result.Sym);
    Suggestions.push_back(
        {.Text = std::move(Name), .Sym = Result.Sym, .Score = Result.Score});
  }
  // A name that is already typed in full is the most likely target.
  std::ranges::stable_partition(Suggestions, [&](const Suggestion &Candidate) {
    return ("::" + Candidate.Text).ends_with("::" + Context.Word.str());
  });
  return Suggestions;
}

/// Appends the files whose name contains \p Word, or whose path does if \p Word
/// has a slash.
void appendFileSuggestions(const index::IndexReader &Reader, StringRef Word,
                           std::vector<Suggestion> &Suggestions) {
  const size_t MaxTotalCount = std::max(
      MaxSymbolSuggestions, Suggestions.size() + MinFileSuggestionSlots);
  for (const FileIdx File : Reader.findPrimaryFilesBySubstring(Word)) {
    if (Suggestions.size() == MaxTotalCount)
      return;
    const StringRef Path = Reader.getPath(File);
    const StringRef FileName = Path.substr(Path.rfind('/') + 1);
    if ((Word.contains('/') ? Path : FileName).contains_insensitive(Word))
      Suggestions.push_back({.Text = Path.str(), .File = File});
  }
}

} // namespace

std::vector<RankedSymbol> rankSymbols(const IndexSnapshot &Snapshot,
                                      StringRef Query, size_t Limit) {
  std::vector<RankedSymbol> Results = selectShortlist(
      Snapshot, findCandidates(Snapshot.getReader(), Query), Query, Limit);
  computeScores(Snapshot, Results);
  llvm::sort(Results, hasHigherRank);
  truncateResults(Results, Limit);
  return Results;
}

std::vector<FileIdx> findFilesBySuffix(const IndexSnapshot &Snapshot,
                                       StringRef Suffix) {
  const index::IndexReader &Reader = Snapshot.getReader();
  std::vector<FileIdx> Files = Reader.findPrimaryFilesBySubstring(Suffix);
  llvm::erase_if(Files, [&](FileIdx File) {
    return !Reader.getPath(File).ends_with_insensitive(Suffix);
  });
  return Files;
}

std::vector<Suggestion> suggestCompletions(const IndexSnapshot &Snapshot,
                                           StringRef PartialQuery) {
  const CompletionContext Context = getCompletionContext(PartialQuery);
  if (Context.Word.empty() || PartialQuery.size() > MaxQueryBytes ||
      Context.Field == SearchField::Hist || Context.Field == SearchField::Type)
    return {};

  std::vector<Suggestion> Suggestions;
  if (Context.Field != SearchField::Path)
    Suggestions = suggestSymbols(Snapshot, Context);
  if (!Context.Field || Context.Field == SearchField::Path)
    appendFileSuggestions(Snapshot.getReader(), Context.Word, Suggestions);

  const std::string QueryPrefix =
      PartialQuery.drop_back(Context.Word.size()).str();
  for (Suggestion &Completion : Suggestions) {
    const std::string &Text = Completion.Text;
    const bool NeedsQuotes = Context.Field && Text.contains(' ');
    Completion.CompletedQuery =
        std::format("{0}{1}{2}{1}", std::string_view(QueryPrefix),
                    NeedsQuotes ? "\"" : "", Text);
  }
  return Suggestions;
}

} // namespace xref::search
