//===- TokenContext.h - Track the brackets and directive of a token -------===//

#ifndef XREF_TEST_PLUGIN_TOOLS_TOKENCONTEXT_H
#define XREF_TEST_PLUGIN_TOOLS_TOKENCONTEXT_H

#include "test/plugin/tools/TokenizedFile.h"
#include "viewer/query/Symbols.h"

#include <algorithm>
#include <compare>
#include <optional>
#include <utility>
#include <vector>

namespace xref::coverage {

/// One argument position of a function-like macro.
struct MacroArgument {
  query::Symbol Macro;
  unsigned Index = 0;

  auto operator<=>(const MacroArgument &) const = default;
};

class TokenContext {
public:
  TokenContext(const query::IndexSnapshot &Snapshot, const TokenizedFile &File)
      : Snapshot(Snapshot), File(File) {}

  /// Must be called for every token, in order.
  void advanceTo(size_t I) {
    const source::Token &Token = File.Tokens[I];
    if (File.isDirective(I) || (!Token.IsInDirective && isInDirective()))
      return switchDirective(I);
    if (Token.Text == "(" || Token.Text == "[")
      return openBracket(I);
    if (OpenBrackets.empty())
      return;
    if (Token.Text == ")" || Token.Text == "]")
      OpenBrackets.pop_back();
    else if (Token.Text == "," && OpenBrackets.back().Argument)
      ++OpenBrackets.back().Argument->Index;
  }

  /// Returns the macro that token \p I names, if any.
  std::optional<query::Symbol> findMacro(size_t I) const {
    for (const query::Occurrence &Ref : File.getTokenRefs(I))
      if (!(Ref.Roles & format::role::Pasted) &&
          query::getSymbolKind(Snapshot, Ref.Target) ==
              format::SymbolKind::Macro)
        return Ref.Target;
    return std::nullopt;
  }

  /// Returns the macro arguments that contain the token, outermost first.
  std::vector<MacroArgument> getEnclosingArguments() const {
    std::vector<MacroArgument> Arguments;
    for (const Bracket &OpenBracket : OpenBrackets)
      if (OpenBracket.Argument)
        Arguments.push_back(*OpenBracket.Argument);
    return Arguments;
  }

  bool isInAttribute() const {
    return !OpenBrackets.empty() && OpenBrackets.back().IsAttribute;
  }

  /// The name after the `#`, or empty outside a directive.
  llvm::StringRef DirectiveName;
  /// The macro whose #define contains the token.
  std::optional<query::Symbol> EnclosingMacro;

private:
  struct Bracket {
    std::optional<MacroArgument> Argument;
    bool IsAttribute = false;
  };

  bool isInDirective() const { return !DirectiveName.empty(); }

  /// Token \p I begins a directive, or is the first token after one.
  void switchDirective(size_t I) {
    const source::Token &Token = File.Tokens[I];
    if (isInDirective())
      OpenBrackets = std::exchange(BracketsOutsideDirective, {});
    DirectiveName = Token.IsInDirective ? Token.Text.ltrim("# \t") : "";
    EnclosingMacro.reset();
    if (isInDirective())
      BracketsOutsideDirective = std::exchange(OpenBrackets, {});
    if (DirectiveName == "define" && I + 1 < File.Tokens.size())
      EnclosingMacro = findMacro(I + 1);
  }

  /// Returns true if the bracket at \p I encloses names that are not symbols.
  bool isAttributeBracket(size_t I) const {
    const llvm::StringRef PreviousText = File.getTokenText(I - 1);
    if (File.getTokenText(I) == "(")
      return PreviousText.starts_with("__has_") ||
             PreviousText == "__declspec" ||
             File.getTokenText(I - 2).starts_with("__attribute");
    // `[[name]]`, or the name of an asm operand: `[name] "=r"(value)`.
    const size_t ConstraintIndex = std::min(I + 3, File.Tokens.size() - 1);
    return PreviousText == "[" ||
           File.Tokens[ConstraintIndex].Kind == source::TokenKind::Literal;
  }

  void openBracket(size_t I) {
    Bracket NewBracket;
    NewBracket.IsAttribute = isAttributeBracket(I);
    if (I && File.getTokenText(I) == "(")
      if (const std::optional<query::Symbol> Macro = findMacro(I - 1);
          Macro && Macro != EnclosingMacro)
        NewBracket.Argument = MacroArgument{*Macro};
    OpenBrackets.push_back(NewBracket);
  }

  const query::IndexSnapshot &Snapshot;
  const TokenizedFile &File;
  std::vector<Bracket> OpenBrackets;
  std::vector<Bracket> BracketsOutsideDirective;
};

} // namespace xref::coverage

#endif
