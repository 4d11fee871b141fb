//===- ChunkSetTable.cpp - Track which chunks recorded each fact ----------===//

#include "format/index/writer/ChunkSetTable.h"

#include "format/index/ByteStream.h"
#include "support/Compression.h"

#include "llvm/ADT/STLExtras.h"

namespace xref::index::writer {

ChunkSetTable::InputSetId
ChunkSetTable::addInputSet(std::vector<ChunkIdx> Chunks) {
  const auto Id = static_cast<InputSetId>(InputSets.size());
  InputSets.push_back({std::move(Chunks), static_cast<UnionId>(Nodes.size())});
  Nodes.push_back({UnionId::Empty, Id});
  return Id;
}

ChunkSetTable::UnionId ChunkSetTable::extendUnion(UnionId Union,
                                                  InputSetId Set) {
  assert(!isEmpty(Set) && "only UnionId::Empty has no chunks");
  if (Union == UnionId::Empty)
    return InputSets[std::to_underlying(Set)].Singleton;
  const auto [It, IsNew] =
      ChildNodes.try_emplace({Union, Set}, static_cast<UnionId>(Nodes.size()));
  if (IsNew)
    Nodes.push_back({Union, Set});
  return It->second;
}

std::vector<ChunkIdx> ChunkSetTable::collectChunks(UnionId Union) const {
  std::vector<ChunkIdx> Chunks;
  while (Union != UnionId::Empty) {
    const UnionNode &Node = Nodes[std::to_underlying(Union)];
    llvm::append_range(
        Chunks,
        llvm::reverse(InputSets[std::to_underlying(Node.LastSet)].Chunks));
    Union = Node.Parent;
  }
  // Input sets mostly arrive in ascending order, so only a short tail is
  // unsorted.
  std::ranges::reverse(Chunks);
  const auto Tail = std::ranges::is_sorted_until(Chunks);
  std::sort(Tail, Chunks.end());
  std::inplace_merge(Chunks.begin(), Tail, Chunks.end());
  Chunks.erase(llvm::unique(Chunks), Chunks.end());
  return Chunks;
}

uint32_t ChunkSetTable::internUnion(UnionId Union) {
  std::optional<uint32_t> &SetIndex = Nodes[std::to_underlying(Union)].SetIndex;
  if (!SetIndex) {
    const auto [It, IsNew] =
        SetIndices.try_emplace(collectChunks(Union), DistinctSets.size());
    if (IsNew)
      DistinctSets.push_back(&It->first);
    SetIndex = It->second;
  }
  return *SetIndex;
}

ChunkSetTable::EncodedSets
ChunkSetTable::encodeSets(llvm::ArrayRef<ChunkIdx> OwnChunks) const {
  // Maps a ChunkIdx to its index in Result.Chunks. A hash table would dominate
  // the time for a popular header. It is all zeros between calls.
  thread_local std::vector<uint32_t> LocalIndices;
  EncodedSets Result;
  const auto ListChunks = [&](llvm::ArrayRef<ChunkIdx> SortedChunks) {
    if (!SortedChunks.empty())
      LocalIndices.resize(std::max<size_t>(
          LocalIndices.size(), std::to_underlying(SortedChunks.back()) + 1));
    for (const ChunkIdx Chunk : SortedChunks)
      if (!std::exchange(LocalIndices[std::to_underlying(Chunk)], 1))
        Result.Chunks.push_back(Chunk);
  };
  ListChunks(OwnChunks);
  for (const std::vector<ChunkIdx> *Set : DistinctSets)
    ListChunks(*Set);
  llvm::stable_sort(Result.Chunks);
  for (const auto &[LocalIndex, Chunk] : llvm::enumerate(Result.Chunks))
    LocalIndices[std::to_underlying(Chunk)] = LocalIndex;

  if (Result.Chunks.size() > 1 && !DistinctSets.empty()) {
    std::string Bytes;
    std::vector<ChunkIdx> LocalSet;
    for (const std::vector<ChunkIdx> *Set : DistinctSets) {
      LocalSet = *Set;
      for (ChunkIdx &Chunk : LocalSet)
        Chunk = ChunkIdx{LocalIndices[std::to_underlying(Chunk)]};
      writeDeltaList(Bytes, LocalSet);
    }
    Result.Provenance = support::compressFrame(Bytes, 1);
  }
  for (const ChunkIdx Chunk : Result.Chunks)
    LocalIndices[std::to_underlying(Chunk)] = 0;
  return Result;
}

} // namespace xref::index::writer
