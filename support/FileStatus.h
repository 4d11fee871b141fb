//===- FileStatus.h - Detect that a file is unchanged without reading it --===//

#ifndef XREF_SUPPORT_FILESTATUS_H
#define XREF_SUPPORT_FILESTATUS_H

#include <cstdint>
#include <optional>
#include <string>

namespace xref::support {

/// Uses ctime, which unlike mtime cannot be set back, so a file restored from a
/// cache or an archive never has its former status.
struct FileStatus {
  uint64_t Inode = 0, Size = 0;
  int64_t ChangeTimeNanos = 0;

  /// Returns whether the file certainly last changed before \p ClockNanos, a
  /// result of getFileClockNanos().
  bool isOlderThan(int64_t ClockNanos) const;
  bool operator==(const FileStatus &) const = default;
};

/// Follows symbolic links. Returns nullopt unless \p Path is a regular file.
std::optional<FileStatus> statFile(const std::string &Path);

/// Returns a lower bound on the ctime of any file that changes from now on.
int64_t getFileClockNanos();

} // namespace xref::support

#endif
