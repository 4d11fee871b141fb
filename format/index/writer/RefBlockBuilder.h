//===- RefBlockBuilder.h - Merge what chunks recorded in one file ---------===//

#ifndef XREF_FORMAT_INDEX_WRITER_REFBLOCKBUILDER_H
#define XREF_FORMAT_INDEX_WRITER_REFBLOCKBUILDER_H

#include "format/index/writer/AnnotationBuilder.h"
#include "format/index/writer/RefBlockEncoder.h"

#include "llvm/ADT/DenseMap.h"

namespace xref::index::writer {

struct EncodedRefBlock {
  LocalIdMap IdMap;
  std::string RefBlock, Provenance, Annotations;
  /// The number of distinct (symbol, position) pairs that stand for a name.
  uint32_t OccurrenceCount = 0;
};

/// The result depends on neither the order of the calls nor how chunks are
/// grouped into sets. Its blobs stay valid under any order-preserving
/// renumbering of symbols, files and chunks.
class RefBlockBuilder {
public:
  using ChunkSetId = ChunkSetTable::InputSetId;

  RefBlockBuilder() = default;
  RefBlockBuilder(const RefBlockBuilder &) = delete;

  ChunkSetId addChunkSet(std::vector<ChunkIdx> Chunks) {
    return ChunkSets.addInputSet(std::move(Chunks));
  }
  /// Notes that each chunk of \p ChunkSet recorded \p Ref. Does nothing if the
  /// set is empty.
  void addRef(const RefRecord &Ref, ChunkSetId ChunkSet);

  /// Like addRef. The payload is copied.
  void addAnnotation(AnnotationRecord Annotation, ChunkSetId ChunkSet) {
    Annotations.addAnnotation(std::move(Annotation), ChunkSet);
  }

  /// \p OwnChunks are the sorted chunks that \p File owns. Call it only once.
  EncodedRefBlock encodeBlock(FileIdx File, llvm::ArrayRef<ChunkIdx> OwnChunks);

private:
  struct RefRecordMapInfo {
    static RefRecord getEmptyKey() { return {.Roles = UINT32_MAX}; }
    static RefRecord getTombstoneKey() { return {.Roles = UINT32_MAX - 1}; }
    static unsigned getHashValue(const RefRecord &Key);
    static bool isEqual(const RefRecord &Left, const RefRecord &Right) {
      return Left == Right;
    }
  };

  RefRow &getOrCreateRow(const RefRecord &Ref);
  void sortRows();
  LocalIdMap assignLocalIds(FileIdx File);

  ChunkSetTable ChunkSets;
  AnnotationBuilder Annotations{ChunkSets};
  std::vector<RefRow> Rows;
  /// The length of the prefix of Rows that arrived in order, as the records of
  /// an existing block do. Those rows are neither hashed nor sorted.
  uint32_t SortedRowCount = 0;
  llvm::DenseMap<RefRecord, uint32_t, RefRecordMapInfo> RowIndexByRef;
};

} // namespace xref::index::writer

#endif
