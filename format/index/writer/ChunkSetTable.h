//===- ChunkSetTable.h - Track which chunks recorded each fact of a file --===//

#ifndef XREF_FORMAT_INDEX_WRITER_CHUNKSETTABLE_H
#define XREF_FORMAT_INDEX_WRITER_CHUNKSETTABLE_H

#include "format/index/IndexLayout.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace xref::index::writer {

/// Computes unions of chunk sets lazily. Thousands of chunks may record the
/// same facts in a header, but the facts share a few distinct unions, so a
/// union is a node in a trie of input sets until it is interned.
class ChunkSetTable {
public:
  /// A set given to addInputSet.
  enum class InputSetId : uint32_t {};
  /// The union of a sequence of input sets.
  enum class UnionId : uint32_t { Empty = 0 };

  InputSetId addInputSet(std::vector<ChunkIdx> Chunks);
  bool isEmpty(InputSetId Set) const {
    return InputSets[std::to_underlying(Set)].Chunks.empty();
  }
  /// Returns the union of \p Union and the non-empty \p Set.
  UnionId extendUnion(UnionId Union, InputSetId Set);

  /// Returns the index of \p Union among the distinct sets, which are numbered
  /// in the order of their first call.
  uint32_t internUnion(UnionId Union);
  uint32_t getSetCount() const { return DistinctSets.size(); }
  /// Returns the sorted chunks of a result of internUnion.
  llvm::ArrayRef<ChunkIdx> getChunks(uint32_t SetIndex) const {
    return *DistinctSets[SetIndex];
  }

  struct EncodedSets {
    /// For LocalIdMap::Chunks.
    std::vector<ChunkIdx> Chunks;
    std::string Provenance;
  };
  /// Encodes the interned sets. \p OwnChunks are listed even if no set has
  /// them.
  EncodedSets encodeSets(llvm::ArrayRef<ChunkIdx> OwnChunks) const;

private:
  struct InputSet {
    std::vector<ChunkIdx> Chunks;
    /// The union of this set alone.
    UnionId Singleton;
  };
  struct UnionNode {
    UnionId Parent;
    InputSetId LastSet;
    std::optional<uint32_t> SetIndex;
  };

  std::vector<ChunkIdx> collectChunks(UnionId Union) const;

  std::vector<InputSet> InputSets;
  /// Indexed by UnionId.
  std::vector<UnionNode> Nodes{1};
  llvm::DenseMap<std::pair<UnionId, InputSetId>, UnionId> ChildNodes;
  std::map<std::vector<ChunkIdx>, uint32_t> SetIndices;
  /// The keys of SetIndices, ordered by value.
  std::vector<const std::vector<ChunkIdx> *> DistinctSets;
};

} // namespace xref::index::writer

#endif
