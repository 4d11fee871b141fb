//===- HeaderCacheFile.cpp - An on-disk multimap for concurrent compiles --===//

#include "plugin/header_cache/HeaderCacheFile.h"

#include "format/shard/ShardLayout.h"
#include "support/AtomicFile.h"
#include "support/Hash.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace xref::plugin::header_cache {
namespace {

constexpr uint64_t CacheFileMagic = 0x6f6d656d66657278; // "xrefmemo"
constexpr uint64_t MaxCacheFileBytes = uint64_t{256} << 20;
constexpr uint32_t MinBucketCount = 16, MaxBucketCount = 1U << 14;
/// The average above which the file is replaced by one with more buckets.
constexpr uint32_t MaxValuesPerBucket = 3;
constexpr uint64_t BucketGrowthFactor = 8;
constexpr size_t WordBytes = 8;

/// Never 0, which marks an empty slot.
uint32_t getSlotTag(uint64_t Key) { return Key >> 32 | 1; }

template <class T>
bool readObject(int FileDescriptor, uint64_t Offset, T &Object) {
  return pread(FileDescriptor, &Object, sizeof Object, Offset) == sizeof Object;
}

template <class T>
bool writeObject(int FileDescriptor, uint64_t Offset, const T &Object) {
  return !support::writeAtOffset(
      FileDescriptor, Offset,
      {reinterpret_cast<const char *>(&Object), sizeof Object});
}

} // namespace

bool HeaderCacheFile::isValidHeader(const FileHeader &Header,
                                    uint64_t FileSize) {
  return Header.Magic == CacheFileMagic &&
         llvm::isPowerOf2_32(Header.BucketCount) &&
         getBucketOffset(Header, ~uint64_t{0}) + sizeof(Bucket) <= FileSize;
}

uint64_t HeaderCacheFile::getBucketOffset(const FileHeader &Header,
                                          uint64_t Key) {
  // The header is padded to the size of a bucket, to keep the buckets aligned.
  return (1 + (Key & (Header.BucketCount - 1))) * sizeof(Bucket);
}

HeaderCacheFile::HeaderCacheFile(int DirectoryFD) : DirectoryFD(DirectoryFD) {
  const int FileDescriptor =
      openat(DirectoryFD, shard::HeaderCacheFileName, O_RDONLY | O_CLOEXEC);
  if (FileDescriptor < 0)
    return;
  struct stat Status;
  if (fstat(FileDescriptor, &Status) == 0 &&
      readObject(FileDescriptor, 0, MappedHeader) &&
      isValidHeader(MappedHeader, Status.st_size)) {
    void *Mapping =
        mmap(nullptr, Status.st_size, PROT_READ, MAP_SHARED, FileDescriptor, 0);
    if (Mapping != MAP_FAILED)
      MappedBytes =
          llvm::StringRef(static_cast<char *>(Mapping), Status.st_size);
  }
  close(FileDescriptor);
}

HeaderCacheFile::~HeaderCacheFile() {
  if (!MappedBytes.empty())
    munmap(const_cast<char *>(MappedBytes.data()), MappedBytes.size());
}

/// Returns a copy, because another compile may be writing the bucket.
HeaderCacheFile::Bucket HeaderCacheFile::readBucket(uint64_t Key) const {
  Bucket Slots{};
  if (!MappedBytes.empty())
    std::memcpy(&Slots, MappedBytes.data() + getBucketOffset(MappedHeader, Key),
                sizeof Slots);
  return Slots;
}

bool HeaderCacheFile::find(
    uint64_t Key, llvm::function_ref<bool(llvm::StringRef)> AcceptValue) {
  for (const Slot Candidate : readBucket(Key)) {
    if (Candidate.Tag != getSlotTag(Key) || !Candidate.ValueWordOffset)
      continue;
    const llvm::StringRef Record =
        MappedBytes.substr(Candidate.ValueWordOffset * WordBytes);
    ValueHeader Header;
    if (Record.size() < sizeof Header)
      continue;
    std::memcpy(&Header, Record.data(), sizeof Header);
    const llvm::StringRef Value = Record.substr(sizeof Header, Header.Size);
    if (Header.Key == Key && Header.Checksum == support::hashBytes(Value) &&
        AcceptValue(Value))
      return true;
  }
  return false;
}

