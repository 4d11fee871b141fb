//===- StalenessChecker.cpp - Detect source files that have changed -------===//

#include "merger/input/StalenessChecker.h"

#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"

namespace xref::merger::input {

using context::VersionId;

void StalenessChecker::updateFileStates() {
  const size_t OldCount = FileStates.size();
  FileStates.resize(Ctx.Versions.size());
  support::parallelFor(FileStates.size() - OldCount, [&](size_t I) {
    const auto Id = static_cast<VersionId>(OldCount + I);
    const context::FileVersion &Version = Ctx.Versions[Id];
    const std::optional<uint64_t> DiskHash = Tree.getFileHash(Version.Path);
    if (!DiskHash)
      FileStates[Id] = FileState::Missing;
    else if (*DiskHash != Version.ContentHash)
      FileStates[Id] = FileState::Modified;
  });
  for (const context::InternedChunk &Chunk :
       llvm::drop_begin(Ctx.Chunks, OwningFileStates.size()))
    OwningFileStates.append(FileStates[Chunk.OwningFile]);
}

std::optional<VersionId> StalenessChecker::findChangedFile(
    const context::Unit &TU,
    llvm::function_ref<bool(VersionId)> CanBeMissing) const {
  const auto GetSortKey = [&](VersionId Version) {
    return std::pair(Version != TU.SourceFile, Ctx.Versions[Version].Path);
  };
  std::optional<VersionId> ChangedFile;
  const auto CheckFile = [&](VersionId Version) {
    const FileState State = FileStates[Version];
    if (State == FileState::Unchanged ||
        (State == FileState::Missing && CanBeMissing(Version)))
      return;
    if (!ChangedFile || GetSortKey(Version) < GetSortKey(*ChangedFile))
      ChangedFile = Version;
  };
  for (const context::ChunkId Chunk : TU.Chunks)
    if (OwningFileStates[Chunk] != FileState::Unchanged)
      CheckFile(Ctx.Chunks[Chunk].OwningFile);
  llvm::for_each(TU.UnindexedFiles, CheckFile);
  return ChangedFile;
}

bool StalenessChecker::isCurrent(const context::Unit &TU) const {
  return !findChangedFile(TU, [](VersionId) { return false; });
}

} // namespace xref::merger::input
