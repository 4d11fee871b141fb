//===- SourceTree.h - Access the source files on disk by index path -------===//
// An index path is how the index names a file: relative to the root directory,
// or absolute if the file is unrelated to the checkout.

#ifndef XREF_MERGER_CONTEXT_SOURCETREE_H
#define XREF_MERGER_CONTEXT_SOURCETREE_H

#include "support/ConcurrentCache.h"
#include "support/FileStatus.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace xref::merger::context {

struct FileSnapshot {
  /// Unset if the file did not exist or could not be read.
  std::optional<support::FileStatus> Status;
  uint64_t ContentHash = 0;
};

/// Keyed by index path.
using FileSnapshotMap = llvm::StringMap<FileSnapshot>;

/// Hashes each file at most once, so that a merge has a consistent view of
/// files that change while it runs. Thread-safe.
class SourceTree {
public:
  /// \p Root is a real path. The files in \p UnchangedFiles, which must outlive
  /// this object, are not read to get their hashes.
  SourceTree(std::string Root, const FileSnapshotMap &UnchangedFiles)
      : Root(std::move(Root)), UnchangedFiles(UnchangedFiles) {}

  const std::string &getRoot() const { return Root; }
  /// Returns the index path of the file that a compiler running in
  /// \p WorkingDirectory opens as \p SpelledPath.
  std::string getIndexPath(llvm::StringRef WorkingDirectory,
                           llvm::StringRef SpelledPath) const;
  std::string getAbsolutePath(llvm::StringRef IndexPath) const;
  /// Resolves symbolic links in all but the last component of \p AbsolutePath.
  /// The result is cached for each directory.
  std::string resolveParentDirectory(llvm::StringRef AbsolutePath) const;
  static bool isInRoot(llvm::StringRef IndexPath) {
    return !IndexPath.starts_with("/") && !IndexPath.starts_with("../");
  }

  /// Not cached: the text may differ from what getFileHash hashed.
  std::optional<std::string> readFile(llvm::StringRef IndexPath) const;
  /// Returns nullopt if the file does not exist or cannot be read.
  std::optional<uint64_t> getFileHash(llvm::StringRef IndexPath);
  /// Visits the files passed to getFileHash, which must not be running.
  void forEachSnapshot(
      llvm::function_ref<void(llvm::StringRef IndexPath, const FileSnapshot &)>
          Visit) const;

  /// Returns the sorted index paths of the files below the root that are named
  /// \p Basename. The first call walks the whole tree.
  llvm::ArrayRef<std::string> findFilesByBasename(llvm::StringRef Basename);

private:
  /// Mutex is held while a file is read, so there are many partitions.
  struct alignas(64) Partition {
    std::mutex Mutex;
    FileSnapshotMap Snapshots;
  };

  FileSnapshot takeSnapshot(llvm::StringRef IndexPath) const;
  std::string resolvePath(llvm::StringRef Path) const;

  const std::string Root;
  const FileSnapshotMap &UnchangedFiles;
  std::array<Partition, 256> Partitions;
  support::ConcurrentCache<std::string, std::string> RealDirectoryCache;
  std::once_flag BasenameMapInitFlag;
  llvm::StringMap<std::vector<std::string>> PathsByBasename;
};

/// Visits every entry below \p Directory that is not a directory. Skips .git,
/// and does not follow symbolic links.
void walkDirectory(const std::string &Directory,
                   llvm::function_ref<void(llvm::StringRef ParentDirectory,
                                           llvm::StringRef Basename)>
                       Visit);

} // namespace xref::merger::context

#endif
