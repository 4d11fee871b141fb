//===- DeclTextTest.cpp - Test signature and doc comment extraction -------===//
// In the inputs, '@' precedes a declaration's first token, '^' its name and '$'
// its last token.

#include "viewer/query/DeclText.h"

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace xref::query {
namespace {

using format::SymbolKind;

struct AnnotatedSource {
  std::string Text;
  Occurrence Declaration;
};

AnnotatedSource parseAnnotations(std::string_view Input) {
  AnnotatedSource Source;
  for (const char Byte : Input) {
    if (Byte == '@')
      Source.Declaration.FirstTokenOffset = Source.Text.size();
    else if (Byte == '^')
      Source.Declaration.Offset = Source.Text.size();
    else if (Byte == '$')
      Source.Declaration.LastTokenOffset = Source.Text.size();
    else
      Source.Text += Byte;
  }
  return Source;
}

TEST(DeclTextTest, ExtractsSignature) {
  const struct {
    SymbolKind Kind;
    const char *Input, *ExpectedSignature;
  } TestCases[] = {
      {SymbolKind::Function, "int a; @int ^f(int x$);", "int f(int x)"},
      {SymbolKind::Function, "@int ^f() { return 1; $}", "int f()"},
      {SymbolKind::Function, "@int ^f() try {} catch (...) {$}", "int f()"},
      {SymbolKind::Function, "@void\n^f(\n  int a , // A.\n  int b /**/\n$);",
       "void f(int a, int b)"},
      {SymbolKind::Function, "@void ^f(Box b = {}$);", "void f(Box b = {})"},
      {SymbolKind::Function, "@void ^f(\n#if A\nint a\n#endif\n$);",
       "void f(int a)"},
      {SymbolKind::Function, "@int ^f PARAMS((int$));", "int f PARAMS((int))"},
      {SymbolKind::Method, "@virtual void ^f() const = $0;",
       "virtual void f() const = 0"},
      {SymbolKind::Method, "@bool ^operator()(int) const {$}",
       "bool operator()(int) const"},
      {SymbolKind::Constructor, "@explicit ^Box(int n) : N(n) {$}",
       "explicit Box(int n)"},
      {SymbolKind::Class, "@template <class T>\nclass ^Box : public Base {$};",
       "template <class T> class Box : public Base"},
      {SymbolKind::Typedef, "@typedef struct { struct {} a; } ^$Pair;",
       "typedef struct {...} Pair"},
      {SymbolKind::Typedef, "@using ^Size = $int;", "using Size = int"},
      {SymbolKind::Variable, "@static int ^a[2] = {1, 2$};", "static int a[2]"},
      {SymbolKind::Field, "@int ^bits : $3;", "int bits : 3"},
      {SymbolKind::Local, "@int ^n = $1;", "int n"},
      {SymbolKind::Parameter, "void f(@int ^n = $1);", "int n = 1"},
      {SymbolKind::Enumerator, "enum { @^Fast = 1 << $2 };", "Fast = 1 << 2"},
      {SymbolKind::Label, "@^retry: f($);", "retry"},
      {SymbolKind::Macro, "#define @^RUN(x) \\\n  { x; $}",
       "#define RUN(x) { x; }"},
      {SymbolKind::Macro, "@#define ^OPEN $(", "#define OPEN ("},
  };
  for (const auto &[Kind, Input, ExpectedSignature] : TestCases) {
    const auto [Text, Declaration] = parseAnnotations(Input);
    EXPECT_EQ(extractSignature(Text, Declaration, Kind), ExpectedSignature)
        << Input;
  }
}

TEST(DeclTextTest, TruncatesLongSignature) {
  const auto [Text, Declaration] =
      parseAnnotations("@void ^f(int " + std::string(1000, 'x') + "$);");
  EXPECT_EQ(extractSignature(Text, Declaration, SymbolKind::Function),
            "void f(int ...");
}

TEST(DeclTextTest, ExtractsDocComment) {
  const struct {
    const char *Input, *ExpectedComment;
  } TestCases[] = {
      {"@int ^$a;", ""},
      // Comments above the declaration.
      {"// One.\n@int ^$a;", "One."},
      {"  /// One.\n  ///\n  ///   Two.\n  @int ^$a;", "One.\n\n  Two."},
      {"//! One.\r\n//! Two.\r\n@int ^$a;", "One.\nTwo."},
      {"// One.\r// Two.\r@int ^$a;", "One.\nTwo."},
      {"/** One. **/\n@int ^$a;", "One."},
      {"/*\n * One.\n *\n * Two.\n */\n@int ^$a;", "One.\n\nTwo."},
      {"\xEF\xBB\xBF// One.\n@int ^$a;", "One."},
      {"// License.\n\n// One.\n@int ^$a;", "One."},
      {"// One.\n#define @^A $1", "One."},
      // Comments after the declaration.
      {"@int ^$a; ///< One.\nint b;", "One."},
      {"enum {\n  @^$A, /* One. */\n};", "One."},
      {"// One.\n@int ^$a; // Two.", "One."},
      // Comments that do not document the declaration.
      {"// Section.\n\n@int ^$a;", ""},
      {"int b; // Of b.\n@int ^$a;", ""},
      {"int b; /* Of b. */\n@int ^$a;", ""},
      {"// Of f.\nvoid f(@int ^$a);", ""},
      {"@int ^$a;\n// Of b.\nint b;", ""},
      {"@namespace ^ui {\n$} // namespace ui", ""},
  };
  for (const auto &[Input, ExpectedComment] : TestCases) {
    const auto [Text, Declaration] = parseAnnotations(Input);
    EXPECT_EQ(extractDocComment(Text, Declaration), ExpectedComment) << Input;
  }
}

} // namespace
} // namespace xref::query
