//===- RefRemapper.h - Translate references to the output's numbering -----===//

#ifndef XREF_MERGER_LINK_REFREMAPPER_H
#define XREF_MERGER_LINK_REFREMAPPER_H

#include "format/index/AnnotationBlock.h"
#include "format/index/RefBlock.h"
#include "merger/link/MergedSymbols.h"
#include "merger/link/OutputOrder.h"

namespace xref::merger::link {

/// The records that one chunk from a shard has in one file.
struct RecordRun {
  index::ChunkIdx Chunk;
  llvm::ArrayRef<shard::Chunk::Occurrence> Occurrences;
  llvm::ArrayRef<shard::Chunk::Annotation> Annotations;
};

/// Maps the files, chunks and symbols of input indexes and shards to those of
/// an OutputOrder and MergedSymbols. Thread-safe.
class RefRemapper {
public:
  RefRemapper(const context::LinkContext &Ctx, const OutputOrder &Order,
              const MergedSymbols &Symbols)
      : Ctx(Ctx), Order(Order), Symbols(Symbols) {}

  /// Returns nullopt if \p Chunk is not live, or is taken from an input index
  /// earlier than \p Input.
  std::optional<index::ChunkIdx> remapChunk(context::InputIndexId Input,
                                            index::ChunkIdx Chunk) const {
    const context::ChunkId Id = Ctx.InputIndexes[Input].Chunks[Chunk];
    return Ctx.Chunks[Id].ContainingIndex == Input ? Order.ChunkIndices[Id]
                                                   : std::nullopt;
  }
  /// Remaps the Symbols and DeclFiles of \p IdMap. Returns false if one of
  /// those files is not live.
  bool remapSymbolsAndFiles(context::InputIndexId Input,
                            index::LocalIdMap &IdMap) const;
  /// Returns false if \p Ref is to a local whose declaring file is not live.
  bool remapRecord(context::InputIndexId Input, index::RefRecord &Ref) const;
  /// Likewise for any of the symbols of \p Annotation.
  bool remapRecord(context::InputIndexId Input,
                   index::AnnotationRecord &Annotation) const;

  /// Calls \p Visit with the RefRecord of each occurrence in \p Run, except
  /// those of an undefined symbol, whose number it returns, and those of a
  /// local whose declaring file is not live.
  size_t forEachRef(const RecordRun &Run, auto Visit) const {
    const context::ShardChunk &Chunk =
        *Ctx.Chunks[Order.Chunks[Run.Chunk]].ShardData;
    size_t UndefinedRefCount = 0;
    for (const shard::Chunk::Occurrence &Occurrence : Run.Occurrences) {
      index::RefRecord Ref{.Symbol = remapShardSymbol(Chunk, Occurrence.Symbol),
                           .Offset = Occurrence.Offset,
                           .Container =
                               remapShardSymbol(Chunk, Occurrence.Container),
                           .Roles = Occurrence.Roles,
                           .BytesBefore = Occurrence.BytesBefore,
                           .BytesAfter = Occurrence.BytesAfter};
      if (Occurrence.Symbol && !Ref.Symbol) {
        ++UndefinedRefCount;
        continue;
      }
      if (setLocalDecl(Chunk.Symbols[Occurrence.Symbol], Ref))
        Visit(Ref);
    }
    return UndefinedRefCount;
  }

  /// Like forEachRef. An annotation is dropped if one of its symbols would be.
  size_t forEachAnnotation(
      const RecordRun &Run,
      llvm::function_ref<void(const index::AnnotationRecord &)> Visit) const;

private:
  using OptionalFileIdx = support::PackedOptional<index::FileIdx>;

  std::optional<index::FileIdx> remapFile(context::InputIndexId Input,
                                          index::FileIdx File) const {
    return Order.FileIndices[Ctx.InputIndexes[Input].Versions[File]];
  }
  /// Returns false if \p DeclFile is set and is not live.
  bool remapDeclFile(context::InputIndexId Input,
                     OptionalFileIdx &DeclFile) const;
  /// The result is empty if \p ChunkSymbol is 0 or is undefined.
  support::PackedOptional<index::SymbolIdx>
  remapShardSymbol(const context::ShardChunk &Chunk,
                   uint32_t ChunkSymbol) const {
    if (ChunkSymbol)
      if (const auto Symbol =
              Symbols.findSymbol(Chunk.Symbols[ChunkSymbol].PoolIndex))
        return toSymbolIdx(*Symbol);
    return {};
  }
  /// If \p Symbol is a local, sets the position of its declaration in
  /// \p Record. Returns false if that file is not live.
  bool setLocalDecl(const context::ShardChunk::Symbol &Symbol,
                    auto &Record) const {
    if (!Symbol.LocalDeclFile)
      return true;
    Record.LocalDeclFile = Order.FileIndices[*Symbol.LocalDeclFile];
    Record.LocalDeclOffset = Symbol.LocalDeclOffset;
    return bool(Record.LocalDeclFile);
  }

  const context::LinkContext &Ctx;
  const OutputOrder &Order;
  const MergedSymbols &Symbols;
};

} // namespace xref::merger::link

#endif
