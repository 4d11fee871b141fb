//===- BlockReuse.cpp - Reuse the blocks and postings of input indexes ----===//

#include "merger/link/BlockReuse.h"

#include "support/Algorithm.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace xref::merger::link {

using index::ChunkIdx;
using index::FileIdx;
using index::IndexReader;
using index::RefRecord;

namespace {

/// For each chunk set of a block, the positions of its chunks in a list.
using ChunkPositions = std::vector<llvm::SmallVector<uint32_t, 2>>;

ChunkPositions findChunkPositions(const index::RefBlockReader &Block,
                                  ArrayRef<ChunkIdx> SortedChunks) {
  ChunkPositions Positions;
  for (const std::vector<ChunkIdx> &ChunkSet : Block.readChunkSets()) {
    Positions.emplace_back();
    for (const ChunkIdx Chunk : ChunkSet)
      if (const auto *It = llvm::lower_bound(SortedChunks, Chunk);
          It != SortedChunks.end() && *It == Chunk)
        Positions.back().push_back(It - SortedChunks.begin());
  }
  return Positions;
}

/// Compares the records of one type, RefRecord or AnnotationRecord, that dead
/// chunks have in an input block with those of the runs that replace them.
template <class Record> class RecordComparer {
public:
  RecordComparer(const RefRemapper &Remapper, context::InputIndexId Input,
                 const ChunkPositions &DeadPositions)
      : Remapper(Remapper), Input(Input), DeadPositions(DeadPositions) {}

  /// \p ForEachRecord is RefRemapper::forEachRef or forEachAnnotation.
  void addNewRuns(ArrayRef<RecordRun> Runs, auto ForEachRecord) {
    for (uint32_t I = 0; I < Runs.size(); ++I) {
      const size_t UndefinedCount =
          ForEachRecord(Runs[I], [&](const Record &Value) {
            NewRecords.emplace_back(Value, I);
          });
      // Only building the block reports these.
      IsEqual &= UndefinedCount == 0;
    }
    support::sortAndUnique(NewRecords);
  }

  /// Must be called after addNewRuns, for the block's records in sorted order.
  void compareOldRecord(const Record &Value, uint32_t ChunkSetIndex) {
    if (!IsEqual || DeadPositions[ChunkSetIndex].empty())
      return;
    Record OutputValue = Value;
    IsEqual = Remapper.remapRecord(Input, OutputValue);
    for (const uint32_t Position : DeadPositions[ChunkSetIndex]) {
      IsEqual = IsEqual && MatchCount < NewRecords.size() &&
                NewRecords[MatchCount].first == OutputValue &&
                NewRecords[MatchCount].second == Position;
      ++MatchCount;
    }
  }

  bool hasMatchedAll() const {
    return IsEqual && MatchCount == NewRecords.size();
  }

private:
  const RefRemapper &Remapper;
  context::InputIndexId Input;
  const ChunkPositions &DeadPositions;
  /// Each record, and the position of its run.
  std::vector<std::pair<Record, uint32_t>> NewRecords;
  size_t MatchCount = 0;
  bool IsEqual = true;
};

/// Returns whether, for every I, \p NewRuns[I] has the same references and
/// annotations as the chunk \p DeadChunks[I] has in \p InputFile.
bool hasSameRecords(const IndexReader &Reader, const RefRemapper &Remapper,
                    InputFileRef InputFile, ArrayRef<ChunkIdx> DeadChunks,
                    ArrayRef<RecordRun> NewRuns) {
  assert(DeadChunks.size() == NewRuns.size() && "each chunk has a replacement");
  const index::RefBlockReader Block(Reader, InputFile.File);
  const ChunkPositions DeadPositions = findChunkPositions(Block, DeadChunks);

  RecordComparer<RefRecord> Refs(Remapper, InputFile.Input, DeadPositions);
  Refs.addNewRuns(NewRuns, [&](const RecordRun &Run, auto Visit) {
    return Remapper.forEachRef(Run, Visit);
  });
  Block.forEachRef([&](const RefRecord &Ref, uint32_t ChunkSetIndex) {
    Refs.compareOldRecord(Ref, ChunkSetIndex);
  });

  RecordComparer<index::AnnotationRecord> Annotations(Remapper, InputFile.Input,
                                                      DeadPositions);
  Annotations.addNewRuns(NewRuns, [&](const RecordRun &Run, auto Visit) {
    return Remapper.forEachAnnotation(Run, Visit);
  });
  index::forEachAnnotation(
      Reader, InputFile.File, std::nullopt,
      [&](const index::AnnotationRecord &Annotation, uint32_t ChunkSetIndex) {
        Annotations.compareOldRecord(Annotation, ChunkSetIndex);
      });
  return Refs.hasMatchedAll() && Annotations.hasMatchedAll();
}

} // namespace

