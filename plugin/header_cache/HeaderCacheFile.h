//===- HeaderCacheFile.h - An on-disk multimap for concurrent compiles ----===//
// The file consists of a FileHeader, an array of buckets, and the values.
// Readers map it and take no lock, so each value is stored with its key and a
// checksum. Integers are in host byte order; on a host with another order,
// every lookup misses.

#ifndef XREF_PLUGIN_HEADER_CACHE_HEADERCACHEFILE_H
#define XREF_PLUGIN_HEADER_CACHE_HEADERCACHEFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace xref::plugin::header_cache {

class HeaderCacheFile {
public:
  /// \p DirectoryFD is the store's. A missing or corrupt file is an empty map.
  explicit HeaderCacheFile(int DirectoryFD);
  HeaderCacheFile(const HeaderCacheFile &) = delete;
  ~HeaderCacheFile();

  /// Calls \p AcceptValue with the values of \p Key, newest first, until it
  /// returns true, and returns whether it did. The values are aligned to 8
  /// bytes and live as long as this object.
  bool find(uint64_t Key,
            llvm::function_ref<bool(llvm::StringRef)> AcceptValue);
  /// The size of \p Value must be a multiple of 8.
  void insert(uint64_t Key, llvm::StringRef Value);
  /// Returns whether an earlier compile has set \p Key, and sets it. Such a key
  /// has no value, and may be evicted at any time.
  bool testAndSetKey(uint64_t Key);

  /// Writes the new keys and values, unless another compile is writing.
  void flushPendingEntries();

private:
  struct FileHeader {
    uint64_t Magic;
    uint32_t BucketCount, ValueCount;
  };
  struct Slot {
    uint32_t Tag;
    /// The ValueHeader's file offset in 8-byte words; 0 if there is no value.
    uint32_t ValueWordOffset;
  };
  /// Newest first. A bucket is one cache line.
  using Bucket = std::array<Slot, 8>;
  struct ValueHeader {
    uint64_t Key, Size, Checksum;
  };
  struct PendingKey {
    uint64_t Key;
    /// Offset into PendingValues.
    std::optional<size_t> ValueOffset;
  };
  /// An open descriptor that holds the exclusive lock.
  struct LockedFile {
    int Descriptor;
    FileHeader Header;
    uint64_t Size;
  };

  static bool isValidHeader(const FileHeader &Header, uint64_t FileSize);
  static uint64_t getBucketOffset(const FileHeader &Header, uint64_t Key);
  static bool insertSlot(Bucket &Slots, Slot NewSlot);
  Bucket readBucket(uint64_t Key) const;
  std::optional<LockedFile> openForWriting() const;

  int DirectoryFD;
  llvm::StringRef MappedBytes;
  FileHeader MappedHeader{};
  std::string PendingValues;
  std::vector<PendingKey> PendingKeys;
};

} // namespace xref::plugin::header_cache

#endif
