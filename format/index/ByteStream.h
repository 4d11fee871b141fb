//===- ByteStream.h - Varints, strings and lists in an index --------------===//

#ifndef XREF_FORMAT_INDEX_BYTESTREAM_H
#define XREF_FORMAT_INDEX_BYTESTREAM_H

#include "format/index/IndexReader.h"
#include "support/Varint.h"

#include <string>
#include <utility>
#include <vector>

namespace xref::index {

/// Writes the length of \p Text and its bytes.
inline void writeString(std::string &Out, llvm::StringRef Text) {
  support::appendVarint(Out, Text.size());
  Out.append(Text.data(), Text.size());
}

/// Writes \p Count, then GetValue(I) for each I in ascending order.
void writeVarintList(std::string &Out, size_t Count, auto GetValue) {
  const size_t OldSize = Out.size();
  const size_t MaxSize = OldSize + (Count + 1) * support::MaxVarint64Bytes + 1;
  Out.resize_and_overwrite(MaxSize, [&](char *Data, size_t) {
    auto *const Begin = reinterpret_cast<uint8_t *>(Data);
    uint8_t *End = support::encodeVarint(Begin + OldSize, Count);
    for (size_t I = 0; I < Count; ++I)
      End = support::encodeVarint(End, GetValue(I));
    return static_cast<size_t>(End - Begin);
  });
}

/// Writes the size of the strictly ascending \p List, then for each element the
/// number of values skipped since the previous one.
template <class Idx>
void writeDeltaList(std::string &Out, const std::vector<Idx> &List) {
  uint32_t NextValue = 0;
  writeVarintList(Out, List.size(), [&](size_t I) {
    const uint32_t Value = std::to_underlying(List[I]);
    return Value - std::exchange(NextValue, Value + 1);
  });
}

/// A bounds-checked reader. After an error it is at its end, and every read
/// returns zero or an empty value.
class ByteReader {
public:
  /// An error marks \p OwningIndex as corrupt, unless it is null.
  ByteReader(const PagedBuffer *OwningIndex, llvm::StringRef Bytes)
      : OwningIndex(OwningIndex), Cursor(Bytes.bytes_begin()),
        End(Bytes.bytes_end()) {}

  bool isAtEnd() const { return Cursor == End; }
  bool hasError() const { return HasError; }
  size_t getRemainingSize() const { return End - Cursor; }

  uint64_t readVarint() {
    uint64_t Value = 0;
    return support::decodeVarint(Cursor, End, Value) ? Value : setError();
  }
  /// Reads a value that must be less than \p Limit.
  uint32_t readBounded(uint64_t Limit) {
    const uint64_t Value = readVarint();
    return Value < Limit ? Value : setError();
  }
  /// Reads the size of a list whose elements take at least one byte each.
  uint32_t readCount() { return readBounded(getRemainingSize()); }

  llvm::StringRef readBytes(uint64_t Size) {
    if (Size > getRemainingSize())
      Size = setError();
    Cursor += Size;
    return {reinterpret_cast<const char *>(Cursor - Size), Size};
  }
  llvm::StringRef readString() { return readBytes(readVarint()); }
  llvm::StringRef readRemainingBytes() { return readBytes(getRemainingSize()); }

  /// Reads the output of writeDeltaList. Elements must be less than \p Limit.
  template <class Idx> std::vector<Idx> readDeltaList(uint32_t Limit) {
    std::vector<Idx> List(readCount());
    uint64_t NextValue = 0;
    for (Idx &Element : List) {
      NextValue += std::min<uint64_t>(readVarint(), Limit);
      Element = static_cast<Idx>(NextValue++);
    }
    if (NextValue > Limit)
      setError();
    if (HasError)
      List.clear();
    return List;
  }

  /// Returns 0, the value of a failed read.
  uint32_t setError() {
    HasError = true;
    Cursor = End;
    if (OwningIndex)
      OwningIndex->markCorrupt();
    return 0;
  }

private:
  const PagedBuffer *OwningIndex;
  const uint8_t *Cursor, *End;
  bool HasError = false;
};

} // namespace xref::index

#endif