void HeaderCacheFile::insert(uint64_t Key, llvm::StringRef Value) {
  assert(Value.size() % WordBytes == 0 && "values stay aligned");
  PendingKeys.push_back({Key, PendingValues.size()});
  const ValueHeader Header{Key, Value.size(), support::hashBytes(Value)};
  PendingValues.append(reinterpret_cast<const char *>(&Header), sizeof Header)
      .append(Value.data(), Value.size());
}

bool HeaderCacheFile::testAndSetKey(uint64_t Key) {
  const auto HasKey = [&](Slot Candidate) {
    return Candidate.Tag == getSlotTag(Key);
  };
  if (llvm::any_of(readBucket(Key), HasKey))
    return true;
  PendingKeys.push_back({Key, std::nullopt});
  return false;
}

/// A corrupt or full file is unlinked and created again. It is never truncated,
/// because other compiles have it mapped.
std::optional<HeaderCacheFile::LockedFile>
HeaderCacheFile::openForWriting() const {
  uint64_t NewBucketCount = PendingKeys.size() * BucketGrowthFactor;
  for (int Attempt = 0; Attempt < 2; ++Attempt) {
    LockedFile File{};
    File.Descriptor = openat(DirectoryFD, shard::HeaderCacheFileName,
                             O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (File.Descriptor < 0)
      return std::nullopt;
    struct stat Status;
    if (flock(File.Descriptor, LOCK_EX | LOCK_NB) != 0 ||
        fstat(File.Descriptor, &Status) != 0) {
      close(File.Descriptor);
      return std::nullopt;
    }
    FileHeader &Header = File.Header;
    File.Size = llvm::alignTo(Status.st_size, WordBytes);
    if (File.Size == 0) {
      Header.Magic = CacheFileMagic;
      Header.BucketCount = std::clamp<uint64_t>(
          llvm::PowerOf2Ceil(NewBucketCount), MinBucketCount, MaxBucketCount);
      File.Size = (1 + Header.BucketCount) * sizeof(Bucket);
      if (ftruncate(File.Descriptor, File.Size) == 0 &&
          writeObject(File.Descriptor, 0, Header))
        return File;
    } else if (readObject(File.Descriptor, 0, Header) &&
               isValidHeader(Header, File.Size)) {
      const bool NeedsMoreBuckets =
          Header.BucketCount != MaxBucketCount &&
          Header.ValueCount >= Header.BucketCount * MaxValuesPerBucket;
      if (File.Size < MaxCacheFileBytes && !NeedsMoreBuckets)
        return File;
      NewBucketCount = Header.BucketCount * BucketGrowthFactor;
    }
    unlinkat(DirectoryFD, shard::HeaderCacheFileName, 0);
    close(File.Descriptor);
  }
  return std::nullopt;
}

/// Evicts the oldest slot that has no value. If all have one, evicts the oldest
/// slot, unless \p NewSlot has no value. Returns whether it was inserted.
bool HeaderCacheFile::insertSlot(Bucket &Slots, Slot NewSlot) {
  auto Victim = std::find_if(Slots.rbegin(), Slots.rend(), [](Slot Candidate) {
    return !Candidate.ValueWordOffset;
  });
  if (Victim == Slots.rend()) {
    if (!NewSlot.ValueWordOffset)
      return false;
    Victim = Slots.rbegin();
  }
  std::rotate(Victim, Victim + 1, Slots.rend());
  Slots.front() = NewSlot;
  return true;
}

void HeaderCacheFile::flushPendingEntries() {
  if (PendingKeys.empty())
    return;
  std::optional<LockedFile> File = openForWriting();
  if (!File)
    return;
  // The values are written before the slots that refer to them.
  if (!support::writeAtOffset(File->Descriptor, File->Size, PendingValues)) {
    for (const auto &[Key, ValueOffset] : PendingKeys) {
      const uint64_t BucketOffset = getBucketOffset(File->Header, Key);
      Bucket Slots;
      if (!readObject(File->Descriptor, BucketOffset, Slots))
        break;
      const uint32_t WordOffset =
          ValueOffset ? (File->Size + *ValueOffset) / WordBytes : 0;
      if (!insertSlot(Slots, {getSlotTag(Key), WordOffset}))
        continue;
      File->Header.ValueCount += ValueOffset.has_value();
      if (!writeObject(File->Descriptor, BucketOffset, Slots))
        break;
    }
  }
  writeObject(File->Descriptor, 0, File->Header);
  close(File->Descriptor);
}

} // namespace xref::plugin::header_cache
