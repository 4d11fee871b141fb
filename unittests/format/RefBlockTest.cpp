//===- RefBlockTest.cpp - Test the encoding of references and annotations -===//

#include "format/index/writer/RefBlockBuilder.h"
#include "unittests/format/IndexTestUtils.h"

#include <set>

namespace xref::unittest {
namespace {

using index::AnnotationRecord;
using index::ChunkIdx;
using index::FileIdx;
using index::RefRecord;
using index::SymbolIdx;
using index::writer::EncodedRefBlock;

constexpr uint32_t SymbolCount = 6, LocalSymbolCount = 2;
constexpr uint32_t FileCount = 3, ChunkCount = 5;

using ChunkRefs = std::vector<std::pair<RefRecord, ChunkIdx>>;
using ChunkAnnotations = std::vector<std::pair<AnnotationRecord, ChunkIdx>>;

uint32_t generateOffset() { return generateBelow(8) * 300; }

RefRecord generateRef() {
  RefRecord Ref{.Symbol = SymbolIdx{generateBelow(SymbolCount)},
                .Offset = generateOffset(),
                .Roles = 1U << generateBelow(12)};
  if (generateBelow(SymbolCount))
    Ref.Container = SymbolIdx{generateBelow(SymbolCount)};
  if (*Ref.Symbol < SymbolIdx{LocalSymbolCount}) {
    Ref.LocalDeclFile = FileIdx{generateBelow(FileCount)};
    Ref.LocalDeclOffset = generateOffset();
  }
  if (format::hasExtent(Ref.Roles)) {
    Ref.BytesBefore = generateBelow(Ref.Offset + 1);
    Ref.BytesAfter = generateBelow(2);
  }
  return Ref;
}

ChunkRefs generateChunkRefs() {
  ChunkRefs Refs;
  for (uint32_t I = generateBelow(80); I; --I)
    for (const RefRecord Ref = generateRef(); generateBelow(3);)
      Refs.emplace_back(Ref, ChunkIdx{generateBelow(ChunkCount)});
  return Refs;
}

ChunkAnnotations generateChunkAnnotations() {
  static constexpr std::string_view Payloads[] = {"", "first", {"\0\xFF", 2}};
  static constexpr uint32_t Kinds[] = {0, 1, 1000, UINT32_MAX};
  ChunkAnnotations Annotations;
  for (uint32_t I = generateBelow(20); I; --I) {
    AnnotationRecord Annotation{format::AnnotationKind{Kinds[generateBelow(4)]},
                                generateOffset(),
                                {},
                                Payloads[generateBelow(3)]};
    while (generateBelow(2)) {
      const RefRecord Ref = generateRef();
      Annotation.Symbols.push_back(
          {*Ref.Symbol, Ref.LocalDeclFile, Ref.LocalDeclOffset});
    }
    while (generateBelow(3))
      Annotations.emplace_back(Annotation, ChunkIdx{generateBelow(ChunkCount)});
  }
  return Annotations;
}

EncodedRefBlock buildBlock(const ChunkRefs &Refs,
                           llvm::ArrayRef<ChunkIdx> OwnChunks = {},
                           const ChunkAnnotations &Annotations = {}) {
  index::writer::RefBlockBuilder Builder;
  for (const auto &[Ref, Chunk] : Refs)
    Builder.addRef(Ref, Builder.addChunkSet({Chunk}));
  for (const auto &[Annotation, Chunk] : Annotations)
    Builder.addAnnotation(Annotation, Builder.addChunkSet({Chunk}));
  return Builder.encodeBlock(FileIdx{}, OwnChunks);
}

/// Returns an index whose first file has \p Block.
std::unique_ptr<index::IndexReader> makeIndex(const EncodedRefBlock &Block) {
  index::writer::IndexContents Contents;
  Contents.Files.resize(FileCount);
  Contents.Files[0] = {.RefBlock = Block.RefBlock,
                       .Provenance = Block.Provenance,
                       .Annotations = Block.Annotations,
                       .IdMap = index::encodeLocalIdMap(Block.IdMap)};
  Contents.Chunks.resize(ChunkCount);
  Contents.SymbolIds.resize(SymbolCount);
  return writeAndOpenIndex(Contents);
}

bool containsExactly(const index::IndexReader &Index, const ChunkRefs &Refs) {
  const index::RefBlockReader Reader(Index, FileIdx{});
  const std::vector<std::vector<ChunkIdx>> ChunkSets = Reader.readChunkSets();
  std::set<ChunkRefs::value_type> StoredRefs;
  Reader.forEachRef([&](const RefRecord &Ref, uint32_t ChunkSetIndex) {
    for (const ChunkIdx Chunk : ChunkSets[ChunkSetIndex])
      StoredRefs.emplace(Ref, Chunk);
  });
  return StoredRefs == std::set(Refs.begin(), Refs.end()) && !Index.isCorrupt();
}

RC_GTEST_PROP(RefBlock, PreservesRecordsAndTheirChunksInAnyOrder, ()) {
  const ChunkRefs Refs = generateChunkRefs();
  const EncodedRefBlock Block = buildBlock(Refs);
  const EncodedRefBlock ReversedBlock =
      buildBlock({Refs.rbegin(), Refs.rend()});
  RC_ASSERT(Block.RefBlock == ReversedBlock.RefBlock);
  RC_ASSERT(Block.Provenance == ReversedBlock.Provenance);
  RC_ASSERT(containsExactly(*makeIndex(Block), Refs));
}

/// Returns whether the annotations of \p Kind, or all if it is nullopt, are
/// those in \p Annotations.
bool containsExactly(const index::IndexReader &Index,
                     std::optional<format::AnnotationKind> Kind,
                     const ChunkAnnotations &Annotations) {
  const auto ChunkSets =
      index::RefBlockReader(Index, FileIdx{}).readChunkSets();
  std::set<ChunkAnnotations::value_type> StoredAnnotations, ExpectedAnnotations;
  index::forEachAnnotation(
      Index, FileIdx{}, Kind,
      [&](const AnnotationRecord &Annotation, uint32_t ChunkSetIndex) {
        for (const ChunkIdx Chunk : ChunkSets[ChunkSetIndex])
          StoredAnnotations.emplace(Annotation, Chunk);
      });
  for (const auto &Entry : Annotations)
    if (!Kind || Entry.first.Kind == *Kind)
      ExpectedAnnotations.insert(Entry);
  return StoredAnnotations == ExpectedAnnotations && !Index.isCorrupt();
}

RC_GTEST_PROP(AnnotationBlock, PreservesAnnotationsOfAnyKindInAnyOrder, ()) {
  const ChunkRefs Refs = generateBelow(4) ? generateChunkRefs() : ChunkRefs();
  const ChunkAnnotations Annotations = generateChunkAnnotations();
  const EncodedRefBlock Block = buildBlock(Refs, {}, Annotations);
  const EncodedRefBlock ReversedBlock =
      buildBlock(Refs, {}, {Annotations.rbegin(), Annotations.rend()});
  RC_ASSERT(Block.Annotations == ReversedBlock.Annotations);
  RC_ASSERT(Block.Provenance == ReversedBlock.Provenance);

  const auto Index = makeIndex(Block);
  RC_ASSERT(containsExactly(*Index, Refs));
  RC_ASSERT(containsExactly(*Index, std::nullopt, Annotations));
  RC_ASSERT(containsExactly(*Index, format::AnnotationKind{1000}, Annotations));
}

TEST(RefBlock, SkipsOnlyRangesThatEveryChunkSkipped) {
  const auto MakeSkippedRange = [](uint32_t Begin, uint32_t End) {
    return RefRecord{.Offset = Begin,
                     .Roles = format::role::Skipped,
                     .BytesAfter = End - Begin};
  };
  const ChunkIdx FirstChunk{0}, SecondChunk{1};
  const auto Index =
      makeIndex(buildBlock({{MakeSkippedRange(10, 50), FirstChunk},
                            {MakeSkippedRange(30, 70), SecondChunk},
                            {MakeSkippedRange(80, 90), FirstChunk}},
                           {FirstChunk, SecondChunk}));
  EXPECT_EQ(index::RefBlockReader(*Index, FileIdx{}).readSkippedRanges(),
            (std::vector<std::pair<uint32_t, uint32_t>>{{30, 50}}));
}

} // namespace
} // namespace xref::unittest
