//===- MissingShards.h - Diagnose the compiles that have no shard ---------===//

#ifndef XREF_MERGER_SELECT_MISSINGSHARDS_H
#define XREF_MERGER_SELECT_MISSINGSHARDS_H

#include "merger/select/SelectionContext.h"

namespace xref::merger::select {

/// A C-family object file that has no shard.
struct UnindexedObject {
  /// Absolute.
  std::string Path;
  /// The source file that the object names. May be empty.
  std::string NamedSource;
};

/// Checks objects, compile commands and the diagnostics of input indexes
/// against the units that were selected.
class MissingShardChecker {
public:
  /// Appends to Selection.Diagnostics, and adds the compiles that would fix
  /// them to \p Reindex. Selection.Units must not be deduplicated yet.
  MissingShardChecker(const SelectionContext &SelectionCtx,
                      context::UnitSelection &Selection, ReindexSet &Reindex);

  /// Returns the display paths of the objects that it diagnosed.
  std::vector<std::string>
  diagnoseObjects(llvm::ArrayRef<UnindexedObject> Objects);
  /// Skips the objects in Reindex, so call it after the other checks that add
  /// to that set.
  void diagnoseCompileCommands();
  /// Copies those \p Diagnostics of input indexes that still apply. Unless
  /// \p IsJoin, one about a source file that is not on disk does not.
  void inheritDiagnostics(llvm::ArrayRef<index::Diagnostic> Diagnostics,
                          bool IsJoin);

private:
  const SelectionContext &SelectionCtx;
  context::UnitSelection &Selection;
  ReindexSet &Reindex;
  /// The source files of the selected units.
  llvm::StringSet<> SourcePaths;
};

/// Returns a message with the --ignore options that exclude the directories in
/// which no object has a shard, such as those of a kernel's host tools.
/// \p ObjectPaths is the result of diagnoseObjects. Returns nullopt if few
/// objects are in such directories.
std::optional<std::string>
suggestIgnorePatterns(const SelectionContext &SelectionCtx,
                      llvm::ArrayRef<context::Unit> Units,
                      llvm::ArrayRef<std::string> ObjectPaths);

} // namespace xref::merger::select

#endif
