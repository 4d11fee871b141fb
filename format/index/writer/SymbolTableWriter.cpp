//===- SymbolTableWriter.cpp - Encode the symbols of an index -------------===//

#include "format/index/writer/SymbolTableWriter.h"

#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace xref::index::writer {

/// The result is valid until the next call.
StringRef
SymbolTableWriter::encodePostings(llvm::ArrayRef<uint32_t> PackedPostings) {
  assert(llvm::is_sorted(PackedPostings) && "postings are sorted by file");
  PostingsBuffer.clear();
  uint32_t NextFileCode = 0;
  for (const uint32_t Code : PackedPostings) {
    support::appendVarint(PostingsBuffer, Code - NextFileCode);
    NextFileCode = (Code | 1) + 1;
  }
  return PostingsBuffer;
}

void SymbolTableWriter::addSymbol(StringRef Name,
                                  const OutputSymbolRecord &Record) {
  writeRow(Name, Record, encodePostings(Record.Postings));
}

void SymbolTableWriter::addSymbol(SymbolCursor &Cursor, uint32_t InputRow,
                                  const OutputSymbolRecord &Record,
                                  const std::vector<uint8_t> *IsFileRetained) {
  Cursor.seekToRow(InputRow);
  if (!IsFileRetained && Record.Postings.empty())
    return writeRow(Cursor.getName(), Record, Cursor.getEncodedPostings());

  MergedPostings.clear();
  llvm::ArrayRef<uint32_t> NewPostings = Record.Postings;
  forEachPosting(
      Cursor.getIndex(), Cursor.getEncodedPostings(), [&](Posting Entry) {
        if (IsFileRetained &&
            !(*IsFileRetained)[std::to_underlying(Entry.File)])
          return;
        const uint32_t Code = packPosting(Entry.File, Entry.DeclaresOrContains);
        while (!NewPostings.empty() && NewPostings.front() < Code)
          MergedPostings.push_back(NewPostings.consume_front());
        MergedPostings.push_back(Code);
      });
  llvm::append_range(MergedPostings, NewPostings);
  writeRow(Cursor.getName(), Record, encodePostings(MergedPostings));
}

void SymbolTableWriter::writeRow(StringRef Name,
                                 const OutputSymbolRecord &Record,
                                 StringRef EncodedPostings) {
  if (RowCount % SymbolsPerBlock == 0) {
    BlockOffsets[RowCount / SymbolsPerBlock] = Bytes.size();
    PreviousName.clear();
  }
  ++RowCount;
  const size_t PrefixLength =
      std::ranges::mismatch(Name, PreviousName).in1 - Name.begin();
  const StringRef Suffix = Name.drop_front(PrefixLength);
  PreviousName.truncate(PrefixLength);
  PreviousName.append(Suffix);
  // The n-grams within the shared prefix are already in the filter.
  addToNameFilter(NameFilter,
                  Name.take_back(Suffix.size() + NameNGramBytes - 1));

  constexpr size_t VarintsPerRow = 5;
  const size_t RowOffset = Bytes.size();
  Bytes.resize_for_overwrite(RowOffset + Suffix.size() +
                             EncodedPostings.size() +
                             VarintsPerRow * support::MaxVarint64Bytes);
  auto *const Begin = reinterpret_cast<uint8_t *>(Bytes.data());
  uint8_t *End = support::encodeVarint(Begin + RowOffset, PrefixLength);
  End = llvm::copy(Suffix.bytes(), support::encodeVarint(End, Suffix.size()));
  End = support::encodeVarint(End, std::to_underlying(Record.Kind));
  End = support::encodeVarint(End, Record.Parent.getCode());
  End = llvm::copy(EncodedPostings.bytes(),
                   support::encodeVarint(End, EncodedPostings.size()));
  Bytes.truncate(End - Begin);
}

EncodedSymbolTable encodeSymbolTable(
    uint32_t RowCount,
    llvm::function_ref<void(uint32_t, uint32_t, SymbolTableWriter &)> AddRows) {
  constexpr size_t BlocksPerSegment = SymbolsPerNameFilter / SymbolsPerBlock;
  const size_t BlockCount = llvm::divideCeil(RowCount, SymbolsPerBlock);
  const size_t SegmentCount = llvm::divideCeil(RowCount, SymbolsPerNameFilter);
  EncodedSymbolTable Table;
  Table.BlockOffsets.resize(BlockCount);
  Table.RecordSegments.resize(SegmentCount);
  Table.NameBloomFilters.resize(SegmentCount * NameFilterBytes);
  support::parallelFor(SegmentCount, [&](size_t Segment) {
    const size_t Begin = Segment * SymbolsPerNameFilter;
    const size_t End = std::min<size_t>(RowCount, Begin + SymbolsPerNameFilter);
    SymbolTableWriter Writer(&Table.BlockOffsets[Segment * BlocksPerSegment],
                             std::span(Table.NameBloomFilters)
                                 .subspan(Segment * NameFilterBytes)
                                 .first<NameFilterBytes>());
    AddRows(Begin, End, Writer);
    assert(Writer.getRowCount() == End - Begin && "AddRows adds every row");
    Table.RecordSegments[Segment] = Writer.getBytes().str();
  });

  // The offsets so far are relative to their segments.
  uint64_t SegmentOffset = 0;
  for (const auto &[Segment, Records] : llvm::enumerate(Table.RecordSegments)) {
    for (ulittle64_t &Offset : llvm::MutableArrayRef(Table.BlockOffsets)
                                   .drop_front(Segment * BlocksPerSegment)
                                   .take_front(BlocksPerSegment))
      Offset += SegmentOffset;
    SegmentOffset += Records.size();
  }
  Table.BlockOffsets.emplace_back(SegmentOffset);
  return Table;
}

} // namespace xref::index::writer
