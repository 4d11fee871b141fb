//===- WorkingDirResolver.h - Infer the working directory of a compile ----===//
// A shard does not record where the compiler ran, as that would tie it to one
// checkout. The working directory is the one from which its files are found.

#ifndef XREF_MERGER_INPUT_WORKINGDIRRESOLVER_H
#define XREF_MERGER_INPUT_WORKINGDIRRESOLVER_H

#include "format/shard/ShardReader.h"
#include "merger/context/SourceTree.h"

namespace xref::merger::input {

/// Maps the paths spelled in one shard to index paths.
struct PathMapping {
  /// Absolute. It need not exist.
  std::string WorkingDirectory;
  /// If not empty, the prefix by which the shard spells the root of another
  /// checkout. It is replaced by the root of this one.
  std::string OriginalRoot;
  /// The source file is not at the path that the shard implies, and was matched
  /// by its name and content.
  bool IsHeuristic = false;
  bool IsBazelExecutionRoot = false;

  std::string getIndexPath(context::SourceTree &Tree,
                           llvm::StringRef SpelledPath) const;
};

/// \p InputPath is the absolute path of the file that contains \p UnitShard, in
/// the form that findInputs returns.
PathMapping inferPathMapping(const shard::Shard &UnitShard,
                             llvm::StringRef InputPath,
                             context::SourceTree &Tree);

} // namespace xref::merger::input

#endif
