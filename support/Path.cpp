//===- Path.cpp - Normalise, join and relativise paths --------------------===//

#include "support/Path.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace xref::support {

std::string getRealPath(StringRef Path) {
  // LLVM treats "//a" as a network root, whose parent is not "/".
  while (Path.starts_with("//"))
    Path = Path.drop_front();
  llvm::SmallString<256> RealPrefix;
  StringRef Prefix = Path;
  while (llvm::sys::fs::real_path(Prefix.empty() ? "." : Prefix, RealPrefix) &&
         !Prefix.empty())
    Prefix = path::parent_path(Prefix);
  return joinPath(RealPrefix, Path.drop_front(Prefix.size()).ltrim('/'));
}

std::string joinPath(StringRef Directory, StringRef Path) {
  llvm::SmallString<256> Result(Path.starts_with("/") ? "" : Directory);
  path::append(Result, Path);
  // Most paths are already normal, and remove_dots is slow to find that out.
  const bool IsNormal = !Result.starts_with(".") && !Result.ends_with("/") &&
                        !Result.str().contains("/.") &&
                        !Result.str().contains("//");
  if (!IsNormal)
    path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

bool isWithinDirectory(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string getRelativePath(StringRef Path, StringRef BaseDirectory) {
  std::string ParentSteps;
  for (; !BaseDirectory.empty() && !isWithinDirectory(Path, BaseDirectory);
       BaseDirectory = path::parent_path(BaseDirectory))
    ParentSteps += "../";
  return ParentSteps + Path.drop_front(BaseDirectory.size()).ltrim('/').str();
}

std::string getHiddenSiblingPath(StringRef Path, StringRef Suffix) {
  llvm::SmallString<256> Result = path::parent_path(Path);
  path::append(Result, "." + path::filename(Path) + Suffix);
  return Result.str().str();
}

} // namespace xref::support
