//===- RefBlockBuilder.cpp - Merge what chunks recorded in one file -------===//

#include "format/index/writer/RefBlockBuilder.h"

#include "support/Algorithm.h"
#include "support/Hash.h"

#include "llvm/ADT/STLExtras.h"

namespace xref::index::writer {

namespace role = format::role;

/// Returns the LocalIdMap::SymbolFlag mask that a mention with \p Roles gives a
/// symbol. \p LocalDeclFile is set if the symbol is a local.
static uint8_t
computeSymbolFlags(format::RoleSet Roles,
                   support::PackedOptional<FileIdx> LocalDeclFile,
                   FileIdx File) {
  const bool DeclaresOrContains =
      LocalDeclFile ? *LocalDeclFile != File
                    : (Roles & role::DeclarationOrDefinition) != 0;
  return (DeclaresOrContains ? LocalIdMap::DeclaresOrContains : 0) |
         (Roles & role::Definition ? LocalIdMap::HasDefinition : 0) |
         (Roles & role::StructKeyword ? LocalIdMap::HasStructKeyword : 0);
}

static uint32_t countOccurrences(llvm::ArrayRef<RefRow> SortedRows) {
  uint32_t Count = 0;
  const RefRecord *PreviousRef = nullptr;
  for (const RefRow &Row : SortedRows) {
    if (Row.Ref.Roles & role::NonNameRoles)
      continue;
    Count += !PreviousRef || !hasSameTarget(Row.Ref, *PreviousRef) ||
             Row.Ref.Offset != PreviousRef->Offset;
    PreviousRef = &Row.Ref;
  }
  return Count;
}

unsigned RefBlockBuilder::RefRecordMapInfo::getHashValue(const RefRecord &Key) {
  static_assert(std::has_unique_object_representations_v<RefRecord>);
  return support::hashBytes({reinterpret_cast<const char *>(&Key), sizeof Key});
}

RefRow &RefBlockBuilder::getOrCreateRow(const RefRecord &Ref) {
  if (RowIndexByRef.empty() && (Rows.empty() || Rows.back().Ref < Ref)) {
    ++SortedRowCount;
    return Rows.emplace_back(RefRow{Ref});
  }
  const auto [It, IsNew] = RowIndexByRef.try_emplace(Ref, Rows.size());
  if (IsNew) {
    const uint32_t RowIndex = support::findPartitionPoint(
        SortedRowCount, [&](uint32_t I) { return Rows[I].Ref < Ref; });
    if (RowIndex < SortedRowCount && Rows[RowIndex].Ref == Ref)
      It->second = RowIndex;
    else
      Rows.push_back({Ref});
  }
  return Rows[It->second];
}

void RefBlockBuilder::addRef(const RefRecord &Ref, ChunkSetId ChunkSet) {
  assert(Ref.Roles <= role::All && "the map reserves larger values");
  if (ChunkSets.isEmpty(ChunkSet))
    return;
  RefRow &Row = getOrCreateRow(Ref);
  Row.Chunks = ChunkSets.extendUnion(Row.Chunks, ChunkSet);
}

void RefBlockBuilder::sortRows() {
  const auto Tail = Rows.begin() + SortedRowCount;
  std::ranges::sort(Tail, Rows.end(), {}, &RefRow::Ref);
  std::ranges::inplace_merge(Rows, Tail, {}, &RefRow::Ref);
}

/// Returns the id map without its chunks, and sets the local ids of each row.
LocalIdMap RefBlockBuilder::assignLocalIds(FileIdx File) {
  struct SymbolEntry {
    uint8_t Flags = 0;
    support::PackedOptional<LocalSymbolIdx> LocalId;
  };
  // Keyed by PackedOptional::getCode(), so "no symbol" needs no special case.
  llvm::DenseMap<uint32_t, SymbolEntry> Entries;
  using OptionalSymbol = support::PackedOptional<SymbolIdx>;
  LocalIdMap IdMap;
  const auto AddMention = [&](OptionalSymbol Symbol, format::RoleSet Roles,
                              support::PackedOptional<FileIdx> LocalDeclFile) {
    Entries[Symbol.getCode()].Flags |=
        computeSymbolFlags(Roles, LocalDeclFile, File);
    if (LocalDeclFile && *LocalDeclFile != File)
      IdMap.DeclFiles.push_back(*LocalDeclFile);
  };
  for (const RefRow &Row : Rows) {
    AddMention(Row.Ref.Symbol, Row.Ref.Roles, Row.Ref.LocalDeclFile);
    Entries[Row.Ref.Container.getCode()].Flags |=
        LocalIdMap::DeclaresOrContains;
  }
  Annotations.forEachSymbol([&](const AnnotationSymbol &Operand) {
    AddMention(Operand.Symbol, 0, Operand.LocalDeclFile);
  });
  support::sortAndUnique(IdMap.DeclFiles);

  IdMap.Symbols.reserve(Entries.size());
  IdMap.SymbolFlags.reserve(Entries.size());
  for (const uint32_t Code : llvm::make_first_range(Entries))
    if (const auto Symbol = OptionalSymbol::fromCode(Code))
      IdMap.Symbols.push_back(*Symbol);
  llvm::sort(IdMap.Symbols);
  for (const OptionalSymbol Symbol : IdMap.Symbols) {
    SymbolEntry &Entry = Entries[Symbol.getCode()];
    Entry.LocalId = static_cast<LocalSymbolIdx>(IdMap.SymbolFlags.size());
    IdMap.SymbolFlags.push_back(Entry.Flags);
  }
  for (RefRow &Row : Rows) {
    Row.LocalSymbol = Entries.lookup(Row.Ref.Symbol.getCode()).LocalId;
    Row.LocalContainer = Entries.lookup(Row.Ref.Container.getCode()).LocalId;
  }
  return IdMap;
}

EncodedRefBlock
RefBlockBuilder::encodeBlock(FileIdx File, llvm::ArrayRef<ChunkIdx> OwnChunks) {
  assert(llvm::is_sorted(OwnChunks) && "OwnChunks is sorted");
  sortRows();
  for (RefRow &Row : Rows)
    Row.ChunkSetIndex = ChunkSets.internUnion(Row.Chunks);

  EncodedRefBlock Result{assignLocalIds(File)};
  Result.RefBlock = encodeRefs(Rows, File, Result.IdMap, ChunkSets, OwnChunks);
  Result.OccurrenceCount = countOccurrences(Rows);
  Result.Annotations = Annotations.encodeBlock(File, Result.IdMap);
  ChunkSetTable::EncodedSets Sets = ChunkSets.encodeSets(OwnChunks);
  Result.IdMap.Chunks = std::move(Sets.Chunks);
  Result.Provenance = std::move(Sets.Provenance);
  return Result;
}

} // namespace xref::index::writer
