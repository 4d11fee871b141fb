//===- RefBlockEncoder.h - Serialise the sorted occurrences of one file ---===//
// RefBlock.h describes the encoding.

#ifndef XREF_FORMAT_INDEX_WRITER_REFBLOCKENCODER_H
#define XREF_FORMAT_INDEX_WRITER_REFBLOCKENCODER_H

#include "format/index/RefBlock.h"
#include "format/index/writer/ChunkSetTable.h"

namespace xref::index::writer {

/// A distinct record, and the ids that RefBlockBuilder assigns to its parts.
struct RefRow {
  RefRecord Ref;
  ChunkSetTable::UnionId Chunks = ChunkSetTable::UnionId::Empty;
  uint32_t ChunkSetIndex = 0;
  support::PackedOptional<LocalSymbolIdx> LocalSymbol, LocalContainer;
};

/// Returns whether both refer to the same symbol, telling locals apart.
inline bool hasSameTarget(const RefRecord &Left, const RefRecord &Right) {
  return Left.Symbol == Right.Symbol &&
         Left.LocalDeclFile == Right.LocalDeclFile &&
         Left.LocalDeclOffset == Right.LocalDeclOffset;
}

/// Returns the reference block of \p File, which is empty if \p Rows is.
/// \p Rows is sorted by record. \p OwnChunks are the chunks that \p File owns.
std::string encodeRefs(llvm::ArrayRef<RefRow> Rows, FileIdx File,
                       const LocalIdMap &IdMap, const ChunkSetTable &ChunkSets,
                       llvm::ArrayRef<ChunkIdx> OwnChunks);

} // namespace xref::index::writer

#endif
