//===- OccurrenceDecoder.cpp - Convert reference records to occurrences ---===//

#include "viewer/query/OccurrenceDecoder.h"

#include "format/index/SymbolTable.h"
#include "viewer/query/TypeVariants.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <tuple>

using llvm::ArrayRef;

namespace xref::query {

namespace role = format::role;
using index::FileIdx;
using index::RefRecord;
using index::SymbolIdx;

namespace {

/// Occurrences at one offset are merged if their keys are equal. The roles in
/// the key keep a name and a relation at that offset separate.
auto getMergeKey(const Occurrence &Ref) {
  return std::tuple(Ref.Target, Ref.Container, Ref.Roles & role::NonNameRoles);
}

/// Sorts \p Refs by offset and then by merge key. For a whole file, a bucket
/// sort by offset is three times faster than llvm::sort alone.
void sortByOffset(Occurrences &Refs) {
  const auto IsLess = [](const Occurrence &Left, const Occurrence &Right) {
    if (Left.Offset != Right.Offset)
      return Left.Offset < Right.Offset;
    return getMergeKey(Left) < getMergeKey(Right);
  };
  constexpr size_t MinBucketSortSize = 64;
  if (Refs.size() < MinBucketSortSize) {
    llvm::sort(Refs, IsLess);
    return;
  }

  // This gives at most about four buckets per occurrence.
  const uint32_t MaxOffset =
      std::ranges::max(Refs, {}, &Occurrence::Offset).Offset;
  const unsigned BucketShift = std::bit_width(MaxOffset / Refs.size() / 4);

  // Each cursor starts at the beginning of its bucket and finishes at the end.
  std::vector<uint32_t> BucketCursors((MaxOffset >> BucketShift) + 1);
  for (const Occurrence &Ref : Refs)
    ++BucketCursors[Ref.Offset >> BucketShift];
  std::exclusive_scan(BucketCursors.begin(), BucketCursors.end(),
                      BucketCursors.begin(), 0U);
  std::vector<uint32_t> Permutation(Refs.size());
  for (uint32_t I = 0; I < Refs.size(); ++I)
    Permutation[BucketCursors[Refs[I].Offset >> BucketShift]++] = I;

  Occurrences SortedRefs;
  SortedRefs.reserve(Refs.size());
  for (const uint32_t I : Permutation)
    SortedRefs.push_back(Refs[I]);
  uint32_t BucketBegin = 0;
  for (const uint32_t BucketEnd : BucketCursors) {
    if (BucketEnd - BucketBegin > 1)
      llvm::sort(SortedRefs.begin() + BucketBegin,
                 SortedRefs.begin() + BucketEnd, IsLess);
    BucketBegin = BucketEnd;
  }
  Refs = std::move(SortedRefs);
}

} // namespace

void mergeOccurrence(Occurrence &Destination, const Occurrence &Duplicate) {
  assert(Destination.File == Duplicate.File &&
         Destination.Offset == Duplicate.Offset &&
         Destination.Target == Duplicate.Target &&
         "the occurrences have the same position and target");
  // A name is explicit if any unit saw it spelled, and resolved if any unit
  // resolved it.
  constexpr format::RoleSet IntersectedRoles = role::Implicit | role::Candidate;
  Destination.Roles =
      ((Destination.Roles | Duplicate.Roles) & ~IntersectedRoles) |
      (Destination.Roles & Duplicate.Roles & IntersectedRoles);
  Destination.FirstTokenOffset =
      std::min(Destination.FirstTokenOffset, Duplicate.FirstTokenOffset);
  Destination.LastTokenOffset =
      std::max(Destination.LastTokenOffset, Duplicate.LastTokenOffset);
}

OccurrenceDecoder::OccurrenceDecoder(const IndexSnapshot &Snapshot,
                                     FileIdx File)
    : Snapshot(Snapshot), File(File),
      FileInfo(Snapshot.getReader().getFileRecord(File)),
      BlockReader(Snapshot.getRefBlock(File)) {}

ArrayRef<index::ChunkIdx>
OccurrenceDecoder::getChunkSet(uint32_t ChunkSetIndex) {
  if (ChunkSets.empty())
    ChunkSets = BlockReader->readChunkSets();
  return ChunkSets[ChunkSetIndex];
}

ArrayRef<FileIdx>
OccurrenceDecoder::resolveOwningFiles(SymbolIdx Idx, uint32_t ChunkSetIndex) {
  const uint64_t SymbolKey = std::to_underlying(Idx);
  const auto [SymbolIt, IsNewSymbol] =
      HasVariantsBySymbol.try_emplace(SymbolKey);
  if (IsNewSymbol)
    SymbolIt->second = index::hasMultipleDefinitions(Snapshot.getReader(), Idx);
  if (!SymbolIt->second)
    return {};

  const auto [FilesIt, IsNewKey] =
      OwningFilesBySymbolAndChunkSet.try_emplace({SymbolKey, ChunkSetIndex});
  if (IsNewKey)
    FilesIt->second = Snapshot.getTypeVariantResolver().resolveDefiningFiles(
        Idx, getChunkSet(ChunkSetIndex));
  return FilesIt->second;
}

bool OccurrenceDecoder::isOffsetResolved(uint32_t Offset) {
  if (!ResolvedOffsets) {
    constexpr format::RoleSet IgnoredRoles =
        role::Candidate | role::Implicit | role::NonNameRoles;
    ResolvedOffsets.emplace();
    BlockReader->forEachRefWithoutContainer([&](const RefRecord &Record) {
      if (!(Record.Roles & IgnoredRoles))
        ResolvedOffsets->push_back(Record.Offset);
    });
    llvm::sort(*ResolvedOffsets);
  }
  return std::ranges::binary_search(*ResolvedOffsets, Offset);
}

/// A query that has added many occurrences probably adds most of the file's, so
/// this avoids repeated reallocation.
void OccurrenceDecoder::reserveIfLarge() {
  constexpr size_t Threshold = 1024;
  if (DecodedRefs.size() != Threshold)
    return;
  // The block's size bounds the OccurrenceCount of a corrupt index.
  const size_t BlockBytes =
      Snapshot.getReader().getBytes(FileInfo.RefBlock).size();
  DecodedRefs.reserve(Threshold +
                      std::min<size_t>(FileInfo.OccurrenceCount, BlockBytes));
}

void OccurrenceDecoder::addRecord(const RefRecord &Record,
                                  uint32_t ChunkSetIndex) {
  // Only a corrupt index has offsets beyond the end of the text.
  const uint32_t FileSize = FileInfo.TextBytes;
  if (!Record.Symbol || Record.Offset >= FileSize)
    return;
  // The lookup candidates of a dependent name are superseded if any unit
  // instantiated the template.
  if ((Record.Roles & role::Candidate) && isOffsetResolved(Record.Offset))
    return;

  const uint32_t BytesAfter =
      std::min(Record.BytesAfter, FileSize - 1 - Record.Offset);
  Occurrence Ref{.File = File,
                 .Offset = Record.Offset,
                 .Target = {*Record.Symbol},
                 .Container = std::nullopt,
                 .Roles = Record.Roles,
                 .FirstTokenOffset = Record.Offset - Record.BytesBefore,
                 .LastTokenOffset = Record.Offset + BytesAfter};
  if (Record.Container) {
    Ref.Container = Symbol{*Record.Container};
    const ArrayRef<FileIdx> ContainerFiles =
        resolveOwningFiles(Ref.Container->Idx, ChunkSetIndex);
    if (ContainerFiles.size() == 1)
      Ref.Container->OwningFile = ContainerFiles.front();
  }

  reserveIfLarge();
  if (Record.LocalDeclFile) {
    Ref.Target.OwningFile = *Record.LocalDeclFile;
    Ref.Target.DeclOffset = Record.LocalDeclOffset;
    DecodedRefs.push_back(Ref);
    return;
  }
  const ArrayRef<FileIdx> OwningFiles =
      resolveOwningFiles(Ref.Target.Idx, ChunkSetIndex);
  if (OwningFiles.empty())
    DecodedRefs.push_back(Ref);
  for (const FileIdx OwningFile : OwningFiles) {
    Ref.Target.OwningFile = OwningFile;
    DecodedRefs.push_back(Ref);
  }
}

Occurrences OccurrenceDecoder::takeOccurrences() {
  Occurrences Refs = std::exchange(DecodedRefs, {});
  sortByOffset(Refs);
  size_t UniqueCount = 0;
  for (const Occurrence &Ref : Refs) {
    Occurrence *PreviousRef = UniqueCount ? &Refs[UniqueCount - 1] : nullptr;
    if (PreviousRef && PreviousRef->Offset == Ref.Offset &&
        getMergeKey(*PreviousRef) == getMergeKey(Ref))
      mergeOccurrence(*PreviousRef, Ref);
    else
      Refs[UniqueCount++] = Ref;
  }
  Refs.resize(UniqueCount);
  return Refs;
}

Occurrences
decodeMatchingRefs(const IndexSnapshot &Snapshot, FileIdx File,
                   index::RefBlockReader::RefPredicate ShouldDecode) {
  if (!Snapshot.getReader().isPrimaryVersion(File))
    return {};
  OccurrenceDecoder Decoder(Snapshot, File);
  Decoder.getRefBlock().forEachRef(
      ShouldDecode, [&](const RefRecord &Record, uint32_t ChunkSetIndex) {
        Decoder.addRecord(Record, ChunkSetIndex);
      });
  return Decoder.takeOccurrences();
}

} // namespace xref::query
