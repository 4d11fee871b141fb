//===- Unicode.cpp - Decode text that is UTF-8 or Latin-1 -----------------===//

#include "support/encoding/Unicode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

#include <cassert>

using llvm::StringRef;

namespace xref::encoding {

char32_t consumeCodePoint(StringRef &Text) {
  assert(!Text.empty() && "there is no code point to consume");
  const llvm::UTF8 *End = Text.bytes_begin();
  llvm::UTF32 CodePoint = 0;
  if (llvm::convertUTF8Sequence(&End, Text.bytes_end(), &CodePoint,
                                llvm::strictConversion) != llvm::conversionOK) {
    CodePoint = *Text.bytes_begin();
    End = Text.bytes_begin() + 1;
  }
  Text = Text.drop_front(End - Text.bytes_begin());
  return CodePoint;
}

void appendCodePoint(std::string &Out, char32_t CodePoint) {
  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *End = Bytes;
  llvm::ConvertCodePointToUTF8(CodePoint, End);
  Out.append(Bytes, End);
}

std::string convertToUtf8(StringRef Text) {
  if (llvm::json::isUTF8(Text))
    return Text.str();
  std::string Result;
  while (!Text.empty())
    appendCodePoint(Result, consumeCodePoint(Text));
  return Result;
}

uint32_t countUtf16CodeUnits(StringRef Line, StringRef Prefix) {
  if (llvm::isASCII(Prefix) || !llvm::json::isUTF8(Line))
    return Prefix.size();
  // Each lead byte starts a code unit, and one of 4 bytes a surrogate pair.
  uint32_t Count = 0;
  for (const uint8_t Byte : Prefix.bytes())
    Count += ((Byte & 0xC0) != 0x80) + (Byte >= 0xF0);
  return Count;
}

} // namespace xref::encoding
