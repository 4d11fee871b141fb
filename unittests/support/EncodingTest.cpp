//===- EncodingTest.cpp - Tests of varints, search and escaping -----------===//

#include "support/StringSearch.h"
#include "support/Varint.h"
#include "support/encoding/Terminal.h"
#include "support/encoding/Uri.h"

#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdint>
#include <optional>
#include <string>

namespace xref::support {
namespace {

/// Returns a value of any bit width with equal probability.
uint64_t generateValue() {
  const uint64_t Bits =
      *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>());
  return Bits >> *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, 64));
}

std::string encodeValue(uint64_t Value) {
  std::string Bytes;
  appendVarint(Bytes, Value);
  return Bytes;
}

std::string encodeWithLlvm(uint64_t Value) {
  std::string Bytes;
  llvm::raw_string_ostream Out(Bytes);
  llvm::encodeULEB128(Value, Out);
  return Bytes;
}

bool isDecodable(llvm::StringRef Bytes) {
  const uint8_t *Cursor = Bytes.bytes_begin();
  uint64_t Value = 0;
  return decodeVarint(Cursor, Bytes.bytes_end(), Value);
}

TEST(VarintTest, RoundTrips) {
  EXPECT_TRUE(rc::check([] {
    const uint64_t Value = generateValue();
    uint8_t Buffer[MaxVarint64Bytes + 1] = {};
    const uint8_t *End = encodeVarint(Buffer, Value);
    const uint8_t *Cursor = Buffer;
    uint64_t DecodedValue = 0;
    const bool IsDecoded = decodeVarint(Cursor, std::end(Buffer), DecodedValue);
    RC_ASSERT(IsDecoded);
    RC_ASSERT(DecodedValue == Value);
    RC_ASSERT(Cursor - Buffer == End - Buffer);
    RC_ASSERT(encodeValue(Value) == encodeWithLlvm(Value));
  }));
}

TEST(VarintTest, EqualsUleb128AtEveryLengthBoundary) {
  for (unsigned Shift = 0; Shift < 64; ++Shift) {
    const uint64_t PowerOfTwo = uint64_t{1} << Shift;
    for (const uint64_t Value : {PowerOfTwo - 1, PowerOfTwo})
      EXPECT_EQ(encodeValue(Value), encodeWithLlvm(Value)) << Value;
  }
  EXPECT_EQ(encodeValue(UINT32_MAX).size(), MaxVarint32Bytes);
  EXPECT_EQ(encodeValue(UINT64_MAX).size(), MaxVarint64Bytes);
}

TEST(VarintTest, RejectsTruncatedAndOverlongInput) {
  const std::string Bytes = encodeValue(UINT64_MAX);
  EXPECT_TRUE(isDecodable(Bytes));
  for (size_t Length = 0; Length < Bytes.size(); ++Length)
    EXPECT_FALSE(isDecodable(llvm::StringRef(Bytes).take_front(Length)))
        << Length;
  EXPECT_FALSE(isDecodable(std::string(MaxVarint64Bytes, '\x80') + '\x01'));
}

TEST(StringSearchTest, EqualsLlvmFindInsensitive) {
  // Each pair differs only in bit 0x20, but only the letters are equal.
  const auto ByteGenerator = rc::gen::elementOf(std::string("aAbB@`\xC9\xE9"));
  EXPECT_TRUE(rc::check([&] {
    const std::string Text = *rc::gen::container<std::string>(ByteGenerator);
    const size_t NeedleLength = *rc::gen::inRange<size_t>(0, 5);
    const std::string RandomNeedle =
        *rc::gen::container<std::string>(NeedleLength, ByteGenerator);
    const std::string SuffixNeedle =
        llvm::StringRef(Text).take_back(Text.size() / 3).upper();
    for (const std::string &Needle : {RandomNeedle, SuffixNeedle})
      for (size_t Offset = 0; Offset <= Text.size(); ++Offset)
        RC_ASSERT(findInsensitive(Text, Needle, Offset) ==
                  llvm::StringRef(Text).find_insensitive(Needle, Offset));
  }));
}

TEST(StringSearchTest, FindsNothingPastEndOfText) {
  EXPECT_EQ(findInsensitive("abc", "c", 4), llvm::StringRef::npos);
  EXPECT_EQ(findInsensitive("abc", "c", SIZE_MAX), llvm::StringRef::npos);
}

TEST(UriTest, EncodesReservedCharacters) {
  EXPECT_EQ(encoding::encodeUriPath("/aZ0-._~/"), "/aZ0-._~/");
  EXPECT_EQ(encoding::encodeUriPath("a b%#?+é"), "a%20b%25%23%3F%2B%C3%A9");
  EXPECT_EQ(encoding::encodeUriPath("a+b@c", "@"), "a%2Bb@c");
  EXPECT_EQ(encoding::makeFileUri("/a b.c"), "file:///a%20b.c");
}

TEST(UriTest, ParsesFileUris) {
  struct UriCase {
    const char *Uri;
    std::optional<std::string> ExpectedPath;
  };
  const UriCase Cases[] = {
      {"file:///a/b.c", "/a/b.c"},
      {"file:/a", "/a"},
      {"FILE://LocalHost/a", "/a"},
      {"file:///%c3%A9%20", "/é "},
      {"file:///100%", "/100%"},
      {"file:///%zz%4", "/%zz%4"},
      {"file://host/a", std::nullopt},
      {"file://localhost2/a", std::nullopt},
      {"file:a", std::nullopt},
      {"untitled:/a", std::nullopt},
      {"", std::nullopt},
  };
  for (const auto &[Uri, ExpectedPath] : Cases)
    EXPECT_EQ(encoding::parseFileUri(Uri), ExpectedPath) << Uri;
}

TEST(UriTest, RoundTripsAnyPath) {
  EXPECT_TRUE(rc::check([](const std::string &RelativePath) {
    const std::string Path = "/" + RelativePath;
    RC_ASSERT(
        encoding::parseFileUri(encoding::makeFileUri(Path)).value_or("") ==
        Path);
  }));
}

TEST(TerminalTest, EscapesControlCharactersAndInvalidUtf8) {
  struct EscapeCase {
    const char *Text, *ExpectedText;
  };
  const EscapeCase Cases[] = {
      {"", ""},
      {"a\tb é 漢", "a\tb é 漢"},
      {"\033[2J\r\n\x7F", R"(\x1b[2J\x0d\x0a\x7f)"},
      {"C1 \xC2\x9B", R"(C1 \xc2\x9b)"},
      {"Latin-1 \xE9!", R"(Latin-1 \xe9!)"},
      {"truncated \xE6\xBC", R"(truncated \xe6\xbc)"},
  };
  for (const auto &[Text, ExpectedText] : Cases)
    EXPECT_EQ(encoding::escapeUnprintable(Text), ExpectedText);
}

} // namespace
} // namespace xref::support
