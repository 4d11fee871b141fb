//===- MergeOptions.h - The parameters of a merge -------------------------===//

#ifndef XREF_MERGER_MERGEOPTIONS_H
#define XREF_MERGER_MERGEOPTIONS_H

#include "merger/context/Progress.h"

#include <string>
#include <vector>

namespace xref::merger {

struct MergeOptions {
  /// See input::findInputs.
  std::vector<std::string> InputPaths;
  /// If an index is there, it is updated incrementally.
  std::string OutputPath = "xref.idx";
  /// The directory that index paths are relative to.
  std::string RootDirectory = ".";
  /// If not empty, an index whose units are kept unless shards replace them.
  std::string BaseIndexPath;
  /// Globs for the source files and objects to exclude.
  std::vector<std::string> IgnorePatterns;
  /// Parse the units whose shards are missing, stale or corrupt.
  bool ShouldRefresh = false;
  /// Also store the text files that git tracks.
  bool ShouldStoreAllFiles = false;
  context::ProgressListener OnProgress;
};

} // namespace xref::merger

#endif
