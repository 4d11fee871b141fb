//===- LocationResolver.cpp - Convert source locations to file offsets ----===//

#include "plugin/source/LocationResolver.h"

#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace xref::plugin::source {

using model::FileIdx;
using model::Position;

namespace {

const char *skipSplices(const char *Text) {
  while (Text[0] == '\\' && isVerticalWhitespace(Text[1]))
    Text += Text[1] == '\r' && Text[2] == '\n' ? 3 : 2;
  return Text;
}

/// Advances \p Cursor over the characters that match \p Prefix, ignoring line
/// splices. Returns whether all of \p Prefix matched.
bool consumePrefix(const char *&Cursor, StringRef Prefix) {
  for (const char ExpectedChar : Prefix) {
    Cursor = skipSplices(Cursor);
    if (*Cursor != ExpectedChar)
      return false;
    ++Cursor;
  }
  return true;
}

} // namespace

LocationResolver::FileRange
LocationResolver::findFileRange(SourceLocation Loc) {
  // LexedRanges has no macro expansions, so unlike the SourceManager's table it
  // fits in the CPU cache. The search is branchless because its comparisons are
  // unpredictable.
  const LocOffset RawLoc = Loc.getRawEncoding();
  const FileRange *Range = LexedRanges.data();
  for (size_t Count = LexedRanges.size(); Count > 1; Count -= Count / 2)
    Range += Range[Count / 2].Begin <= RawLoc ? Count / 2 : 0;
  if (RawLoc - Range->Begin < Range->Size)
    return *Range;

  // The file was not lexed in this unit, or Loc is at its end.
  const SrcMgr::SLocEntry &Entry = EntryCache.getEntry(Loc);
  const FileIdx File =
      Entry.isFile() ? Files.getOrAddFile(Entry.getFile()) : FileIdx::None;
  if (File == FileIdx::None)
    return {};
  return {Entry.getOffset(), Entry.getFile().getContentCache().getSize(), File};
}

Position LocationResolver::getFilePositionSlow(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const LocOffset RawLoc = Loc.getRawEncoding();
  FileRange &CachedRange = RecentRanges[(RawLoc >> 12) % RecentRanges.size()];
  if (RawLoc - CachedRange.Begin >= CachedRange.Size) {
    const FileRange Range = findFileRange(Loc);
    if (Range.File == FileIdx::None)
      return {};
    CachedRange = Range;
  }
  LastRange = CachedRange;
  return {LastRange.File, RawLoc - LastRange.Begin};
}

SpellingLoc LocationResolver::getMacroBodyLoc(SourceLocation FirstTokenLoc) {
  SpellingLoc BodyLoc(getFilePosition(FirstTokenLoc));
  BodyLoc.IsInMacroBody = true;
  BodyLoc.MacroBodyOffset = BodyLoc.Pos.Offset;
  return BodyLoc;
}

SpellingLoc LocationResolver::getMacroSpellingLoc(SourceLocation Loc) {
  assert(Loc.isMacroID() && "the location is in a macro expansion");
  do {
    const SrcMgr::SLocEntry &Entry = EntryCache.getEntry(Loc);
    const SrcMgr::ExpansionInfo &Expansion = Entry.getExpansion();
    const LocOffset OffsetInExpansion = getLocOffset(Loc) - Entry.getOffset();
    const SourceLocation StartLoc = Expansion.getSpellingLoc();
    if (Expansion.isMacroArgExpansion() || StartLoc.isMacroID()) {
      Loc = StartLoc.getLocWithOffset(OffsetInExpansion);
      continue;
    }
    const auto It = MacroBodies.find(StartLoc);
    SpellingLoc BodyLoc =
        It != MacroBodies.end() ? It->second : getMacroBodyLoc(StartLoc);
    if (!BodyLoc.Pos) {
      // The token is in Clang's scratch buffer or in the predefines.
      SpellingLoc PastedLoc(getFileLoc(Loc));
      PastedLoc.IsPasted = true;
      return PastedLoc;
    }
    BodyLoc.Pos.Offset += OffsetInExpansion;
    return BodyLoc;
  } while (Loc.isMacroID());
  return {getFilePosition(Loc)};
}

