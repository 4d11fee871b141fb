//===- QualifiedNameTest.cpp - Test the parsing of symbol names -----------===//

#include "viewer/source/QualifiedName.h"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace xref::source {
namespace {

TEST(QualifiedNameTest, SplitsNameIntoComponents) {
  const struct {
    const char *Text;
    std::vector<std::string> ExpectedComponents;
    bool IsFullyQualified = false;
  } TestCases[] = {
      {"", {""}},
      {" draw\n", {"draw"}},
      {"ui::Widget::draw", {"ui", "Widget", "draw"}},
      {"::draw", {"draw"}, true},
      {"ui::", {"ui", ""}},
      {"Widget::~Widget()", {"Widget", "~Widget"}},
      {"(anonymous namespace)::f", {"(anonymous namespace)", "f"}},
      // Tag keywords.
      {"struct node", {"node"}},
      {"class ::ui::Widget", {"ui", "Widget"}, true},
      {"union value", {"value"}},
      {"enum Color", {"Color"}},
      {"structure", {"structure"}},
      // Template arguments and an empty parameter list.
      {"Box<int>::size()", {"Box", "size"}},
      {"Map<std::string, Box<a::b>>::find", {"Map", "find"}},
      {"Function<void()>::reset", {"Function", "reset"}},
      {"make<int>()", {"make"}},
      // Operators.
      {"Box::operator ==", {"Box", "operator=="}},
      {"Box<int>::operator<<", {"Box", "operator<<"}},
      {"Box::operator->", {"Box", "operator->"}},
      {"Box::operator()", {"Box", "operator()"}},
      {"Box::operator   bool", {"Box", "operator bool"}},
      {"Box::operator a::Size", {"Box", "operator a::Size"}},
      {"operator new[]", {"operator new[]"}},
      {"operators::add", {"operators", "add"}},
  };
  for (const auto &[Text, ExpectedComponents, IsFullyQualified] : TestCases) {
    const QualifiedName Name = parseQualifiedName(Text);
    EXPECT_EQ(Name.Components, ExpectedComponents) << Text;
    EXPECT_EQ(Name.IsFullyQualified, IsFullyQualified) << Text;
  }
}

} // namespace
} // namespace xref::source
