//===- Warning.h - Report a failure without failing the compile -----------===//

#ifndef XREF_PLUGIN_RUNTIME_WARNING_H
#define XREF_PLUGIN_RUNTIME_WARNING_H

#include "llvm/ADT/Twine.h"

#include <cstdio>

namespace xref::plugin::runtime {

/// Prints one line to standard error. It is not a Clang diagnostic, so -Werror
/// does not apply. It does not use llvm::errs(), which makes the process fail
/// after a write error.
inline void printWarning(const llvm::Twine &Message) {
  std::fputs(("xref: " + Message + "\n").str().c_str(), stderr);
}

/// Reports that no shard is written for \p Subject. `xref scan` detects the
/// failure by the prefix "xref: not indexing".
inline void printNotIndexingWarning(const llvm::Twine &Subject,
                                    const llvm::Twine &Reason) {
  printWarning("not indexing " + Subject + ": " + Reason);
}

} // namespace xref::plugin::runtime

#endif
