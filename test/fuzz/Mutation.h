//===- Mutation.h - Apply libFuzzer's built-in mutations to strings -------===//

#ifndef XREF_TEST_FUZZ_MUTATION_H
#define XREF_TEST_FUZZ_MUTATION_H

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

namespace xref::fuzz {

using RandomEngine = std::minstd_rand;

/// Returns true with probability 1 / \p Denominator.
inline bool isOneIn(unsigned Denominator, RandomEngine &Rng) {
  return Rng() % Denominator == 0;
}

/// Returns a mutation of \p Bytes that is at most \p MaxGrowth bytes longer.
inline std::string mutateBytes(std::string Bytes, size_t MaxGrowth = 64) {
  const size_t Size = Bytes.size();
  Bytes.resize(std::max<size_t>(1, Size + MaxGrowth));
  Bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(Bytes.data()), Size,
                                Bytes.size()));
  return Bytes;
}

/// Mutates up to 16 bytes without moving the others, so offsets stay valid.
inline void mutateInPlace(std::string &Bytes, RandomEngine &Rng) {
  if (Bytes.empty())
    return;
  const size_t Offset = Rng() % Bytes.size();
  const size_t Length = size_t{1} << (Rng() % 5);
  const std::string Replacement =
      mutateBytes(Bytes.substr(Offset, Length), /*MaxGrowth=*/0);
  Bytes.replace(Offset, Replacement.size(), Replacement);
}

/// Copies \p Bytes to libFuzzer's buffer \p Data and returns the new size.
/// Falls back to a built-in mutation if \p Bytes is empty or exceeds \p
/// MaxSize.
inline size_t replaceInput(const std::string &Bytes, uint8_t *Data, size_t Size,
                           size_t MaxSize) {
  if (Bytes.empty() || Bytes.size() > MaxSize)
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  std::ranges::copy(Bytes, Data);
  return Bytes.size();
}

} // namespace xref::fuzz

#endif
