//===- SymbolIdTest.cpp - Recompute the vectors in docs/symbol-ids.md -----===//
// Uses only the document's formulas and support/Hash.h, as a second producer
// would. It must not include the plugin's or the merger's code.

#include "support/Hash.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <fstream>
#include <initializer_list>
#include <string>
#include <string_view>

namespace {

using xref::support::hashBytes;
using xref::support::hashPair;

namespace kind {
constexpr uint64_t Namespace = 1, Class = 2, Enum = 5, Enumerator = 6,
                   Typedef = 7, Function = 9, Method = 10, Constructor = 11,
                   Field = 13, Variable = 14, Macro = 15, Parameter = 18;
} // namespace kind

constexpr uint64_t GlobalScope = 0;
constexpr uint64_t ConstQualifier = 1;
/// `parameter(p)` for the first parameter of the template being hashed.
constexpr uint64_t FirstTemplateParameter = uint64_t{0xffffffff} << 32;

/// Returns the id in the document's row for \p Name in \p Source.
uint64_t readExpectedId(const std::string &Source, const std::string &Name) {
  const std::string RowText = "| `" + Source + "` | `" + Name + "` | `";
  std::ifstream Document(XREF_SYMBOL_IDS_DOCUMENT);
  for (std::string Line; std::getline(Document, Line);)
    if (const size_t Offset = Line.find(RowText); Offset != std::string::npos)
      return std::stoull(Line.substr(Offset + RowText.size()), nullptr, 16);
  ADD_FAILURE() << XREF_SYMBOL_IDS_DOCUMENT " has no row " << RowText;
  return 0;
}

/// One integer or string of a sequence.
struct Element {
  Element(uint64_t Integer) : Value(Integer) {}
  Element(int Integer) : Value(Integer) {}
  Element(const char *Text) : Value(hashBytes(Text)) {}

