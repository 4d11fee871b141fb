//===- FuzzyFind.cpp - Find symbols by a substring of their name ----------===//

#include "viewer/query/FuzzyFind.h"

#include "format/index/SymbolTable.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <algorithm>
#include <compare>
#include <optional>
#include <string>
#include <utility>

using llvm::StringRef;

namespace xref::query {

using index::SymbolIdx;

namespace {

enum class MatchKind { Exact, Prefix, Substring };

/// Sorts best first.
struct FuzzyMatch {
  MatchKind Kind;
  size_t NameLength;
  SymbolIdx Idx;

  auto operator<=>(const FuzzyMatch &) const = default;
};

MatchKind classifyMatch(StringRef Name, StringRef Needle) {
  if (Name == Needle)
    return MatchKind::Exact;
  return Name.starts_with_insensitive(Needle) ? MatchKind::Prefix
                                              : MatchKind::Substring;
}

} // namespace

std::vector<Symbol> fuzzyFindSymbols(const IndexSnapshot &Snapshot,
                                     StringRef Query, size_t Limit) {
  Query = Query.trim();
  const size_t SeparatorOffset = Query.rfind("::");
  const bool IsQualified = SeparatorOffset != StringRef::npos;
  const StringRef Qualifier =
      IsQualified ? Query.take_front(SeparatorOffset) : "";
  const StringRef Needle =
      IsQualified ? Query.substr(SeparatorOffset + 2) : Query;

  // By SymbolIdx, widened so that no value is a reserved DenseMap key.
  llvm::DenseMap<uint64_t, bool> IsMatchByScope;
  const auto MatchesQualifier = [&](std::optional<SymbolIdx> Scope) {
    if (!Scope || Qualifier.empty())
      return !Scope && Qualifier.empty();
    const auto [It, IsNew] =
        IsMatchByScope.try_emplace(std::to_underlying(*Scope));
    if (IsNew) {
      const std::string ScopeName = "::" + getQualifiedName(Snapshot, {*Scope});
      It->second = StringRef(ScopeName).ends_with_insensitive(Qualifier);
    }
    return It->second;
  };

  std::vector<FuzzyMatch> Matches;
  index::forEachSymbolWithSubstring(
      Snapshot.getReader(), Needle,
      [&](SymbolIdx Idx, const index::SymbolRecord &Record) {
        if (Record.Name.empty() || format::isLocal(Record.Kind) ||
            Record.Kind == format::SymbolKind::File)
          return;
        if (!IsQualified || MatchesQualifier(Record.Parent))
          Matches.push_back(
              {classifyMatch(Record.Name, Needle), Record.Name.size(), Idx});
      });

  const size_t ResultCount = std::min(Limit, Matches.size());
  std::ranges::partial_sort(Matches, Matches.begin() + ResultCount);
  std::vector<Symbol> Symbols;
  for (const FuzzyMatch &Match :
       llvm::ArrayRef(Matches).take_front(ResultCount))
    Symbols.push_back({Match.Idx});
  return Symbols;
}

} // namespace xref::query
