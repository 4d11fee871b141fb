//===- Uri.cpp - Convert between paths and URIs ---------------------------===//

#include "support/encoding/Uri.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace xref::encoding {

std::string encodeUriPath(StringRef Path, StringRef UnescapedCharacters) {
  std::string Result;
  for (const char Byte : Path) {
    if (llvm::isAlnum(Byte) || StringRef("/-._~").contains(Byte) ||
        UnescapedCharacters.contains(Byte))
      Result += Byte;
    else
      Result += '%' + llvm::toHex(StringRef(&Byte, 1));
  }
  return Result;
}

std::string makeFileUri(StringRef AbsolutePath) {
  return "file://" + encodeUriPath(AbsolutePath);
}

std::optional<std::string> parseFileUri(StringRef Uri) {
  if (!Uri.consume_front_insensitive("file:"))
    return std::nullopt;
  if (Uri.consume_front("//"))
    Uri.consume_front_insensitive("localhost");
  if (!Uri.starts_with("/"))
    return std::nullopt;
  std::string Path;
  for (size_t I = 0; I < Uri.size(); ++I) {
    uint8_t Byte = Uri[I];
    if (Byte == '%' && I + 2 < Uri.size() &&
        llvm::tryGetHexFromNibbles(Uri[I + 1], Uri[I + 2], Byte))
      I += 2;
    Path += static_cast<char>(Byte);
  }
  return Path;
}

} // namespace xref::encoding