  uint64_t Value;
};

uint64_t appendSequence(uint64_t Hash,
                        std::initializer_list<Element> Sequence) {
  for (const Element &Item : Sequence)
    Hash = hashPair(Hash, Item.Value);
  return Hash;
}

uint64_t computeKey(uint64_t Scope, uint64_t Kind, std::string_view Name) {
  return hashPair(Scope + Kind, hashBytes(Name));
}

uint64_t computeFileLocalId(uint64_t Key, std::string_view Path) {
  return hashPair(Key, hashBytes(Path));
}

/// `type(t)` for an unqualified type.
uint64_t hashType(std::initializer_list<Element> Structure) {
  return appendSequence(0, Structure);
}

TEST(SymbolIdTest, CFunction) {
  const uint64_t Key = computeKey(GlobalScope, kind::Function, "area");
  EXPECT_EQ(Key, readExpectedId("int area(int width);", "area"));
  EXPECT_EQ(Key, readExpectedId("extern \"C\" int area(int);", "area"));
}

TEST(SymbolIdTest, StaticFunction) {
  const uint64_t Key = computeKey(GlobalScope, kind::Function, "area");
  EXPECT_EQ(computeFileLocalId(Key, "a.c"),
            readExpectedId("static int area(void);", "area"));
}

TEST(SymbolIdTest, StructAndField) {
  const uint64_t StructKey = computeKey(GlobalScope, kind::Class, "point");
  EXPECT_EQ(StructKey, readExpectedId("struct point { int x; };", "point"));
  EXPECT_EQ(computeKey(StructKey, kind::Field, "x"),
            readExpectedId("struct point { int x; };", "x"));
}

TEST(SymbolIdTest, FieldsOfUnnamedStructs) {
  const uint64_t TypedefKey = computeKey(GlobalScope, kind::Typedef, "point");
  EXPECT_EQ(computeKey(TypedefKey, kind::Field, "x"),
            readExpectedId("typedef struct { int x; } point;", "x"));

  const uint64_t BoxKey = computeKey(GlobalScope, kind::Class, "box");
  const uint64_t FieldKey = computeKey(BoxKey, kind::Field, "low");
  EXPECT_EQ(computeKey(FieldKey, kind::Field, "x"),
            readExpectedId("struct box { struct { int x; } low; };", "x"));

  const std::string Source = "struct { int x; } origin;";
  const uint64_t Scope = hashPair(GlobalScope, Source.find('x'));
  EXPECT_EQ(computeFileLocalId(computeKey(Scope, kind::Field, "x"), "a.c"),
            readExpectedId(Source, "x"));
}

TEST(SymbolIdTest, Enumerators) {
  const uint64_t EnumKey = computeKey(GlobalScope, kind::Enum, "color");
  EXPECT_EQ(computeKey(EnumKey, kind::Enumerator, "RED"),
            readExpectedId("enum color { RED };", "RED"));
  EXPECT_EQ(computeKey(GlobalScope, kind::Enumerator, "RED"),
            readExpectedId("enum { RED };", "RED"));
}

TEST(SymbolIdTest, TypeInFunction) {
  const std::string Source = "void run(void) { struct state; }";
  const uint64_t Scope =
      hashPair(computeKey(GlobalScope, kind::Function, "run"),
               Source.find("state") - Source.find("run"));
  EXPECT_EQ(computeFileLocalId(computeKey(Scope, kind::Class, "state"), "a.c"),
            readExpectedId(Source, "state"));
}

TEST(SymbolIdTest, Macros) {
  const std::string Source = "#define LIMIT 8";
  const uint64_t Key =
      appendSequence(Source.find("LIMIT") * 256 + kind::Macro, {"LIMIT"});
  EXPECT_EQ(computeFileLocalId(Key, "a.c"), readExpectedId(Source, "LIMIT"));
  EXPECT_EQ(appendSequence(kind::Macro, {"__LINE__"}),
            readExpectedId("int line = __LINE__;", "__LINE__"));
}

TEST(SymbolIdTest, File) {
  EXPECT_EQ(hashBytes("a.h"), readExpectedId("#include \"a.h\"", "a.h"));
}

TEST(SymbolIdTest, Local) {
  EXPECT_EQ(hashPair(hashBytes("width"), kind::Parameter),
            readExpectedId("int area(int width);", "width"));
}

TEST(SymbolIdTest, Namespaces) {
  const uint64_t InlineScope = appendSequence(GlobalScope, {"v1"});
  EXPECT_EQ(computeKey(InlineScope, kind::Variable, "total"),
            readExpectedId("inline namespace v1 { int total; }", "total"));

  const uint64_t AnonymousScope = computeKey(GlobalScope, kind::Namespace, "");
  const uint64_t Key = computeKey(AnonymousScope, kind::Variable, "total");
  EXPECT_EQ(computeFileLocalId(Key, "a.cc"),
            readExpectedId("namespace { int total; }", "total"));
}

TEST(SymbolIdTest, CXXOverloads) {
  const uint64_t Key = computeKey(GlobalScope, kind::Function, "area");
  const uint64_t IntType = hashType({"int"});
  EXPECT_EQ(appendSequence(Key, {256, IntType}),
            readExpectedId("int area(int);", "area"));

  const uint64_t StringType =
      hashType({"Pointer", hashType({"char"}) + ConstQualifier});
  EXPECT_EQ(appendSequence(Key, {2 * 256, StringType, hashType({"double"})}),
            readExpectedId("int area(const char *, double);", "area"));

  const uint64_t ArrayType =
      hashType({"ConstantArray", IntType, 4}) + ConstQualifier;
  EXPECT_EQ(
      appendSequence(Key, {256, hashType({"LValueReference", ArrayType})}),
      readExpectedId("int area(const int (&)[4]);", "area"));

  const uint64_t FunctionType =
      hashType({"FunctionProto", hashType({"void"}), 256, IntType, 1});
  EXPECT_EQ(appendSequence(Key, {256, hashType({"Pointer", FunctionType})}),
            readExpectedId("int area(void (*)(int) noexcept);", "area"));
}

TEST(SymbolIdTest, Methods) {
  const uint64_t BoxKey = computeKey(GlobalScope, kind::Class, "Box");
  EXPECT_EQ(appendSequence(computeKey(BoxKey, kind::Method, "size"),
                           {16 + ConstQualifier}),
            readExpectedId("struct Box { int size() const &; };", "size"));
  EXPECT_EQ(appendSequence(computeKey(BoxKey, kind::Constructor, "Box"),
                           {256, hashType({"int"})}),
            readExpectedId("struct Box { Box(int); };", "Box"));
  EXPECT_EQ(
      appendSequence(computeKey(BoxKey, kind::Method, "operator"),
                     {0, hashType({"bool"})}),
      readExpectedId("struct Box { operator bool(); };", "operator bool"));
}

TEST(SymbolIdTest, ClassTemplateSpecializations) {
  const std::string Template = "template <class T> struct Box;";
  const uint64_t Key = computeKey(GlobalScope, kind::Class, "Box");
  EXPECT_EQ(Key, readExpectedId(Template, "Box"));
  EXPECT_EQ(appendSequence(Key, {hashType({"int"})}),
            readExpectedId(Template + " template <> struct Box<int>;", "Box"));

  const uint64_t PointerType =
      hashType({"Pointer", hashType({FirstTemplateParameter})});
  EXPECT_EQ(
      appendSequence(Key, {",", PointerType}),
      readExpectedId(Template + " template <class T> struct Box<T *>;", "Box"));
}

TEST(SymbolIdTest, FunctionTemplates) {
  const uint64_t VoidType = hashType({"void"});
  const uint64_t ReferenceType =
      hashType({"LValueReference", hashType({FirstTemplateParameter})});
  EXPECT_EQ(appendSequence(computeKey(GlobalScope, kind::Function, "swap"),
                           {256, ReferenceType, ",", VoidType}),
            readExpectedId("template <class T> void swap(T &);", "swap"));

  // The operands of `N > 1` are appended from last to first.
  EXPECT_EQ(
      appendSequence(computeKey(GlobalScope, kind::Function, "fill"),
                     {0, ",", hashType({"int"}), VoidType, ">", 1,
                      FirstTemplateParameter}),
      readExpectedId("template <int N> void fill() requires (N > 1);", "fill"));
}

} // namespace
