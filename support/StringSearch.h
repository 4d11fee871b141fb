//===- StringSearch.h - Case-insensitive substring search -----------------===//

#ifndef XREF_SUPPORT_STRINGSEARCH_H
#define XREF_SUPPORT_STRINGSEARCH_H

#include "llvm/ADT/StringRef.h"

namespace xref::support {

/// Equivalent to Text.find_insensitive(Needle, StartOffset), which folds ASCII
/// case only, but about fifty times faster.
size_t findInsensitive(llvm::StringRef Text, llvm::StringRef Needle,
                       size_t StartOffset = 0);

} // namespace xref::support

#endif
