//===- Refs.cpp - Find occurrences by symbol, file, position or container -===//

#include "viewer/query/Refs.h"

#include "format/index/SymbolTable.h"
#include "support/Algorithm.h"
#include "support/Parallel.h"
#include "viewer/query/OccurrenceDecoder.h"
#include "viewer/query/SymbolMapInfo.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <compare>
#include <functional>

using llvm::ArrayRef;

namespace xref::query {

namespace role = format::role;
using index::FileIdx;
using index::RefRecord;
using index::SymbolIdx;
using source::ByteRange;

namespace {

bool matchesFilter(const RefRecord &Record, RefFilter RecordFilter) {
  return (!RecordFilter.IncludedRoles ||
          (Record.Roles & RecordFilter.IncludedRoles)) &&
         !(Record.Roles & RecordFilter.ExcludedRoles) &&
         (RecordFilter.IncludesLocals || !Record.LocalDeclFile);
}

/// Finds the occurrences of some symbols by following their posting lists.
class RefFinder {
public:
  RefFinder(const IndexSnapshot &Snapshot, ArrayRef<Symbol> Symbols,
            RefFilter RecordFilter)
      : Snapshot(Snapshot), Symbols(Symbols),
        SymbolSet(Symbols.begin(), Symbols.end()), RecordFilter(RecordFilter) {}

  Occurrences findAllRefs() {
    const std::vector<SymbolRun> Runs = findCandidateRuns();
    const auto RunsByFile = support::groupConsecutive(
        ArrayRef(Runs), std::mem_fn(&SymbolRun::File));
    std::vector<Occurrences> RefsByFile(RunsByFile.size());
    support::parallelFor(
        RunsByFile.size(),
        [&](size_t I) { RefsByFile[I] = decodeRuns(RunsByFile[I]); },
        support::MinQueryParallelCount);

    size_t RefCount = 0;
    for (const Occurrences &FileRefs : RefsByFile)
      RefCount += FileRefs.size();
    Occurrences Refs;
    Refs.reserve(RefCount);
    for (const Occurrences &FileRefs : RefsByFile)
      llvm::append_range(Refs, FileRefs);
    return Refs;
  }

  /// Returns the number of posting bytes and records that have been read.
  size_t getCost() const { return Cost; }

private:
  /// The records of one symbol in one file.
  struct SymbolRun {
    FileIdx File;
    SymbolIdx Idx;

    auto operator<=>(const SymbolRun &) const = default;
  };

  /// Returns whether the file of \p Entry can have a matching occurrence of
  /// \p Target, whose kind is \p Kind.
  bool isCandidateFile(const index::Posting &Entry, const Symbol &Target,
                       format::SymbolKind Kind) const {
    if (Entry.DeclaresOrContains)
      return true;
    // For locals, DeclaresOrContains marks the files that refer to a local of
    // another file. Any other file can refer only to its own locals.
    if (format::isLocal(Kind))
      return !Target.OwningFile || Entry.File == Target.OwningFile;
    const bool MatchesOnlyDeclarations =
        RecordFilter.IncludedRoles &&
        !(RecordFilter.IncludedRoles & ~role::DeclarationOrDefinition);
    return !MatchesOnlyDeclarations;
  }

  std::vector<SymbolRun> findCandidateRuns() {
    const index::IndexReader &Reader = Snapshot.getReader();
    std::vector<SymbolRun> Runs;
    for (const Symbol &Target : Symbols) {
      const index::SymbolRecord Record =
          index::readSymbolRecord(Reader, Target.Idx);
      Cost += Record.Postings.size();
      for (const index::Posting &Entry : index::readPostings(Reader, Record))
        if (isCandidateFile(Entry, Target, Record.Kind))
          Runs.push_back({Entry.File, Target.Idx});
    }
    support::sortAndUnique(Runs);
    return Runs;
  }