// A block names chunks by their position in its IdMap. An edited source file
// has a new chunk, which usually sorts into the dead chunk's position and has
// the same references in the headers whose macros it expands. Those headers'
// blocks then need only a new IdMap.
std::optional<LinkedRefBlock> tryReuseBlock(const context::LinkContext &Ctx,
                                            const RefRemapper &Remapper,
                                            FileIdx File, InputBlock &Block,
                                            ArrayRef<RecordRun> NewRuns) {
  const InputFileRef InputFile = Block.InputFile;
  const IndexReader &Reader = Ctx.getReader(InputFile.Input);
  index::LocalIdMap IdMap = std::move(Block.IdMap);

  std::vector<ChunkIdx> DeadChunks;
  for (ChunkIdx &Chunk : IdMap.Chunks) {
    if (const auto LiveChunk = Remapper.remapChunk(InputFile.Input, Chunk)) {
      Chunk = *LiveChunk;
      continue;
    }
    if (DeadChunks.size() == NewRuns.size() ||
        Reader.getOwningFile(Chunk) == InputFile.File)
      return std::nullopt;
    const ChunkIdx Replacement = NewRuns[DeadChunks.size()].Chunk;
    DeadChunks.push_back(std::exchange(Chunk, Replacement));
  }
  const bool IsStillSorted =
      std::ranges::adjacent_find(IdMap.Chunks, std::greater_equal()) ==
      IdMap.Chunks.end();
  if (DeadChunks.size() != NewRuns.size() || !IsStillSorted ||
      !Remapper.remapSymbolsAndFiles(InputFile.Input, IdMap))
    return std::nullopt;
  if (!NewRuns.empty() &&
      !hasSameRecords(Reader, Remapper, InputFile, DeadChunks, NewRuns))
    return std::nullopt;

  const index::FileRecord &Record = Reader.getFileRecord(InputFile.File);
  return LinkedRefBlock{.IdMap = std::move(IdMap),
                        .Bytes = Reader.getBytes(Record.RefBlock),
                        .Provenance = Reader.getBytes(Record.Provenance),
                        .Annotations = Reader.getBytes(Record.Annotations),
                        .OccurrenceCount = Record.OccurrenceCount,
                        .IsUnchanged = InputFile.Input == MainIndexId &&
                                       InputFile.File == File};
}

PostingReuse findReusablePostings(const MergedSymbols &Symbols,
                                  const FileTable<LinkedRefBlock> &Blocks,
                                  const OutputFiles &Files) {
  PostingReuse Reuse;
  Reuse.HasObsoletePostings.resize(Symbols.size());
  const IndexReader *MainIndex = Symbols.getMainIndex();
  if (!MainIndex)
    return Reuse;
  Reuse.ReusedFileMask.resize(MainIndex->getFileCount());
  // Only primary versions have postings.
  for (const FileIdx File : MainIndex->getPrimaryFiles()) {
    if (Blocks.contains(File) && Blocks[File].IsUnchanged &&
        (Files[File].Flags & index::FileRecord::IsPrimary)) {
      Reuse.ReusedFileMask[std::to_underlying(File)] = 1;
      continue;
    }
    const index::LocalIdMap IdMap = index::readLocalIdMap(*MainIndex, File);
    for (const index::SymbolIdx Symbol : IdMap.Symbols)
      Reuse.HasObsoletePostings[Symbols.remapSymbol(MainIndexId, Symbol)] =
          true;
  }
  return Reuse;
}

} // namespace xref::merger::link
