//===- GitFiles.cpp - List the text files that git tracks, for --all-files ===//

#include "merger/input/GitFiles.h"

#include "support/Error.h"
#include "support/Hash.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "support/Subprocess.h"

#include "llvm/Support/TimeProfiler.h"

using llvm::StringRef;

namespace xref::merger::input {

using context::SourceTree;

/// Returns nullopt if the file must not be stored.
static std::optional<uint64_t> hashTextFile(StringRef IndexPath,
                                            const SourceTree &Tree) {
  const std::string Path = Tree.getAbsolutePath(IndexPath);
  if (!SourceTree::isInRoot(IndexPath) || support::getRealPath(Path) != Path)
    return std::nullopt;
  const std::optional<std::string> Text = Tree.readFile(IndexPath);
  if (!Text || Text->contains('\0'))
    return std::nullopt;
  return support::hashBytes(*Text);
}

llvm::Error addTrackedFiles(context::LinkContext &Ctx, const SourceTree &Tree,
                            std::vector<context::VersionId> &TrackedFiles) {
  const llvm::TimeTraceScope TimeScope("Add tracked files");
  llvm::Expected<support::ProcessResult> GitResult =
      support::runProcess({"git", "ls-files", "-z", "--recurse-submodules"},
                          {.WorkingDirectory = Tree.getRoot()});
  if (!GitResult)
    return GitResult.takeError();
  if (!GitResult->IsSuccess)
    return support::makeError("'git ls-files' failed in " + Tree.getRoot() +
                              "; --all-files requires a git repository");
  llvm::SmallVector<StringRef, 0> Paths;
  StringRef(GitResult->Output).split(Paths, '\0', -1, /*KeepEmpty=*/false);

  std::vector<std::optional<uint64_t>> Hashes(Paths.size());
  support::parallelFor(Paths.size(), [&](size_t I) {
    Hashes[I] = hashTextFile(Paths[I], Tree);
  });
  for (size_t I = 0; I < Paths.size(); ++I)
    if (Hashes[I])
      TrackedFiles.push_back(Ctx.addFileVersion(
          context::FileVersion::create(Paths[I], *Hashes[I])));
  return llvm::Error::success();
}

} // namespace xref::merger::input