/// Clang's location for a token includes a line splice directly before it.
Position LocationResolver::skipLineSplices(Position Pos) {
  if (Pos && Files[Pos.File].Splices.mayHaveSplice(Pos.Offset)) {
    const char *Text = getTextAt(Pos).data();
    Pos.Offset += skipSplices(Text) - Text;
  }
  return Pos;
}

SpellingLoc LocationResolver::getSpellingLocSlow(SourceLocation Loc) {
  SpellingLoc Result = Loc.isFileID() ? SpellingLoc{getFilePosition(Loc)}
                                      : getMacroSpellingLoc(Loc);
  Result.Pos = skipLineSplices(Result.Pos);
  return Result;
}

SourceLocation LocationResolver::getFileLocSlow(SourceLocation Loc,
                                                ExpansionBound Bound) {
  while (Loc.isMacroID()) {
    const SrcMgr::SLocEntry &Entry = EntryCache.getEntry(Loc);
    const SrcMgr::ExpansionInfo &Expansion = Entry.getExpansion();
    if (Expansion.isMacroArgExpansion())
      Loc = Expansion.getSpellingLoc().getLocWithOffset(getLocOffset(Loc) -
                                                        Entry.getOffset());
    else
      Loc = Bound == ExpansionBound::Begin ? Expansion.getExpansionLocStart()
                                           : Expansion.getExpansionLocEnd();
  }
  return Loc;
}

bool LocationResolver::isSpelledAt(SourceLocation Loc, StringRef Name) {
  const SpellingLoc TokenLoc = getSpellingLoc(Loc);
  if (!TokenLoc.Pos)
    return false;
  const char *TokenStart = TokenLoc.IsPasted ? SourceMgr.getCharacterData(Loc)
                                             : getTextAt(TokenLoc.Pos).data();
  const char *Cursor = TokenStart;
  if (consumePrefix(Cursor, Name))
    return !isAsciiIdentifierContinue(*Cursor);
  if (Name.front() == '~')
    return *TokenStart == '~';

  constexpr llvm::StringLiteral Keyword = "operator";
  if (!Name.consume_front(Keyword) || Name.empty() ||
      isAsciiIdentifierContinue(Name.front()))
    return false;
  // `operator +`, with a space, has matched as far as the keyword.
  if (static_cast<size_t>(Cursor - TokenStart) >= Keyword.size())
    return true;
  return Name == "()" || Name == "[]" ? *TokenStart == Name.front()
                                      : consumePrefix(TokenStart, Name);
}

void LocationResolver::addMacroBody(SourceLocation FirstTokenLoc,
                                    model::SymbolIdx Macro) {
  SpellingLoc BodyLoc = getMacroBodyLoc(FirstTokenLoc);
  BodyLoc.MacroSymbol = Macro;
  MacroBodies.try_emplace(FirstTokenLoc, BodyLoc);
}

void LocationResolver::addCounterExpansion(unsigned Value, SourceLocation Loc) {
  CounterLocs[Value] = Loc;
}

StringRef LocationResolver::stripCounterSuffix(StringRef Name, Position Pos) {
  StringRef Stem = Name.rtrim('_');
  // Try each suffix length, because the stem may end in a digit too, as in
  // `__UNIQUE_ID_ipv6` ## `12`.
  for (uint64_t Value = 0, Scale = 1;
       Stem.size() > 1 && isDigit(Stem.back()) && Scale < UINT32_MAX;
       Scale *= 10) {
    Value += Scale * (Stem.back() - '0');
    Stem = Stem.drop_back();
    const auto It = CounterLocs.find(Value);
    if (It != CounterLocs.end() &&
        skipLineSplices(getFileLoc(It->second)) == Pos)
      return Stem;
  }
  return Name;
}

} // namespace xref::plugin::source
