//===- Error.h - Make an llvm::Error from a message -----------------------===//

#ifndef XREF_SUPPORT_ERROR_H
#define XREF_SUPPORT_ERROR_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace xref::support {

/// By convention \p Message states the cause and then, after a semicolon, the
/// fix.
inline llvm::Error makeError(const llvm::Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace xref::support

#endif
