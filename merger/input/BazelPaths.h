//===- BazelPaths.h - Compute index paths for a Bazel build ---------------===//
// Bazel compiles in its execution root, a directory of symbolic links that
// lasts until the next build. A file's index path is its path there, such as
// lib/a.cc, external/zlib/zlib.h or bazel-out/k8-opt/bin/lib/generated.h.

#ifndef XREF_MERGER_INPUT_BAZELPATHS_H
#define XREF_MERGER_INPUT_BAZELPATHS_H

#include "merger/context/SourceTree.h"

namespace xref::merger::input {

constexpr llvm::StringLiteral BazelOutputDirectory = "bazel-out";

/// Returns the execution root if \p InputPath is an output of the Bazel
/// workspace at the root of \p Tree. That includes a merge that is itself a
/// Bazel action.
std::optional<std::string>
findBazelExecutionRoot(llvm::StringRef InputPath,
                       const context::SourceTree &Tree);

/// \p SpelledPath is relative to the execution root.
std::string getBazelIndexPath(llvm::StringRef SpelledPath,
                              context::SourceTree &Tree);

} // namespace xref::merger::input

#endif
