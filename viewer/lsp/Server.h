//===- Server.h - Run a language server on standard input and output ------===//

#ifndef XREF_VIEWER_LSP_SERVER_H
#define XREF_VIEWER_LSP_SERVER_H

#include "llvm/Support/Error.h"

#include <string>

namespace xref::lsp {

/// Runs until the "exit" notification or the end of input. \p IndexPath and
/// \p SourceRoot are the values of --index and --root, and may be empty.
/// Returns whether the client sent a "shutdown" request first.
llvm::Expected<bool> runServer(std::string IndexPath, std::string SourceRoot);

} // namespace xref::lsp

#endif
