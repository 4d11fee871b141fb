//===- ChunkBuilder.cpp - Encode the occurrences of one file as a chunk ---===//
// A row is an occurrence whose file and symbol indexes have been replaced by
// indexes into the chunk's own tables.

#include "plugin/chunk/ChunkBuilder.h"

#include "plugin/chunk/AnnotationEncoder.h"
#include "support/Compression.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <numeric>
#include <utility>

using llvm::ArrayRef;

namespace xref::plugin::chunk {

namespace role = format::role;
using model::FileIdx;
using model::Occurrence;
using model::Symbol;
using model::SymbolIdx;
using model::toUnderlying;

namespace {

/// Rows are sorted through 8-byte keys, which move faster than rows do.
/// \p Rank is the row's offset in the concatenation of the chunk's files.
constexpr uint64_t makeSortKey(uint32_t Rank, uint32_t RowIndex) {
  return uint64_t{Rank} << 32 | RowIndex;
}
constexpr uint32_t getRank(uint64_t SortKey) { return SortKey >> 32; }
constexpr uint32_t getRowIndex(uint64_t SortKey) {
  return static_cast<uint32_t>(SortKey);
}

/// A stable LSD radix sort. std::sort takes three times as long.
void radixSortByRank(std::vector<uint64_t> &Keys, std::vector<uint64_t> &Buffer,
                     uint32_t MaxRank) {
  constexpr unsigned MaxDigitBits = 11;
  const unsigned RankBits = llvm::Log2_32(MaxRank | 1) + 1;
  // A short list gets narrow digits, so that it has few buckets to clear.
  const unsigned PassCount = llvm::divideCeil(
      RankBits, std::min(llvm::Log2_64(Keys.size()) + 1, MaxDigitBits));
  const unsigned DigitBits = llvm::divideCeil(RankBits, PassCount);
  const uint32_t DigitMask = (1U << DigitBits) - 1;
  Buffer.resize(Keys.size());
  for (unsigned Shift = 32; Shift < 32 + RankBits; Shift += DigitBits) {
    uint32_t BucketStarts[1U << MaxDigitBits];
    std::fill_n(BucketStarts, DigitMask + 1, 0);
    for (const uint64_t Key : Keys)
      ++BucketStarts[Key >> Shift & DigitMask];
    std::exclusive_scan(BucketStarts, BucketStarts + DigitMask + 1,
                        BucketStarts, 0U);
    for (const uint64_t Key : Keys)
      Buffer[BucketStarts[Key >> Shift & DigitMask]++] = Key;
    Keys.swap(Buffer);
  }
}

/// Rows at one position are merged if these keys are equal. The key includes
/// the roles that distinguish a name from a relation or an implicit use.
std::pair<uint64_t, format::RoleSet> getMergeKey(const Occurrence &Row) {
  return {uint64_t{toUnderlying(Row.Symbol)} << 32 |
              toUnderlying(Row.Container),
          Row.Roles & (role::NonNameRoles | role::Implicit)};
}

void mergeRowInto(Occurrence &Row, const Occurrence &Duplicate) {
  // The result is a candidate only if both rows are.
  Row.Roles = ((Row.Roles | Duplicate.Roles) & ~role::Candidate) |
              (Row.Roles & Duplicate.Roles);
  if (Row.Roles & role::Definition)
    Row.Roles &= ~role::Declaration;
  Row.BytesBefore = std::max(Row.BytesBefore, Duplicate.BytesBefore);
  Row.BytesAfter = std::max(Row.BytesAfter, Duplicate.BytesAfter);
}

} // namespace

uint32_t ChunkBuilder::addFile(FileIdx File) {
  const uint32_t LocalIndex = ChunkFiles.size();
  ChunkFiles.push_back({File, 0});
  ChunkFileIndexes[toUnderlying(File)] = LocalIndex;
  return LocalIndex;
}

uint32_t ChunkBuilder::addSymbol(SymbolIdx Index) {
  Symbol &Sym = Symbols[Index];
  const uint32_t LocalIndex = ChunkSymbols.size();
  ChunkSymbols.push_back({Index, false});
  Sym.Serial = FirstSerial + LocalIndex;
  NameByteCount += Sym.getName().size() + 1;
  if (Sym.IsExternal || format::isLocal(Sym.Kind) ||
      Sym.Kind == format::SymbolKind::File)
    defineSymbol(LocalIndex);
  if (Sym.HasExternalDecl)
    PendingExternalDecls.push_back(Index);
  return LocalIndex;
}

void ChunkBuilder::defineSymbol(uint32_t LocalIndex) {
  Symbol &Sym = Symbols[ChunkSymbols[LocalIndex].Index];
  ChunkSymbols[LocalIndex].IsDefined = true;
  Sym.IsDefinedInUnit = true;
  getOrAddSymbolIndex(Sym.Parent);
}

void ChunkBuilder::defineUndefinedSymbols() {
  for (const ChunkSymbol &Entry : ChunkSymbols)
    UndefinedSymbols.push_back(Entry.Index);
  // The list grows as parents are appended.
  for (size_t I = 0; I < UndefinedSymbols.size(); ++I) {
    const SymbolIdx Index = UndefinedSymbols[I];
    if (Index == SymbolIdx::None || Symbols[Index].IsDefinedInUnit)
      continue;
    defineSymbol(getOrAddSymbolIndex(Index));
    UndefinedSymbols.push_back(Symbols[Index].Parent);
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
ChunkBuilder::remapToChunkIndexes(Occurrence &Row) {
  assert(Row.Pos && "every occurrence is in a file");
  const uint32_t FileIndex = getOrAddFileIndex(Row.Pos.File);
  uint32_t &LastOffset = ChunkFiles[FileIndex].LastOffset;
  LastOffset = std::max(LastOffset, Row.Pos.Offset);
  Row.Pos.File = FileIdx{FileIndex};
  Row.Symbol = SymbolIdx{getOrAddSymbolIndex(Row.Symbol)};
  Row.Container = SymbolIdx{getOrAddSymbolIndex(Row.Container)};
  if (Row.Roles & role::DeclarationOrDefinition)
    defineSymbol(toUnderlying(Row.Symbol));
}

/// Fills the chunk's file and symbol tables, gives both logs the chunk's
/// indexes, and appends the external declarations of the symbols that they use.
void ChunkBuilder::remapLogs(FileIdx File, model::OccurrenceLog &Log,
                             model::AnnotationLog &Annotations) {
  ChunkFileIndexes.resize(UnitFiles.size(), NotInChunk);
  ChunkSymbols.assign(1, {SymbolIdx::None, false});
  Symbols[SymbolIdx::None].Serial = FirstSerial;
  getOrAddFileIndex(File);
  for (Occurrence &Row : Log)
    remapToChunkIndexes(Row);
  for (model::Annotation &Record : Annotations) {
    Record.Pos.File = FileIdx{getOrAddFileIndex(Record.Pos.File)};
    for (SymbolIdx &Index : Record.Symbols)
      Index = SymbolIdx{getOrAddSymbolIndex(Index)};
  }
  if (File == FileIdx::MainFile)
    defineUndefinedSymbols();
  while (!PendingExternalDecls.empty()) {
    Log.push_back(Symbols.getExternalDecl(PendingExternalDecls.back()));
    PendingExternalDecls.pop_back();
    remapToChunkIndexes(Log.back());
  }
}

void ChunkBuilder::sortByPosition(ArrayRef<Occurrence> Rows) {
  // The sum cannot overflow: all files fit in Clang's 32-bit location space.
  llvm::SmallVector<uint32_t, 64> FileStarts{0};
  for (const ChunkFile &Entry : ChunkFiles)
    FileStarts.push_back(FileStarts.back() + Entry.LastOffset + 1);
  SortKeys.resize(Rows.size());
  for (size_t RowIndex = 0; RowIndex < Rows.size(); ++RowIndex) {
    const model::Position Pos = Rows[RowIndex].Pos;
    SortKeys[RowIndex] =
        makeSortKey(FileStarts[toUnderlying(Pos.File)] + Pos.Offset, RowIndex);
  }
  constexpr size_t MinRadixSortSize = 16;
  if (SortKeys.size() < MinRadixSortSize)
    std::sort(SortKeys.begin(), SortKeys.end());
  else
    radixSortByRank(SortKeys, SortBuffer, FileStarts.back());
  assert(llvm::is_sorted(SortKeys) && "rows are sorted by position");
}

/// Orders the rows at each position by merge key, and removes the sort keys of
/// rows that are merged into another.
void ChunkBuilder::mergeDuplicateRows(llvm::MutableArrayRef<Occurrence> Rows) {
  const auto GetMergeKey = [&](uint64_t SortKey) {
    return getMergeKey(Rows[getRowIndex(SortKey)]);
  };
  auto Out = SortKeys.begin();
  for (auto It = SortKeys.begin(), End = SortKeys.end(); It != End;) {
    auto GroupEnd = It + 1;
    while (GroupEnd != End && getRank(*GroupEnd) == getRank(*It))
      ++GroupEnd;
    if (GroupEnd - It > 1)
      std::sort(It, GroupEnd, [&](uint64_t Left, uint64_t Right) {
        return GetMergeKey(Left) < GetMergeKey(Right);
      });
    *Out++ = *It++;
    for (; It != GroupEnd; ++It) {
      if (GetMergeKey(*It) == GetMergeKey(Out[-1]))
        mergeRowInto(Rows[getRowIndex(Out[-1])], Rows[getRowIndex(*It)]);
      else
        *Out++ = *It;
    }
  }
  SortKeys.erase(Out, SortKeys.end());
}

void ChunkBuilder::encodeSymbols() {
  using proto::Chunk;
  const auto BeginColumn = [&](unsigned FieldNumber) {
    return Encoder.beginField(FieldNumber,
                              ChunkSymbols.size() * sizeof(uint64_t));
  };
  ColumnWriter Kinds = BeginColumn(Chunk::kSymbolKindsFieldNumber);
  ColumnWriter OwningFiles = BeginColumn(Chunk::kSymbolOwningFilesFieldNumber);
  ColumnWriter Keys = BeginColumn(Chunk::kSymbolKeysFieldNumber);
  ColumnWriter Parents = BeginColumn(Chunk::kSymbolParentsFieldNumber);
  ColumnWriter LocalOffsets = BeginColumn(Chunk::kLocalOffsetsFieldNumber);
  ColumnWriter Names =
      Encoder.beginField(Chunk::kSymbolNamesFieldNumber, NameByteCount);
  for (const auto [Index, IsDefined] : llvm::drop_begin(ChunkSymbols)) {
    // A copy, because the byte stores below could alias a reference.
    const Symbol Sym = Symbols[Index];
    Kinds.writeVarint(IsDefined ? toUnderlying(Sym.Kind) : 0);
    OwningFiles.writeVarint(Sym.OwningFile == FileIdx::None
                                ? 0
                                : getOrAddFileIndex(Sym.OwningFile) + 1);
    if (format::isLocal(Sym.Kind)) {
      LocalOffsets.writeVarint(Sym.Key);
    } else {
      Keys.writeFixed64(Sym.Key);
      if (IsDefined)
        Parents.writeVarint(Symbols[Sym.Parent].Serial - FirstSerial);
    }
    if (IsDefined)
      Names.writeString(Sym.getName());
    else if (!Sym.IsDefinedInUnit)
      UndefinedSymbols.push_back(Index);
  }
  Encoder.endField(Chunk::kSymbolKindsFieldNumber, Kinds);
  Encoder.endField(Chunk::kSymbolOwningFilesFieldNumber, OwningFiles);
  Encoder.endField(Chunk::kSymbolKeysFieldNumber, Keys);
  Encoder.endField(Chunk::kSymbolParentsFieldNumber, Parents);
  Encoder.endField(Chunk::kLocalOffsetsFieldNumber, LocalOffsets);
  Encoder.endField(Chunk::kSymbolNamesFieldNumber, Names);
}

void ChunkBuilder::encodeRows(ArrayRef<Occurrence> Rows) {
  using proto::Chunk;
  const auto BeginColumn = [&](unsigned FieldNumber, size_t ValuesPerRow = 1) {
    return Encoder.beginField(FieldNumber, SortKeys.size() * ValuesPerRow *
                                               support::MaxVarint32Bytes);
  };
  ColumnWriter RunFiles = BeginColumn(Chunk::kRunFilesFieldNumber);
  ColumnWriter RunLengths = BeginColumn(Chunk::kRunLengthsFieldNumber);
  ColumnWriter OffsetDeltas = BeginColumn(Chunk::kOffsetDeltasFieldNumber);
  ColumnWriter SymbolIndexes = BeginColumn(Chunk::kSymbolsFieldNumber);
  ColumnWriter Roles = BeginColumn(Chunk::kRolesFieldNumber);
  ColumnWriter Containers = BeginColumn(Chunk::kContainersFieldNumber);
  ColumnWriter Extents = BeginColumn(Chunk::kExtentsFieldNumber, 2);
  for (auto It = SortKeys.begin(), End = SortKeys.end(); It != End;) {
    const auto RunBegin = It;
    const FileIdx File = Rows[getRowIndex(*RunBegin)].Pos.File;
    for (uint32_t PreviousOffset = 0; It != End; ++It) {
      const Occurrence Row = Rows[getRowIndex(*It)];
      if (Row.Pos.File != File)
        break;
      OffsetDeltas.writeVarint(Row.Pos.Offset - PreviousOffset);
      PreviousOffset = Row.Pos.Offset;
      SymbolIndexes.writeVarint(toUnderlying(Row.Symbol));
      Roles.writeVarint(Row.Roles);
      Containers.writeVarint(toUnderlying(Row.Container));
      if (format::hasExtent(Row.Roles)) {
        Extents.writeVarint(Row.BytesBefore);
        Extents.writeVarint(Row.BytesAfter);
      }
    }
    RunFiles.writeVarint(toUnderlying(File));
    RunLengths.writeVarint(It - RunBegin);
  }
  Encoder.endField(Chunk::kRunFilesFieldNumber, RunFiles);
  Encoder.endField(Chunk::kRunLengthsFieldNumber, RunLengths);
  Encoder.endField(Chunk::kOffsetDeltasFieldNumber, OffsetDeltas);
  Encoder.endField(Chunk::kSymbolsFieldNumber, SymbolIndexes);
  Encoder.endField(Chunk::kRolesFieldNumber, Roles);
  Encoder.endField(Chunk::kContainersFieldNumber, Containers);
  Encoder.endField(Chunk::kExtentsFieldNumber, Extents);
}

/// Returns whether the chunk is in the store rather than in the shard.
bool ChunkBuilder::appendToUnit(FileIdx File, llvm::StringRef ChunkBytes) {
  // Level 1 takes 60% longer to save 4%, because symbol keys do not compress.
  constexpr int CompressionLevel = -1;
  const uint64_t Hash = support::hashBytes(ChunkBytes);
  OutputUnit.Unit.add_chunk_hashes(Hash);
  OutputUnit.Unit.add_chunk_file_counts(ChunkFiles.size());
  for (const ChunkFile &Entry : ChunkFiles)
    OutputUnit.Unit.add_chunk_files(toUnderlying(Entry.File));
  const bool IsInStore =
      File != FileIdx::MainFile && Store.insert(Hash, ChunkBytes);
  OutputUnit.addChunk(
      IsInStore ? "" : support::compressFrame(ChunkBytes, CompressionLevel));
  return IsInStore;
}

void ChunkBuilder::resetChunkState() {
  for (const ChunkFile &Entry : ChunkFiles)
    ChunkFileIndexes[toUnderlying(Entry.File)] = NotInChunk;
  ChunkFiles.clear();
  FirstSerial += ChunkSymbols.size();
  NameByteCount = 0;
}

bool ChunkBuilder::buildChunk(FileIdx File, model::OccurrenceLog &Log,
                              model::AnnotationLog &Annotations) {
  remapLogs(File, Log, Annotations);
  const llvm::MutableArrayRef<Occurrence> Rows(Log.data(), Log.size());
  sortByPosition(Rows);
  mergeDuplicateRows(Rows);
  encodeSymbols();
  encodeRows(Rows);
  encodeAnnotations(Annotations, Encoder);
  const bool IsInStore = appendToUnit(File, Encoder.serializeChunk());
  resetChunkState();
  Log.clear();
  Annotations.clear();
  return IsInStore;
}

} // namespace xref::plugin::chunk
