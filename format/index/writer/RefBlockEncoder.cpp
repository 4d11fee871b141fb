//===- RefBlockEncoder.cpp - Serialise the sorted occurrences of one file -===//

#include "format/index/writer/RefBlockEncoder.h"

#include "support/InputFile.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace xref::index::writer {
namespace {

using support::appendVarint;
using OptionalLocalSymbol = support::PackedOptional<LocalSymbolIdx>;

/// Encodes the ranges that every one of \p OwnChunks skipped, by a sweep over
/// the boundaries of the Skipped records.
std::string encodeSkippedRanges(ArrayRef<RefRow> Rows,
                                const ChunkSetTable &ChunkSets,
                                ArrayRef<ChunkIdx> OwnChunks) {
  struct Boundary {
    uint64_t Offset;
    int DepthChange;
    uint32_t ChunkSetIndex;

    auto operator<=>(const Boundary &) const = default;
  };
  std::vector<Boundary> Boundaries;
  for (const RefRow &Row : Rows.take_until(
           [](const RefRow &Row) { return bool(Row.Ref.Symbol); })) {
    const uint64_t Begin = Row.Ref.Offset;
    Boundaries.push_back({Begin, 1, Row.ChunkSetIndex});
    Boundaries.push_back({Begin + Row.Ref.BytesAfter, -1, Row.ChunkSetIndex});
  }
  llvm::sort(Boundaries);

  llvm::DenseMap<ChunkIdx, int> SkipDepths;
  for (const ChunkIdx Chunk : OwnChunks)
    SkipDepths[Chunk] = 0;
  std::string Out;
  size_t SkippingChunkCount = 0;
  uint64_t PreviousOffset = 0, PreviousRangeEnd = 0;
  for (const auto &[Offset, DepthChange, ChunkSetIndex] : Boundaries) {
    if (SkippingChunkCount && SkippingChunkCount == OwnChunks.size() &&
        Offset > PreviousOffset && Offset <= support::MaxSourceBytes) {
      appendVarint(Out, PreviousOffset - PreviousRangeEnd);
      appendVarint(Out, Offset - PreviousOffset);
      PreviousRangeEnd = Offset;
    }
    PreviousOffset = Offset;
    for (const ChunkIdx Chunk : ChunkSets.getChunks(ChunkSetIndex))
      if (const auto It = SkipDepths.find(Chunk); It != SkipDepths.end()) {
        SkippingChunkCount -= It->second > 0;
        It->second += DepthChange;
        SkippingChunkCount += It->second > 0;
      }
  }
  return Out;
}

/// Writes a scope at each offset where the container changes. Returns, for each
/// row, the container that a reader infers from those scopes.
std::vector<OptionalLocalSymbol> encodeScopes(ArrayRef<RefRow> Rows,
                                              std::string &Out) {
  // The offset is in the high half of a key, and the row index in the low half.
  std::vector<uint64_t> SortKeys;
  SortKeys.reserve(Rows.size());
  for (const auto &[RowIndex, Row] : llvm::enumerate(Rows))
    SortKeys.push_back(llvm::Make_64(Row.Ref.Offset, RowIndex));
  llvm::sort(SortKeys);

  std::vector<OptionalLocalSymbol> InferredContainers(Rows.size());
  std::string ScopeBytes;
  uint32_t ScopeCount = 0, ScopeOffset = 0;
  OptionalLocalSymbol Container;
  std::optional<uint32_t> PreviousOffset;
  for (const uint64_t Key : SortKeys) {
    const RefRow &Row = Rows[llvm::Lo_32(Key)];
    if (Row.Ref.Offset != PreviousOffset && Row.LocalContainer != Container) {
      appendVarint(ScopeBytes, Row.Ref.Offset - ScopeOffset);
      appendVarint(ScopeBytes, Row.LocalContainer.getCode());
      ScopeOffset = Row.Ref.Offset;
      Container = Row.LocalContainer;
      ++ScopeCount;
    }
    PreviousOffset = Row.Ref.Offset;
    InferredContainers[llvm::Lo_32(Key)] = Container;
  }
  appendVarint(Out, ScopeCount);
  Out += ScopeBytes;
  return InferredContainers;
}

RefAbbrev::LocalEncoding selectLocalEncoding(ArrayRef<RefRow> Rows,
                                             size_t RowIndex, FileIdx File) {
  const RefRecord &Ref = Rows[RowIndex].Ref;
  if (!Ref.LocalDeclFile ||
      (RowIndex && hasSameTarget(Ref, Rows[RowIndex - 1].Ref)))
    return RefAbbrev::SameAsPrevious;
  return *Ref.LocalDeclFile == File && Ref.LocalDeclOffset == Ref.Offset
             ? RefAbbrev::DeclaredAtRefOffset
             : RefAbbrev::ExplicitLocation;
}

/// Writes the abbreviations, most frequent first, so that those get the inline
/// codes. Returns the abbreviation index of each row.
std::vector<uint32_t>
encodeAbbrevs(ArrayRef<RefRow> Rows,
              ArrayRef<OptionalLocalSymbol> InferredContainers, FileIdx File,
              std::string &Out) {
  struct AbbrevUsage {
    RefAbbrev Abbrev;
    uint32_t UseCount, CreationIndex;
  };
  std::vector<AbbrevUsage> Usages;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> CreationIndices;
  std::vector<uint32_t> AbbrevIndices(Rows.size());
  for (const auto &[RowIndex, Row] : llvm::enumerate(Rows)) {
    const RefAbbrev Abbrev{Row.Ref.Roles, Row.ChunkSetIndex,
                           Row.LocalContainer == InferredContainers[RowIndex]
                               ? 0
                               : Row.LocalContainer.getCode() + 1,
                           selectLocalEncoding(Rows, RowIndex, File)};
    const auto [It, IsNew] = CreationIndices.try_emplace(
        {llvm::Make_64(Abbrev.Roles, Abbrev.ChunkSetIndex),
         llvm::Make_64(Abbrev.ExplicitContainer, Abbrev.Encoding)},
        Usages.size());
    if (IsNew)
      Usages.push_back({Abbrev, 0, It->second});
    AbbrevIndices[RowIndex] = It->second;
    ++Usages[It->second].UseCount;
  }

  std::ranges::stable_sort(Usages, std::greater(), &AbbrevUsage::UseCount);
  std::vector<uint32_t> FinalIndices(Usages.size());
  appendVarint(Out, Usages.size());
  for (const auto &[FinalIndex, Usage] : llvm::enumerate(Usages)) {
    FinalIndices[Usage.CreationIndex] = FinalIndex;
    appendVarint(Out, Usage.Abbrev.Roles);
    appendVarint(Out, Usage.Abbrev.ChunkSetIndex);
    appendVarint(Out, Usage.Abbrev.ExplicitContainer);
    appendVarint(Out, Usage.Abbrev.Encoding);
  }
  for (uint32_t &AbbrevIndex : AbbrevIndices)
    AbbrevIndex = FinalIndices[AbbrevIndex];
  return AbbrevIndices;
}

/// Writes the size of each run, then the runs.
void encodeRuns(ArrayRef<RefRow> Rows, ArrayRef<uint32_t> AbbrevIndices,
                const LocalIdMap &IdMap, FileIdx File, std::string &Out) {
  std::string Runs;
  size_t RowIndex = 0;
  for (uint32_t RunIndex = 0; RunIndex <= IdMap.Symbols.size(); ++RunIndex) {
    const size_t RunBegin = Runs.size();
    uint32_t PreviousOffset = 0;
    for (; RowIndex < Rows.size() &&
           Rows[RowIndex].LocalSymbol.getCode() == RunIndex;
         ++RowIndex) {
      const RefRecord &Ref = Rows[RowIndex].Ref;
      const uint32_t AbbrevIndex = AbbrevIndices[RowIndex];
      // Locals of one name share a run, so the delta can wrap around.
      const uint32_t OffsetDelta =
          Ref.Offset - std::exchange(PreviousOffset, Ref.Offset);
      appendVarint(Runs, uint64_t{OffsetDelta} << RefAbbrev::InlineBits |
                             std::min(AbbrevIndex, RefAbbrev::EscapeCode));
      if (AbbrevIndex >= RefAbbrev::EscapeCode)
        appendVarint(Runs, AbbrevIndex - RefAbbrev::EscapeCode);
      if (selectLocalEncoding(Rows, RowIndex, File) ==
          RefAbbrev::ExplicitLocation) {
        IdMap.writeDeclFile(Runs, *Ref.LocalDeclFile, File);
        appendVarint(Runs, Ref.LocalDeclOffset);
      }
      if (format::hasExtent(Ref.Roles)) {
        appendVarint(Runs, Ref.BytesBefore);
        appendVarint(Runs, Ref.BytesAfter);
      }
    }
    appendVarint(Out, Runs.size() - RunBegin);
  }
  assert(RowIndex == Rows.size() && "rows are sorted by local symbol");
  Out += Runs;
}

} // namespace

std::string encodeRefs(ArrayRef<RefRow> Rows, FileIdx File,
                       const LocalIdMap &IdMap, const ChunkSetTable &ChunkSets,
                       ArrayRef<ChunkIdx> OwnChunks) {
  std::string Block;
  if (Rows.empty())
    return Block;
  writeString(Block, encodeSkippedRanges(Rows, ChunkSets, OwnChunks));
  // The abbreviations depend on the scopes, but precede them in the block.
  std::string Scopes;
  const std::vector<uint32_t> AbbrevIndices =
      encodeAbbrevs(Rows, encodeScopes(Rows, Scopes), File, Block);
  Block += Scopes;
  encodeRuns(Rows, AbbrevIndices, IdMap, File, Block);
  Block.shrink_to_fit();
  return Block;
}

} // namespace xref::index::writer
