//===- DeclText.cpp - Extract signatures and doc comments from source text ===//

#include "viewer/query/DeclText.h"

#include "format/index/TextBlocks.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <optional>
#include <vector>

using llvm::StringRef;

namespace xref::query {

namespace role = format::role;
using format::SymbolKind;
using source::ByteRange;

namespace {

constexpr size_t MaxSignatureBytes = 1000;
/// The distance from a declaration within which its doc comment is read.
constexpr size_t MaxCommentBytes = 16 << 10;

/// Returns whether the token \p Spelling, which follows the declared name and
/// is outside brackets, ends the signature of a symbol of kind \p Kind.
bool endsSignature(StringRef Spelling, SymbolKind Kind) {
  if (Kind == SymbolKind::Macro)
    return false;
  if (Spelling == ";" || Spelling == "{")
    return true;
  if (format::isCallable(Kind))
    return Spelling == ":" || Spelling == "try";
  if (Kind == SymbolKind::Label)
    return Spelling == ":";
  return Spelling == "=" &&
         (Kind == SymbolKind::Variable || Kind == SymbolKind::Field ||
          Kind == SymbolKind::Local);
}

/// Returns whether whitespace between \p Signature and the next token,
/// \p Spelling, is kept.
bool needsSeparatingSpace(StringRef Signature, StringRef Spelling) {
  return !Signature.empty() && Signature.back() != '(' && Spelling != ")" &&
         Spelling != ",";
}

StringRef stripLineMarkers(StringRef Line) {
  Line = Line.trim();
  if (Line.consume_back("*/"))
    Line = Line.rtrim('*').rtrim();
  if (Line.consume_front("//"))
    Line = Line.ltrim('/');
  else if (Line.starts_with("/*"))
    Line = Line.drop_front().ltrim('*');
  else
    Line = Line.ltrim('*');
  // Doxygen's "//!" and "///<".
  Line.consume_front("!");
  Line.consume_front("<");
  Line.consume_front(" ");
  return Line;
}

std::string stripCommentMarkers(StringRef Comment) {
  std::vector<StringRef> Lines;
  while (!Comment.empty()) {
    const size_t LineLength = index::findNextLineOffset(Comment, 0);
    Lines.push_back(stripLineMarkers(Comment.take_front(LineLength)));
    Comment = Comment.substr(LineLength);
  }
  return StringRef(llvm::join(Lines, "\n")).trim().str();
}

/// Removes the last line and the line terminator before it from \p Text, and
/// returns the line.
StringRef consumeLastLine(StringRef &Text) {
  const StringRef Line = Text.substr(Text.find_last_of("\r\n") + 1);
  Text = Text.drop_back(Line.size());
  if (!Text.consume_back("\r\n") && !Text.empty())
    Text = Text.drop_back();
  return Line;
}

/// Returns the block comment that ends \p Text, unless code precedes it on its
/// first line.
StringRef findFinalBlockComment(StringRef Text) {
  const size_t CommentOffset = Text.rfind("/*");
  StringRef PrecedingText = Text.take_front(CommentOffset);
  const bool StartsLine = consumeLastLine(PrecedingText).trim().empty();
  return StartsLine ? Text.substr(CommentOffset) : "";
}

/// Returns the consecutive "//" lines that end \p Text.
StringRef findFinalLineComments(StringRef Text) {
  size_t CommentOffset = Text.size();
  for (StringRef RemainingText = Text; !RemainingText.empty();) {
    const StringRef Line = consumeLastLine(RemainingText);
    if (!Line.ltrim().starts_with("//"))
      break;
    CommentOffset = Line.begin() - Text.begin();
  }
  return Text.substr(CommentOffset);
}

/// \p PrecedingText ends at the first token of a declaration.
StringRef findLeadingComment(StringRef PrecedingText) {
  PrecedingText.consume_front(source::ByteOrderMark);
  PrecedingText = PrecedingText.take_back(MaxCommentBytes);
  // Text before the declaration on its line must be a prefix of it, such as
  // "#define", and not another declaration.
  const StringRef LinePrefix = consumeLastLine(PrecedingText);
  if (LinePrefix.find_first_of(";{}(,=") != StringRef::npos)
    return "";
  StringRef RemainingText = PrecedingText;
  return consumeLastLine(RemainingText).rtrim().ends_with("*/")
             ? findFinalBlockComment(PrecedingText)
             : findFinalLineComments(PrecedingText);
}

/// \p FollowingText begins after the last token of a declaration.
StringRef findTrailingComment(StringRef FollowingText) {
  FollowingText = FollowingText.take_front(MaxCommentBytes).ltrim(" \t;,");
  if (!FollowingText.starts_with("//") && !FollowingText.starts_with("/*"))
    return "";
  return source::Lexer(FollowingText).lexToken()->Text;
}

/// A part of a file, with a declaration whose offsets are relative to Text.
struct DeclExcerpt {
  std::string Text;
  Occurrence Declaration;
};

/// Decompresses only the blocks that can contain the signature or the doc
/// comment of \p Declaration.
DeclExcerpt readExcerpt(const index::IndexReader &Reader,
                        const Occurrence &Declaration) {
  DeclExcerpt Excerpt{"", Declaration};
  const size_t EndOffset =
      Declaration.LastTokenOffset + MaxSignatureBytes + MaxCommentBytes;
  uint32_t SkippedBytes = 0;
  for (const index::TextBlock &Block :
       index::readTextBlockTable(Reader, Declaration.File)) {
    if (Block.Offset + Block.Size + MaxCommentBytes <
        Declaration.FirstTokenOffset)
      SkippedBytes += Block.Size;
    else if (Block.Offset <= EndOffset)
      Excerpt.Text += index::readText(Reader, Block);
  }
  Excerpt.Declaration.FirstTokenOffset -= SkippedBytes;
  Excerpt.Declaration.Offset -= SkippedBytes;
  Excerpt.Declaration.LastTokenOffset -= SkippedBytes;
  return Excerpt;
}

} // namespace

ByteRange getDeclarationRange(StringRef FileText,
                              const Occurrence &Declaration) {
  const uint32_t LastTokenLength =
      source::measureNameLength(FileText.substr(Declaration.LastTokenOffset));
  return {Declaration.FirstTokenOffset,
          Declaration.LastTokenOffset + LastTokenLength};
}

std::string extractSignature(StringRef FileText, const Occurrence &Declaration,
                             SymbolKind Kind) {
  const bool IsMacro = Kind == SymbolKind::Macro;
  const ByteRange Extent = getDeclarationRange(FileText, Declaration);
  source::Lexer TokenStream(FileText.take_front(Extent.End), Extent.Begin);
  std::string Signature;
  int BracketDepth = 0, BraceDepth = 0;
  uint32_t PreviousTokenEnd = Extent.Begin;
  while (const std::optional<source::Token> Tok = TokenStream.lexToken()) {
    const StringRef Spelling = Tok->Text;
    if (Tok->Kind == source::TokenKind::Comment ||
        (Tok->IsInDirective && !IsMacro))
      continue;
    if (Tok->Offset > Declaration.Offset && BracketDepth <= 0 &&
        endsSignature(Spelling, Kind))
      break;

    // Abbreviate the body in "typedef struct { ... } Name".
    if (Tok->Offset < Declaration.Offset &&
        (BraceDepth > 0 || Spelling == "{")) {
      if (Spelling == "{")
        ++BraceDepth;
      else if (Spelling == "}")
        --BraceDepth;
      if (BraceDepth == 0)
        Signature += " {...}";
      continue;
    }

    if (Signature.size() + Spelling.size() > MaxSignatureBytes)
      return Signature + " ...";
    if (Spelling == "(" || Spelling == "[")
      ++BracketDepth;
    else if (Spelling == ")" || Spelling == "]")
      --BracketDepth;
    if (Tok->Offset > PreviousTokenEnd &&
        needsSeparatingSpace(Signature, Spelling))
      Signature += ' ';
    Signature += Spelling.split('\n').first;
    PreviousTokenEnd = Tok->getEndOffset();
  }

  if (IsMacro)
    return Signature.starts_with('#') ? Signature : "#define " + Signature;
  // The extent of `int f PARAMS((int))` ends inside the macro's argument.
  Signature.append(std::max(BracketDepth, 0), ')');
  return Signature;
}

std::string extractDocComment(StringRef FileText,
                              const Occurrence &Declaration) {
  const ByteRange Extent = getDeclarationRange(FileText, Declaration);
  StringRef Comment = findLeadingComment(FileText.take_front(Extent.Begin));
  // A comment after a closing brace, like "// namespace ui", is not
  // documentation.
  if (Comment.empty() && !FileText.take_front(Extent.End).ends_with("}"))
    Comment = findTrailingComment(FileText.substr(Extent.End));
  return stripCommentMarkers(Comment);
}

DeclText getDeclText(const IndexSnapshot &Snapshot, Symbol Target) {
  // A namespace or a forward-declared class can have thousands of declarations.
  constexpr size_t MaxDeclarationCount = 8;
  Occurrences Declarations = findSymbolDeclarations(Snapshot, Target);
  const SymbolKind Kind = getSymbolKind(Snapshot, Target);
  // A prototype has the default arguments; a class definition has the bases.
  const format::RoleSet PreferredRole =
      format::isCallable(Kind) ? role::Declaration : role::Definition;
  std::ranges::stable_partition(Declarations, [&](const Occurrence &Ref) {
    return (Ref.Roles & PreferredRole) != 0;
  });

  DeclText Result;
  for (const Occurrence &Ref :
       llvm::ArrayRef(Declarations).take_front(MaxDeclarationCount)) {
    const auto [Text, Declaration] = readExcerpt(Snapshot.getReader(), Ref);
    if (Result.Signature.empty())
      Result.Signature = extractSignature(Text, Declaration, Kind);
    // A comment above a forward declaration describes a group of them.
    if (!format::isType(Kind) || (Ref.Roles & role::Definition))
      Result.DocComment = extractDocComment(Text, Declaration);
    if (!Result.DocComment.empty() || format::isType(Kind))
      break;
  }
  return Result;
}

} // namespace xref::query
