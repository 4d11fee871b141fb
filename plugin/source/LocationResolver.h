//===- LocationResolver.h - Convert source locations to file offsets ------===//
// Every occurrence needs a conversion, so there are three levels of lookup: the
// last file used (inline), a direct-mapped cache, and a binary search.

#ifndef XREF_PLUGIN_SOURCE_LOCATIONRESOLVER_H
#define XREF_PLUGIN_SOURCE_LOCATIONRESOLVER_H

#include "plugin/model/Records.h"
#include "plugin/source/FileTable.h"
#include "plugin/source/SLocEntryCache.h"

#include <array>
#include <cassert>
#include <vector>

namespace xref::plugin::source {

/// The position at which a token is written in a file.
struct SpellingLoc {
  SpellingLoc(model::Position Pos = {})
      : Pos(Pos), IsInMacroBody(false), IsPasted(false), MacroBodyOffset(0) {}

  bool isInSameMacroBody(const SpellingLoc &Other) const {
    return IsInMacroBody && Other.IsInMacroBody && Pos.File == Other.Pos.File &&
           MacroBodyOffset == Other.MacroBodyOffset;
  }

  model::Position Pos;
  /// The token is in the body of a #define.
  uint32_t IsInMacroBody : 1;
  /// No file contains the token, as after `##`. Pos is then the name of the
  /// macro whose expansion produced it.
  uint32_t IsPasted : 1;
  /// If IsInMacroBody, the offset of the body's first token.
  uint32_t MacroBodyOffset : 30;
  /// If IsInMacroBody and an indexed file uses the macro, the macro's symbol.
  model::SymbolIdx MacroSymbol = model::SymbolIdx::None;
};

class LocationResolver {
public:
  LocationResolver(const clang::SourceManager &SourceMgr, FileTable &Files)
      : SourceMgr(SourceMgr), Files(Files), EntryCache(SourceMgr) {}

  SpellingLoc getSpellingLoc(clang::SourceLocation Loc) {
    // A macro location has its top bit set, so it is outside every range.
    const LocOffset Offset = Loc.getRawEncoding() - LastRange.Begin;
    return Offset < LastRange.Size && !LastRange.Splices.mayHaveSplice(Offset)
               ? SpellingLoc(model::Position{LastRange.File, Offset})
               : getSpellingLocSlow(Loc);
  }

  enum class ExpansionBound { Begin, End };
  /// Like SourceManager::getFileLoc: returns the token's own position or, if it
  /// comes from a macro body, the given \p Bound of the macro's expansion.
  LLVM_ATTRIBUTE_ALWAYS_INLINE model::Position
  getFileLoc(clang::SourceLocation Loc,
             ExpansionBound Bound = ExpansionBound::Begin) {
    return getFilePosition(Loc.isFileID() ? Loc : getFileLocSlow(Loc, Bound));
  }

  /// Returns the NUL-terminated text from \p Pos to the end of its file.
  llvm::StringRef getTextAt(model::Position Pos) {
    return Files.getText(Pos.File).substr(Pos.Offset);
  }

  /// Returns whether the token at \p Loc is \p Name. For a destructor or an
  /// operator, the token may also be the `~`, `operator` or operator symbol.
  bool isSpelledAt(clang::SourceLocation Loc, llvm::StringRef Name);

  /// Registers the \p Size locations from \p StartLoc as the bytes of \p File.
  void addFile(model::FileIdx File, clang::SourceLocation StartLoc,
               uint32_t Size) {
    assert(StartLoc.getRawEncoding() >= LexedRanges.back().Begin &&
           "files are added in ascending location order");
    LexedRanges.push_back(
        {StartLoc.getRawEncoding(), Size, File, Files[File].Splices});
  }

  /// Registers \p Macro as the macro whose body begins at \p FirstTokenLoc.
  void addMacroBody(clang::SourceLocation FirstTokenLoc,
                    model::SymbolIdx Macro);

  /// Registers that __COUNTER__ expanded to \p Value at \p Loc.
  void addCounterExpansion(unsigned Value, clang::SourceLocation Loc);
  /// Returns the pasted identifier \p Name without its numeric suffix, if
  /// __COUNTER__ produced that suffix in the macro expansion at \p Pos.
  llvm::StringRef stripCounterSuffix(llvm::StringRef Name, model::Position Pos);

private:
  /// The source locations of one inclusion of a file.
  struct FileRange {
    LocOffset Begin = 0, Size = 0;
    model::FileIdx File = model::FileIdx::None;
    SpliceFilter Splices;
  };

  /// \p Loc must not be a macro location.
  model::Position getFilePosition(clang::SourceLocation Loc) {
    const LocOffset Offset = Loc.getRawEncoding() - LastRange.Begin;
    return Offset < LastRange.Size ? model::Position{LastRange.File, Offset}
                                   : getFilePositionSlow(Loc);
  }
  LLVM_ATTRIBUTE_NOINLINE model::Position
  getFilePositionSlow(clang::SourceLocation Loc);
  FileRange findFileRange(clang::SourceLocation Loc);
  LLVM_ATTRIBUTE_NOINLINE clang::SourceLocation
  getFileLocSlow(clang::SourceLocation Loc, ExpansionBound Bound);
  SpellingLoc getSpellingLocSlow(clang::SourceLocation Loc);
  SpellingLoc getMacroSpellingLoc(clang::SourceLocation Loc);
  SpellingLoc getMacroBodyLoc(clang::SourceLocation FirstTokenLoc);
  model::Position skipLineSplices(model::Position Pos);

  const clang::SourceManager &SourceMgr;
  FileTable &Files;
  SLocEntryCache EntryCache;
  FileRange LastRange;
  /// A direct-mapped cache, keyed by blocks of 4096 locations.
  std::array<FileRange, 512> RecentRanges;
  /// Sorted by Begin. Element 0 is an empty sentinel.
  std::vector<FileRange> LexedRanges{1};
  /// Keyed by the location of the body's first token.
  llvm::DenseMap<clang::SourceLocation, SpellingLoc> MacroBodies;
  /// Keyed by the value of __COUNTER__.
  llvm::DenseMap<uint64_t, clang::SourceLocation> CounterLocs;
};

} // namespace xref::plugin::source

#endif
