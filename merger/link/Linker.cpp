//===- Linker.cpp - Write the index of the selected units -----------------===//

#include "merger/link/Linker.h"

#include "format/index/UnitTable.h"
#include "merger/link/SourceTexts.h"
#include "merger/link/SymbolTableBuilder.h"
#include "support/Algorithm.h"
#include "support/Parallel.h"

#include "llvm/Support/TimeProfiler.h"

namespace xref::merger::link {

using context::ChunkId;
using context::LinkContext;
using context::UnitSelection;
using context::VersionId;
using index::FileRecord;
using index::writer::IndexContents;

/// Fills in everything but the text, the IdMap and the flags that depend on the
/// text.
static OutputFiles listFiles(const LinkContext &Ctx,
                             const UnitSelection &Selection,
                             const OutputOrder &Order,
                             const FileTable<LinkedRefBlock> &Blocks) {
  const llvm::TimeTraceScope TimeScope("List files");
  OutputFiles Files(Order.Files.size());
  for (const index::FileIdx FileIndex : Files.getIndices()) {
    const VersionId Version = Order.Files[FileIndex];
    IndexContents::File &File = Files[FileIndex];
    File.Path = Ctx.Versions[Version].Path;
    File.Hash = Ctx.Versions[Version].ContentHash;
    File.RefBlock = Blocks[FileIndex].Bytes;
    File.Provenance = Blocks[FileIndex].Provenance;
    File.Annotations = Blocks[FileIndex].Annotations;
    File.OccurrenceCount = Blocks[FileIndex].OccurrenceCount;
    if (!Order.OwnedChunks[FileIndex].empty())
      File.Flags |= FileRecord::IsIndexed;
    if (Selection.OutsideSourceTreeMask.contains(Version) &&
        Selection.OutsideSourceTreeMask[Version])
      File.Flags |= FileRecord::IsOutsideSourceTree;
  }
  for (const VersionId Version : Selection.TrackedFiles)
    Files[*Order.FileIndices[Version]].Flags |= FileRecord::IsTracked;
  return Files;
}

static std::vector<index::ChunkRecord> listChunks(const LinkContext &Ctx,
                                                  const OutputOrder &Order) {
  const llvm::TimeTraceScope TimeScope("List chunks");
  std::vector<index::ChunkRecord> Records;
  for (const ChunkId Id : Order.Chunks) {
    const context::InternedChunk &Chunk = Ctx.Chunks[Id];
    index::ChunkRecord &Record = Records.emplace_back();
    Record.OwningFile =
        std::to_underlying(*Order.FileIndices[Chunk.OwningFile]);
    Record.Key = Chunk.Key;
  }
  return Records;
}

static IndexContents::Unit encodeSelectedUnit(const context::Unit &TU,
                                              const OutputOrder &Order) {
  index::UnitDetails Details{TU.Language, TU.Target, TU.Compiler,
                             TU.OutputPaths};
  Details.Chunks.resize(TU.Chunks.size());
  std::ranges::transform(TU.Chunks, Details.Chunks.begin(),
                         [&](ChunkId Id) { return *Order.ChunkIndices[Id]; });
  for (const VersionId Version : TU.UnindexedFiles)
    Details.UnindexedFiles.push_back(*Order.FileIndices[Version]);
  Details.AnnotationKinds = TU.AnnotationKinds;
  support::sortAndUnique(Details.OutputPaths);
  support::sortAndUnique(Details.Chunks);
  support::sortAndUnique(Details.UnindexedFiles);
  return {*Order.FileIndices[TU.SourceFile], TU.Digest,
          index::encodeUnit(Details), Details.AnnotationKinds};
}

static std::vector<IndexContents::Unit>
encodeUnits(llvm::ArrayRef<context::Unit> Units, const OutputOrder &Order) {
  const llvm::TimeTraceScope TimeScope("Encode units");
  std::vector<IndexContents::Unit> EncodedUnits(Units.size());
  support::parallelFor(Units.size(), [&](size_t I) {
    EncodedUnits[I] = encodeSelectedUnit(Units[I], Order);
  });
  std::ranges::sort(EncodedUnits, {}, [](const IndexContents::Unit &TU) {
    return std::pair(TU.MainFile, TU.Digest);
  });
  return EncodedUnits;
}

static llvm::Error writeOutputIndex(const IndexContents &Contents,
                                    llvm::StringRef OutputPath,
                                    context::ProgressReporter &Progress) {
  const llvm::TimeTraceScope TimeScope("Write index");
  Progress.reportProgress("writing", 0, 1);
  return index::writer::writeIndex(Contents, OutputPath);
}

llvm::Error linkIndex(LinkContext &Ctx, const UnitSelection &Selection,
                      context::SourceTree &Tree, llvm::StringRef OutputPath,
                      context::ProgressReporter &Progress) {
  const llvm::TimeTraceScope TimeScope("Link index");
  IndexContents Contents;
  Contents.Diagnostics = Selection.Diagnostics;

  const OutputOrder Order = computeOutputOrder(Ctx, Selection);
  const MergedSymbols Symbols(Ctx);
  Ctx.Symbols.releaseSymbols();
  FileTable<LinkedRefBlock> Blocks =
      linkRefBlocks(Ctx, Order, Symbols, Contents.Diagnostics, Progress);
  const SymbolUsage Usage = markLiveSymbols(Symbols, Blocks);
  OutputFiles Files = listFiles(Ctx, Selection, Order, Blocks);
  const FileTable<index::EncodedText> TextStorage =
      storeSourceTexts(Ctx, Order, Blocks, Usage.IncludedPathHashes, Tree,
                       Files, Contents.Diagnostics, Progress);
  buildSymbolTable(Symbols, Usage, Blocks, Files, Contents);
  Contents.Files = Files.takeElements();
  Contents.Chunks = listChunks(Ctx, Order);
  Contents.Units = encodeUnits(Selection.Units, Order);
  support::sortAndUnique(Contents.Diagnostics);

  if (llvm::Error Err = Ctx.checkInputIndexes())
    return Err;
  return writeOutputIndex(Contents, OutputPath, Progress);
}

} // namespace xref::merger::link
