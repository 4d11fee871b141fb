//===- Tokenizer.cpp - Split text into tokens as OpenGrok does ------------===//

#include "viewer/search/Tokenizer.h"

#include "viewer/source/Lexer.h"

#include <array>
#include <string_view>

using llvm::StringRef;

namespace xref::search {

using source::ByteRange;

namespace {

enum class ByteClass : uint8_t { Separator, WordPart, SingleByteToken };
using ByteClassTable = std::array<ByteClass, 256>;

/// Bytes up to the space character are always separators.
constexpr ByteClassTable
buildByteClassTable(std::string_view Separators,
                    std::string_view SingleByteTokens) {
  ByteClassTable Table{};
  for (size_t Byte = ' ' + 1; Byte < Table.size(); ++Byte)
    Table[Byte] = ByteClass::WordPart;
  for (const char Byte : Separators)
    Table[Byte] = ByteClass::Separator;
  for (const char Byte : SingleByteTokens)
    Table[Byte] = ByteClass::SingleByteToken;
  return Table;
}

constexpr ByteClassTable TextByteClasses =
    buildByteClassTable("!\"#'()*,/;<>[\\]`{|}~", "@$%^&-+=?.:");
constexpr ByteClassTable PathByteClasses = buildByteClassTable("/", ".");

} // namespace

bool isWordByte(char Byte) {
  return TextByteClasses[static_cast<uint8_t>(Byte)] == ByteClass::WordPart;
}

std::optional<ByteRange> findNextToken(SearchField Field, StringRef Text,
                                       size_t StartOffset) {
  const ByteClassTable &Table =
      Field == SearchField::Path ? PathByteClasses : TextByteClasses;
  const auto HasByteClass = [&](size_t Offset, ByteClass Class) {
    return Offset < Text.size() && Table[Text.bytes_begin()[Offset]] == Class;
  };
  size_t Begin = StartOffset;
  if (Begin == 0 && Text.starts_with(source::ByteOrderMark))
    Begin = source::ByteOrderMark.size();
  while (HasByteClass(Begin, ByteClass::Separator))
    ++Begin;
  if (Begin >= Text.size())
    return std::nullopt;
  size_t End = Begin + 1;
  if (HasByteClass(Begin, ByteClass::WordPart))
    while (HasByteClass(End, ByteClass::WordPart))
      ++End;
  return ByteRange{static_cast<uint32_t>(Begin), static_cast<uint32_t>(End)};
}

std::vector<StringRef> tokenizeText(SearchField Field, StringRef Text) {
  std::vector<StringRef> Tokens;
  for (auto Token = findNextToken(Field, Text, 0); Token;
       Token = findNextToken(Field, Text, Token->End))
    Tokens.push_back(Text.slice(Token->Begin, Token->End));
  return Tokens;
}

} // namespace xref::search
