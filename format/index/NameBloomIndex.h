//===- NameBloomIndex.h - Bloom filters over the names of symbols ---------===//
// Each filter covers a fixed number of consecutive symbols. Every 4-gram of
// their names, with ASCII case folded, sets two bits of one 64-bit word.

#ifndef XREF_FORMAT_INDEX_NAMEBLOOMINDEX_H
#define XREF_FORMAT_INDEX_NAMEBLOOMINDEX_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <span>

namespace xref::index {

constexpr size_t NameFilterBytes = 512, NameNGramBytes = 4;

/// Adds the n-grams of \p Name to \p Filter.
void addToNameFilter(std::span<char, NameFilterBytes> Filter,
                     llvm::StringRef Name);

class NameBloomQuery {
public:
  explicit NameBloomQuery(llvm::StringRef Substring);
  /// Returns false only if no name in \p Filter contains the substring,
  /// ignoring case.
  bool mayMatch(llvm::StringRef Filter) const;

private:
  struct WordMask {
    size_t WordIndex;
    uint64_t Bits;
  };
  llvm::SmallVector<WordMask, 16> RequiredBits;
};

} // namespace xref::index

#endif
