//===- NameBloomIndex.cpp - Bloom filters over the names of symbols -------===//

#include "format/index/NameBloomIndex.h"

#include "format/index/IndexLayout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace xref::index {

static_assert(NameFilterBytes == 64 * sizeof(ulittle64_t));
static_assert(NameNGramBytes == sizeof(uint32_t));

/// Calls \p Visit with the word index and the bit mask of each n-gram.
static void forEachNGram(llvm::StringRef Text, auto Visit) {
  uint32_t NGram = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    NGram = NGram << 8 | static_cast<uint8_t>(llvm::toLower(Text[I]));
    if (I + 1 < NameNGramBytes)
      continue;
    // The top 6 bits of the hash select the word, and each next 6 a bit in it.
    const uint32_t Hash = NGram * 0x9E3779B1U;
    Visit(Hash >> 26,
          uint64_t{1} << (Hash >> 20) % 64 | uint64_t{1} << (Hash >> 14) % 64);
  }
}

void addToNameFilter(std::span<char, NameFilterBytes> Filter,
                     llvm::StringRef Name) {
  auto *Words = reinterpret_cast<ulittle64_t *>(Filter.data());
  forEachNGram(Name, [Words](size_t WordIndex, uint64_t Bits) {
    Words[WordIndex] |= Bits;
  });
}

NameBloomQuery::NameBloomQuery(llvm::StringRef Substring) {
  forEachNGram(Substring, [&](size_t WordIndex, uint64_t Bits) {
    RequiredBits.push_back({WordIndex, Bits});
  });
}

bool NameBloomQuery::mayMatch(llvm::StringRef Filter) const {
  const auto *Words = reinterpret_cast<const ulittle64_t *>(Filter.data());
  return Filter.size() != NameFilterBytes ||
         llvm::all_of(RequiredBits, [&](const WordMask &Mask) {
           return (Words[Mask.WordIndex] & Mask.Bits) == Mask.Bits;
         });
}

} // namespace xref::index
