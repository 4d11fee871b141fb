//===- FileStatus.cpp - Detect that a file is unchanged without reading it ===//

#include "support/FileStatus.h"

#include <ctime>
#include <sys/stat.h>

namespace xref::support {

constexpr int64_t NanosPerSecond = 1'000'000'000;

static int64_t convertToNanos(const timespec &Time) {
  return Time.tv_sec * NanosPerSecond + Time.tv_nsec;
}

std::optional<FileStatus> statFile(const std::string &Path) {
  // llvm::sys::fs::status does not report ctime.
  struct stat Status;
  if (stat(Path.c_str(), &Status) != 0 || !S_ISREG(Status.st_mode))
    return std::nullopt;
  return FileStatus{Status.st_ino, static_cast<uint64_t>(Status.st_size),
                    convertToNanos(Status.st_ctim)};
}

bool FileStatus::isOlderThan(int64_t ClockNanos) const {
  // A file system with whole-second times may have rounded down by up to two.
  const int64_t RoundingError =
      ChangeTimeNanos % NanosPerSecond ? 0 : 2 * NanosPerSecond;
  return ChangeTimeNanos + RoundingError < ClockNanos;
}

int64_t getFileClockNanos() {
  // The kernel sets file times from this clock, which lags CLOCK_REALTIME.
  timespec CurrentTime{};
  clock_gettime(CLOCK_REALTIME_COARSE, &CurrentTime);
  return convertToNanos(CurrentTime);
}

} // namespace xref::support
