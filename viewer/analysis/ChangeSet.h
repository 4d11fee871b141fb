//===- ChangeSet.h - Find the files and symbols that an edit changes ------===//

#ifndef XREF_VIEWER_ANALYSIS_CHANGESET_H
#define XREF_VIEWER_ANALYSIS_CHANGESET_H

#include "viewer/analysis/UnifiedDiff.h"
#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::analysis {

struct ChangeSet {
  /// The changed files, as the index stores their paths.
  std::vector<std::string> Paths;
  std::vector<query::Symbol> Symbols;
  /// The files in which every declaration is treated as changed.
  std::vector<index::FileIdx> WholeFiles;
  /// Messages for the user about input that could not be analyzed precisely.
  std::vector<std::string> Warnings;
  /// Set if the target matches no symbol or file.
  std::string EmptyReason;
};

/// Models an edit of every declaration of the symbols that
/// query::resolveTarget() finds for \p Target or, if there are none, of the
/// whole file that \p Target names.
llvm::Expected<ChangeSet>
computeTargetChangeSet(const query::IndexSnapshot &Snapshot,
                       llvm::StringRef Target);

/// The index may have been built before or after \p Patches were applied.
ChangeSet computePatchChangeSet(const query::IndexSnapshot &Snapshot,
                                llvm::ArrayRef<FilePatch> Patches);

} // namespace xref::analysis

#endif
