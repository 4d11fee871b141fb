//===- SourcePath.h - Map a path in an index to a path on disk ------------===//

#ifndef XREF_FORMAT_INDEX_SOURCEPATH_H
#define XREF_FORMAT_INDEX_SOURCEPATH_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::index {

/// Returns the absolute path of the file that an index stores as \p IndexPath,
/// given the root directory of the checkout.
std::string resolveSourcePath(llvm::StringRef Root, llvm::StringRef IndexPath);

} // namespace xref::index

#endif
