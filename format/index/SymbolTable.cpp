//===- SymbolTable.cpp - Read the symbols of an index ---------------------===//

#include "format/index/SymbolTable.h"

#include "format/index/NameBloomIndex.h"
#include "support/Algorithm.h"
#include "support/StringSearch.h"

using llvm::StringRef;

namespace xref::index {

void SymbolCursor::seekToBlock(uint32_t BlockIndex) {
  const uint64_t Begin =
      Index.getRecord<ulittle64_t>(Section::SymbolBlockOffsets, BlockIndex);
  const uint64_t End =
      Index.getRecord<ulittle64_t>(Section::SymbolBlockOffsets, BlockIndex + 1);
  Reader = ByteReader(
      &Index, Index.getBytes(Section::SymbolRecords, Begin, End - Begin));
  NextRow = uint64_t{BlockIndex} * SymbolsPerBlock;
  BlockEndRow = NextRow + SymbolsPerBlock;
  Name.clear();
}

void SymbolCursor::decodeNextRow() {
  Name.truncate(Reader.readBounded(Name.size() + 1));
  Name.append(Reader.readString());
  Kind = static_cast<format::SymbolKind>(
      Reader.readBounded(std::to_underlying(format::SymbolKind::Last) + 1));
  Parent = support::PackedOptional<SymbolIdx>::fromCode(
      Reader.readBounded(uint64_t{SymbolCount} + 1));
  Postings = Reader.readString();
}

void SymbolCursor::copyRecord(SymbolRecord &Out) const {
  Out.Name.assign(Name.data(), Name.size());
  Out.Kind = Kind;
  Out.Parent = Parent.toOptional();
  Out.Postings = Postings;
}

SymbolRecord readSymbolRecord(const IndexReader &Index, SymbolIdx Symbol) {
  SymbolCursor Cursor(Index);
  Cursor.seekToRow(std::to_underlying(Symbol));
  SymbolRecord Record;
  Cursor.copyRecord(Record);
  return Record;
}

std::vector<Posting> readPostings(const IndexReader &Index,
                                  const SymbolRecord &Record) {
  std::vector<Posting> Postings;
  forEachPosting(Index, Record.Postings,
                 [&](Posting Entry) { Postings.push_back(Entry); });
  return Postings;
}

uint64_t getSymbolId(const IndexReader &Index, SymbolIdx Symbol) {
  return Index.getRecord<ulittle64_t>(Section::SymbolIds,
                                      std::to_underlying(Symbol));
}

bool hasMultipleDefinitions(const IndexReader &Index, SymbolIdx Symbol) {
  const auto GetEntry = [&](uint32_t I) {
    return SymbolIdx{uint32_t{
        Index.getRecord<ulittle32_t>(Section::MultiplyDefinedTypes, I)}};
  };
  const uint32_t EntryCount =
      Index.getRecordCount<ulittle32_t>(Section::MultiplyDefinedTypes);
  const uint32_t LowerBound = support::findPartitionPoint(
      EntryCount, [&](uint32_t I) { return GetEntry(I) < Symbol; });
  return LowerBound < EntryCount && GetEntry(LowerBound) == Symbol;
}

void forEachSymbolRecord(const IndexReader &Index, uint32_t Begin, uint32_t End,
                         SymbolRecordVisitor Visit) {
  End = std::min(End, Index.getSymbolCount());
  SymbolCursor Cursor(Index);
  SymbolRecord Record;
  for (uint32_t Row = Begin; Row < End; ++Row) {
    Cursor.seekToRow(Row);
    Cursor.copyRecord(Record);
    Visit(SymbolIdx{Row}, Record);
  }
}

/// Concatenates the names of the rows [Begin, End) first, as findInsensitive is
/// fast only on long inputs.
static void searchNames(const IndexReader &Index, uint32_t Begin, uint32_t End,
                        StringRef Substring, SymbolRecordVisitor Visit) {
  llvm::SmallString<8192> Names;
  llvm::SmallVector<size_t, SymbolsPerNameFilter + 1> NameOffsets{0};
  SymbolCursor Cursor(Index);
  for (uint32_t Row = Begin; Row < End; ++Row) {
    Cursor.seekToRow(Row);
    Names.append(Cursor.getName());
    NameOffsets.push_back(Names.size());
  }
  SymbolRecord Record;
  size_t MatchOffset = support::findInsensitive(Names, Substring);
  for (uint32_t I = 0; I < End - Begin; ++I) {
    if (MatchOffset < NameOffsets[I])
      MatchOffset = support::findInsensitive(Names, Substring, NameOffsets[I]);
    if (MatchOffset == StringRef::npos)
      return;
    if (MatchOffset + Substring.size() > NameOffsets[I + 1])
      continue;
    Cursor.seekToRow(Begin + I);
    Cursor.copyRecord(Record);
    Visit(SymbolIdx{Begin + I}, Record);
  }
}

void forEachSymbolWithSubstring(const IndexReader &Index, StringRef Substring,
                                SymbolRecordVisitor Visit) {
  const NameBloomQuery Query(Substring);
  const uint64_t RowCount = Index.getSymbolCount();
  for (uint64_t Row = 0; Row < RowCount; Row += SymbolsPerNameFilter) {
    const StringRef Filter = Index.getBytes(
        Section::NameBloomIndex, Row / SymbolsPerNameFilter * NameFilterBytes,
        NameFilterBytes);
    if (Query.mayMatch(Filter))
      searchNames(Index, Row, std::min(RowCount, Row + SymbolsPerNameFilter),
                  Substring, Visit);
  }
}

uint32_t findLowerBoundByName(const IndexReader &Index, StringRef Name) {
  SymbolCursor Cursor(Index);
  const auto IsRowBefore = [&](uint32_t Row) {
    Cursor.seekToRow(Row);
    return Cursor.getName() < Name;
  };
  const uint32_t NextBlock = support::findPartitionPoint(
      llvm::divideCeil(Index.getSymbolCount(), SymbolsPerBlock),
      [&](uint32_t Block) { return IsRowBefore(Block * SymbolsPerBlock); });
  uint32_t Row = NextBlock ? (NextBlock - 1) * SymbolsPerBlock : 0;
  while (Row < Index.getSymbolCount() && IsRowBefore(Row))
    ++Row;
  return Row;
}

void forEachSymbolWithName(const IndexReader &Index, StringRef Name,
                           SymbolRecordVisitor Visit) {
  // No name contains a NUL, so no other name sorts between these two.
  const std::string NextName = Name.str() + '\0';
  forEachSymbolRecord(Index, findLowerBoundByName(Index, Name),
                      findLowerBoundByName(Index, NextName), Visit);
}

} // namespace xref::index
