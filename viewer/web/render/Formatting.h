//===- Formatting.h - Format numbers and dates for display ----------------===//

#ifndef XREF_VIEWER_WEB_RENDER_FORMATTING_H
#define XREF_VIEWER_WEB_RENDER_FORMATTING_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace xref::web::render {

/// Returns "12,345".
std::string formatInteger(uint64_t Value);

/// Returns "1 file" or "2 files" for the \p Noun "file".
std::string formatCount(uint64_t Count, llvm::StringRef Noun);

/// Returns "999 B", "1.5 kB" or "2.0 MB".
std::string formatByteSize(uint64_t ByteCount);

/// Returns the date in UTC, such as "2024-05-17".
std::string formatDate(int64_t UnixSeconds);

} // namespace xref::web::render

#endif
