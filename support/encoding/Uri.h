//===- Uri.h - Convert between paths and URIs -----------------------------===//

#ifndef XREF_SUPPORT_URI_H
#define XREF_SUPPORT_URI_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace xref::encoding {

/// Percent-encodes every byte of \p Path other than RFC 3986's unreserved
/// characters, slashes and \p UnescapedCharacters.
std::string encodeUriPath(llvm::StringRef Path,
                          llvm::StringRef UnescapedCharacters = "");

std::string makeFileUri(llvm::StringRef AbsolutePath);

/// Returns the path, or nullopt unless \p Uri is a file URI for this host.
std::optional<std::string> parseFileUri(llvm::StringRef Uri);

} // namespace xref::encoding

#endif
