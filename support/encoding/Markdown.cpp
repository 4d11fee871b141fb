//===- Markdown.cpp - Escape text for Markdown ----------------------------===//

#include "support/encoding/Markdown.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace xref::encoding {

/// Returns at least \p MinLength backticks, and more than any run in \p Code.
static std::string makeFence(StringRef Code, size_t MinLength) {
  size_t RunLength = 0;
  for (const char Byte : Code) {
    RunLength = Byte == '`' ? RunLength + 1 : 0;
    MinLength = std::max(MinLength, RunLength + 1);
  }
  std::string Fence(MinLength, '`');
  return Fence;
}

std::string escapeMarkdown(StringRef Text) {
  std::string Result;
  for (size_t I = 0; I < Text.size(); ++I) {
    // An underscore within a word is never emphasis.
    const bool IsInWord = I > 0 && I + 1 < Text.size() &&
                          llvm::isAlnum(Text[I - 1]) &&
                          llvm::isAlnum(Text[I + 1]);
    if (StringRef("\\`*[]<&#|~").contains(Text[I]) ||
        (Text[I] == '_' && !IsInWord))
      Result += '\\';
    Result += Text[I];
  }
  return Result;
}

std::string formatInlineCode(StringRef Code) {
  const std::string Fence = makeFence(Code, 1);
  const char *Padding = Fence.size() > 1 ? " " : "";
  return Fence + Padding + Code.str() + Padding + Fence;
}

std::string formatCodeBlock(StringRef Code) {
  const std::string Fence = makeFence(Code, 3);
  return Fence + "cpp\n" + Code.str() + "\n" + Fence;
}

} // namespace xref::encoding
