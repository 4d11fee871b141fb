//===- OccurrenceDecoder.h - Convert reference records to occurrences -----===//

#ifndef XREF_VIEWER_QUERY_OCCURRENCEDECODER_H
#define XREF_VIEWER_QUERY_OCCURRENCEDECODER_H

#include "format/index/RefBlock.h"
#include "viewer/query/Refs.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace xref::query {

/// Collects the occurrences of one file. It resolves type variants and merges
/// the records that different units wrote for one name. Not thread-safe.
class OccurrenceDecoder {
public:
  OccurrenceDecoder(const IndexSnapshot &Snapshot, index::FileIdx File);

  const index::RefBlockReader &getRefBlock() const { return *BlockReader; }
  /// \p ChunkSetIndex is a value that getRefBlock() passed to a visitor.
  llvm::ArrayRef<index::ChunkIdx> getChunkSet(uint32_t ChunkSetIndex);

  /// Adds one occurrence for each symbol that \p Record can refer to. The
  /// arguments are those that getRefBlock() passed to a visitor.
  void addRecord(const index::RefRecord &Record, uint32_t ChunkSetIndex);
  /// Returns the added occurrences, sorted and merged, and clears them.
  Occurrences takeOccurrences();

private:
  /// Returns an owning file for each variant of \p Idx that the chunk set can
  /// refer to, or nothing if \p Idx has one variant. The result is valid until
  /// the next call.
  llvm::ArrayRef<index::FileIdx> resolveOwningFiles(index::SymbolIdx Idx,
                                                    uint32_t ChunkSetIndex);
  /// Returns whether any unit resolved the name spelled at \p Offset.
  bool isOffsetResolved(uint32_t Offset);
  void reserveIfLarge();

  const IndexSnapshot &Snapshot;
  index::FileIdx File;
  const index::FileRecord &FileInfo;
  std::shared_ptr<const index::RefBlockReader> BlockReader;
  Occurrences DecodedRefs;

  // These members are filled on demand. In the map keys, a SymbolIdx is widened
  // so that no value is a reserved DenseMap key.
  std::optional<std::vector<uint32_t>> ResolvedOffsets;
  std::vector<std::vector<index::ChunkIdx>> ChunkSets;
  llvm::SmallDenseMap<uint64_t, bool, 8> HasVariantsBySymbol;
  llvm::DenseMap<std::pair<uint64_t, uint32_t>, std::vector<index::FileIdx>>
      OwningFilesBySymbolAndChunkSet;
};

/// Returns the occurrences for the records of \p File that \p ShouldDecode
/// accepts. Only the primary version of a path has occurrences.
Occurrences
decodeMatchingRefs(const IndexSnapshot &Snapshot, index::FileIdx File,
                   index::RefBlockReader::RefPredicate ShouldDecode);

/// Merges \p Duplicate, another unit's record of the same name, into
/// \p Destination.
void mergeOccurrence(Occurrence &Destination, const Occurrence &Duplicate);

} // namespace xref::query

#endif
