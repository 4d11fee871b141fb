//===- AtomicFile.cpp - Replace a file atomically -------------------------===//

#include "support/AtomicFile.h"

#include <cerrno>
#include <cstdio>
#include <fcntl.h>
#include <sys/random.h>
#include <unistd.h>

namespace xref::support {

static std::error_code getLastError() {
  return {errno, std::generic_category()};
}

/// Calls \p WritePrefix, which has the result of write(2), until no bytes
/// remain.
static std::error_code writeUntilComplete(std::string_view Bytes,
                                          auto WritePrefix) {
  while (!Bytes.empty()) {
    const ssize_t ByteCount = WritePrefix(Bytes);
    if (ByteCount >= 0)
      Bytes.remove_prefix(ByteCount);
    else if (errno != EINTR)
      return getLastError();
  }
  return {};
}

std::error_code writeBytes(int FileDescriptor, std::string_view Bytes) {
  return writeUntilComplete(Bytes, [&](std::string_view Remainder) {
    return write(FileDescriptor, Remainder.data(), Remainder.size());
  });
}

std::error_code writeAtOffset(int FileDescriptor, uint64_t Offset,
                              std::string_view Bytes) {
  return writeUntilComplete(Bytes, [&](std::string_view Remainder) {
    return pwrite(FileDescriptor, Remainder.data(), Remainder.size(),
                  static_cast<off_t>(Offset + Bytes.size() - Remainder.size()));
  });
}

std::error_code writeFileAtomically(const std::string &Path,
                                    const std::string &TempPathPrefix,
                                    const FileWriter &Write) {
  // A process id is not unique among containers that share a directory, and
  // mkstemp would ignore the umask.
  uint64_t Suffix = 0;
  if (getrandom(&Suffix, sizeof Suffix, 0) < 0)
    return getLastError();
  const std::string TempPath = TempPathPrefix + std::to_string(Suffix);
  const int FileDescriptor =
      open(TempPath.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (FileDescriptor < 0)
    return getLastError();

  std::error_code Error = Write(FileDescriptor);
  // NFS reports a write error only when a descriptor is closed. Closing a
  // duplicate keeps any flock(2) lock of Write's until the rename is done.
  if (!Error && close(dup(FileDescriptor)) != 0)
    Error = getLastError();
  if (!Error && std::rename(TempPath.c_str(), Path.c_str()) != 0)
    Error = getLastError();
  if (Error)
    unlink(TempPath.c_str());
  close(FileDescriptor);
  return Error;
}

} // namespace xref::support
