//===- ChunkStore.cpp - A content-addressed directory of header chunks ----===//

#include "plugin/chunk/ChunkStore.h"

#include "format/shard/ShardLayout.h"
#include "plugin/runtime/Warning.h"
#include "support/AtomicFile.h"
#include "support/Compression.h"

#include "llvm/Support/FileSystem.h"

#include <cassert>
#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

namespace xref::plugin::chunk {
namespace {

/// Returns the nanoseconds field that a chunk file's modification time is set
/// to. Any later write changes it, so one stat() verifies the file.
long computeMtimeChecksum(uint64_t Hash, uint64_t FileSize) {
  // NTFS has a resolution of 100 ns.
  return static_cast<long>((Hash + FileSize) % 9'999'991 + 1) * 100;
}

} // namespace

ChunkStore::ChunkStore(std::string DirectoryPath)
    : Path(std::move(DirectoryPath)) {
  if (Path.empty())
    return;
  // Exceeding `ulimit -f` must fail the write, not kill the compiler.
  struct sigaction IgnoreAction{};
  IgnoreAction.sa_handler = SIG_IGN;
  sigaction(SIGXFSZ, &IgnoreAction, &PreviousSigxfszAction);

  if (const std::error_code Err = openDirectory()) {
    reportWriteFailure(Err);
    return;
  }
  // While `xref gc` holds the lock, write a self-contained shard: do not wait.
  if (flock(DirectoryFD, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    close(std::exchange(DirectoryFD, -1));
}

ChunkStore::~ChunkStore() {
  if (!Path.empty())
    sigaction(SIGXFSZ, &PreviousSigxfszAction, nullptr);
}

std::error_code ChunkStore::openDirectory() {
  const auto TryOpen = [&] {
    DirectoryFD = open(Path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return isOpen();
  };
  if (TryOpen())
    return {};
  if (const std::error_code Err = llvm::sys::fs::create_directories(
          Path, /*IgnoreExisting=*/true, llvm::sys::fs::perms::all_all))
    return Err;
  return TryOpen() ? std::error_code()
                   : std::error_code(errno, std::generic_category());
}

void ChunkStore::reportWriteFailure(std::error_code Err) {
  IsWritable = false;
  runtime::printWarning("cannot write to the store " + Path + ": " +
                        Err.message() +
                        "; writing the header chunks to the shard instead");
}

bool ChunkStore::contains(uint64_t Hash) const {
  assert(isOpen() && "the store is open");
  struct stat Status;
  return fstatat(DirectoryFD, shard::getStoredChunkName(Hash).data(), &Status,
                 0) == 0 &&
         Status.st_mtim.tv_nsec == computeMtimeChecksum(Hash, Status.st_size);
}

std::error_code ChunkStore::writeChunkFile(uint64_t Hash,
                                           llvm::StringRef Frame) const {
  const auto WriteFrame = [&](int FileDescriptor) {
    if (const std::error_code Err = support::writeBytes(FileDescriptor, Frame))
      return Err;
    timespec CurrentTime;
    clock_gettime(CLOCK_REALTIME, &CurrentTime);
    // The previous second, so that the time is never in the future.
    const timespec ModificationTime{CurrentTime.tv_sec - 1,
                                    computeMtimeChecksum(Hash, Frame.size())};
    const timespec Times[] = {CurrentTime, ModificationTime};
    // If this fails, the next compile only writes the chunk again.
    futimens(FileDescriptor, Times);
    return std::error_code();
  };
  return support::writeFileAtomically(
      shard::getStoredChunkPath(Path, Hash),
      Path + '/' + std::string(shard::StoreTempFilePrefix), WriteFrame);
}

bool ChunkStore::insert(uint64_t Hash, llvm::StringRef ChunkBytes) {
  constexpr int CompressionLevel = 1;
  if (!isOpen())
    return false;
  if (contains(Hash))
    return true;
  if (!IsWritable)
    return false;
  const std::error_code Err = writeChunkFile(
      Hash, support::compressFrame(ChunkBytes, CompressionLevel));
  if (Err)
    reportWriteFailure(Err);
  return !Err;
}

} // namespace xref::plugin::chunk
