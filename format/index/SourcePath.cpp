//===- SourcePath.cpp - Map a path in an index to a path on disk ----------===//

#include "format/index/SourcePath.h"

#include "support/Path.h"

#include "llvm/Support/FileSystem.h"

namespace xref::index {

std::string resolveSourcePath(llvm::StringRef Root, llvm::StringRef IndexPath) {
  std::string Path = support::joinPath(Root, IndexPath);
  // Bazel keeps other repositories in OUTPUT_BASE/external, and links bazel-out
  // to OUTPUT_BASE/execroot/WORKSPACE/bazel-out.
  if (IndexPath.starts_with("external/") && !llvm::sys::fs::exists(Path) &&
      llvm::sys::fs::is_symlink_file(Root + "/bazel-out"))
    return support::joinPath(
        support::getRealPath((Root + "/bazel-out/../../..").str()), IndexPath);
  return Path;
}

} // namespace xref::index
