//===- PreprocessorFingerprints.h - Hash how each file was preprocessed ---===//
// Events are ordered by token index: the number of tokens that the preprocessor
// had passed to the parser when the event occurred.

#ifndef XREF_PLUGIN_HEADER_CACHE_PREPROCESSORFINGERPRINTS_H
#define XREF_PLUGIN_HEADER_CACHE_PREPROCESSORFINGERPRINTS_H

#include "plugin/model/Records.h"
#include "plugin/observer/Observers.h"
#include "plugin/source/LocationResolver.h"

#include "clang/Lex/Preprocessor.h"

#include <cassert>
#include <vector>

namespace xref::plugin::header_cache {

/// A cheaper model::hashCombine, for hashes that are computed for every macro
/// use or declaration and are not part of the shard format.
inline uint64_t hashCombineFast(uint64_t Hash, uint64_t Value) {
  const __uint128_t Product =
      __uint128_t{Hash ^ 0x9e3779b97f4a7c15} * (Value ^ 0xc2b2ae3d27d4eb4f);
  return static_cast<uint64_t>(Product) ^ static_cast<uint64_t>(Product >> 64);
}

class PreprocessorFingerprints final : public observer::PreprocessorObserver {
public:
  /// Consecutive tokens from one file.
  struct TokenRange {
    /// The file offset at which the lexer started or resumed.
    uint32_t Offset;
    uint32_t BeginTokenIndex;
  };
  struct CounterExpansion {
    unsigned Value;
    clang::SourceLocation Loc;
  };
  struct FileFingerprint {
    /// Hash of the file's path, its contents and whether it is indexed.
    uint64_t IdentityHash = 0;
    /// Hash of the spellings of its path, and of the header guards that it is
    /// guarded by or defines.
    uint64_t ContextHash = 0;
    /// The file consists of complete declarations and produced tokens in only
    /// one inclusion. Apart from the values of __COUNTER__, the hashes cover
    /// everything that its tokens depend on.
    bool IsSelfContained = true;
    /// Sorted by offset, if IsSelfContained.
    llvm::SmallVector<TokenRange, 1> TokenRanges;
    /// Sorted by value.
    std::vector<CounterExpansion> CounterExpansions;
    /// The inclusion that produced the last element of TokenRanges.
    clang::FileID TokenFileID;
    /// The name of its header guard, if it has one.
    const clang::IdentifierInfo *FirstTestedMacro = nullptr;
  };

  PreprocessorFingerprints(clang::Preprocessor &PP, source::FileTable &Files,
                           source::LocationResolver &Locations)
      : PP(PP), Files(Files), Locations(Locations) {}

  void onFileChanged(model::FileIdx File, clang::FileID ID, uint32_t Offset,
                     bool IsExit) override;
  void onMacroTest(const clang::Token &Name) override;
  void onBuiltinMacro(const clang::Token &Name) override;
  void onPragma() override;
  void onMacroRefResolved(const model::Symbol &MacroSymbol,
                          const clang::MacroInfo *Macro) override {
    MacroRefHashes.push_back(hashMacroDefinition(MacroSymbol, Macro));
  }

  /// Returns the token index of the last token of the top-level declaration
  /// that has just been parsed.
  uint32_t onTopLevelDeclEnd();

  FileFingerprint &operator[](model::FileIdx File) {
    return model::toUnderlying(File) < FileFingerprints.size()
               ? FileFingerprints[model::toUnderlying(File)]
               : addFingerprintsUpTo(File);
  }

  /// Returns a hash of \p Pos that is the same in every unit.
  uint64_t hashPosition(model::Position Pos) {
    return Pos ? (*this)[Pos.File].IdentityHash + Pos.Offset : 0;
  }

  /// Returns the hash of the definition that a MacroEvent refers to.
  uint64_t getMacroRefHash(uint32_t MacroRefIndex) const {
    assert(MacroRefIndex < MacroRefHashes.size() && "the macro is resolved");
    return MacroRefHashes[MacroRefIndex];
  }

  /// Returns whether the unit contains something, such as an unknown pragma,
  /// that could change any header's chunk without changing its hashes.
  bool isUncacheable() const { return IsUncacheable; }
  bool hasPragmaPack() const { return HasPragmaPack; }

private:
  struct FileTransition {
    model::FileIdx File;
    uint32_t TokenIndex;
  };

  FileFingerprint &addFingerprintsUpTo(model::FileIdx File);
  uint64_t hashMacroDefinition(const model::Symbol &MacroSymbol,
                               const clang::MacroInfo *Macro);
  void endTokenRange();
  void recordHeaderGuard();

  clang::Preprocessor &PP;
  source::FileTable &Files;
  source::LocationResolver &Locations;
  std::vector<FileFingerprint> FileFingerprints;
  std::vector<uint64_t> MacroRefHashes;

  model::FileIdx CurrentFile = model::FileIdx::None;
  clang::FileID CurrentFileID;
  TokenRange CurrentRange{};
  /// The files entered or left since the last top-level declaration ended.
  std::vector<FileTransition> FileTransitions;
  uint32_t LastDeclEndTokenIndex = 0;
  bool IsUncacheable = false, HasPragmaPack = false;
};

} // namespace xref::plugin::header_cache

#endif
