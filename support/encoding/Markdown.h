//===- Markdown.h - Escape text for Markdown ------------------------------===//

#ifndef XREF_SUPPORT_MARKDOWN_H
#define XREF_SUPPORT_MARKDOWN_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::encoding {

/// Returns Markdown that renders as \p Text.
std::string escapeMarkdown(llvm::StringRef Text);

/// \p Code must not contain a line break.
std::string formatInlineCode(llvm::StringRef Code);

/// Returns a fenced block that is highlighted as C++.
std::string formatCodeBlock(llvm::StringRef Code);

} // namespace xref::encoding

#endif
