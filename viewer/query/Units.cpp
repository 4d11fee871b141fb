//===- Units.cpp - Map files and occurrences to translation units ---------===//

#include "viewer/query/Units.h"

#include "format/index/UnitTable.h"
#include "support/Algorithm.h"
#include "viewer/query/OccurrenceDecoder.h"
#include "viewer/query/TypeVariants.h"

#include "llvm/ADT/STLExtras.h"

#include <functional>
#include <map>
#include <set>
#include <utility>

using llvm::ArrayRef;

namespace xref::query {

using index::ChunkIdx;
using index::FileIdx;
using index::IndexReader;
using index::UnitIdx;

namespace {

/// Returns the first chunk whose owning file is not less than \p File.
ChunkIdx findFirstChunk(const IndexReader &Reader, FileIdx File) {
  return ChunkIdx{
      support::findPartitionPoint(Reader.getChunkCount(), [&](uint32_t I) {
        return Reader.getOwningFile(ChunkIdx{I}) < File;
      })};
}

/// Returns whether \p SortedValues has an element in [\p Begin, \p End).
template <class T>
bool hasValueInRange(const std::vector<T> &SortedValues, T Begin, T End) {
  const auto It = llvm::lower_bound(SortedValues, Begin);
  return It != SortedValues.end() && *It < End;
}

/// Appends the chunks that recorded \p FileRefs, which are in one file.
void appendRecordingChunks(const IndexSnapshot &Snapshot,
                           ArrayRef<Occurrence> FileRefs,
                           std::vector<ChunkIdx> &Chunks) {
  std::map<index::SymbolIdx, std::set<uint32_t>> OffsetsBySymbol;
  for (const Occurrence &Ref : FileRefs)
    OffsetsBySymbol[Ref.Target.Idx].insert(Ref.Offset);

  OccurrenceDecoder Decoder(Snapshot, FileRefs.front().File);
  std::set<uint32_t> ChunkSetIndices;
  for (const auto &[Idx, Offsets] : OffsetsBySymbol)
    Decoder.getRefBlock().forEachSymbolRef(
        Idx, [&](const index::RefRecord &Record, uint32_t ChunkSetIndex) {
          if (Offsets.contains(Record.Offset))
            ChunkSetIndices.insert(ChunkSetIndex);
        });
  for (const uint32_t ChunkSetIndex : ChunkSetIndices)
    llvm::append_range(Chunks, Decoder.getChunkSet(ChunkSetIndex));
}

} // namespace

std::vector<UnitIdx> findUnitsReadingFile(const IndexSnapshot &Snapshot,
                                          llvm::StringRef IndexPath) {
  const IndexReader &Reader = Snapshot.getReader();
  const std::vector<FileIdx> Versions = Reader.findFileVersions(IndexPath);
  if (Versions.empty())
    return {};
  // The versions of a path are consecutive, and so are their chunks.
  const FileIdx BeginFile = Versions.front();
  const FileIdx EndFile{std::to_underlying(Versions.back()) + 1};
  const ChunkIdx BeginChunk = findFirstChunk(Reader, BeginFile);
  const ChunkIdx EndChunk = findFirstChunk(Reader, EndFile);

  std::vector<UnitIdx> Units;
  for (uint32_t I = 0; I < Reader.getUnitCount(); ++I) {
    const index::UnitDetails Details = index::readUnit(Reader, UnitIdx{I});
    if (hasValueInRange(Details.Chunks, BeginChunk, EndChunk) ||
        hasValueInRange(Details.UnindexedFiles, BeginFile, EndFile))
      Units.push_back(UnitIdx{I});
  }
  return Units;
}

std::vector<UnitIdx> findUnitsContainingRefs(const IndexSnapshot &Snapshot,
                                             ArrayRef<Occurrence> Refs) {
  std::vector<ChunkIdx> Chunks;
  for (const ArrayRef<Occurrence> FileRefs :
       support::groupConsecutive(Refs, std::mem_fn(&Occurrence::File)))
    appendRecordingChunks(Snapshot, FileRefs, Chunks);
  support::sortAndUnique(Chunks);
  return Snapshot.getTypeVariantResolver().findUnitsContainingChunks(Chunks);
}

llvm::StringRef getMainFilePath(const IndexSnapshot &Snapshot, UnitIdx Unit) {
  const IndexReader &Reader = Snapshot.getReader();
  return Reader.getPath(Reader.getMainFile(Unit));
}

std::vector<std::string> getOutputPaths(const IndexSnapshot &Snapshot,
                                        UnitIdx Unit) {
  return index::readUnit(Snapshot.getReader(), Unit).OutputPaths;
}

} // namespace xref::query
