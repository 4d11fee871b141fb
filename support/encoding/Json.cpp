//===- Json.cpp - Parse untrusted JSON, and make JSON strings -------------===//

#include "support/encoding/Json.h"

#include "support/Error.h"
#include "support/encoding/Unicode.h"

namespace xref::encoding {

llvm::Expected<llvm::json::Value> parseJson(llvm::StringRef Text) {
  constexpr int MaxDepth = 200;
  int Depth = 0;
  bool IsInString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char Byte = Text[I];
    if (Byte == '"')
      IsInString = !IsInString;
    else if (IsInString)
      I += Byte == '\\';
    else
      Depth += (Byte == '[' || Byte == '{') - (Byte == ']' || Byte == '}');
    if (Depth > MaxDepth)
      return support::makeError("JSON nests deeper than " +
                                llvm::Twine(MaxDepth));
  }
  return llvm::json::parse(Text);
}

llvm::json::Value makeJsonString(llvm::StringRef Text) {
  return convertToUtf8(Text);
}

} // namespace xref::encoding
