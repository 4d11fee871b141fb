//===- NormalizeSignature.cpp - Make signatures comparable ----------------===//

#include "viewer/analysis/NormalizeSignature.h"

#include "viewer/query/DeclText.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <map>
#include <optional>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::analysis {

using format::SymbolKind;
using query::Occurrence;

namespace {

/// Returns the greatest offset at which \p Declaration can declare a parameter.
/// The other locals in a macro's body depend on where it is expanded, so they
/// keep their names.
size_t findParameterLimit(StringRef FileText, const Occurrence &Declaration,
                          SymbolKind Kind) {
  if (Kind != SymbolKind::Macro)
    return Declaration.LastTokenOffset;
  const StringRef MacroText = FileText.substr(Declaration.Offset);
  const bool IsFunctionLike =
      MacroText.substr(source::measureNameLength(MacroText)).starts_with("(");
  return IsFunctionLike ? FileText.find(')', Declaration.Offset) : 0;
}

/// A copy of a declaration, with offsets that are relative to Text.
struct RewrittenDecl {
  std::string Text;
  Occurrence Declaration;
};

/// Copies \p Declaration, replacing each use of its Nth parameter with "$N" and
/// deleting the name from the parameter's own declaration.
RewrittenDecl replaceParameterNames(StringRef FileText,
                                    const Occurrence &Declaration,
                                    SymbolKind Kind,
                                    ArrayRef<Occurrence> LocalRefs) {
  RewrittenDecl Result{"", Declaration};
  Result.Declaration.FirstTokenOffset = 0;
  uint32_t ReadOffset = Declaration.FirstTokenOffset;
  const auto CopyTextUpTo = [&](uint32_t EndOffset) {
    if (ReadOffset <= Declaration.Offset)
      Result.Declaration.Offset =
          Result.Text.size() + (Declaration.Offset - ReadOffset);
    if (ReadOffset <= Declaration.LastTokenOffset)
      Result.Declaration.LastTokenOffset =
          Result.Text.size() + (Declaration.LastTokenOffset - ReadOffset);
    Result.Text += FileText.slice(ReadOffset, EndOffset);
    ReadOffset = EndOffset;
  };

  const size_t ParameterLimit = findParameterLimit(FileText, Declaration, Kind);
  std::map<query::Symbol, size_t> IndexByParameter;
  const Occurrence *FirstRef =
      std::ranges::lower_bound(LocalRefs, ReadOffset, {}, &Occurrence::Offset);
  for (const Occurrence &Ref : ArrayRef(FirstRef, LocalRefs.end())) {
    if (Ref.Offset > Declaration.LastTokenOffset)
      break;
    const bool IsParameter =
        Declaration.FirstTokenOffset <= Ref.Target.DeclOffset &&
        Ref.Target.DeclOffset <= ParameterLimit;
    if (!IsParameter || Ref.Offset < ReadOffset ||
        Ref.Offset == Declaration.Offset)
      continue;
    CopyTextUpTo(Ref.Offset);
    ReadOffset += source::measureNameLength(FileText.substr(ReadOffset));
    const size_t ParameterIndex =
        IndexByParameter.try_emplace(Ref.Target, IndexByParameter.size())
            .first->second;
    // Only a macro's parameters cannot be unnamed.
    if (!(Ref.Roles & format::role::DeclarationOrDefinition) ||
        Kind == SymbolKind::Macro)
      Result.Text += "$" + std::to_string(ParameterIndex);
  }
  CopyTextUpTo(query::getDeclarationRange(FileText, Declaration).End);
  return Result;
}

} // namespace

std::string normalizeSignature(StringRef FileText,
                               const Occurrence &Declaration, SymbolKind Kind,
                               ArrayRef<Occurrence> LocalRefs) {
  const RewrittenDecl Copy =
      replaceParameterNames(FileText, Declaration, Kind, LocalRefs);
  const std::string Signature =
      query::extractSignature(Copy.Text, Copy.Declaration, Kind);
  std::string Result;
  source::Lexer TokenStream(Signature);
  while (const std::optional<source::Token> Tok = TokenStream.lexToken())
    if (!llvm::is_contained({"inline", "extern", "friend"}, Tok->Text))
      Result.append(Tok->Text).append(" ");
  return Result;
}

} // namespace xref::analysis
