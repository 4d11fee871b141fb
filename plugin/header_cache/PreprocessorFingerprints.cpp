//===- PreprocessorFingerprints.cpp - Hash how each file was preprocessed -===//

#include "plugin/header_cache/PreprocessorFingerprints.h"

#include "clang/Basic/CharInfo.h"

#include <cassert>
#include <cstring>

using namespace clang;

namespace xref::plugin::header_cache {

using model::FileIdx;

namespace {

StringRef consumeIdentifier(const char *&Cursor) {
  while (isHorizontalWhitespace(*Cursor))
    ++Cursor;
  const char *Begin = Cursor;
  while (isAsciiIdentifierContinue(*Cursor))
    ++Cursor;
  return {Begin, static_cast<size_t>(Cursor - Begin)};
}

/// Returns whether the pragma \p Name, which excludes a `GCC` or `clang`
/// prefix, is known not to change the chunks of the code that follows it.
bool isCacheSafePragma(StringRef Name) {
  static constexpr const char *SafePragmas[] = {
      "diagnostic",     "once",        "visibility",
      "system_header",  "push_macro",  "pop_macro",
      "poison",         "message",     "warning",
      "deprecated",     "loop",        "unroll",
      "nounroll",       "omp",         "optimize",
      "push_options",   "pop_options", "target",
      "region",         "endregion",   "mark",
      "include_instead"};
  return llvm::is_contained(SafePragmas, Name);
}

} // namespace

PreprocessorFingerprints::FileFingerprint &
PreprocessorFingerprints::addFingerprintsUpTo(FileIdx File) {
  assert(File != FileIdx::None && "only a file on disk has a fingerprint");
  while (FileFingerprints.size() <= model::toUnderlying(File)) {
    const source::FileTable::FileRecord &Record =
        Files[static_cast<FileIdx>(FileFingerprints.size())];
    FileFingerprints.emplace_back().IdentityHash = model::hashCombine(
        Record.ContentHash + Record.isIndexed(), Record.Path);
  }
  return FileFingerprints.back();
}

void PreprocessorFingerprints::endTokenRange() {
  FileFingerprint &Fingerprint = (*this)[CurrentFile];
  const uint32_t EndTokenIndex = PP.getTokenCount();
  FileTransitions.push_back({CurrentFile, EndTokenIndex});
  if (EndTokenIndex == CurrentRange.BeginTokenIndex)
    return;
  // A file offset must map to one token index, so a header that produces tokens
  // in two inclusions is not cacheable.
  if (!Fingerprint.TokenRanges.empty() &&
      Fingerprint.TokenFileID != CurrentFileID)
    Fingerprint.IsSelfContained = false;
  Fingerprint.TokenFileID = CurrentFileID;
  Fingerprint.TokenRanges.push_back(CurrentRange);
}

/// Clang marks a macro as a header guard when the guarded file ends, even if
/// another file defined it. The mark affects the chunks of both files.
void PreprocessorFingerprints::recordHeaderGuard() {
  const IdentifierInfo *Name = (*this)[CurrentFile].FirstTestedMacro;
  const MacroInfo *GuardMacro = Name ? PP.getMacroInfo(Name) : nullptr;
  if (!GuardMacro || !GuardMacro->isUsedForHeaderGuard())
    return;
  const model::Position Pos =
      Locations.getFileLoc(GuardMacro->getDefinitionLoc());
  if (!Pos)
    return;
  IsUncacheable |= Pos.File != CurrentFile && !Files.isIndexed(Pos.File);
  const uint64_t GuardHash = hashPosition(Pos);
  for (const FileIdx File : {CurrentFile, Pos.File}) {
    uint64_t &ContextHash = (*this)[File].ContextHash;
    ContextHash = model::hashCombine(ContextHash, GuardHash);
  }
}

void PreprocessorFingerprints::onFileChanged(FileIdx File, FileID ID,
                                             uint32_t Offset, bool IsExit) {
  if (CurrentFile != FileIdx::None) {
    endTokenRange();
    if (IsExit)
      recordHeaderGuard();
  }
  CurrentFile = File;
  CurrentFileID = ID;
  CurrentRange = {Offset, PP.getTokenCount()};
  if (File == FileIdx::None)
    return;
  FileTransitions.push_back({File, CurrentRange.BeginTokenIndex});
  uint64_t &ContextHash = (*this)[File].ContextHash;
  // __FILE__ expands to this spelling of the path.
  if (!IsExit && Offset == 0)
    ContextHash = model::hashCombine(
        ContextHash,
        PP.getSourceManager().getSLocEntry(ID).getFile().getName());
}

uint32_t PreprocessorFingerprints::onTopLevelDeclEnd() {
  // The parser has one token of lookahead, so the file transitions before the
  // next declaration have been reported already.
  const uint32_t EndTokenIndex = PP.getTokenCount() - 1;
  for (const auto &[File, TokenIndex] : FileTransitions) {
    const bool IsInsideDecl =
        TokenIndex != EndTokenIndex && TokenIndex != LastDeclEndTokenIndex;
    if (IsInsideDecl)
      (*this)[File].IsSelfContained = false;
  }
  FileTransitions.clear();
  LastDeclEndTokenIndex = EndTokenIndex;
  return EndTokenIndex;
}

void PreprocessorFingerprints::onBuiltinMacro(const Token &Name) {
  const StringRef Spelling = Name.getIdentifierInfo()->getName();
  if (Spelling == "__COUNTER__")
    (*this)[CurrentFile].CounterExpansions.push_back(
        {PP.getCounterValue(), Name.getLocation()});
  else if (Spelling == "__BASE_FILE__" || Spelling == "__INCLUDE_LEVEL__")
    (*this)[CurrentFile].IsSelfContained = false;
}

uint64_t
PreprocessorFingerprints::hashMacroDefinition(const model::Symbol &MacroSymbol,
                                              const MacroInfo *Macro) {
  if (MacroSymbol.OwningFile != FileIdx::None || !Macro ||
      Macro->isBuiltinMacro())
    return MacroSymbol.Key + hashPosition({MacroSymbol.OwningFile}) +
           (Macro != nullptr);
  // A command-line or predefined macro is one line of the predefines buffer.
  const char *Line =
      PP.getSourceManager().getCharacterData(Macro->getDefinitionLoc());
  return support::hashBytes({Line, std::strcspn(Line, "\n")});
}

void PreprocessorFingerprints::onMacroTest(const Token &Name) {
  if (CurrentFile == FileIdx::None)
    return;
  FileFingerprint &Fingerprint = (*this)[CurrentFile];
  if (!Fingerprint.FirstTestedMacro)
    Fingerprint.FirstTestedMacro = Name.getIdentifierInfo();
}

void PreprocessorFingerprints::onPragma() {
  // Microsoft's __pragma is read from tokens, so it has no lexer and is treated
  // as an unknown pragma.
  auto *CurrentLexer = static_cast<Lexer *>(PP.getCurrentLexer());
  const char *Cursor = CurrentLexer ? CurrentLexer->getBufferLocation() : "";
  StringRef Name = consumeIdentifier(Cursor);
  if (Name == "GCC" || Name == "clang")
    Name = consumeIdentifier(Cursor);
  if (Name == "pack")
    HasPragmaPack = true;
  else if (!isCacheSafePragma(Name))
    IsUncacheable = true;
}

} // namespace xref::plugin::header_cache
