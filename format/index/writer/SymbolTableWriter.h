//===- SymbolTableWriter.h - Encode the symbols of an index ---------------===//
// SymbolTable.h describes the encoding.

#ifndef XREF_FORMAT_INDEX_WRITER_SYMBOLTABLEWRITER_H
#define XREF_FORMAT_INDEX_WRITER_SYMBOLTABLEWRITER_H

#include "format/index/NameBloomIndex.h"
#include "format/index/SymbolTable.h"

#include "llvm/ADT/ArrayRef.h"

namespace xref::index::writer {

/// Packs a Posting into 32 bits, such that the results sort by file.
constexpr uint32_t packPosting(FileIdx File, bool DeclaresOrContains) {
  return std::to_underlying(File) << 1 | uint32_t{DeclaresOrContains};
}

struct OutputSymbolRecord {
  format::SymbolKind Kind;
  support::PackedOptional<SymbolIdx> Parent;
  /// Sorted results of packPosting.
  llvm::ArrayRef<uint32_t> Postings;
};

/// Encodes one segment: the rows that one name filter covers.
class SymbolTableWriter {
public:
  /// Stores the offset of each block within getBytes() in \p BlockOffsets, and
  /// adds each name to \p NameFilter.
  SymbolTableWriter(ulittle64_t *BlockOffsets,
                    std::span<char, NameFilterBytes> NameFilter)
      : BlockOffsets(BlockOffsets), NameFilter(NameFilter) {}

  void addSymbol(llvm::StringRef Name, const OutputSymbolRecord &Record);
  /// Seeks \p Cursor to \p InputRow, takes the name from there, and merges that
  /// row's postings with those of \p Record. If \p IsFileRetained is not null,
  /// drops the input row's postings for files where it has a 0.
  void addSymbol(SymbolCursor &Cursor, uint32_t InputRow,
                 const OutputSymbolRecord &Record,
                 const std::vector<uint8_t> *IsFileRetained);

  llvm::StringRef getBytes() const { return Bytes; }
  uint32_t getRowCount() const { return RowCount; }

private:
  llvm::StringRef encodePostings(llvm::ArrayRef<uint32_t> PackedPostings);
  void writeRow(llvm::StringRef Name, const OutputSymbolRecord &Record,
                llvm::StringRef EncodedPostings);

  ulittle64_t *BlockOffsets;
  std::span<char, NameFilterBytes> NameFilter;
  uint32_t RowCount = 0;
  llvm::SmallString<256> PreviousName;
  llvm::SmallString<8192> Bytes;
  // Scratch space, reused for each row.
  std::string PostingsBuffer;
  llvm::SmallVector<uint32_t, 64> MergedPostings;
};

struct EncodedSymbolTable {
  /// The offset of each block in the records, then their total size.
  std::vector<ulittle64_t> BlockOffsets;
  /// Section::SymbolRecords is the concatenation of these.
  std::vector<std::string> RecordSegments;
  std::string NameBloomFilters;
};

/// Calls \p AddRows concurrently for disjoint ranges that cover \p RowCount
/// rows. It must add exactly the rows [Begin, End), in order.
EncodedSymbolTable encodeSymbolTable(
    uint32_t RowCount,
    llvm::function_ref<void(uint32_t Begin, uint32_t End, SymbolTableWriter &)>
        AddRows);

} // namespace xref::index::writer

#endif
