//===- RefBlockLinker.cpp - Produce the reference block of each file ------===//

#include "merger/link/RefBlockLinker.h"

#include "merger/link/BlockReuse.h"
#include "merger/link/RefRemapper.h"
#include "support/Algorithm.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

#include <atomic>

using llvm::ArrayRef;

namespace xref::merger::link {

using context::LinkContext;
using context::ShardChunk;
using index::ChunkIdx;
using index::FileIdx;
using index::RefRecord;
using index::writer::RefBlockBuilder;

namespace {

class RefBlockLinker {
public:
  RefBlockLinker(LinkContext &Ctx, const OutputOrder &Order,
                 const MergedSymbols &Symbols)
      : Ctx(Ctx), Order(Order), Remapper(Ctx, Order, Symbols),
        CrossFileRuns(Order.Files.size()) {
    collectCrossFileRuns();
  }

  /// Threads may link different files at once, and each file only once.
  LinkedRefBlock linkFile(FileIdx File);
  size_t getUndefinedRefCount() const { return UndefinedRefCount; }

private:
  /// Returns null if \p Chunk comes from an input index.
  ShardChunk *getShardData(ChunkIdx Chunk) const {
    return Ctx.Chunks[Order.Chunks[Chunk]].ShardData.get();
  }

  void collectCrossFileRuns();
  llvm::SmallVector<InputBlock, 1> findLiveInputBlocks(FileIdx File) const;
  void addIndexRecords(InputFileRef InputFile, RefBlockBuilder &Builder) const;
  void addShardRecords(const RecordRun &Run, RefBlockBuilder &Builder);
  void addOwningFileRecords(ChunkIdx Chunk, RefBlockBuilder &Builder);
  LinkedRefBlock buildBlock(FileIdx File, ArrayRef<InputBlock> InputBlocks);

