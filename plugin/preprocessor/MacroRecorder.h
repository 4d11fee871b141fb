//===- MacroRecorder.h - Turn preprocessor events into occurrences --------===//
// During the parse, MacroCallbacks.cpp only appends events to arrays, because
// there are hundreds of thousands. MacroRecorder.cpp resolves them afterwards,
// and only for the files that need a new chunk.

#ifndef XREF_PLUGIN_PREPROCESSOR_MACRORECORDER_H
#define XREF_PLUGIN_PREPROCESSOR_MACRORECORDER_H

#include "plugin/model/PerFileVector.h"
#include "plugin/model/PointerMap.h"
#include "plugin/model/Records.h"
#include "plugin/observer/Observers.h"
#include "plugin/runtime/CallbackTimer.h"
#include "plugin/runtime/CrashGuard.h"
#include "plugin/source/LocationResolver.h"

#include "clang/Lex/Preprocessor.h"

#include <memory>
#include <vector>

namespace xref::plugin::preprocessor {

class MacroRecorder {
public:
  /// A use of a macro, or a #define.
  struct MacroEvent {
    bool isDefinition() const { return Loc.isInvalid(); }

    /// For a use, an index into MacroRefs.
    uint32_t MacroRefIndex = 0;
    /// Invalid for a #define, which is the file's next element of Definitions.
    clang::SourceLocation Loc;
  };
  struct IncludeDirective {
    clang::SourceLocation Loc;
    const clang::FileEntry *Entry;
    llvm::StringRef SpelledPath;
  };

  /// Registers callbacks with \p PP, which run under \p Guard. \p Observer may
  /// be null.
  MacroRecorder(clang::Preprocessor &PP, source::FileTable &Files,
                source::LocationResolver &Locations,
                model::SymbolTable &Symbols, runtime::CallbackTimer &Timer,
                runtime::CrashGuard &Guard,
                observer::PreprocessorObserver *Observer);
  MacroRecorder(const MacroRecorder &) = delete;
  ~MacroRecorder();

  /// Creates the symbols of the macros that were used. Must be called before
  /// recordFile() and markRetainedMacros().
  void finishParse();

  /// Appends the macro occurrences, #include directives and skipped ranges of
  /// \p File to \p Log.
  void recordFile(model::FileIdx File, model::OccurrenceLog &Log);

  /// Appends a Retained definition for each macro that is used only in files
  /// that are not indexed, as _GNU_SOURCE is in <features.h>.
  void markRetainedMacros(model::OccurrenceLog &Log);

  // Each result is valid until the next call of a non-const method.
  llvm::ArrayRef<MacroEvent> getMacroEvents(model::FileIdx File) {
    return Events.getFileItems(File);
  }
  llvm::ArrayRef<IncludeDirective> getIncludes(model::FileIdx File) {
    return Includes.getFileItems(File);
  }
  llvm::ArrayRef<clang::SourceRange> getSkippedRanges(model::FileIdx File) {
    return SkippedRanges.getFileItems(File);
  }

  /// Returns whether a system header has included an indexed file.
  bool hasProjectIncludeInSystemHeader() const {
    return HasProjectIncludeInSystemHeader;
  }

private:
  class MacroCallbacks;

  struct MacroRef {
    const clang::IdentifierInfo *Name;
    /// Null if the name is not defined as a macro.
    const clang::MacroInfo *Macro;
  };

  static void prefetchMacros(llvm::ArrayRef<MacroRef> Queue);
  model::Symbol makeSymbol(MacroRef Ref);
  model::SymbolIdx getOrCreateSymbol(MacroRef Ref);
  model::SymbolIdx getDefinitionSymbol(MacroRef Ref);
  model::Occurrence makeDefinitionOccurrence(const clang::MacroInfo &Macro,
                                             model::SymbolIdx Index);
  void recordParameters(const clang::MacroInfo &Macro,
                        model::SymbolIdx MacroSymbol,
                        model::OccurrenceLog &Log);
  bool startsWithHeaderGuard(llvm::ArrayRef<MacroEvent> FileEvents,
                             llvm::ArrayRef<MacroRef> FileDefinitions) const;
  void recordMacros(model::FileIdx File, model::OccurrenceLog &Log);
  void recordIncludes(model::FileIdx File, model::OccurrenceLog &Log);
  void recordSkippedRanges(model::FileIdx File, model::OccurrenceLog &Log);

  clang::Preprocessor &PP;
  source::FileTable &Files;
  source::LocationResolver &Locations;
  model::SymbolTable &Symbols;
  runtime::CallbackTimer &Timer;
  observer::PreprocessorObserver *const Observer;
  /// Shared with the callbacks, which the preprocessor owns and may call after
  /// this object is destroyed. The destructor sets the pointee to null.
  std::shared_ptr<MacroRecorder *> SharedThis;

  model::PerFileVector<MacroEvent> Events{1U << 18};
  model::PerFileVector<MacroRef> Definitions{1U << 16};
  model::PerFileVector<IncludeDirective> Includes{1U << 12};
  model::PerFileVector<clang::SourceRange> SkippedRanges{1U << 12};
  /// The macros that events refer to. Nearby expansions of one macro usually
  /// share an element, so that it is resolved once.
  std::vector<MacroRef> MacroRefs;
  /// The symbol of each element of MacroRefs.
  std::vector<model::SymbolIdx> MacroRefSymbols;
  /// Keyed by MacroInfo, or by IdentifierInfo for an undefined macro.
  model::PointerMap SymbolsByMacro;
  /// The symbol of each included file, indexed by FileIdx.
  std::vector<model::SymbolIdx> FileSymbols;
  bool HasProjectIncludeInSystemHeader = false;
};

} // namespace xref::plugin::preprocessor

#endif
