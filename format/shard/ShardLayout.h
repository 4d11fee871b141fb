//===- ShardLayout.h - Constants and file names of shards and stores ------===//

#ifndef XREF_FORMAT_SHARD_SHARDLAYOUT_H
#define XREF_FORMAT_SHARD_SHARDLAYOUT_H

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace xref::shard {

constexpr uint64_t ShardMagic = 0x6472687366657278; // "xrefshrd"
constexpr uint32_t ShardVersion = 2;
constexpr size_t ShardHeaderBytes = 32;
constexpr std::string_view ShardSuffix = ".xref";

/// The limit on the decompressed size of a Unit or Chunk message.
constexpr size_t MaxShardPartBytes = size_t{256} << 20;

/// Starts the name of a file in a store that is still being written.
constexpr std::string_view StoreTempFilePrefix = ".draft-";
/// The file in a store that records when a header's chunk can be reused.
constexpr const char *HeaderCacheFileName = "memo";
constexpr std::string_view StoredChunkSuffix = ".chunk";

/// Returns \p Hash in hexadecimal, the suffix and a NUL. It does not allocate,
/// as one compile needs hundreds of these names.
inline std::array<char, 24> getStoredChunkName(uint64_t Hash) {
  std::array<char, 24> Name{};
  for (int DigitIndex = 15; DigitIndex >= 0; --DigitIndex, Hash >>= 4)
    Name[DigitIndex] = "0123456789abcdef"[Hash & 15];
  StoredChunkSuffix.copy(&Name[16], StoredChunkSuffix.size());
  return Name;
}

/// Returns the path of the file that holds the chunk as one zstd frame.
inline std::string getStoredChunkPath(std::string_view StoreDirectory,
                                      uint64_t Hash) {
  return std::string(StoreDirectory) + '/' + getStoredChunkName(Hash).data();
}

} // namespace xref::shard

#endif
