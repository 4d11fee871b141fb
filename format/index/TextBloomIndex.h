//===- TextBloomIndex.h - Bit-sliced Bloom filters over source text -------===//
// Each text block has a Bloom filter of its n-grams, with ASCII case folded.
// The filters are the columns of one bit matrix, so a search reads a few rows
// instead of every filter. Unlike an inverted index, a column does not change
// when other files do, so an incremental merge copies it.
//
//   FirstBlockIndices  the column of each file's first block, then the number
//                      of columns
//   TextBloomIndex     the concatenated rows, least significant bit first

#ifndef XREF_FORMAT_INDEX_TEXTBLOOMINDEX_H
#define XREF_FORMAT_INDEX_TEXTBLOOMINDEX_H

#include "format/index/IndexReader.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"

#include <string>

namespace xref::index {

/// Appends the fixed-size filter of the text \p Block to \p Filters.
void appendBlockBloomFilter(std::string &Filters, llvm::StringRef Block);

/// Where the filters of one file come from.
struct BloomFilterSource {
  /// If not null, the filters are copied from \p InputFile of this index.
  const IndexReader *InputIndex = nullptr;
  FileIdx InputFile{};
  /// Otherwise, the output of appendBlockBloomFilter for each block.
  llvm::StringRef NewFilters;
};

struct EncodedTextBloomIndex {
  std::vector<ulittle32_t> FirstBlockIndices;
  llvm::SmallVector<ulittle64_t, 0> Rows;
};

EncodedTextBloomIndex
encodeTextBloomIndex(llvm::ArrayRef<BloomFilterSource> Files);

/// One bit for each text block of an index, in file order.
using BlockSet = llvm::BitVector;

class TextBloomIndex {
public:
  explicit TextBloomIndex(const IndexReader &Index);

  uint32_t getBlockCount() const { return FirstBlockIndices.back(); }
  uint32_t getFirstBlockIndex(FileIdx File) const;
  uint32_t getFileBlockCount(FileIdx File) const;
  BlockSet getAllBlocks() const { return BlockSet(getBlockCount(), true); }
  /// Returns the sorted files that have a block in \p Blocks.
  std::vector<FileIdx> findFilesWithBlocks(const BlockSet &Blocks) const;

  /// Removes from \p Blocks those whose filter proves that they do not contain
  /// \p Literal, ignoring case.
  void intersectCandidates(BlockSet &Blocks, llvm::StringRef Literal) const;

private:
  const IndexReader &Index;
  std::vector<uint32_t> FirstBlockIndices;
};

} // namespace xref::index

#endif
