//===- MessageDecoding.h - Helpers for decoding Unit and Chunk messages ---===//

#ifndef XREF_FORMAT_SHARD_MESSAGEDECODING_H
#define XREF_FORMAT_SHARD_MESSAGEDECODING_H

#include "format/shard/ShardLayout.h"
#include "support/Compression.h"

#include "llvm/ADT/StringRef.h"

#include <google/protobuf/repeated_field.h>

namespace xref::shard {

/// Reads a repeated field in order, and returns zeros past its end.
template <class T> class ColumnReader {
public:
  explicit ColumnReader(const google::protobuf::RepeatedField<T> &Values)
      : Values(Values) {}

  T readNext() {
    return ReadCount++ < Values.size() ? Values[ReadCount - 1] : 0;
  }
  /// Returns whether every value has been read, and nothing past the end.
  bool isFullyRead() const { return ReadCount == Values.size(); }

private:
  const google::protobuf::RepeatedField<T> &Values;
  int ReadCount = 0;
};

/// Removes the first NUL-terminated string from \p Strings.
inline std::optional<llvm::StringRef> consumeCString(llvm::StringRef &Strings) {
  const size_t Length = Strings.find('\0');
  if (Length == llvm::StringRef::npos)
    return std::nullopt;
  const llvm::StringRef Result = Strings.take_front(Length);
  Strings = Strings.drop_front(Length + 1);
  return Result;
}

/// Real messages compress by a factor of less than 20. The limit on the ratio
/// stops a small forged shard from using much memory.
inline std::optional<std::string> decompressMessage(llvm::StringRef Frame) {
  constexpr size_t MaxRatio = 1000, BaseAllowanceBytes = size_t{4} << 20;
  return support::decompressFrame(
      Frame, std::min(MaxShardPartBytes,
                      BaseAllowanceBytes + Frame.size() * MaxRatio));
}

} // namespace xref::shard

#endif
