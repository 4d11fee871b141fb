//===- Path.h - Normalise, join and relativise paths ----------------------===//

#ifndef XREF_SUPPORT_PATH_H
#define XREF_SUPPORT_PATH_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::support {

/// Returns \p Path as an absolute path, with symbolic links resolved in the
/// longest prefix that exists.
std::string getRealPath(llvm::StringRef Path);

/// Returns \p Path, appended to \p Directory if it is relative, with "." and
/// ".." removed lexically.
std::string joinPath(llvm::StringRef Directory, llvm::StringRef Path);

/// Returns whether \p Path is \p Directory or is below it, lexically.
bool isWithinDirectory(llvm::StringRef Path, llvm::StringRef Directory);

/// Returns \p Path relative to \p BaseDirectory. Both must be absolute and have
/// no "." or ".." component.
std::string getRelativePath(llvm::StringRef Path,
                            llvm::StringRef BaseDirectory);

/// Returns "a/.bSUFFIX" for "a/b".
std::string getHiddenSiblingPath(llvm::StringRef Path, llvm::StringRef Suffix);

} // namespace xref::support

#endif
