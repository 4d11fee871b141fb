//===- ChunkBuilder.h - Encode the occurrences of one file as a chunk -----===//
// A chunk's bytes depend only on its occurrences and their order, and not on
// the unit's file and symbol indexes, so units produce equal header chunks.

#ifndef XREF_PLUGIN_CHUNK_CHUNKBUILDER_H
#define XREF_PLUGIN_CHUNK_CHUNKBUILDER_H

#include "format/shard/ShardWriter.h"
#include "plugin/chunk/ChunkEncoder.h"
#include "plugin/chunk/ChunkStore.h"
#include "plugin/model/Records.h"
#include "plugin/source/FileTable.h"

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace xref::plugin::chunk {

class ChunkBuilder {
public:
  ChunkBuilder(const source::FileTable &UnitFiles, model::SymbolTable &Symbols,
               ChunkStore &Store, shard::RecordedUnit &OutputUnit)
      : UnitFiles(UnitFiles), Symbols(Symbols), Store(Store),
        OutputUnit(OutputUnit) {}

  /// Appends the chunk of \p File to the unit and clears both logs. The main
  /// file must be last, because its chunk defines the symbols that no other
  /// chunk has defined. Returns whether the chunk is in the store.
  bool buildChunk(model::FileIdx File, model::OccurrenceLog &Log,
                  model::AnnotationLog &Annotations);

private:
  struct ChunkFile {
    model::FileIdx File;
    /// The greatest offset of an occurrence in the file.
    uint32_t LastOffset;
  };
  struct ChunkSymbol {
    model::SymbolIdx Index;
    /// The chunk stores the symbol's name and kind.
    bool IsDefined;
  };

  // These return an index into ChunkFiles or ChunkSymbols. The lookups run for
  // every occurrence, so they are inline and the insertions are not.
  uint32_t getOrAddFileIndex(model::FileIdx File) {
    const uint32_t LocalIndex = ChunkFileIndexes[model::toUnderlying(File)];
    return LocalIndex != NotInChunk ? LocalIndex : addFile(File);
  }
  uint32_t getOrAddSymbolIndex(model::SymbolIdx Index) {
    const uint32_t Serial = Symbols[Index].Serial;
    return Serial >= FirstSerial ? Serial - FirstSerial : addSymbol(Index);
  }
  LLVM_ATTRIBUTE_NOINLINE uint32_t addFile(model::FileIdx File);
  uint32_t addSymbol(model::SymbolIdx Index);

  void defineSymbol(uint32_t LocalIndex);
  void defineUndefinedSymbols();
  void remapToChunkIndexes(model::Occurrence &Row);
  void remapLogs(model::FileIdx File, model::OccurrenceLog &Log,
                 model::AnnotationLog &Annotations);
  void sortByPosition(llvm::ArrayRef<model::Occurrence> Rows);
  void mergeDuplicateRows(llvm::MutableArrayRef<model::Occurrence> Rows);
  void encodeSymbols();
  void encodeRows(llvm::ArrayRef<model::Occurrence> Rows);
  bool appendToUnit(model::FileIdx File, llvm::StringRef ChunkBytes);
  void resetChunkState();

  static constexpr uint32_t NotInChunk = ~0U;

  const source::FileTable &UnitFiles;
  model::SymbolTable &Symbols;
  ChunkStore &Store;
  shard::RecordedUnit &OutputUnit;

  /// Symbols that a chunk used before any chunk had defined them.
  std::vector<model::SymbolIdx> UndefinedSymbols;
  /// Maps a FileIdx to an index into ChunkFiles, or to NotInChunk.
  std::vector<uint32_t> ChunkFileIndexes;
  /// Symbol::Serial minus FirstSerial is the symbol's index into ChunkSymbols.
  /// A smaller serial is from an earlier chunk, so serials are never reset.
  uint32_t FirstSerial = 1;

  // The state of the current chunk, kept here to reuse the allocations.
  std::vector<ChunkFile> ChunkFiles;
  std::vector<ChunkSymbol> ChunkSymbols;
  size_t NameByteCount = 0;
  std::vector<model::SymbolIdx> PendingExternalDecls;
  /// One key for each row; see makeSortKey().
  std::vector<uint64_t> SortKeys;
  std::vector<uint64_t> SortBuffer;
  ChunkEncoder Encoder;
};

} // namespace xref::plugin::chunk

#endif
