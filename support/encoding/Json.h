//===- Json.h - Parse untrusted JSON, and make JSON strings ---------------===//

#ifndef XREF_SUPPORT_JSON_H
#define XREF_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace xref::encoding {

/// Like llvm::json::parse, but rejects nesting that would overflow the stack.
llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text);

/// Returns \p Text as a JSON string. Bytes that are not UTF-8 are read as
/// Latin-1.
llvm::json::Value makeJsonString(llvm::StringRef Text);

} // namespace xref::encoding

#endif
