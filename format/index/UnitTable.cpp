//===- UnitTable.cpp - Encode and read the translation units of an index --===//

#include "format/index/UnitTable.h"

#include "format/index/ByteStream.h"

namespace xref::index {

std::string encodeUnit(const UnitDetails &Unit) {
  std::string Bytes;
  writeString(Bytes, Unit.Language);
  writeString(Bytes, Unit.Target);
  writeString(Bytes, Unit.Compiler);
  support::appendVarint(Bytes, Unit.OutputPaths.size());
  for (const std::string &Path : Unit.OutputPaths)
    writeString(Bytes, Path);
  writeDeltaList(Bytes, Unit.Chunks);
  writeDeltaList(Bytes, Unit.UnindexedFiles);
  writeDeltaList(Bytes, Unit.AnnotationKinds);
  Bytes.shrink_to_fit();
  return Bytes;
}

UnitDetails readUnit(const IndexReader &Index, UnitIdx Unit) {
  ByteReader Reader(&Index, Index.getBytes(Index.getUnitRecord(Unit).Details));
  UnitDetails Details;
  Details.Language = Reader.readString();
  Details.Target = Reader.readString();
  Details.Compiler = Reader.readString();
  Details.OutputPaths.resize(Reader.readCount());
  for (std::string &Path : Details.OutputPaths)
    Path = Reader.readString();
  Details.Chunks = Reader.readDeltaList<ChunkIdx>(Index.getChunkCount());
  Details.UnindexedFiles = Reader.readDeltaList<FileIdx>(Index.getFileCount());
  Details.AnnotationKinds =
      Reader.readDeltaList<format::AnnotationKind>(UINT32_MAX);
  return Details;
}

uint32_t countUnitsLackingAnnotationKind(const IndexReader &Index,
                                         format::AnnotationKind Kind) {
  const uint32_t UnitCount = Index.getUnitCount();
  for (const AnnotationCoverageRecord &Record :
       Index.getArray<AnnotationCoverageRecord>(
           Index.getSectionSpan(Section::AnnotationCoverage)))
    if (Record.Kind == std::to_underlying(Kind))
      return UnitCount - std::min<uint32_t>(Record.UnitCount, UnitCount);
  return UnitCount;
}

} // namespace xref::index
