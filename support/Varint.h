//===- Varint.h - Encode and decode ULEB128, protobuf's varint ------------===//
// Included by the plugin, so it does not use LLVM.

#ifndef XREF_SUPPORT_VARINT_H
#define XREF_SUPPORT_VARINT_H

#include <cstddef>
#include <cstdint>
#include <string>

namespace xref::support {

constexpr size_t MaxVarint32Bytes = 5, MaxVarint64Bytes = 10;

/// Writes \p Value at \p Out and returns the end of its encoding. The byte at
/// that end must be writable too, and may be overwritten.
inline uint8_t *encodeVarint(uint8_t *Out, uint64_t Value) {
  for (; Value >= 1U << 14; Value >>= 7)
    *Out++ = static_cast<uint8_t>(Value | 0x80);
  // Most values take one byte or two, and a branch on which is unpredictable.
  const unsigned HasSecondByte = Value >= 0x80;
  Out[0] = static_cast<uint8_t>(Value | HasSecondByte << 7);
  Out[1] = static_cast<uint8_t>(Value >> 7);
  return Out + 1 + HasSecondByte;
}

inline void appendVarint(std::string &Out, uint64_t Value) {
  if (Value < 0x80)
    return Out.push_back(static_cast<char>(Value));
  uint8_t Buffer[MaxVarint64Bytes + 1];
  Out.append(reinterpret_cast<const char *>(Buffer),
             encodeVarint(Buffer, Value) - Buffer);
}

/// Reads \p Value at \p Cursor and advances it. Returns false if the encoding
/// reaches \p End or is longer than MaxVarint64Bytes. Returning an optional
/// instead makes queries up to 50% slower with GCC.
inline bool decodeVarint(const uint8_t *&Cursor, const uint8_t *End,
                         uint64_t &Value) {
  if (Cursor != End && *Cursor < 0x80) {
    Value = *Cursor++;
    return true;
  }
  Value = 0;
  for (unsigned Shift = 0; Cursor != End && Shift < 64; Shift += 7) {
    const uint8_t Byte = *Cursor++;
    Value |= uint64_t{Byte & 0x7FU} << Shift;
    if (Byte < 0x80)
      return true;
  }
  return false;
}

} // namespace xref::support

#endif
