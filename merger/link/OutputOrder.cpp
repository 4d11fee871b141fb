//===- OutputOrder.cpp - Number the files and chunks of the output --------===//

#include "merger/link/OutputOrder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

#include <tuple>

namespace xref::merger::link {

using context::ChunkId;
using context::LinkContext;
using context::VersionId;
using index::ChunkIdx;
using index::FileIdx;

/// Fills in the tables of files and chunks and their inverses, unsorted.
static void collectLiveItems(const LinkContext &Ctx,
                             const context::UnitSelection &Selection,
                             OutputOrder &Order) {
  Order.FileIndices.resize(Ctx.Versions.size());
  Order.ChunkIndices.resize(Ctx.Chunks.size());
  const auto AddFile = [&](VersionId Version) {
    if (!Order.FileIndices[Version])
      Order.FileIndices[Version] = Order.Files.append(Version);
  };
  for (const context::Unit &TU : Selection.Units) {
    AddFile(TU.SourceFile);
    llvm::for_each(TU.UnindexedFiles, AddFile);
    for (const ChunkId Chunk : TU.Chunks)
      if (!Order.ChunkIndices[Chunk]) {
        Order.ChunkIndices[Chunk] = Order.Chunks.append(Chunk);
        AddFile(Ctx.Chunks[Chunk].OwningFile);
      }
  }
  llvm::for_each(Selection.TrackedFiles, AddFile);
}

static void sortFiles(const LinkContext &Ctx, OutputOrder &Order) {
  std::ranges::sort(Order.Files, {}, [&](VersionId Id) {
    const context::FileVersion &Version = Ctx.Versions[Id];
    return std::pair(std::string_view(Version.Path), Version.ContentHash);
  });
  for (const FileIdx File : Order.Files.getIndices())
    Order.FileIndices[Order.Files[File]] = File;
}

/// Requires that the files are sorted.
static void sortChunks(const LinkContext &Ctx, OutputOrder &Order) {
  const auto GetOwningFile = [&](ChunkId Id) {
    return *Order.FileIndices[Ctx.Chunks[Id].OwningFile];
  };
  std::ranges::sort(Order.Chunks, {}, [&](ChunkId Id) {
    return std::pair(GetOwningFile(Id), Ctx.Chunks[Id].Key);
  });
  Order.OwnedChunks.resize(Order.Files.size());
  for (const ChunkIdx Chunk : Order.Chunks.getIndices()) {
    const ChunkId Id = Order.Chunks[Chunk];
    Order.ChunkIndices[Id] = Chunk;
    Order.OwnedChunks[GetOwningFile(Id)].push_back(Chunk);
  }
}

static void findInputFileRefs(const LinkContext &Ctx, OutputOrder &Order) {
  Order.InputFileRefs.resize(Order.Files.size());
  for (const context::InputIndexId Input : Ctx.InputIndexes.getIndices()) {
    const auto &Versions = Ctx.InputIndexes[Input].Versions;
    for (const FileIdx InputFile : Versions.getIndices())
      if (const auto OutputFile = Order.FileIndices[Versions[InputFile]])
        Order.InputFileRefs[*OutputFile].push_back({Input, InputFile});
  }
}

OutputOrder computeOutputOrder(const LinkContext &Ctx,
                               const context::UnitSelection &Selection) {
  const llvm::TimeTraceScope TimeScope("Order files and chunks");
  OutputOrder Order;
  collectLiveItems(Ctx, Selection, Order);
  sortFiles(Ctx, Order);
  sortChunks(Ctx, Order);
  findInputFileRefs(Ctx, Order);
  return Order;
}

} // namespace xref::merger::link
