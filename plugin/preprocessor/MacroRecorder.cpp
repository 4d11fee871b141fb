//===- MacroRecorder.cpp - Turn preprocessor events into occurrences ------===//

#include "plugin/preprocessor/MacroRecorder.h"

#include "plugin/adt/Prefetch.h"
#include "plugin/preprocessor/DirectiveLexer.h"

#include <array>
#include <cassert>
#include <utility>

using namespace clang;

namespace xref::plugin::preprocessor {

namespace role = format::role;
using format::SymbolKind;
using model::FileIdx;
using model::Occurrence;
using model::OccurrenceLog;
using model::Position;
using model::Symbol;
using model::SymbolIdx;

Symbol MacroRecorder::makeSymbol(MacroRef Ref) {
  const Position Pos =
      Ref.Macro ? Locations.getSpellingLoc(Ref.Macro->getDefinitionLoc()).Pos
                : Position();
  const StringRef Name = Ref.Name->getName();
  const uint64_t Key = model::hashCombine(
      uint64_t{Pos.Offset} << 8 | model::toUnderlying(SymbolKind::Macro), Name);
  Symbol Result(Key, Name, SymbolKind::Macro, Pos.File);
  Result.IsExternal = !Pos;
  return Result;
}

SymbolIdx MacroRecorder::getOrCreateSymbol(MacroRef Ref) {
  const void *MapKey = Ref.Macro;
  if (!MapKey)
    MapKey = Ref.Name;
  if (const model::PointerMap::Slot Slot = SymbolsByMacro.find(MapKey))
    return SymbolsByMacro[Slot];

  const Symbol NewSymbol = makeSymbol(Ref);
  const bool IsDefinedInFile = NewSymbol.OwningFile != FileIdx::None;
  // A command-line macro has the same symbol as the undefined name.
  const SymbolIdx Index = Ref.Macro && !IsDefinedInFile
                              ? getOrCreateSymbol({Ref.Name, nullptr})
                              : Symbols.addSymbol(NewSymbol);
  SymbolsByMacro.insert(MapKey, Index);
  if (!Ref.Macro)
    return Index;
  if (IsDefinedInFile && !Files.isIndexed(NewSymbol.OwningFile))
    Symbols.addExternalDecl(makeDefinitionOccurrence(*Ref.Macro, Index));
  // Many bodies are a single literal, which cannot contain an occurrence.
  const ArrayRef<Token> Body = Ref.Macro->tokens();
  if (Body.size() > 1 || (Body.size() == 1 && !Body.front().isLiteral()))
    Locations.addMacroBody(Body.front().getLocation(), Index);
  return Index;
}

/// Prefetches for later elements of \p Queue in two stages: first the objects,
/// and then the name and body that those objects point to.
void MacroRecorder::prefetchMacros(ArrayRef<MacroRef> Queue) {
  constexpr size_t ObjectDistance = 12, PointeeDistance = 6;
  if (Queue.size() <= ObjectDistance)
    return;
  adt::prefetchAddress(Queue[ObjectDistance].Macro);
  adt::prefetchAddress(Queue[ObjectDistance].Name);
  // An identifier's length is stored before its characters.
  adt::prefetchAddress(Queue[PointeeDistance].Name->getNameStart(), -8);
  if (Queue[PointeeDistance].Macro)
    adt::prefetchAddress(Queue[PointeeDistance].Macro->tokens_begin());
}

void MacroRecorder::finishParse() {
  assert(MacroRefSymbols.empty() && "finishParse() is called once");
  SymbolsByMacro.reserve(MacroRefs.size());
  MacroRefSymbols.reserve(MacroRefs.size());
  for (ArrayRef<MacroRef> Queue = MacroRefs; !Queue.empty();
       Queue = Queue.drop_front()) {
    prefetchMacros(Queue);
    const SymbolIdx Index = getOrCreateSymbol(Queue.front());
    MacroRefSymbols.push_back(Index);
    Symbols[Index].IsReferenced = true;
    if (Observer)
      Observer->onMacroRefResolved(Symbols[Index], Queue.front().Macro);
  }
}

SymbolIdx MacroRecorder::getDefinitionSymbol(MacroRef Ref) {
  // Most macros are never used, so no other chunk refers to their symbols.
  return Ref.Macro->isUsed() || SymbolsByMacro.find(Ref.Macro)
             ? getOrCreateSymbol(Ref)
             : Symbols.addLocalSymbol(makeSymbol(Ref));
}

Occurrence MacroRecorder::makeDefinitionOccurrence(const MacroInfo &Macro,
                                                   SymbolIdx Index) {
  const Position Pos = Locations.getSpellingLoc(Macro.getDefinitionLoc()).Pos;
  Occurrence Result{Pos, Index};
  Result.Roles =
      role::Definition | (Macro.isUsedForHeaderGuard() ? role::Retained : 0U);
  const StringRef Text = Files.getText(Pos.File);
  // The next definition is probably a few lines below.
  adt::prefetchAddress(Text.data(), Pos.Offset + 4 * adt::CacheLineSize);
  const StringRef PrecedingText = Text.substr(0, Pos.Offset);
  if (const size_t DirectiveOffset = PrecedingText.rfind('#');
      DirectiveOffset != StringRef::npos)
    Result.BytesBefore = PrecedingText.size() - DirectiveOffset;
  if (const Position EndPos =
          Locations.getSpellingLoc(Macro.getDefinitionEndLoc()).Pos)
    Result.BytesAfter = EndPos.Offset - Pos.Offset;
  return Result;
}

void MacroRecorder::recordParameters(const MacroInfo &Macro,
                                     SymbolIdx MacroSymbol,
                                     OccurrenceLog &Log) {
  const auto GetPosition = [&](const Token &Tok) {
    return Locations.getSpellingLoc(Tok.getLocation()).Pos;
  };
  // MacroInfo has the parameters' names but not their locations.
  DirectiveLexer ParameterLexer(Macro.getDefinitionLoc(), Locations,
                                PP.getLangOpts());
  SmallVector<SymbolIdx, 8> Parameters;
  Token Tok;
  ParameterLexer.lexToken(Tok); // The macro's name.
  while (Parameters.size() < Macro.getNumParams() &&
         ParameterLexer.lexToken(Tok) && Tok.isNot(tok::r_paren)) {
    if (!Tok.isOneOf(tok::raw_identifier, tok::ellipsis))
      continue;
    const Position Pos = GetPosition(Tok);
    Parameters.push_back(Symbols.addLocalSymbol(
        {Pos.Offset, Macro.params()[Parameters.size()]->getName(),
         SymbolKind::Parameter, Pos.File}));
    // `...` implicitly defines __VA_ARGS__.
    Log.push_back(
        {Pos, Parameters.back(), MacroSymbol,
         role::Definition | (Tok.is(tok::ellipsis) ? role::Implicit : 0U)});
  }
  for (const Token &BodyToken : Macro.tokens()) {
    const IdentifierInfo *Name = BodyToken.getIdentifierInfo();
    if (!Name)
      continue;
    // The -1 for a name that is not a parameter converts to SIZE_MAX.
    const size_t ParameterIndex = Macro.getParameterNum(Name);
    if (ParameterIndex < Parameters.size())
      Log.push_back({GetPosition(BodyToken), Parameters[ParameterIndex],
                     MacroSymbol, role::Reference});
  }
}

/// Returns whether the first events are `#ifndef GUARD` and `#define GUARD`.
bool MacroRecorder::startsWithHeaderGuard(
    ArrayRef<MacroEvent> FileEvents, ArrayRef<MacroRef> FileDefinitions) const {
  return FileEvents.size() > 1 && !FileEvents[0].isDefinition() &&
         FileEvents[1].isDefinition() &&
         FileDefinitions[0].Macro->isUsedForHeaderGuard() &&
         MacroRefs[FileEvents[0].MacroRefIndex].Name == FileDefinitions[0].Name;
}

void MacroRecorder::recordMacros(FileIdx File, OccurrenceLog &Log) {
  ArrayRef<MacroEvent> FileEvents = getMacroEvents(File);
  ArrayRef<MacroRef> PendingDefinitions = Definitions.getFileItems(File);
  const auto RecordNextDefinition = [&](SymbolIdx Index) {
    const MacroInfo &Macro = *PendingDefinitions.front().Macro;
    Log.push_back(makeDefinitionOccurrence(Macro, Index));
    if (Macro.getNumParams())
      recordParameters(Macro, Index, Log);
    PendingDefinitions = PendingDefinitions.drop_front();
  };

  // Most uses are in another macro's body, and repeat with each expansion of
  // that macro. This direct-mapped cache drops most of the duplicates.
  std::array<std::pair<Position, SymbolIdx>, 128> RecentUses{};
  const auto RecordUse = [&](SymbolIdx Index, SourceLocation Loc) {
    const source::SpellingLoc NameLoc = Locations.getSpellingLoc(Loc);
    if (!NameLoc.Pos)
      return;
    if (Loc.isMacroID() && !NameLoc.IsPasted) {
      const std::pair Use(NameLoc.Pos, Index);
      auto &CachedUse = RecentUses[NameLoc.Pos.Offset % RecentUses.size()];
      if (std::exchange(CachedUse, Use) == Use)
        return;
    }
    Log.push_back(
        {NameLoc.Pos, Index,
         NameLoc.IsInMacroBody ? NameLoc.MacroSymbol : model::PendingContainer,
         role::Reference | (NameLoc.IsPasted ? role::Pasted : 0U)});
  };

  // `#ifndef GUARD` refers to the definition that follows it.
  if (startsWithHeaderGuard(FileEvents, PendingDefinitions)) {
    const SymbolIdx GuardSymbol = getDefinitionSymbol(PendingDefinitions[0]);
    RecordUse(GuardSymbol, FileEvents[0].Loc);
    RecordNextDefinition(GuardSymbol);
    FileEvents = FileEvents.drop_front(2);
  }
  for (const MacroEvent &Event : FileEvents) {
    if (Event.isDefinition()) {
      prefetchMacros(PendingDefinitions);
      RecordNextDefinition(getDefinitionSymbol(PendingDefinitions.front()));
    } else {
      RecordUse(MacroRefSymbols[Event.MacroRefIndex], Event.Loc);
    }
  }
  assert(PendingDefinitions.empty() && "every definition has an event");
}

void MacroRecorder::recordIncludes(FileIdx File, OccurrenceLog &Log) {
  for (const IncludeDirective &Include : getIncludes(File)) {
    const FileIdx IncludedFile =
        Files.getOrAddFile(Include.Entry, Include.SpelledPath);
    FileSymbols.resize(Files.size());
    SymbolIdx &Index = FileSymbols[model::toUnderlying(IncludedFile)];
    if (Index == SymbolIdx::None)
      Index = Symbols.addSymbol({0, "", SymbolKind::File, IncludedFile});
    if (const Position Pos = Locations.getFileLoc(Include.Loc))
      Log.push_back({Pos, Index, SymbolIdx::None, role::Include});
  }
}

/// Records the bytes that every inclusion of \p File skipped. The ranges of one
/// inclusion are disjoint, so those bytes are covered by LexCount ranges.
void MacroRecorder::recordSkippedRanges(FileIdx File, OccurrenceLog &Log) {
  struct Boundary {
    uint32_t Offset;
    int CoverageDelta;
    auto operator<=>(const Boundary &) const = default;
  };
  SmallVector<Boundary, 32> Boundaries;
  for (const SourceRange Range : getSkippedRanges(File)) {
    const Position Begin = Locations.getSpellingLoc(Range.getBegin()).Pos;
    const Position End = Locations.getSpellingLoc(Range.getEnd()).Pos;
    if (Begin.File == File && End.File == File)
      Boundaries.append({{Begin.Offset, 1}, {End.Offset, -1}});
  }
  llvm::sort(Boundaries);
  uint32_t Coverage = 0;
  for (size_t I = 0; I + 1 < Boundaries.size(); ++I) {
    Coverage += Boundaries[I].CoverageDelta;
    const uint32_t Offset = Boundaries[I].Offset;
    const uint32_t Length = Boundaries[I + 1].Offset - Offset;
    if (Coverage >= Files[File].LexCount && Length)
      Log.push_back({{File, Offset}, {}, {}, role::Skipped, 0, Length});
  }
}

void MacroRecorder::recordFile(FileIdx File, OccurrenceLog &Log) {
  assert(MacroRefSymbols.size() == MacroRefs.size() &&
         "finishParse() was called");
  recordMacros(File, Log);
  recordIncludes(File, Log);
  recordSkippedRanges(File, Log);
}

void MacroRecorder::markRetainedMacros(OccurrenceLog &Log) {
  for (const MacroRef &Definition : Definitions.getAllItems()) {
    if (!Definition.Macro->isUsed() || Definition.Macro->isUsedForHeaderGuard())
      continue;
    const SymbolIdx Index = getOrCreateSymbol(Definition);
    if (Symbols[Index].IsReferenced)
      continue;
    Log.push_back(makeDefinitionOccurrence(*Definition.Macro, Index));
    Log.back().Roles |= role::Retained;
  }
}

} // namespace xref::plugin::preprocessor
