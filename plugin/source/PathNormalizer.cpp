//===- PathNormalizer.cpp - Make paths independent of the checkout --------===//
// support/Path.h is not available here, because it is built against one
// version of LLVM.

#include "plugin/source/PathNormalizer.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;

namespace xref::plugin::source {
namespace {

namespace path = llvm::sys::path;

/// Resolves symbolic links in the longest prefix of \p Path that exists.
std::string getRealPath(StringRef Path) {
  llvm::SmallString<256> RealPath;
  if (!llvm::sys::fs::real_path(Path, RealPath))
    return RealPath.str().str();
  const StringRef Directory = path::parent_path(Path);
  RealPath = getRealPath(Directory.empty() ? "." : Directory);
  path::append(RealPath, path::filename(Path));
  return RealPath.str().str();
}

bool isWithinDirectory(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory) && (Path.empty() || Path.front() == '/');
}

/// Returns an empty string if the common ancestor is the root directory.
StringRef findCommonAncestor(StringRef Directory, StringRef Path) {
  while (!isWithinDirectory(Path, Directory) && !Directory.empty())
    Directory = Directory.take_front(Directory.rfind('/'));
  return Directory;
}

} // namespace

PathNormalizer::PathNormalizer(StringRef MainSourcePath) {
  llvm::SmallString<256> RealPath;
  if (llvm::sys::fs::real_path(".", RealPath))
    return;
  WorkingDirectory = RealPath.str().rtrim('/').str();
  SourceTreeRoot =
      findCommonAncestor(WorkingDirectory, getRealPath(MainSourcePath)).str();
  if (SourceTreeRoot.empty())
    SourceTreeRoot = WorkingDirectory;
}

std::string PathNormalizer::normalizePath(StringRef SpelledPath, bool IsSystem,
                                          StringRef KnownRealPath) const {
  if (!path::is_absolute(SpelledPath)) {
    // ".." is kept, because the component before it may be a symbolic link.
    llvm::SmallString<256> Result(SpelledPath);
    path::remove_dots(Result, /*remove_dot_dot=*/false);
    return Result.str().str();
  }
  if (WorkingDirectory.empty())
    return SpelledPath.str();
  std::string RealPath =
      KnownRealPath.empty() ? getRealPath(SpelledPath) : KnownRealPath.str();
  const StringRef Ancestor = findCommonAncestor(WorkingDirectory, RealPath);
  if (Ancestor.empty() ||
      (IsSystem && !isWithinDirectory(RealPath, SourceTreeRoot)))
    return RealPath;
  const size_t Depth =
      StringRef(WorkingDirectory).substr(Ancestor.size()).count('/');
  std::string Result;
  for (size_t I = 0; I < Depth; ++I)
    Result += "../";
  return Result + StringRef(RealPath).substr(Ancestor.size() + 1).str();
}

} // namespace xref::plugin::source
