//===- Coverage.cpp - Check an index against the tokens of its files ------===//
//     xref-coverage INDEX [--list]
//
// Counts the identifiers in compiled code that have no occurrence, and the
// occurrences whose token is not their symbol's name. Exits with status 1 if
// there is any such occurrence, or if under 99.5% of the identifiers resolve.
// --list also prints each unresolved or dependent identifier.

#include "test/plugin/tools/MacroUsage.h"
#include "viewer/analysis/Declarations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <vector>

using llvm::StringRef;

namespace xref::coverage {
namespace {

namespace role = format::role;

constexpr double MinResolvedPercent = 99.5;

enum TokenCategory {
  Resolved,
  Unresolved,
  UnresolvedInMacroArgument,
  UnresolvedInMacroBody,
  // The remaining categories do not count towards the percentage.
  Dependent,
  InUnexpandedMacro,
  DiscardedByMacro,
  NotASymbol,
  NameMismatch,
  CategoryCount,
};

constexpr std::array<const char *, CategoryCount> CategoryLabels = {
    "resolved",
    "unresolved",
    "unresolved in a macro's argument",
    "unresolved in a macro's body",
    "dependent, in a template",
    "in a macro never expanded",
    "pasted, stringified or dropped by a macro",
    "attribute, pragma or contextual keyword",
    "on the wrong token",
};

std::string removeLineSplices(StringRef Text) {
  std::string Result = Text.str();
  std::erase_if(Result, [](char Character) {
    return StringRef("\\\r\n").contains(Character);
  });
  return Result;
}

/// Returns true if a reference to \p SymbolName can begin with \p TokenText.
bool isTokenOfName(StringRef TokenText, StringRef SymbolName) {
  if (SymbolName.starts_with("~"))
    return TokenText == "~";
  if (TokenText == SymbolName)
    return true;
  if (!SymbolName.consume_front("operator") || SymbolName.empty())
    return false;
  // `a + b` refers to operator+, and `a[i]` to operator[].
  return TokenText == "operator" || (std::ispunct(SymbolName.front()) &&
                                     SymbolName.starts_with(TokenText));
}

bool isSpelledRef(const query::Occurrence &Ref) {
  return !(Ref.Roles & (role::Implicit | role::Pasted));
}

/// Returns true if token \p I is part of a name that has an occurrence.
bool isResolved(const TokenizedFile &File, size_t I) {
  const auto HasSpelledRef = [&](size_t TokenIndex) {
    return llvm::any_of(File.getTokenRefs(TokenIndex), isSpelledRef);
  };
  // The occurrences of `~Name` and `operator""_suffix` are at the first token.
  const StringRef PreviousText = File.getTokenText(I - 1);
  return HasSpelledRef(I) || (PreviousText == "~" && HasSpelledRef(I - 1)) ||
         (PreviousText == "\"\"" && HasSpelledRef(I - 2));
}

/// Returns true if token \p I is a member name or a callee.
bool canBeDependent(const TokenizedFile &File, size_t I) {
  return File.isPrecededBy(I, ".") || File.isPrecededBy(I, "->") ||
         File.isPrecededBy(I, "::") || File.isPrecededBy(I, "template") ||
         File.isFollowedBy(I, "(");
}

/// Returns the offset of the last token of the template that declares
/// \p Parameter, which is an element of File.Refs, or 0.
uint32_t findTemplateEndOffset(const TokenizedFile &File,
                               const query::Occurrence &Parameter) {
  const size_t ParameterIndex = &Parameter - File.Refs.data();
  for (const query::Occurrence &Ref :
       llvm::drop_begin(File.Refs, ParameterIndex))
    if (Ref.Target == Parameter.Container &&
        (Ref.Roles & role::DeclarationOrDefinition))
      return Ref.LastTokenOffset;
  return 0;
}

class CoverageChecker {
public:
  CoverageChecker(const query::IndexSnapshot &Snapshot, MacroUsage &Macros,
                  bool ShouldListTokens)
      : Snapshot(Snapshot), Macros(Macros), ShouldListTokens(ShouldListTokens) {
  }

  void checkIdentifiers(const TokenizedFile &File) {
    const std::vector<source::ByteRange> SkippedRanges =
        query::getSkippedRanges(Snapshot, File.File);
    auto SkippedRange = SkippedRanges.begin();
    uint32_t TemplateEndOffset = 0;
    TokenContext Context(Snapshot, File);
    for (size_t I = 0; I < File.Tokens.size(); ++I) {
      Context.advanceTo(I);
      const source::Token &Token = File.Tokens[I];
      for (const query::Occurrence &Ref : File.getTokenRefs(I))
        if (isTemplateParameterDefinition(Ref))
          TemplateEndOffset =
              std::max(TemplateEndOffset, findTemplateEndOffset(File, Ref));

      while (SkippedRange != SkippedRanges.end() &&
             SkippedRange->End <= Token.Offset)
        ++SkippedRange;
      const bool IsSkipped = SkippedRange != SkippedRanges.end() &&
                             SkippedRange->Begin <= Token.Offset;
      if (IsSkipped || Token.Kind != source::TokenKind::Identifier ||
          source::isKeyword(Token.Text))
        continue;
      const bool IsInTemplate = Token.Offset <= TemplateEndOffset;
      countToken(classifyIdentifier(File, I, Context, IsInTemplate), File,
                 Token.Offset, Token.Text);
    }
  }

