//===- QualifiedName.cpp - Parse a symbol name that a user typed ----------===//

#include "viewer/source/QualifiedName.h"

#include "viewer/source/Lexer.h"

#include "llvm/ADT/StringExtras.h"

#include <cassert>

using llvm::StringRef;

namespace xref::source {

/// Puts one space after "operator" if an identifier follows, and otherwise
/// none.
static std::string normalizeOperatorName(StringRef Name) {
  assert(isOperatorName(Name) && "Name begins with the keyword operator");
  constexpr llvm::StringLiteral Keyword = "operator";
  const StringRef Spelling = Name.drop_front(Keyword.size()).ltrim();
  const bool NeedsSpace =
      !Spelling.empty() && (llvm::isAlpha(Spelling[0]) || Spelling[0] == '_');
  return Keyword.str() + (NeedsSpace ? " " : "") + Spelling.str();
}

QualifiedName parseQualifiedName(StringRef Text) {
  Text = Text.trim();
  for (const char *TagKeyword : {"struct ", "class ", "union ", "enum "})
    Text.consume_front(TagKeyword);

  QualifiedName Name;
  Name.IsFullyQualified = Text.consume_front("::");
  Name.Components.emplace_back();
  unsigned TemplateDepth = 0;
  while (!Text.empty() && Text != "()") {
    std::string &Component = Name.Components.back();
    // An operator name may contain "::", '<' and "()", so it extends to the
    // end.
    if (Component.empty() && isOperatorName(Text)) {
      Component = normalizeOperatorName(Text);
      break;
    }
    if (TemplateDepth == 0 && Text.consume_front("::")) {
      Name.Components.emplace_back();
      continue;
    }
    const char Byte = Text.front();
    Text = Text.drop_front();
    if (Byte == '<')
      ++TemplateDepth;
    else if (TemplateDepth == 0)
      Component += Byte;
    else if (Byte == '>')
      --TemplateDepth;
  }
  return Name;
}

} // namespace xref::source
