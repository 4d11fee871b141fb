//===- SymbolTable.h - Read the symbols of an index -----------------------===//
// Rows are sorted by name and then id, and front-coded in blocks. A row is:
//
//   length of the prefix shared with the previous name of the block
//   the rest of the name, as a string
//   kind
//   parent row + 1, or 0
//   postings, as a string of (files skipped << 1 | DeclaresOrContains)

#ifndef XREF_FORMAT_INDEX_SYMBOLTABLE_H
#define XREF_FORMAT_INDEX_SYMBOLTABLE_H

#include "format/SymbolKind.h"
#include "format/index/ByteStream.h"
#include "support/PackedOptional.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"

#include <string>

namespace xref::index {

/// Exceeds Clang's limit on nested scopes. It bounds the traversal of a cycle
/// of parents in a forged index.
constexpr unsigned MaxNestingDepth = 1024;

constexpr uint32_t SymbolsPerBlock = 32;
constexpr uint32_t SymbolsPerNameFilter = 8 * SymbolsPerBlock;

struct SymbolRecord {
  /// Empty for an anonymous symbol. For a file, its path.
  std::string Name;
  format::SymbolKind Kind = format::SymbolKind::Unknown;
  std::optional<SymbolIdx> Parent;
  /// Encoded; see readPostings.
  llvm::StringRef Postings;
};

/// A file that mentions a symbol.
struct Posting {
  FileIdx File;
  /// The file declares the symbol, or has occurrences whose container it is.
  /// For a row of locals: the file mentions one that another file declares.
  bool DeclaresOrContains;
};

/// Decodes rows without allocating. Seeking is fastest to the next row or to
/// the first row of a block.
class SymbolCursor {
public:
  explicit SymbolCursor(const IndexReader &Index)
      : Index(Index), SymbolCount(Index.getSymbolCount()) {}

  void seekToRow(uint32_t Row) {
    if (Row + uint64_t{1} < NextRow || Row >= BlockEndRow)
      seekToBlock(Row / SymbolsPerBlock);
    for (; NextRow <= Row; ++NextRow)
      decodeNextRow();
  }

  const IndexReader &getIndex() const { return Index; }
  /// The result is valid until the next seek.
  llvm::StringRef getName() const { return Name; }
  format::SymbolKind getKind() const { return Kind; }
  support::PackedOptional<SymbolIdx> getParent() const { return Parent; }
  llvm::StringRef getEncodedPostings() const { return Postings; }
  void copyRecord(SymbolRecord &Out) const;

private:
  void seekToBlock(uint32_t BlockIndex);
  void decodeNextRow();

  const IndexReader &Index;
  const uint32_t SymbolCount;
  ByteReader Reader{nullptr, ""};
  uint64_t NextRow = 0, BlockEndRow = 0;
  llvm::SmallString<256> Name;
  format::SymbolKind Kind = format::SymbolKind::Unknown;
  support::PackedOptional<SymbolIdx> Parent;
  llvm::StringRef Postings;
};

/// Calls \p Visit with each Posting of \p EncodedPostings, in file order.
void forEachPosting(const IndexReader &Index, llvm::StringRef EncodedPostings,
                    auto Visit) {
  const uint32_t FileCount = Index.getFileCount();
  uint32_t NextFile = 0;
  for (ByteReader Reader(&Index, EncodedPostings); !Reader.isAtEnd();) {
    const uint32_t Code =
        Reader.readBounded(uint64_t{FileCount - NextFile} * 2);
    if (Reader.hasError())
      return;
    NextFile += Code >> 1;
    Visit(Posting{FileIdx{NextFile++}, (Code & 1) != 0});
  }
}

SymbolRecord readSymbolRecord(const IndexReader &Index, SymbolIdx Symbol);
std::vector<Posting> readPostings(const IndexReader &Index,
                                  const SymbolRecord &Record);
/// Returns the id, which is the same in every index that has the symbol.
uint64_t getSymbolId(const IndexReader &Index, SymbolIdx Symbol);

/// Returns whether \p Symbol is a type that several files define, or a member
/// of one. Its row may then stand for several symbols, which the query layer
/// tells apart.
bool hasMultipleDefinitions(const IndexReader &Index, SymbolIdx Symbol);

using SymbolRecordVisitor =
    llvm::function_ref<void(SymbolIdx, const SymbolRecord &)>;

/// Visits the rows [\p Begin, \p End) in order, decoding each block once.
void forEachSymbolRecord(const IndexReader &Index, uint32_t Begin, uint32_t End,
                         SymbolRecordVisitor Visit);
inline void forEachSymbolRecord(const IndexReader &Index,
                                SymbolRecordVisitor Visit) {
  forEachSymbolRecord(Index, 0, Index.getSymbolCount(), Visit);
}
/// Visits the rows whose name contains \p Substring, ignoring ASCII case.
void forEachSymbolWithSubstring(const IndexReader &Index,
                                llvm::StringRef Substring,
                                SymbolRecordVisitor Visit);
void forEachSymbolWithName(const IndexReader &Index, llvm::StringRef Name,
                           SymbolRecordVisitor Visit);
/// Returns the first row whose name does not sort before \p Name.
uint32_t findLowerBoundByName(const IndexReader &Index, llvm::StringRef Name);

} // namespace xref::index

#endif