  void checkOccurrences(const TokenizedFile &File) {
    for (const query::Occurrence &Ref : File.Refs) {
      if (!isSpelledRef(Ref))
        continue;
      const std::string Name = query::getSymbolName(Snapshot, Ref.Target);
      const auto Token = std::ranges::lower_bound(File.Tokens, Ref.Offset, {},
                                                  &source::Token::Offset);
      if (Token == File.Tokens.end() || Token->Offset != Ref.Offset ||
          !isTokenOfName(removeLineSplices(Token->Text), Name))
        countToken(NameMismatch, File, Ref.Offset, Name);
    }
  }

  /// Returns true if the index passes.
  bool printSummary() const {
    for (const auto [Count, Label] : llvm::zip(TokenCounts, CategoryLabels))
      llvm::outs() << llvm::format("%9zu %s\n", Count, Label);
    const size_t TotalCount = TokenCounts[Resolved] + TokenCounts[Unresolved] +
                              TokenCounts[UnresolvedInMacroArgument] +
                              TokenCounts[UnresolvedInMacroBody];
    const double Percent =
        100.0 * TokenCounts[Resolved] / std::max<size_t>(1, TotalCount);
    llvm::outs() << llvm::format("%8.2f%% of identifiers resolve\n", Percent);
    return Percent >= MinResolvedPercent && TokenCounts[NameMismatch] == 0;
  }

private:
  bool isTemplateParameterDefinition(const query::Occurrence &Ref) const {
    return Ref.Container && (Ref.Roles & role::Definition) &&
           query::getSymbolKind(Snapshot, Ref.Target) ==
               format::SymbolKind::TemplateParameter;
  }

  TokenCategory classifyIdentifier(const TokenizedFile &File, size_t I,
                                   const TokenContext &Context,
                                   bool IsInTemplate) {
    if (Context.EnclosingMacro && !Macros.isExpanded(*Context.EnclosingMacro) &&
        !File.isDirective(I - 1))
      return InUnexpandedMacro;
    if (isResolved(File, I))
      return Resolved;

    const StringRef Text = File.getTokenText(I);
    const bool IsInNonCodeDirective = File.Tokens[I].IsInDirective &&
                                      !Context.EnclosingMacro &&
                                      !Context.DirectiveName.ends_with("if");
    if (Context.isInAttribute() || IsInNonCodeDirective || Text == "defined" ||
        Text == "override" || Text == "final")
      return NotASymbol;

    const std::vector<MacroArgument> Arguments =
        Context.getEnclosingArguments();
    if (File.isStringifiedOrPasted(I) || !Macros.areArgumentsParsed(Arguments))
      return DiscardedByMacro;
    if (IsInTemplate && canBeDependent(File, I))
      return Dependent;
    if (!Arguments.empty())
      return UnresolvedInMacroArgument;
    return Context.EnclosingMacro ? UnresolvedInMacroBody : Unresolved;
  }

  void countToken(TokenCategory Category, const TokenizedFile &File,
                  uint32_t Offset, StringRef Name) {
    ++TokenCounts[Category];
    const bool ShouldPrint =
        Category == NameMismatch ||
        (ShouldListTokens && Category != Resolved && Category <= Dependent);
    if (!ShouldPrint)
      return;
    const source::SourceLine Line = File.Lines.getLineAtOffset(Offset);
    llvm::outs() << Snapshot.getReader().getPath(File.File) << ':'
                 << Line.Number << ':' << Line.getColumn(Offset) << ": " << Name
                 << ": " << CategoryLabels[Category] << '\n';
  }

  const query::IndexSnapshot &Snapshot;
  MacroUsage &Macros;
  bool ShouldListTokens;
  std::array<size_t, CategoryCount> TokenCounts{};
};

} // namespace
} // namespace xref::coverage

int main(int Argc, char **Argv) {
  using namespace xref;
  const llvm::ExitOnError ExitOnErr("xref-coverage: ", 2);
  const auto Snapshot =
      ExitOnErr(query::IndexSnapshot::open(Argc > 1 ? Argv[1] : "xref.idx"));
  const bool ShouldListTokens = Argc > 2 && StringRef(Argv[2]) == "--list";
  const std::vector<index::FileIdx> Files =
      analysis::getIndexedFiles(*Snapshot);

  coverage::MacroUsage Macros;
  for (const index::FileIdx File : Files)
    Macros.addFile(*Snapshot, coverage::TokenizedFile(*Snapshot, File));

  coverage::CoverageChecker Checker(*Snapshot, Macros, ShouldListTokens);
  for (const index::FileIdx File : Files) {
    const coverage::TokenizedFile Tokens(*Snapshot, File);
    Checker.checkIdentifiers(Tokens);
    Checker.checkOccurrences(Tokens);
  }
  ExitOnErr(Snapshot->getReader().checkIntegrity());
  return Checker.printSummary() ? 0 : 1;
}
