//===- AnnotationBlock.cpp - Read the annotations positioned in one file --===//

#include "format/index/AnnotationBlock.h"

namespace xref::index {
namespace {

ByteReader openAnnotationBlock(const IndexReader &Index, FileIdx File) {
  return {&Index, Index.getBytes(Index.getFileRecord(File).Annotations)};
}

uint32_t readChunkSetCount(const IndexReader &Index, FileIdx File,
                           ByteReader &Block) {
  // Each set is used by an abbreviation or an annotation, which takes a byte.
  const FileRecord &Record = Index.getFileRecord(File);
  const uint64_t MaxCount =
      Block.getRemainingSize() +
      (Index.isInBounds(Record.RefBlock) ? uint64_t{Record.RefBlock.Size} : 0);
  return Block.isAtEnd() ? 0 : Block.readBounded(MaxCount);
}

AnnotationSymbol readSymbol(ByteReader &Reader, const LocalIdMap &IdMap,
                            FileIdx File) {
  const uint32_t Code = Reader.readBounded(uint64_t{IdMap.Symbols.size()} * 2);
  if (Reader.hasError())
    return {};
  AnnotationSymbol Result{IdMap.Symbols[Code >> 1]};
  if (Code & 1) {
    Result.LocalDeclFile = IdMap.readDeclFile(Reader, File);
    Result.LocalDeclOffset = Reader.readVarint();
  }
  return Result;
}

void readGroup(ByteReader Reader, format::AnnotationKind Kind,
               const LocalIdMap &IdMap, FileIdx File, uint32_t ChunkSetCount,
               AnnotationVisitor Visit) {
  std::vector<llvm::StringRef> Payloads(Reader.readCount());
  for (llvm::StringRef &Payload : Payloads)
    Payload = Reader.readString();

  AnnotationRecord Annotation{Kind};
  while (!Reader.isAtEnd()) {
    Annotation.Offset +=
        Reader.readBounded(uint64_t{UINT32_MAX} + 1 - Annotation.Offset);
    const uint32_t ChunkSetIndex = Reader.readBounded(ChunkSetCount);
    const uint32_t PayloadIndex = Reader.readBounded(Payloads.size());
    Annotation.Symbols.resize(Reader.readCount());
    for (AnnotationSymbol &Symbol : Annotation.Symbols)
      Symbol = readSymbol(Reader, IdMap, File);
    if (Reader.hasError())
      return;
    Annotation.Payload = Payloads[PayloadIndex];
    Visit(Annotation, ChunkSetIndex);
  }
}

} // namespace

uint32_t readAnnotationChunkSetLimit(const IndexReader &Index, FileIdx File) {
  ByteReader Block = openAnnotationBlock(Index, File);
  return readChunkSetCount(Index, File, Block);
}

void forEachAnnotation(const IndexReader &Index, FileIdx File,
                       std::optional<format::AnnotationKind> Kind,
                       AnnotationVisitor Visit) {
  ByteReader Block = openAnnotationBlock(Index, File);
  const uint32_t ChunkSetCount = readChunkSetCount(Index, File, Block);
  std::optional<LocalIdMap> IdMap;
  while (!Block.isAtEnd()) {
    const format::AnnotationKind GroupKind{
        Block.readBounded(uint64_t{UINT32_MAX} + 1)};
    const llvm::StringRef Group = Block.readString();
    if (Kind && GroupKind != *Kind)
      continue;
    if (!IdMap)
      IdMap = readLocalIdMap(Index, File);
    readGroup({&Index, Group}, GroupKind, *IdMap, File, ChunkSetCount, Visit);
  }
}

} // namespace xref::index
