//===- ChunkEncoder.h - Serialize a Chunk message column by column --------===//
// The output equals protobuf's. Filling a proto::Chunk and serializing it would
// take a seventh of the plugin's instructions.

#ifndef XREF_PLUGIN_CHUNK_CHUNKENCODER_H
#define XREF_PLUGIN_CHUNK_CHUNKENCODER_H

#include "format/shard/WireFormat.h"
#include "support/Varint.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <vector>

namespace xref::plugin::chunk {

/// Appends values to one packed field, without bounds checks.
struct ColumnWriter {
  void writeVarint(uint32_t Value) { End = support::encodeVarint(End, Value); }
  void writeFixed64(uint64_t Value) {
    llvm::support::endian::write64le(End, Value);
    End += sizeof Value;
  }
  void writeBytes(llvm::StringRef Bytes) {
    End = std::copy(Bytes.bytes_begin(), Bytes.bytes_end(), End);
  }
  /// Writes \p Text and a terminating NUL.
  void writeString(llvm::StringRef Text) {
    writeBytes(Text);
    *End++ = 0;
  }

  uint8_t *End;
};

/// Encodes a message whose fields are all length-delimited.
class ChunkEncoder {
public:
  /// Returns a writer for at most \p MaxBytes, which endField() makes the
  /// contents of the field.
  ColumnWriter beginField(unsigned FieldNumber, size_t MaxBytes) {
    // Sized on demand, so that it does not depend on the schema.
    if (FieldNumber >= FieldBuffers.size())
      FieldBuffers.resize(FieldNumber + 1);
    // encodeVarint() may overwrite one byte past the end.
    return {FieldBuffers[FieldNumber].ensureCapacity(MaxBytes + 1)};
  }

  void endField(unsigned FieldNumber, ColumnWriter Writer) {
    assert(FieldNumber < FieldBuffers.size() && "beginField() was called");
    Buffer &Field = FieldBuffers[FieldNumber];
    Field.Size = Writer.End - Field.Bytes.get();
    assert(Field.Size < Field.Capacity && "the column fits in its buffer");
  }

  /// Empties all fields. The result is valid until the next call.
  llvm::StringRef serializeChunk() {

    size_t MaxBytes = 0;
    for (const Buffer &Field : FieldBuffers)
      MaxBytes += 2 * support::MaxVarint32Bytes + Field.Size;
    ColumnWriter Out{MessageBuffer.ensureCapacity(MaxBytes)};
    for (uint32_t FieldNumber = 1; FieldNumber < FieldBuffers.size();
         ++FieldNumber) {
      Buffer &Field = FieldBuffers[FieldNumber];
      if (Field.Size == 0)
        continue;
      Out.writeVarint(
          shard::makeFieldTag(FieldNumber, shard::WireType::LengthDelimited));
      Out.writeVarint(Field.Size);
      Out.End = std::copy_n(Field.Bytes.get(), Field.Size, Out.End);
      Field.Size = 0;
    }
    return {reinterpret_cast<const char *>(MessageBuffer.Bytes.get()),
            static_cast<size_t>(Out.End - MessageBuffer.Bytes.get())};
  }

private:
  /// Not a std::vector, which would zero pages that are never used.
  struct Buffer {
    /// May discard the contents.
    uint8_t *ensureCapacity(size_t MinCapacity) {
      if (MinCapacity > Capacity) {
        Capacity = MinCapacity * 2;
        Bytes = std::make_unique_for_overwrite<uint8_t[]>(Capacity);
      }
      return Bytes.get();
    }

    std::unique_ptr<uint8_t[]> Bytes;
    size_t Size = 0, Capacity = 0;
  };

  /// Indexed by field number.
  std::vector<Buffer> FieldBuffers;
  Buffer MessageBuffer;
};

} // namespace xref::plugin::chunk

#endif