  /// \p Runs are in one file. It is called from several threads at once.
  Occurrences decodeRuns(ArrayRef<SymbolRun> Runs) {
    OccurrenceDecoder Decoder(Snapshot, Runs.front().File);
    size_t RecordCount = 0;
    for (const SymbolRun &Run : Runs)
      Decoder.getRefBlock().forEachSymbolRef(
          Run.Idx, [&](const RefRecord &Record, uint32_t ChunkSetIndex) {
            ++RecordCount;
            if (matchesFilter(Record, RecordFilter))
              Decoder.addRecord(Record, ChunkSetIndex);
          });
    Cost += RecordCount;

    // A run also has the other locals and type variants that share its record.
    Occurrences Refs = Decoder.takeOccurrences();
    llvm::erase_if(Refs, [&](const Occurrence &Ref) {
      return Ref.Target.OwningFile && !SymbolSet.contains(Ref.Target) &&
             !SymbolSet.contains({Ref.Target.Idx});
    });
    return Refs;
  }

  const IndexSnapshot &Snapshot;
  const ArrayRef<Symbol> Symbols;
  const llvm::DenseSet<Symbol> SymbolSet;
  const RefFilter RecordFilter;
  std::atomic<size_t> Cost = 0;
};

SymbolIdx getContainerIdx(const Occurrence &Ref) {
  assert(Ref.Container && "Ref has a container");
  return Ref.Container->Idx;
}

/// Returns the occurrences in \p File that have a container and one of
/// \p Roles, sorted by container. The result is cached, because it requires
/// decoding the whole reference block and a file can have thousands of
/// containers.
IndexSnapshot::ContainedRefsCache::Handle
getRefsSortedByContainer(const IndexSnapshot &Snapshot, FileIdx File,
                         format::RoleSet Roles) {
  return Snapshot.getContainedRefsCache().getOrCompute({File, Roles}, [&] {
    Occurrences Refs =
        findFileRefs(Snapshot, File, RefFilter::matchRoles(Roles));
    llvm::erase_if(Refs, [](const Occurrence &Ref) { return !Ref.Container; });
    std::ranges::stable_sort(Refs, {}, getContainerIdx);
    Refs.shrink_to_fit();
    return Refs;
  });
}

} // namespace

Occurrences findFileRefs(const IndexSnapshot &Snapshot, FileIdx File,
                         RefFilter RecordFilter) {
  return decodeMatchingRefs(Snapshot, File, [&](const RefRecord &Record) {
    return matchesFilter(Record, RecordFilter);
  });
}

Occurrences findRefsInRange(const IndexSnapshot &Snapshot, FileIdx File,
                            ByteRange Range) {
  return decodeMatchingRefs(Snapshot, File, [&](const RefRecord &Record) {
    return Range.Begin <= Record.Offset && Record.Offset < Range.End &&
           matchesFilter(Record, RefFilter());
  });
}

Occurrences findRefs(const IndexSnapshot &Snapshot, ArrayRef<Symbol> Symbols,
                     RefFilter RecordFilter) {
  // Cache the queries that read much more than they return. For example, each
  // of a method's thousand overrides looks up its definition and its calls, and
  // every such lookup also reads the thousand Override records.
  constexpr size_t MaxCachedSymbolCount = 8;
  constexpr size_t MinCachedCost = 256, MinCachedCostPerResult = 8;
  if (Symbols.size() > MaxCachedSymbolCount)
    return RefFinder(Snapshot, Symbols, RecordFilter).findAllRefs();

  const IndexSnapshot::RefQueryCache &Cache = Snapshot.getSlowQueryCache();
  const IndexSnapshot::RefQueryKey Key{Symbols.vec(), RecordFilter};
  if (const auto CachedRefs = Cache.find(Key))
    return *CachedRefs;
  RefFinder Finder(Snapshot, Symbols, RecordFilter);
  Occurrences Refs = Finder.findAllRefs();
  if (Finder.getCost() > MinCachedCost + MinCachedCostPerResult * Refs.size())
    Cache.insert(Key, Refs);
  return Refs;
}

Occurrences findContainedRefs(const IndexSnapshot &Snapshot, Symbol Container,
                              format::RoleSet Roles) {
  const index::IndexReader &Reader = Snapshot.getReader();
  const index::SymbolRecord Record =
      index::readSymbolRecord(Reader, Container.Idx);
  if (format::isLocal(Record.Kind))
    return {};

  Occurrences Refs;
  for (const index::Posting &Entry : index::readPostings(Reader, Record)) {
    if (!Entry.DeclaresOrContains)
      continue;
    const auto FileRefs = getRefsSortedByContainer(Snapshot, Entry.File, Roles);
    for (const Occurrence &Ref : std::ranges::equal_range(
             *FileRefs, Container.Idx, {}, getContainerIdx)) {
      const bool IsOtherVariant = Container.OwningFile &&
                                  Ref.Container->OwningFile &&
                                  Container != *Ref.Container;
      if (!IsOtherVariant)
        Refs.push_back(Ref);
    }
  }
  return Refs;
}

Occurrences findSymbolDeclarations(const IndexSnapshot &Snapshot,
                                   ArrayRef<Symbol> Symbols) {
  Occurrences Declarations = findRefs(
      Snapshot, Symbols, RefFilter::matchRoles(role::DeclarationOrDefinition));
  mergeRefsAcrossContainers(Declarations);
  return Declarations;
}

Occurrences findSymbolDefinitions(const IndexSnapshot &Snapshot,
                                  ArrayRef<Symbol> Symbols) {
  Occurrences Declarations = findSymbolDeclarations(Snapshot, Symbols);
  llvm::DenseSet<Symbol> DefinedSymbols;
  for (const Occurrence &Ref : Declarations)
    if (Ref.Roles & role::Definition)
      DefinedSymbols.insert(Ref.Target);
  llvm::erase_if(Declarations, [&](const Occurrence &Ref) {
    return !(Ref.Roles & role::Definition) &&
           DefinedSymbols.contains(Ref.Target);
  });
  return Declarations;
}

Occurrences selectBestTargets(ArrayRef<Occurrence> Candidates) {
  const auto IsImplicit = [](const Occurrence &Ref) {
    return (Ref.Roles & role::Implicit) != 0;
  };
  Occurrences Targets = Candidates.vec();
  if (!llvm::all_of(Targets, IsImplicit))
    llvm::erase_if(Targets, IsImplicit);
  return Targets;
}

Occurrences findRefsAtOffset(const IndexSnapshot &Snapshot, FileIdx File,
                             uint32_t Offset) {
  source::LineReader Lines(Snapshot.getReader(), File);
  const source::SourceLine Line = Lines.getLineAtOffset(Offset);
  const Occurrences PrecedingRefs =
      findRefsInRange(Snapshot, File, {Line.Offset, Offset + 1});
  if (PrecedingRefs.empty())
    return {};
  const uint32_t NameOffset = PrecedingRefs.back().Offset;
  const uint32_t NameLength =
      source::measureNameLength(Line.Text.substr(NameOffset - Line.Offset));
  if (Offset - NameOffset >= NameLength)
    return {};
  return selectBestTargets(
      ArrayRef(PrecedingRefs).drop_while([&](const Occurrence &Ref) {
        return Ref.Offset < NameOffset;
      }));
}

std::vector<Symbol> getUniqueTargets(ArrayRef<Occurrence> Refs) {
  llvm::DenseSet<Symbol> TargetSet;
  std::vector<Symbol> Targets;
  for (const Occurrence &Ref : Refs)
    if (TargetSet.insert(Ref.Target).second)
      Targets.push_back(Ref.Target);
  return Targets;
}

void mergeRefsAcrossContainers(Occurrences &Refs) {
  size_t UniqueCount = 0;
  for (const Occurrence &Ref : Refs) {
    Occurrence *PreviousRef = UniqueCount ? &Refs[UniqueCount - 1] : nullptr;
    const bool IsDuplicate = PreviousRef && PreviousRef->File == Ref.File &&
                             PreviousRef->Offset == Ref.Offset &&
                             PreviousRef->Target == Ref.Target;
    if (!IsDuplicate) {
      Refs[UniqueCount++] = Ref;
      continue;
    }
    mergeOccurrence(*PreviousRef, Ref);
    if (!PreviousRef->Container)
      PreviousRef->Container = Ref.Container;
  }
  Refs.resize(UniqueCount);
}

std::vector<ByteRange> getSkippedRanges(const IndexSnapshot &Snapshot,
                                        FileIdx File) {
  const uint32_t FileSize = Snapshot.getReader().getFileRecord(File).TextBytes;
  const auto BlockReader = Snapshot.getRefBlock(File);
  std::vector<ByteRange> Ranges;
  for (const auto &[BeginOffset, EndOffset] : BlockReader->readSkippedRanges())
    if (BeginOffset < FileSize)
      Ranges.push_back({BeginOffset, std::min(EndOffset, FileSize)});
  return Ranges;
}

} // namespace xref::query
