//===- SymbolLookup.cpp - Find symbols by an exact or misspelled name -----===//

#include "viewer/query/Symbols.h"

#include "format/index/SymbolTable.h"
#include "support/Algorithm.h"
#include "support/Parallel.h"
#include "viewer/query/Refs.h"
#include "viewer/source/QualifiedName.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <compare>
#include <mutex>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::query {

using format::SymbolKind;
using index::IndexReader;
using index::SymbolIdx;
using index::SymbolRecord;

namespace {

/// Returns whether a qualified name may omit \p Scope.
bool isTransparentScope(const SymbolRecord &Scope) {
  return Scope.Name.empty() || Scope.Kind == SymbolKind::Enum;
}

enum class QualifierMatch {
  None,
  /// The qualifiers name only the innermost scopes.
  Suffix,
  /// The qualifiers name every scope up to the global one.
  Complete,
};

/// Compares \p Qualifiers, outermost first, with \p Scope and its ancestors.
QualifierMatch matchQualifiers(const IndexReader &Reader,
                               std::optional<SymbolIdx> Scope,
                               ArrayRef<std::string> Qualifiers) {
  for (unsigned Depth = 0; Scope && Depth < index::MaxNestingDepth; ++Depth) {
    const SymbolRecord Record = index::readSymbolRecord(Reader, *Scope);
    if (!Qualifiers.empty() && getSymbolName(Record) == Qualifiers.back())
      Qualifiers = Qualifiers.drop_back();
    else if (!isTransparentScope(Record))
      return Qualifiers.empty() ? QualifierMatch::Suffix : QualifierMatch::None;
    Scope = Record.Parent;
  }
  return Qualifiers.empty() ? QualifierMatch::Complete : QualifierMatch::None;
}

/// Returns the locals that \p Functions declare and whose symbol record is one
/// of \p LocalRecords.
std::vector<Symbol> findLocalsInFunctions(const IndexSnapshot &Snapshot,
                                          ArrayRef<Symbol> Functions,
                                          ArrayRef<SymbolIdx> LocalRecords) {
  std::vector<Symbol> Locals;
  for (const Symbol &Function : Functions) {
    const Occurrences Declarations = findContainedRefs(
        Snapshot, Function, format::role::DeclarationOrDefinition);
    for (const Symbol &Target : getUniqueTargets(Declarations))
      if (llvm::is_contained(LocalRecords, Target.Idx))
        Locals.push_back(Target);
  }
  return Locals;
}

/// Prefers complete matches to suffix matches, and both to locals.
std::vector<Symbol> lookUpName(const IndexSnapshot &Snapshot,
                               ArrayRef<std::string> Components,
                               bool IsFullyQualified) {
  assert(!Components.empty() && "a name has at least one component");
  const IndexReader &Reader = Snapshot.getReader();
  const ArrayRef<std::string> Qualifiers = Components.drop_back();
  const bool IsUnqualified = Qualifiers.empty() && !IsFullyQualified;

  std::vector<Symbol> CompleteMatches, SuffixMatches;
  std::vector<SymbolIdx> LocalRecords;
  const auto ClassifySymbol = [&](SymbolIdx Idx, const SymbolRecord &Record) {
    if (Record.Kind == SymbolKind::File)
      return;
    if (!IsUnqualified && format::isLocal(Record.Kind)) {
      LocalRecords.push_back(Idx);
      return;
    }
    const QualifierMatch Match =
        IsUnqualified ? QualifierMatch::Complete
                      : matchQualifiers(Reader, Record.Parent, Qualifiers);
    if (Match == QualifierMatch::Complete)
      CompleteMatches.push_back({Idx});
    else if (Match == QualifierMatch::Suffix && !IsFullyQualified)
      SuffixMatches.push_back({Idx});
  };
  index::forEachSymbolWithName(Reader, Components.back(), ClassifySymbol);

  if (!CompleteMatches.empty())
    return CompleteMatches;
  if (!SuffixMatches.empty())
    return SuffixMatches;
  if (LocalRecords.empty() || Qualifiers.empty())
    return {};
  // "parse::count" names a local of the function parse().
  return findLocalsInFunctions(
      Snapshot, lookUpName(Snapshot, Qualifiers, IsFullyQualified),
      LocalRecords);
}

/// Returns a mask with a bit for each byte value in \p Text. The two cases of a
/// letter share a bit, and so do some other bytes.
uint64_t computeByteMask(StringRef Text) {
  uint64_t Mask = 0;
  for (const uint8_t Byte : Text.bytes())
    Mask |= uint64_t{1} << (Byte % 32 + (Byte & 64) / 2);
  return Mask;
}

/// Calls \p Visit, from several threads, for every symbol whose name is within
/// \p MaxDistance edits of \p Needle, and for some other symbols.
void forEachSimilarSymbol(const IndexReader &Reader, StringRef Needle,
                          unsigned MaxDistance,
                          index::SymbolRecordVisitor Visit) {
  // An edit changes the length by at most one, and adds and removes at most one
  // byte value. These bounds are much cheaper than the edit distance.
  const uint64_t NeedleMask = computeByteMask(Needle);
  const auto MayBeSimilar = [&](StringRef Name) {
    if (Name.size() > Needle.size() + MaxDistance ||
        Name.size() + MaxDistance < Needle.size())
      return false;
    const uint64_t NameMask = computeByteMask(Name);
    const unsigned MinDistance =
        std::max(std::popcount(NameMask & ~NeedleMask),
                 std::popcount(NeedleMask & ~NameMask));
    return MinDistance <= MaxDistance;
  };

  constexpr size_t RowsPerBatch = 128 * index::SymbolsPerBlock;
  const size_t RowCount = Reader.getSymbolCount();
  const auto ScanBatch = [&](size_t BatchIndex) {
    const size_t EndRow = std::min(RowCount, (BatchIndex + 1) * RowsPerBatch);
    index::SymbolCursor Cursor(Reader);
    SymbolRecord Record;
    for (uint32_t Row = BatchIndex * RowsPerBatch; Row < EndRow; ++Row) {
      Cursor.seekToRow(Row);
      if (!MayBeSimilar(Cursor.getName()))
        continue;
      Cursor.copyRecord(Record);
      Visit(SymbolIdx{Row}, Record);
    }
  };
  support::parallelFor(llvm::divideCeil(RowCount, RowsPerBatch), ScanBatch,
                       support::MinQueryParallelCount);
}

/// Sorts best first.
struct Correction {
  unsigned EditDistance;
  bool IsLocal;
  size_t NameLength;
  SymbolIdx Idx;

