//===- IndexMigration.cpp - Open an index of any released version ---------===//
// Versions 1 and 2 differ from version 3 as follows:
//
//   - The header ends with an array of spans, indexed by section tag.
//   - A diagnostic is a kind, a path and an English sentence.
//   - A unit's details lack the list of annotation kinds.
//   - FileRecord::Annotations is empty in version 2, and in version 1 it
//     locates text filters of an obsolete design.
//   - Version 1 has no text Bloom index, and its name filters use trigrams.
//
// The converted index starts with the old data at the same offsets, so all
// other spans stay valid. The replacement sections are appended.

#include "format/migration/IndexMigration.h"

#include "format/index/Diagnostic.h"
#include "format/index/NameBloomIndex.h"
#include "format/index/SymbolTable.h"
#include "format/index/TextBlocks.h"
#include "format/index/TextBloomIndex.h"
#include "format/index/writer/IndexAssembler.h"
#include "support/Error.h"
#include "support/InputFile.h"
#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

using llvm::Expected;
using llvm::StringRef;

namespace xref::migration {
namespace {

using index::FileRecord;
using index::IndexHeader;
using index::IndexReader;
using index::PagedBuffer;
using index::Section;
using index::Span;
using index::writer::IndexAssembler;
using index::writer::viewAsBytes;

using SectionContents = std::map<Section, std::string>;

/// Returns the spans at the end of the header, indexed by section tag. The
/// result is empty if \p OldIndex is corrupt.
llvm::ArrayRef<Span> getOldSections(const PagedBuffer &OldIndex) {
  const size_t SectionCount = OldIndex.getHeader().Version == 1 ? 9 : 11;
  return OldIndex.getArray<Span>(
      {index::ulittle64_t(offsetof(IndexHeader, SectionTable)),
       index::ulittle64_t(SectionCount * sizeof(Span))});
}

std::string convertDiagnostics(const PagedBuffer &OldIndex, const Span &Range) {
  constexpr uint32_t OldKindCount = 6;
  std::vector<index::Diagnostic> Diagnostics;
  for (index::ByteReader Reader(&OldIndex, OldIndex.getBytes(Range));
       !Reader.isAtEnd();) {
    const auto Kind =
        static_cast<index::DiagnosticKind>(Reader.readBounded(OldKindCount));
    const StringRef Path = Reader.readString();
    Diagnostics.push_back(
        index::makeUnstructuredDiagnostic(Kind, Path, Reader.readString()));
  }
  return index::encodeDiagnostics(Diagnostics);
}

/// Appends an empty list of annotation kinds to each unit's details, and
/// updates \p Units to locate them. The result must outlive \p Assembler's use.
std::vector<std::string> convertUnits(const PagedBuffer &OldIndex,
                                      std::vector<index::UnitRecord> &Units,
                                      IndexAssembler &Assembler) {
  std::vector<std::string> Details(Units.size());
  uint64_t TotalSize = 0;
  for (auto [Unit, Bytes] : llvm::zip(Units, Details)) {
    // Only in a forged index do units share their details.
    TotalSize += OldIndex.getBytes(Unit.Details).size();
    if (TotalSize > OldIndex.getSizeInBytes())
      OldIndex.markCorrupt();
    Bytes = OldIndex.getBytes(Unit.Details).str() + '\0';
    Unit.Details = Assembler.addBlob(Bytes);
  }
  return Details;
}

/// Converts \p OldIndex, whose pages are verified. \p NewSections replace or
/// add to its own.
Expected<std::unique_ptr<IndexReader>>
convertIndex(const PagedBuffer &OldIndex, SectionContents NewSections) {
  const IndexHeader &Header = OldIndex.getHeader();
  const llvm::ArrayRef<Span> OldSections = getOldSections(OldIndex);
  if (llvm::Error Err = OldIndex.checkIntegrity())
    return Err;
  const auto GetOldSpan = [&](Section Tag) {
    return OldSections[std::to_underlying(Tag)];
  };
  IndexAssembler Assembler;
  Assembler.addBlob(
      OldIndex.getBytes(sizeof Header, Header.DataBytes - sizeof Header));

  std::vector<FileRecord> Files =
      OldIndex.getArray<FileRecord>(GetOldSpan(Section::Files));
  for (FileRecord &File : Files)
    File.Annotations = {};
  std::vector<index::UnitRecord> Units =
      OldIndex.getArray<index::UnitRecord>(GetOldSpan(Section::Units));
  const std::vector<std::string> UnitDetails =
      convertUnits(OldIndex, Units, Assembler);
  NewSections[Section::Files] = viewAsBytes(Files);
  NewSections[Section::Units] = viewAsBytes(Units);
  NewSections[Section::Diagnostics] =
      convertDiagnostics(OldIndex, GetOldSpan(Section::Diagnostics));

  for (const auto &[Tag, Range] : llvm::enumerate(OldSections)) {
    if (!OldIndex.isInBounds(Range))
      OldIndex.markCorrupt();
    if (!NewSections.contains(static_cast<Section>(Tag)))
      Assembler.addSection(static_cast<Section>(Tag), Range);
  }
  for (const auto &[Tag, Bytes] : NewSections)
    Assembler.addSection(Tag, Bytes);
  if (llvm::Error Err = OldIndex.checkIntegrity())
    return Err;
  Assembler.finishLayout(Header.DiagnosticCount, Header.OccurrenceCount);
  return IndexReader::open(Assembler.writeToMemory(OldIndex.getName()));
}

std::string buildNameFilters(const IndexReader &Index) {
  using index::NameFilterBytes, index::SymbolsPerNameFilter;
  std::string Filters(
      llvm::divideCeil(Index.getSymbolCount(), SymbolsPerNameFilter) *
          NameFilterBytes,
      '\0');
  index::forEachSymbolRecord(
      Index, [&](index::SymbolIdx Symbol, const index::SymbolRecord &Record) {
        const size_t Offset =
            std::to_underlying(Symbol) / SymbolsPerNameFilter * NameFilterBytes;
        index::addToNameFilter(
            std::span(Filters).subspan(Offset).first<NameFilterBytes>(),
            Record.Name);
      });
  return Filters;
}

index::EncodedTextBloomIndex buildTextFilters(const IndexReader &Index) {
  // A block takes at least this much with its table entry, which bounds the
  // work for a forged index whose files share their blocks.
  constexpr size_t MinBlockBytes = 12;
  std::atomic<size_t> BlockCount = 0;
  std::vector<std::string> Filters(Index.getFileCount());
  std::vector<index::BloomFilterSource> Sources(Filters.size());
  support::parallelFor(Filters.size(), [&](size_t I) {
    for (const index::TextBlock &Block :
         index::readTextBlockTable(Index, static_cast<index::FileIdx>(I))) {
      if (++BlockCount > Index.getSizeInBytes() / MinBlockBytes)
        return Index.markCorrupt();
      index::appendBlockBloomFilter(Filters[I], index::readText(Index, Block));
    }
    Sources[I].NewFilters = Filters[I];
  });
  return index::encodeTextBloomIndex(Sources);
}

Expected<std::unique_ptr<IndexReader>>
migrateIndex(const PagedBuffer &OldIndex) {
  if (llvm::Error Err = OldIndex.verifyAllPages())
    return Err;
  Expected<std::unique_ptr<IndexReader>> Result = convertIndex(OldIndex, {});
  if (!Result || OldIndex.getHeader().Version != 1)
    return Result;

  // The first conversion makes the names and the text readable.
  const IndexReader &Index = **Result;
  const index::EncodedTextBloomIndex TextFilters = buildTextFilters(Index);
  SectionContents Filters;
  Filters[Section::NameBloomIndex] = buildNameFilters(Index);
  Filters[Section::FirstBlockIndices] =
      viewAsBytes(TextFilters.FirstBlockIndices);
  Filters[Section::TextBloomIndex] = viewAsBytes(TextFilters.Rows);
  if (llvm::Error Err = Index.checkIntegrity())
    return Err;
  Result->reset();
  return convertIndex(OldIndex, std::move(Filters));
}

} // namespace

Expected<std::unique_ptr<IndexReader>> openIndex(StringRef Path) {
  Expected<std::unique_ptr<llvm::MemoryBuffer>> Buffer = support::mapFile(Path);
  if (!Buffer)
    return support::makeError("cannot read the index " + Path + ": " +
                              llvm::toString(Buffer.takeError()) +
                              "; run 'xref merge' to create one");
  const StringRef Bytes = (*Buffer)->getBuffer();
  const uint32_t Version = index::readHeader(Bytes).Version;
  if (Bytes.starts_with(index::IndexMagic) && (Version == 1 || Version == 2))
    return migrateIndex(PagedBuffer(std::move(*Buffer)));
  return IndexReader::open(std::move(*Buffer));
}

} // namespace xref::migration
