//===- ResultLines.cpp - Group matches by line and resolve their symbols --===//

#include "viewer/search/ResultLines.h"

#include "viewer/query/OccurrenceDecoder.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <bitset>
#include <cassert>
#include <functional>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::search {

namespace role = format::role;
using index::FileIdx;
using index::RefRecord;
using query::IndexSnapshot;
using query::Occurrence;

namespace {

/// The occurrences in one file that are needed to resolve a set of matches.
struct NearbyRefs {
  /// The names at a match or one byte before it, since a destructor's
  /// occurrence is at its tilde. Sorted by offset.
  query::Occurrences Names;
  /// The function definitions that contain a match. Sorted by offset.
  query::Occurrences FunctionDefinitions;
};

NearbyRefs findNearbyRefs(const IndexSnapshot &Snapshot, FileIdx File,
                          ArrayRef<uint32_t> SortedOffsets) {
  if (SortedOffsets.empty())
    return {};
  const auto HasMatchInRange = [&](uint64_t FirstOffset, uint64_t LastOffset) {
    return LastOffset >= SortedOffsets.front() &&
           FirstOffset <= SortedOffsets.back() &&
           *llvm::lower_bound(SortedOffsets, FirstOffset) <= LastOffset;
  };
  // Every record of the file is tested. This filter rejects most of them
  // without a binary search.
  std::bitset<4096> OffsetFilter;
  for (const uint32_t Offset : SortedOffsets) {
    OffsetFilter[Offset % OffsetFilter.size()] = true;
    OffsetFilter[(Offset - 1) % OffsetFilter.size()] = true;
  }
  const auto IsNearbyName = [&](const RefRecord &Record) {
    return OffsetFilter[Record.Offset % OffsetFilter.size()] &&
           HasMatchInRange(Record.Offset, uint64_t{Record.Offset} + 1) &&
           !(Record.Roles & (role::NonNameRoles | role::Implicit));
  };
  const auto IsEnclosingFunction = [&](const RefRecord &Record) {
    if (!(Record.Roles & role::Definition) || Record.LocalDeclFile ||
        !HasMatchInRange(Record.Offset - Record.BytesBefore,
                         uint64_t{Record.Offset} + Record.BytesAfter))
      return false;
    const query::Symbol Sym{*Record.Symbol};
    return format::isCallable(query::getSymbolKind(Snapshot, Sym));
  };

  // One decoder and one pass over the records serve both lists.
  struct DeferredRecord {
    RefRecord Record;
    uint32_t ChunkSetId;
  };
  std::vector<DeferredRecord> FunctionRecords;
  query::OccurrenceDecoder Decoder(Snapshot, File);
  Decoder.getRefBlock().forEachRef(
      [&](const RefRecord &Record) {
        return IsNearbyName(Record) || IsEnclosingFunction(Record);
      },
      [&](const RefRecord &Record, uint32_t ChunkSetId) {
        if (IsNearbyName(Record))
          Decoder.addRecord(Record, ChunkSetId);
        if (IsEnclosingFunction(Record))
          FunctionRecords.push_back({Record, ChunkSetId});
      });
  NearbyRefs Refs;
  Refs.Names = Decoder.takeOccurrences();
  for (const auto &[Record, ChunkSetId] : FunctionRecords)
    Decoder.addRecord(Record, ChunkSetId);
  Refs.FunctionDefinitions = Decoder.takeOccurrences();
  return Refs;
}

/// Returns an element of \p SortedNames at \p Offset, preferably a declaration.
std::optional<Occurrence> findNameAtOffset(ArrayRef<Occurrence> SortedNames,
                                           uint32_t Offset) {
  const auto Candidates =
      std::ranges::equal_range(SortedNames, Offset, {}, &Occurrence::Offset);
  if (Candidates.empty())
    return std::nullopt;
  for (const Occurrence &Candidate : Candidates)
    if (Candidate.Roles & role::DeclarationOrDefinition)
      return Candidate;
  return Candidates.front();
}

/// Sets the ResolvedRef of \p LineMatch, or else its EnclosingFunction.
void resolveMatch(Match &LineMatch, const ResultLine &Line,
                  const NearbyRefs &Refs) {
  LineMatch.ResolvedRef = findNameAtOffset(Refs.Names, LineMatch.Offset);
  const StringRef LinePrefix =
      StringRef(Line.Text).take_front(LineMatch.Offset - Line.Offset);
  if (!LineMatch.ResolvedRef && LinePrefix.ends_with("~"))
    LineMatch.ResolvedRef = findNameAtOffset(Refs.Names, LineMatch.Offset - 1);
  if (LineMatch.ResolvedRef)
    return;
  // The last definition that contains the match is the innermost one.
  for (const Occurrence &Function : Refs.FunctionDefinitions)
    if (Function.FirstTokenOffset <= LineMatch.Offset &&
        LineMatch.Offset <= Function.LastTokenOffset)
      LineMatch.EnclosingFunction = Function.Target;
}

bool shouldResolveMatch(const Match &LineMatch, const ResultLine &Line,
                        DetailLevel Detail) {
  if (LineMatch.ResolvedRef)
    return false;
  return Detail == DetailLevel::Symbols || LineMatch.IsIdentifier ||
         Line.Matches.size() > 1;
}

uint32_t measureMatchLength(const Match &LineMatch, const ResultLine &Line) {
  const bool IsInclude =
      LineMatch.ResolvedRef && (LineMatch.ResolvedRef->Roles & role::Include);
  return source::measureNameLength(
      StringRef(Line.Text).substr(LineMatch.Offset - Line.Offset), IsInclude);
}

std::vector<ResultLine> groupMatchesByLine(ArrayRef<Match> Matches,
                                           source::LineReader &Lines) {
  std::vector<ResultLine> Results;
  for (const Match &LineMatch : Matches) {
    const bool IsOnNewLine =
        Results.empty() ||
        LineMatch.Offset > Results.back().Offset + Results.back().Text.size();
    if (IsOnNewLine) {
      const source::SourceLine Line = Lines.getLineAtOffset(LineMatch.Offset);
      Results.push_back({Line.Number, Line.Offset, Line.Text.str()});
    }
    Results.back().Matches.push_back(LineMatch);
  }
  return Results;
}

} // namespace