  auto operator<=>(const Correction &) const = default;
};

/// Returns the symbols whose name is similar to or contains \p Needle, sorted.
std::vector<Correction> findCorrections(const IndexReader &Reader,
                                        StringRef Needle) {
  constexpr size_t MinSubstringLength = 3;
  const bool AllowsSubstring = Needle.size() >= MinSubstringLength;
  const unsigned MaxDistance = std::clamp<size_t>(Needle.size() / 3, 1, 3);

  std::vector<Correction> Corrections;
  std::mutex CorrectionsMutex;
  const auto AddIfSimilar = [&](SymbolIdx Idx, const SymbolRecord &Record) {
    const StringRef Name = Record.Name;
    if (Record.Kind == SymbolKind::File || Name.empty() ||
        Record.Postings.empty())
      return;
    const unsigned Distance = Name.edit_distance_insensitive(
        Needle, /*AllowReplacements=*/true, MaxDistance);
    if (Distance > MaxDistance && !(AllowsSubstring && Name.contains(Needle)))
      return;
    const std::lock_guard Lock(CorrectionsMutex);
    Corrections.push_back({std::min(Distance, MaxDistance + 1),
                           format::isLocal(Record.Kind), Name.size(), Idx});
  };
  if (AllowsSubstring)
    index::forEachSymbolWithSubstring(Reader, Needle, AddIfSimilar);
  forEachSimilarSymbol(Reader, Needle, MaxDistance, AddIfSimilar);
  support::sortAndUnique(Corrections);
  return Corrections;
}

} // namespace

std::vector<Symbol> findSymbolsByName(const IndexSnapshot &Snapshot,
                                      StringRef Name) {
  const source::QualifiedName ParsedName = source::parseQualifiedName(Name);
  // The limit on components bounds the recursion of lookUpName().
  if (ParsedName.Components.back().empty() ||
      ParsedName.Components.size() > index::MaxNestingDepth)
    return {};
  return lookUpName(Snapshot, ParsedName.Components,
                    ParsedName.IsFullyQualified);
}

std::vector<std::string> suggestCorrections(const IndexSnapshot &Snapshot,
                                            StringRef Name) {
  constexpr size_t MaxSuggestionCount = 5;
  const std::string UnqualifiedName =
      source::parseQualifiedName(Name).Components.back();
  std::vector<std::string> Suggestions;
  for (const Correction &Candidate :
       findCorrections(Snapshot.getReader(), UnqualifiedName)) {
    std::string Suggestion = getQualifiedName(Snapshot, {Candidate.Idx});
    if (!llvm::is_contained(Suggestions, Suggestion))
      Suggestions.push_back(std::move(Suggestion));
    if (Suggestions.size() == MaxSuggestionCount)
      break;
  }
  return Suggestions;
}

} // namespace xref::query
