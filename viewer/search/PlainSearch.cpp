//===- PlainSearch.cpp - Run a query that has no fields or operators ------===//

#include "viewer/search/PlainSearch.h"

#include "viewer/query/Symbols.h"
#include "viewer/search/QueryParser.h"
#include "viewer/search/Ranking.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <iterator>
#include <utility>

using llvm::StringRef;

namespace xref::search {

using query::IndexSnapshot;
using query::Occurrence;
using source::ByteRange;

query::Occurrences
findDefinitionsInRankOrder(const IndexSnapshot &Snapshot,
                           llvm::ArrayRef<query::Symbol> Symbols) {
  llvm::DenseMap<uint32_t, size_t> RankBySymbol;
  for (const auto &[Rank, Sym] : llvm::enumerate(Symbols))
    RankBySymbol[std::to_underlying(Sym.Idx)] = Rank;
  query::Occurrences Definitions =
      query::findSymbolDefinitions(Snapshot, Symbols);
  std::ranges::stable_sort(Definitions, {}, [&](const Occurrence &Definition) {
    return RankBySymbol.lookup(std::to_underlying(Definition.Target.Idx));
  });
  // Every block that reopens a namespace defines it. List only the first.
  const auto IsSameNamespace = [&](const Occurrence &Left,
                                   const Occurrence &Right) {
    return Left.Target == Right.Target &&
           query::getSymbolKind(Snapshot, Left.Target) ==
               format::SymbolKind::Namespace;
  };
  Definitions.erase(llvm::unique(Definitions, IsSameNamespace),
                    Definitions.end());
  return Definitions;
}

static query::Occurrences findRankedDefinitions(const IndexSnapshot &Snapshot,
                                                StringRef Query,
                                                size_t MaxDefinitions) {
  // A built-in has no definition, so more symbols may have to be ranked.
  for (size_t MaxSymbols = MaxDefinitions;; MaxSymbols *= 2) {
    std::vector<query::Symbol> Symbols;
    for (const RankedSymbol &Result : rankSymbols(Snapshot, Query, MaxSymbols))
      Symbols.push_back(Result.Sym);
    query::Occurrences Definitions =
        findDefinitionsInRankOrder(Snapshot, Symbols);
    if (Symbols.size() < MaxSymbols || Definitions.size() >= MaxDefinitions)
      return Definitions;
  }
}

llvm::Expected<PlainSearch> PlainSearch::create(const IndexSnapshot &Snapshot,
                                                StringRef Query,
                                                size_t MaxDefinitions) {
  if (llvm::Error Err = checkQueryLength(Query))
    return Err;
  if (Query.trim().empty())
    return makeQueryError(EmptyQueryMessage);
  llvm::Expected<Regex> Pattern =
      Regex::compilePattern(Query, CaseSensitivity::Insensitive);
  if (!Pattern)
    return Pattern.takeError();

  PlainSearch Search(Snapshot, std::move(*Pattern));
  Search.Definitions = findRankedDefinitions(Snapshot, Query, MaxDefinitions);
  Search.Files = findFilesBySuffix(Snapshot, Query);
  for (const Occurrence &Definition : Search.Definitions) {
    // A name formed by token pasting is not spelled at the definition.
    if (Definition.Roles & format::role::Pasted)
      continue;
    const uint32_t NameLength =
        query::getSymbolName(Snapshot, Definition.Target).size();
    Search.DefinitionNameRanges.push_back(
        {Definition.File, {Definition.Offset, Definition.Offset + NameLength}});
  }
  llvm::sort(Search.DefinitionNameRanges);
  return Search;
}

bool PlainSearch::endsInDefinitionName(index::FileIdx File,
                                       ByteRange Range) const {
  const auto It = llvm::lower_bound(DefinitionNameRanges,
                                    FileRange{File, {.Begin = Range.End}});
  if (It == DefinitionNameRanges.begin())
    return false;
  const FileRange &PrecedingName = *std::prev(It);
  return PrecedingName.File == File && Range.End <= PrecedingName.Range.End;
}

std::vector<Match>
PlainSearch::searchFile(BlockScanner &Scanner,
                        const index::BlockSet &CandidateBlocks) const {
  const auto FindRanges = [&](StringRef BlockText,
                              std::vector<ByteRange> &Ranges) {
    size_t SearchOffset = 0;
    while (const std::optional<ByteRange> Range =
               Pattern.findMatch(BlockText, SearchOffset)) {
      // Some patterns read to the end of the line for each match in it, so a
      // single block can take quadratic time.
      if (Scanner.hasTimedOut())
        return;
      if (Range->Begin != Range->End)
        Ranges.push_back(*Range);
      SearchOffset = std::max(Range->End, Range->Begin + 1);
    }
  };
  std::vector<Match> Matches;
  for (const ByteRange Range :
       Scanner.findInBlocks(CandidateBlocks, FindRanges)) {
    if (endsInDefinitionName(Scanner.getFile(), Range))
      continue;
    const uint32_t Length = Range.End - Range.Begin;
    const bool IsAdjacent =
        !Matches.empty() &&
        Matches.back().Offset + Matches.back().Length == Range.Begin;
    if (IsAdjacent)
      Matches.back().Length += Length;
    else
      Matches.push_back({.Offset = Range.Begin, .Length = Length});
  }
  return Matches;
}

llvm::Error
PlainSearch::forEachMatchingFile(FileResultCallback<ResultLine> OnFileResults,
                                 DetailLevel Detail,
                                 const Deadline &SearchDeadline) const {
  const index::TextBloomIndex &BloomIndex = Snapshot->getTextBloomIndex();
  const index::BlockSet CandidateBlocks =
      Pattern.findCandidateBlocks(BloomIndex);
  const auto FindLines = [&](BlockScanner &Scanner) -> FileResults<ResultLine> {
    const std::vector<Match> Matches = searchFile(Scanner, CandidateBlocks);
    if (Matches.empty())
      return std::nullopt;
    return Scanner.buildResultLines(Matches, Detail);
  };
  return scanFiles<ResultLine>(*Snapshot,
                               BloomIndex.findFilesWithBlocks(CandidateBlocks),
                               SearchDeadline, FindLines, OnFileResults);
}

} // namespace xref::search
