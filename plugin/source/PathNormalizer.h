//===- PathNormalizer.h - Make paths independent of the checkout ----------===//

#ifndef XREF_PLUGIN_SOURCE_PATHNORMALIZER_H
#define XREF_PLUGIN_SOURCE_PATHNORMALIZER_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::plugin::source {

class PathNormalizer {
public:
  explicit PathNormalizer(llvm::StringRef MainSourcePath);

  /// A relative \p SpelledPath only loses its "." components. An absolute one
  /// becomes its real path relative to the working directory, but stays
  /// absolute if the two share only the root directory, or if \p IsSystem and
  /// the file is outside the source tree.
  ///
  /// The file need not exist. \p KnownRealPath, if given, avoids system calls.
  std::string normalizePath(llvm::StringRef SpelledPath, bool IsSystem = false,
                            llvm::StringRef KnownRealPath = "") const;

private:
  /// Empty if it is the root directory or has been removed. Absolute paths are
  /// then returned unchanged.
  std::string WorkingDirectory;
  /// The common ancestor of the working directory and the main source, or the
  /// working directory if that ancestor is the root.
  std::string SourceTreeRoot;
};

} // namespace xref::plugin::source

#endif
