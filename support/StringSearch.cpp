//===- StringSearch.cpp - Case-insensitive substring search ---------------===//

#include "support/StringSearch.h"

#include <array>
#include <bit>
#include <cstdint>

using llvm::StringRef;

namespace xref::support {

using ByteVector = char __attribute__((vector_size(16)));
constexpr char CaseBit = 'a' - 'A';

// Compares the first, middle and last bytes of the needle at 16 offsets at a
// time, and the whole needle only where those three match.
size_t findInsensitive(StringRef Text, StringRef Needle, size_t StartOffset) {
  if (Needle.empty())
    return Text.find(Needle, StartOffset);
  size_t Offset = std::min(StartOffset, Text.size());
  const size_t LastIndex = Needle.size() - 1, MiddleIndex = LastIndex / 2;
  const auto Broadcast = [](char Byte) {
    return (ByteVector{} | Byte) | CaseBit;
  };
  const ByteVector FirstByte = Broadcast(Needle[0]),
                   MiddleByte = Broadcast(Needle[MiddleIndex]),
                   LastByte = Broadcast(Needle[LastIndex]);
  const auto LoadText = [&](size_t NeedleIndex) {
    ByteVector Bytes;
    std::memcpy(&Bytes, Text.data() + Offset + NeedleIndex, sizeof Bytes);
    return Bytes | CaseBit;
  };
  for (; Offset + LastIndex + sizeof(ByteVector) <= Text.size();
       Offset += sizeof(ByteVector)) {
    const auto CandidateMask = (LoadText(0) == FirstByte) &
                               (LoadText(MiddleIndex) == MiddleByte) &
                               (LoadText(LastIndex) == LastByte);
    if (const auto [LowHalf, HighHalf] =
            std::bit_cast<std::array<uint64_t, 2>>(CandidateMask);
        !(LowHalf | HighHalf))
      continue;
    for (size_t Lane = 0; Lane < sizeof(ByteVector); ++Lane)
      if (CandidateMask[Lane] &&
          Text.substr(Offset + Lane).starts_with_insensitive(Needle))
        return Offset + Lane;
  }
  return Text.find_insensitive(Needle, Offset);
}

} // namespace xref::support
