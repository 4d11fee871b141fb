//===- SourceTree.cpp - Access the source files on disk by index path -----===//

#include "merger/context/SourceTree.h"

#include "format/index/SourcePath.h"
#include "support/Hash.h"
#include "support/InputFile.h"
#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <dirent.h>

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace xref::merger::context {

std::string SourceTree::resolveParentDirectory(StringRef AbsolutePath) const {
  const auto [Directory, Basename] = AbsolutePath.rsplit('/');
  const auto RealDirectory =
      RealDirectoryCache.getOrCompute(Directory.str(), [&]() -> std::string {
        return Directory.empty() ? "/" : resolvePath(Directory);
      });
  return support::joinPath(*RealDirectory, Basename);
}

/// Equivalent to getRealPath, with one lstat once the directory is cached.
std::string SourceTree::resolvePath(StringRef Path) const {
  // Paths come from untrusted shards, and each ancestor directory costs a level
  // of recursion and a cache entry.
  constexpr size_t MaxCachedDepth = 24;
  using enum fs::file_type;
  const bool CanUseCache =
      Path.starts_with("/") && Path.count('/') <= MaxCachedDepth &&
      llvm::is_contained({regular_file, directory_file},
                         fs::get_file_type(Path, /*Follow=*/false));
  return CanUseCache ? resolveParentDirectory(Path)
                     : support::getRealPath(Path);
}

std::string SourceTree::getIndexPath(StringRef WorkingDirectory,
                                     StringRef SpelledPath) const {
  std::string Path =
      resolvePath(path::is_absolute(SpelledPath)
                      ? SpelledPath.str()
                      : (WorkingDirectory + "/" + SpelledPath).str());
  if (!support::isWithinDirectory(Path, Root)) {
    // If a symbolic link leads out of the checkout, users know the file by the
    // path of the link.
    const std::string LinkPath =
        support::joinPath(WorkingDirectory, SpelledPath);
    if (support::isWithinDirectory(LinkPath, Root) &&
        support::getRealPath(LinkPath) == Path)
      Path = LinkPath;
  }

  // A directory beside the checkout, such as a build directory, moves with it
  // and so gets a relative path. System directories do not.
  StringRef CommonAncestor = Root;
  while (!support::isWithinDirectory(Path, CommonAncestor))
    CommonAncestor = path::parent_path(CommonAncestor);
  const bool IsUnrelatedToRoot =
      CommonAncestor != Root &&
      llvm::is_contained({"/", "/usr", "/opt"}, CommonAncestor);
  return IsUnrelatedToRoot ? Path : support::getRelativePath(Path, Root);
}

std::string SourceTree::getAbsolutePath(StringRef IndexPath) const {
  return index::resolveSourcePath(Root, IndexPath);
}

std::optional<std::string> SourceTree::readFile(StringRef IndexPath) const {
  return support::readSourceFile(getAbsolutePath(IndexPath));
}

FileSnapshot SourceTree::takeSnapshot(StringRef IndexPath) const {
  // Stat first, so that a write during the read invalidates the status.
  const std::optional<support::FileStatus> Status =
      support::statFile(getAbsolutePath(IndexPath));
  const std::optional<std::string> Text = readFile(IndexPath);
  return Text ? FileSnapshot{Status, support::hashBytes(*Text)}
              : FileSnapshot();
}

std::optional<uint64_t> SourceTree::getFileHash(StringRef IndexPath) {
  // StringMap selects a bucket by the low bits of the same hash.
  const uint32_t PathHash = llvm::StringMapImpl::hash(IndexPath);
  Partition &Table = Partitions[(PathHash >> 24) % Partitions.size()];
  const std::lock_guard Lock(Table.Mutex);
  const auto [It, IsNew] =
      Table.Snapshots.try_emplace_with_hash(IndexPath, PathHash);
  FileSnapshot &Snapshot = It->second;
  if (IsNew) {
    const auto PreviousIt = UnchangedFiles.find(IndexPath, PathHash);
    Snapshot = PreviousIt == UnchangedFiles.end() ? takeSnapshot(IndexPath)
                                                  : PreviousIt->second;
  }
  return Snapshot.Status ? std::optional(Snapshot.ContentHash) : std::nullopt;
}

void SourceTree::forEachSnapshot(
    llvm::function_ref<void(StringRef, const FileSnapshot &)> Visit) const {
  for (const Partition &Table : Partitions)
    for (const auto &[IndexPath, Snapshot] : Table.Snapshots)
      Visit(IndexPath, Snapshot);
}

llvm::ArrayRef<std::string>
SourceTree::findFilesByBasename(StringRef Basename) {
  std::call_once(BasenameMapInitFlag, [&] {
    walkDirectory(Root, [&](StringRef Directory, StringRef FileName) {
      PathsByBasename[FileName].push_back(support::getRelativePath(
          support::joinPath(Directory, FileName), Root));
    });
    for (auto &Entry : PathsByBasename)
      llvm::sort(Entry.second);
  });
  const auto It = PathsByBasename.find(Basename);
  if (It == PathsByBasename.end())
    return {};
  return It->second;
}

static bool isDirectory(StringRef ParentDirectory, const dirent &Entry) {
  if (Entry.d_type != DT_UNKNOWN)
    return Entry.d_type == DT_DIR;
  return fs::get_file_type(ParentDirectory + "/" + Entry.d_name,
                           /*Follow=*/false) == fs::file_type::directory_file;
}

void walkDirectory(const std::string &Directory,
                   llvm::function_ref<void(StringRef, StringRef)> Visit) {
  // LLVM's iterator builds a path for each entry, and callers discard most.
  DIR *Stream = opendir(Directory.c_str());
  if (!Stream)
    return;
  std::vector<std::string> Subdirectories;
  while (const dirent *Entry = readdir(Stream)) {
    const StringRef Basename = Entry->d_name;
    if (!isDirectory(Directory, *Entry))
      Visit(Directory, Basename);
    else if (Basename != "." && Basename != ".." && Basename != ".git")
      Subdirectories.push_back(support::joinPath(Directory, Basename));
  }
  closedir(Stream);
  for (const std::string &Subdirectory : Subdirectories)
    walkDirectory(Subdirectory, Visit);
}

} // namespace xref::merger::context
