//===- Html.cpp - Build HTML in which every interpolated string is escaped ===//

#include "viewer/web/render/Html.h"

#include "support/encoding/Unicode.h"

using llvm::StringRef;

namespace xref::web::render {

static bool needsEscaping(char Byte) {
  if (Byte < ' ' || Byte > '~')
    return Byte != '\t' && Byte != '\n';
  return Byte == '<' || Byte == '>' || Byte == '&' || Byte == '"' ||
         Byte == '\'';
}

/// Returns a visible substitute for a control character, including the
/// bidirectional controls, which would reorder the text after them.
static char32_t replaceControlCharacter(char32_t CodePoint) {
  constexpr char32_t FirstControlPicture = 0x2400;
  constexpr char32_t ReplacementCharacter = 0xFFFD;
  const auto IsInRange = [&](char32_t First, char32_t Last) {
    return CodePoint >= First && CodePoint <= Last;
  };
  if (CodePoint < ' ')
    return FirstControlPicture + CodePoint;
  if (IsInRange(0x7F, 0x9F) || IsInRange(0x202A, 0x202E) ||
      IsInRange(0x2066, 0x2069))
    return ReplacementCharacter;
  return CodePoint;
}

static void appendEscapedCodePoint(std::string &Out, char32_t CodePoint) {
  constexpr char32_t ByteOrderMark = 0xFEFF;
  switch (CodePoint) {
  case '<':
    Out += "&lt;";
    break;
  case '>':
    Out += "&gt;";
    break;
  case '&':
    Out += "&amp;";
    break;
  case '"':
    Out += "&quot;";
    break;
  case '\'':
    Out += "&#39;";
    break;
  case ByteOrderMark:
    break;
  default:
    encoding::appendCodePoint(Out, replaceControlCharacter(CodePoint));
  }
}

void Html::append(StringRef Text) {
  while (!Text.empty()) {
    const size_t PlainLength =
        std::ranges::find_if(Text, needsEscaping) - Text.begin();
    Buffer += Text.take_front(PlainLength);
    Text = Text.drop_front(PlainLength);
    if (!Text.empty())
      appendEscapedCodePoint(Buffer, encoding::consumeCodePoint(Text));
  }
}

} // namespace xref::web::render
