//===- StalenessChecker.h - Detect source files that have changed ---------===//

#ifndef XREF_MERGER_INPUT_STALENESSCHECKER_H
#define XREF_MERGER_INPUT_STALENESSCHECKER_H

#include "merger/context/LinkContext.h"
#include "merger/context/SourceTree.h"

namespace xref::merger::input {

enum class FileState : uint8_t { Unchanged, Modified, Missing };

/// The const methods require that updateFileStates was called after the files
/// and chunks in question were interned.
class StalenessChecker {
public:
  StalenessChecker(const context::LinkContext &Ctx, context::SourceTree &Tree)
      : Ctx(Ctx), Tree(Tree) {}

  /// Checks the file versions that were interned since the last call.
  void updateFileStates();
  FileState getFileState(context::VersionId Version) const {
    return FileStates[Version];
  }

  /// Returns the source file of \p TU if it has changed, or else the changed
  /// file with the least path. A missing file counts as changed unless
  /// \p CanBeMissing returns true for it.
  std::optional<context::VersionId> findChangedFile(
      const context::Unit &TU,
      llvm::function_ref<bool(context::VersionId)> CanBeMissing) const;
  /// Returns whether every file that \p TU read is on disk and unchanged.
  bool isCurrent(const context::Unit &TU) const;

private:
  const context::LinkContext &Ctx;
  context::SourceTree &Tree;
  context::IndexedVector<context::VersionId, FileState> FileStates;
  /// The state of each chunk's owning file. Units list millions of chunks in
  /// total, and this table is small enough to stay in the CPU cache.
  context::IndexedVector<context::ChunkId, FileState> OwningFileStates;
};

} // namespace xref::merger::input

#endif
