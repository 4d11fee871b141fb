//===- ShardWriter.cpp - Serialise a unit and its chunks as a shard -------===//

#include "format/shard/ShardWriter.h"

#include "format/shard/WireFormat.h"
#include "support/Compression.h"
#include "support/Hash.h"
#include "support/Varint.h"

#include <cassert>

namespace xref::shard {

static void appendBytesField(std::string &Out, int FieldNumber,
                             std::string_view Value) {
  support::appendVarint(Out,
                        makeFieldTag(FieldNumber, WireType::LengthDelimited));
  support::appendVarint(Out, Value.size());
  Out.append(Value);
}

static void appendFixedField(std::string &Out, int FieldNumber, WireType Type,
                             uint64_t Value) {
  support::appendVarint(Out, makeFieldTag(FieldNumber, Type));
  const unsigned BitCount = Type == WireType::Fixed64 ? 64 : 32;
  for (unsigned Shift = 0; Shift < BitCount; Shift += 8)
    Out.push_back(static_cast<char>(Value >> Shift));
}

static std::string encodeHeader(std::string_view Body) {
  using enum WireType;
  std::string Header;
  appendFixedField(Header, proto::Shard::kMagicFieldNumber, Fixed64,
                   ShardMagic);
  appendFixedField(Header, proto::Shard::kVersionFieldNumber, Fixed32,
                   ShardVersion);
  appendFixedField(Header, proto::Shard::kSizeFieldNumber, Fixed64,
                   Body.size());
  appendFixedField(Header, proto::Shard::kChecksumFieldNumber, Fixed64,
                   support::hashBytes(Body));
  assert(Header.size() == ShardHeaderBytes && "the header has a fixed size");
  return Header;
}

void RecordedUnit::addChunk(std::string_view Frame) {
  appendBytesField(ShardBuffer, proto::Shard::kChunksFieldNumber, Frame);
}

std::string encodeShard(RecordedUnit Input) {
  std::string Bytes = std::move(Input.ShardBuffer);
  appendBytesField(Bytes, proto::Shard::kUnitFieldNumber,
                   support::compressFrame(Input.Unit.SerializeAsString(), 1));
  encodeHeader(std::string_view(Bytes).substr(ShardHeaderBytes))
      .copy(Bytes.data(), ShardHeaderBytes);
  return Bytes;
}

} // namespace xref::shard