const Match &ResultLine::getPrimaryMatch() const {
  assert(!Matches.empty() && "a result line has at least one match");
  const auto *It = llvm::find_if(Matches, std::mem_fn(&Match::isDeclaration));
  return It == Matches.end() ? Matches.front() : *It;
}

std::vector<ResultLine> buildResultLines(const IndexSnapshot &Snapshot,
                                         FileIdx File, ArrayRef<Match> Matches,
                                         source::LineReader &Lines,
                                         DetailLevel Detail) {
  std::vector<ResultLine> Results = groupMatchesByLine(Matches, Lines);
  std::vector<uint32_t> UnresolvedOffsets;
  for (const ResultLine &Line : Results)
    for (const Match &LineMatch : Line.Matches)
      if (shouldResolveMatch(LineMatch, Line, Detail))
        UnresolvedOffsets.push_back(LineMatch.Offset);
  assert(llvm::is_sorted(UnresolvedOffsets) &&
         "the matches are sorted by offset");

  const NearbyRefs Refs = findNearbyRefs(Snapshot, File, UnresolvedOffsets);
  for (ResultLine &Line : Results) {
    for (Match &LineMatch : Line.Matches) {
      if (shouldResolveMatch(LineMatch, Line, Detail))
        resolveMatch(LineMatch, Line, Refs);
      if (LineMatch.Length == 0)
        LineMatch.Length = measureMatchLength(LineMatch, Line);
    }
  }
  return Results;
}

std::vector<ResultLine> buildResultLines(const IndexSnapshot &Snapshot,
                                         FileIdx File,
                                         ArrayRef<Match> Matches) {
  source::LineReader Lines(Snapshot.getReader(), File);
  return buildResultLines(Snapshot, File, Matches, Lines, DetailLevel::Symbols);
}

void truncateResultLines(std::vector<ResultLine> &Lines, size_t Limit) {
  if (Lines.size() <= Limit)
    return;
  std::ranges::stable_partition(Lines, [](const ResultLine &Line) {
    return Line.getPrimaryMatch().isDeclaration();
  });
  Lines.resize(Limit);
  std::ranges::sort(Lines, {}, &ResultLine::LineNumber);
}

MatchAnnotations getMatchAnnotations(const IndexSnapshot &Snapshot,
                                     const Match &LineMatch) {
  if (const std::optional<Occurrence> &Ref = LineMatch.ResolvedRef)
    return {.Container = Ref->Container,
            .Scope = query::getScopeLabel(Snapshot, *Ref),
            .Tag = query::getDeclarationLabel(Snapshot, *Ref)};
  return {.Container = LineMatch.EnclosingFunction,
          .Scope = query::getScopeLabel(
              Snapshot, {.Container = LineMatch.EnclosingFunction}),
          .Tag = LineMatch.IsIdentifier ? "unresolved" : ""};
}

} // namespace xref::search
