//===- IndexWriter.cpp - Write an index from its encoded parts ------------===//

#include "format/index/writer/IndexWriter.h"

#include "format/index/writer/IndexAssembler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <map>

using llvm::ArrayRef;

namespace xref::index::writer {

/// Blobs that one query reads together are adjacent, to share pages.
static std::vector<FileRecord> addFileBlobs(ArrayRef<IndexContents::File> Files,
                                            IndexAssembler &Assembler) {
  std::vector<FileRecord> Records(Files.size());
  for (auto [File, Record] : llvm::zip(Files, Records)) {
    Record.Hash = File.Hash;
    Record.Flags = File.Flags;
    Record.TextBytes = File.TextBytes;
    Record.OccurrenceCount = File.OccurrenceCount;
    Record.Path = Assembler.addBlob(File.Path);
  }
  for (auto [File, Record] : llvm::zip(Files, Records)) {
    Record.IdMap = Assembler.addBlob(File.IdMap);
    Record.RefBlock = Assembler.addBlob(File.RefBlock);
    Record.Text = Assembler.addBlob(File.Text);
  }
  for (auto [File, Record] : llvm::zip(Files, Records)) {
    Record.Provenance = Assembler.addBlob(File.Provenance);
    Record.Annotations = Assembler.addBlob(File.Annotations);
  }
  return Records;
}

static std::vector<UnitRecord> addUnitBlobs(ArrayRef<IndexContents::Unit> Units,
                                            IndexAssembler &Assembler) {
  std::vector<UnitRecord> Records(Units.size());
  for (auto [Unit, Record] : llvm::zip(Units, Records)) {
    Record.MainFile = std::to_underlying(Unit.MainFile);
    Record.Digest = Unit.Digest;
    Record.Details = Assembler.addBlob(Unit.Details);
  }
  return Records;
}

static std::vector<AnnotationCoverageRecord>
countAnnotationCoverage(ArrayRef<IndexContents::Unit> Units) {
  std::map<format::AnnotationKind, uint32_t> UnitCounts;
  for (const IndexContents::Unit &Unit : Units)
    for (const format::AnnotationKind Kind : Unit.AnnotationKinds)
      ++UnitCounts[Kind];
  std::vector<AnnotationCoverageRecord> Records;
  Records.reserve(UnitCounts.size());
  for (const auto &[Kind, UnitCount] : UnitCounts)
    Records.push_back(
        {ulittle32_t(std::to_underlying(Kind)), ulittle32_t(UnitCount)});
  return Records;
}

static void addSymbolSections(const IndexContents &Contents,
                              IndexAssembler &Assembler) {
  const EncodedSymbolTable &Table = Contents.Symbols;
  Assembler.addSection(Section::SymbolIds, viewAsBytes(Contents.SymbolIds));
  Assembler.addSection(Section::SymbolBlockOffsets,
                       viewAsBytes(Table.BlockOffsets));
  Span Records = Assembler.addBlob("");
  for (const std::string &Segment : Table.RecordSegments)
    Records.Size += Assembler.addBlob(Segment).Size;
  Assembler.addSection(Section::SymbolRecords, Records);
  Assembler.addSection(Section::NameBloomIndex, Table.NameBloomFilters);
  Assembler.addSection(Section::MultiplyDefinedTypes,
                       viewAsBytes(Contents.MultiplyDefinedTypes));
}

llvm::Error writeIndex(const IndexContents &Contents, llvm::StringRef Path) {
  const EncodedTextBloomIndex TextFilters =
      encodeTextBloomIndex(llvm::map_to_vector<0>(
          Contents.Files, std::mem_fn(&IndexContents::File::BloomFilters)));
  uint64_t OccurrenceCount = 0;
  for (const IndexContents::File &File : Contents.Files) {
    if (const IndexReader *Input = File.BloomFilters.InputIndex;
        Input && Input->isCorrupt())
      return Input->checkIntegrity();
    if (File.Flags & FileRecord::IsPrimary)
      OccurrenceCount += File.OccurrenceCount;
  }

  IndexAssembler Assembler;
  const std::vector<FileRecord> Files = addFileBlobs(Contents.Files, Assembler);
  const std::vector<UnitRecord> Units = addUnitBlobs(Contents.Units, Assembler);
  const std::string Diagnostics = encodeDiagnostics(Contents.Diagnostics);
  const std::vector<AnnotationCoverageRecord> Coverage =
      countAnnotationCoverage(Contents.Units);
  Assembler.addSection(Section::Files, viewAsBytes(Files));
  Assembler.addSection(Section::Chunks, viewAsBytes(Contents.Chunks));
  Assembler.addSection(Section::Units, viewAsBytes(Units));
  addSymbolSections(Contents, Assembler);
  Assembler.addSection(Section::Diagnostics, Diagnostics);
  Assembler.addSection(Section::FirstBlockIndices,
                       viewAsBytes(TextFilters.FirstBlockIndices));
  Assembler.addSection(Section::TextBloomIndex, viewAsBytes(TextFilters.Rows));
  Assembler.addSection(Section::AnnotationCoverage, viewAsBytes(Coverage));
  Assembler.finishLayout(
      llvm::count_if(Contents.Diagnostics,
                     std::mem_fn(&Diagnostic::affectsQueryResults)),
      OccurrenceCount);
  return Assembler.writeToFile(Path);
}

} // namespace xref::index::writer
