//===- WireFormat.h - The parts of protobuf's encoding written directly ---===//
// Generated messages would copy every compressed chunk, and would omit a header
// field that is zero. See https://protobuf.dev/programming-guides/encoding/.

#ifndef XREF_FORMAT_SHARD_WIREFORMAT_H
#define XREF_FORMAT_SHARD_WIREFORMAT_H

#include <cstdint>

namespace xref::shard {

enum class WireType : uint32_t {
  Varint = 0,
  Fixed64 = 1,
  LengthDelimited = 2,
  Fixed32 = 5,
};

constexpr uint32_t makeFieldTag(uint32_t FieldNumber, WireType Type) {
  return FieldNumber << 3 | static_cast<uint32_t>(Type);
}

constexpr WireType getWireType(uint32_t Tag) { return WireType{Tag & 7}; }

} // namespace xref::shard

#endif