  LinkContext &Ctx;
  const OutputOrder &Order;
  const RefRemapper Remapper;
  /// The records that the shard chunks of other files have in each file,
  /// sorted by chunk.
  FileTable<std::vector<RecordRun>> CrossFileRuns;
  std::atomic<size_t> UndefinedRefCount = 0;
};

void RefBlockLinker::collectCrossFileRuns() {
  const auto GetFile = [](const auto &Record) { return Record.File; };
  for (const ChunkIdx Chunk : Order.Chunks.getIndices()) {
    const ShardChunk *ShardData = getShardData(Chunk);
    if (!ShardData)
      continue;
    // The references and annotations of a chunk in one file share a run.
    const auto AddToRuns = [&](const auto &AllRecords, auto RunMember) {
      for (const auto Records :
           support::groupConsecutive(ArrayRef(AllRecords), GetFile)) {
        const std::optional<FileIdx> File =
            Order.FileIndices[ShardData->Files[Records.front().File]];
        if (!File)
          continue;
        std::vector<RecordRun> &Runs = CrossFileRuns[*File];
        if (Runs.empty() || Runs.back().Chunk != Chunk ||
            !(Runs.back().*RunMember).empty())
          Runs.push_back({Chunk});
        Runs.back().*RunMember = Records;
      }
    };
    AddToRuns(ShardData->CrossFileRefs, &RecordRun::Occurrences);
    AddToRuns(ShardData->CrossFileAnnotations, &RecordRun::Annotations);
  }
}

/// Returns the blocks of \p File in input indexes that a live chunk has
/// references in.
llvm::SmallVector<InputBlock, 1>
RefBlockLinker::findLiveInputBlocks(FileIdx File) const {
  llvm::SmallVector<InputBlock, 1> Blocks;
  for (const InputFileRef InputFile : Order.InputFileRefs[File]) {
    index::LocalIdMap IdMap =
        index::readLocalIdMap(Ctx.getReader(InputFile.Input), InputFile.File);
    if (llvm::any_of(IdMap.Chunks, [&](ChunkIdx Chunk) {
          return Remapper.remapChunk(InputFile.Input, Chunk).has_value();
        }))
      Blocks.push_back({InputFile, std::move(IdMap)});
  }
  return Blocks;
}

void RefBlockLinker::addIndexRecords(InputFileRef InputFile,
                                     RefBlockBuilder &Builder) const {
  const index::RefBlockReader Block(Ctx.getReader(InputFile.Input),
                                    InputFile.File);
  std::vector<RefBlockBuilder::ChunkSetId> ChunkSetIds;
  for (const std::vector<ChunkIdx> &ChunkSet : Block.readChunkSets()) {
    std::vector<ChunkIdx> LiveChunks;
    LiveChunks.reserve(ChunkSet.size());
    for (const ChunkIdx Chunk : ChunkSet)
      if (const auto OutputChunk = Remapper.remapChunk(InputFile.Input, Chunk))
        LiveChunks.push_back(*OutputChunk);
    ChunkSetIds.push_back(Builder.addChunkSet(std::move(LiveChunks)));
  }
  Block.forEachRef([&](RefRecord Ref, uint32_t ChunkSetIndex) {
    if (Remapper.remapRecord(InputFile.Input, Ref))
      Builder.addRef(Ref, ChunkSetIds[ChunkSetIndex]);
  });
  index::forEachAnnotation(
      Ctx.getReader(InputFile.Input), InputFile.File, std::nullopt,
      [&](index::AnnotationRecord Annotation, uint32_t ChunkSetIndex) {
        if (Remapper.remapRecord(InputFile.Input, Annotation))
          Builder.addAnnotation(std::move(Annotation),
                                ChunkSetIds[ChunkSetIndex]);
      });
}

void RefBlockLinker::addShardRecords(const RecordRun &Run,
                                     RefBlockBuilder &Builder) {
  const RefBlockBuilder::ChunkSetId ChunkSet = Builder.addChunkSet({Run.Chunk});
  size_t DroppedCount = Remapper.forEachRef(
      Run, [&](const RefRecord &Ref) { Builder.addRef(Ref, ChunkSet); });
  DroppedCount += Remapper.forEachAnnotation(
      Run, [&](const index::AnnotationRecord &Annotation) {
        Builder.addAnnotation(Annotation, ChunkSet);
      });
  if (DroppedCount)
    UndefinedRefCount += DroppedCount;
}

/// Decompresses \p Chunk, frees its frame, and adds the records that it has
/// in its owning file.
void RefBlockLinker::addOwningFileRecords(ChunkIdx Chunk,
                                          RefBlockBuilder &Builder) {
  ShardChunk &ShardData = *getShardData(Chunk);
  const std::string Frame = std::move(ShardData.CompressedFrame);
  // ShardLoader has decoded the same bytes successfully.
  shard::Chunk Records = llvm::cantFail(
      shard::decodeChunk(Frame, ShardData.Hash, ShardData.Files.size()));
  const auto IsInOtherFile = [](const auto &Record) {
    return Record.File != 0;
  };
  std::erase_if(Records.Occurrences, IsInOtherFile);
  std::erase_if(Records.Annotations, IsInOtherFile);
  addShardRecords({Chunk, Records.Occurrences, Records.Annotations}, Builder);
}

LinkedRefBlock RefBlockLinker::buildBlock(FileIdx File,
                                          ArrayRef<InputBlock> InputBlocks) {
  RefBlockBuilder Builder;
  for (const InputBlock &Block : InputBlocks)
    addIndexRecords(Block.InputFile, Builder);
  for (const ChunkIdx Chunk : Order.OwnedChunks[File])
    if (getShardData(Chunk))
      addOwningFileRecords(Chunk, Builder);
  for (const RecordRun &Run : CrossFileRuns[File])
    addShardRecords(Run, Builder);

  auto Storage = std::make_unique<index::writer::EncodedRefBlock>(
      Builder.encodeBlock(File, Order.OwnedChunks[File]));
  LinkedRefBlock Block{.IdMap = std::move(Storage->IdMap),
                       .Bytes = Storage->RefBlock,
                       .Provenance = Storage->Provenance,
                       .Annotations = Storage->Annotations,
                       .OccurrenceCount = Storage->OccurrenceCount};
  Block.Storage = std::move(Storage);
  return Block;
}

LinkedRefBlock RefBlockLinker::linkFile(FileIdx File) {
  llvm::SmallVector<InputBlock, 1> InputBlocks = findLiveInputBlocks(File);
  const bool OwnsShardChunk =
      llvm::any_of(Order.OwnedChunks[File],
                   [&](ChunkIdx Chunk) { return getShardData(Chunk); });
  if (InputBlocks.size() == 1 && !OwnsShardChunk)
    if (std::optional<LinkedRefBlock> Block = tryReuseBlock(
            Ctx, Remapper, File, InputBlocks.front(), CrossFileRuns[File]))
      return std::move(*Block);
  return buildBlock(File, InputBlocks);
}

} // namespace

FileTable<LinkedRefBlock>
linkRefBlocks(LinkContext &Ctx, const OutputOrder &Order,
              const MergedSymbols &Symbols,
              std::vector<index::Diagnostic> &Diagnostics,
              context::ProgressReporter &Progress) {
  const llvm::TimeTraceScope TimeScope("Link reference blocks");
  RefBlockLinker Linker(Ctx, Order, Symbols);
  FileTable<LinkedRefBlock> Blocks(Order.Files.size());
  Progress.runParallelLoop("linking files", Blocks.size(), [&](size_t I) {
    const auto File = static_cast<FileIdx>(I);
    Blocks[File] = Linker.linkFile(File);
  });
  for (context::InternedChunk &Chunk : Ctx.Chunks)
    Chunk.ShardData.reset();
  if (const size_t RefCount = Linker.getUndefinedRefCount())
    Diagnostics.push_back(
        index::makeDiagnostic(index::DiagnosticCode::UndefinedSymbols, "",
                              {{"count", std::to_string(RefCount)}}));
  return Blocks;
}

} // namespace xref::merger::link
