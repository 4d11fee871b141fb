//===- MacroCallbacks.cpp - Collect preprocessor events during the parse --===//

#include "plugin/compat/ClangCompat.h"
#include "plugin/preprocessor/DirectiveLexer.h"
#include "plugin/preprocessor/MacroRecorder.h"

#include <array>
#include <string_view>

using namespace clang;

namespace xref::plugin::preprocessor {

using model::FileIdx;

namespace {

bool isFeatureTestName(const IdentifierInfo *Identifier) {
  if (!Identifier)
    return false;
  const std::string_view Name = Identifier->getName();
  return Name.starts_with("__has_") || Name.starts_with("__is_");
}

/// Returns whether \p Macro is a test such as `__has_include(<a/b.h>)`, or
/// wraps one. The identifiers in its operand are not macro names.
bool isFeatureTestMacro(const IdentifierInfo &Name, const MacroInfo &Macro) {
  return isFeatureTestName(&Name) ||
         (Macro.isFunctionLike() &&
          llvm::any_of(Macro.tokens(), [](const Token &BodyToken) {
            return isFeatureTestName(BodyToken.getIdentifierInfo());
          }));
}

/// MacroDefinition::getMacroInfo, with no call into Clang in the common case.
const MacroInfo *getMacroInfo(const MacroDefinition &Definition) {
  const DefMacroDirective *Directive = Definition.getLocalDirective();
  return Directive && Definition.getModuleMacros().empty()
             ? Directive->getInfo()
             : Definition.getMacroInfo();
}

} // namespace

/// Each override only tests whether its event is relevant, and does all other
/// work inside runCallback().
class MacroRecorder::MacroCallbacks : public compat::IncludeCallbacks {
public:
  MacroCallbacks(MacroRecorder &Recorder, runtime::CrashGuard &Guard)
      : RecorderHandle(Recorder.SharedThis), Guard(Guard),
        HasObserver(Recorder.Observer != nullptr) {}

private:
  /// Calls \p Callback with the recorder under the crash guard, unless the
  /// recorder has been destroyed.
  void runCallback(auto Callback) {
    Guard.runCallback([this, Callback] {
      MacroRecorder *Recorder = *RecorderHandle;
      if (!Recorder)
        return;
      const runtime::CallbackTimer::Scope TimerScope(Recorder->Timer);
      Callback(*Recorder);
    });
  }

  void FileChanged(SourceLocation Loc, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (Reason == EnterFile || Reason == ExitFile)
      runCallback([=, this](MacroRecorder &Recorder) {
        switchFile(Recorder, Loc, /*IsExit=*/Reason == ExitFile);
      });
  }

  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    if (HasObserver)
      runCallback(
          [](MacroRecorder &Recorder) { Recorder.Observer->onPragma(); });
  }

  void onInclusionDirective(SourceLocation NameLoc, const FileEntry *Entry,
                            StringRef SpelledPath) override {
    if (IsInIndexedFile && Entry)
      runCallback([=, this](MacroRecorder &Recorder) {
        Recorder.Includes.addItem(CurrentFile, {NameLoc, Entry, SpelledPath});
      });
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (IsInIndexedFile)
      runCallback([=, this](MacroRecorder &Recorder) {
        Recorder.SkippedRanges.addItem(CurrentFile, Range);
      });
  }

  void MacroDefined(const Token &Name,
                    const MacroDirective *Directive) override {
    if (IsInIndexedFile)
      runCallback([this, &Name, Directive](MacroRecorder &Recorder) {
        Recorder.Events.addItem(CurrentFile, {});
        Recorder.Definitions.addItem(
            CurrentFile, {Name.getIdentifierInfo(),
                          cast<DefMacroDirective>(Directive)->getInfo()});
      });
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (IsInIndexedFile)
      runCallback([&](MacroRecorder &Recorder) {
        addExpansion(Recorder, Name, getMacroInfo(Definition));
      });
  }

  void MacroUndefined(const Token &Name, const MacroDefinition &Definition,
                      const MacroDirective *) override {
    handleMacroTest(Name, Definition);
  }
  void Defined(const Token &Name, const MacroDefinition &Definition,
               SourceRange) override {
    handleMacroTest(Name, Definition);
  }
  void Ifdef(SourceLocation, const Token &Name,
             const MacroDefinition &Definition) override {
    handleMacroTest(Name, Definition);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const MacroDefinition &Definition) override {
    handleMacroTest(Name, Definition);
  }
  using PPCallbacks::Elifdef;
  void Elifdef(SourceLocation, const Token &Name,
               const MacroDefinition &Definition) override {
    handleMacroTest(Name, Definition);
  }
  using PPCallbacks::Elifndef;
  void Elifndef(SourceLocation, const Token &Name,
                const MacroDefinition &Definition) override {
    handleMacroTest(Name, Definition);
  }
  void handleMacroTest(const Token &Name, const MacroDefinition &Definition) {
    if (IsInIndexedFile || HasObserver)
      runCallback([&](MacroRecorder &Recorder) {
        addMacroTest(Recorder, Name, getMacroInfo(Definition));
      });
  }

  void If(SourceLocation Loc, SourceRange, ConditionValueKind) override {
    handleCondition(Loc);
  }
  void Elif(SourceLocation Loc, SourceRange, ConditionValueKind Value,
            SourceLocation) override {
    if (Value != CVK_NotEvaluated)
      handleCondition(Loc);
  }
  void handleCondition(SourceLocation DirectiveLoc) {
    if (IsInIndexedFile)
      runCallback([=, this](MacroRecorder &Recorder) {
        addUndefinedNames(Recorder, DirectiveLoc);
      });
  }

  void switchFile(MacroRecorder &Recorder, SourceLocation Loc, bool IsExit) {
    // Clang also reports a line marker such as `# 1 "x.h" 1` as a file change,
    // so the current file is derived from Loc rather than from a stack.
    const SourceManager &SourceMgr = Recorder.PP.getSourceManager();
    const auto [ID, Offset] = SourceMgr.getDecomposedExpansionLoc(Loc);
    const SrcMgr::FileInfo &Info = SourceMgr.getSLocEntry(ID).getFile();
    source::FileTable &Files = Recorder.Files;
    const bool IsFileStart = !IsExit && Offset == 0;
    if (IsExit && CurrentFile != FileIdx::None)
      Files.exitFile(CurrentFile);
    CurrentFile =
        IsFileStart ? Files.enterFile(Info) : Files.getOrAddFile(Info);
    const bool IsOnDisk = CurrentFile != FileIdx::None;
    if (IsFileStart && IsOnDisk)
      Recorder.Locations.addFile(CurrentFile, Loc,
                                 Files[CurrentFile].Text.size());
    IsInIndexedFile = Files.isIndexed(CurrentFile);
    if (IsFileStart && IsInIndexedFile && IsInSystemHeader)
      Recorder.HasProjectIncludeInSystemHeader = true;
    IsInSystemHeader = IsOnDisk && Files[CurrentFile].IsSystem;
    if (HasObserver)
      Recorder.Observer->onFileChanged(CurrentFile, ID, Offset, IsExit);
  }

  /// Returns the index of the new element of MacroRefs.
  static uint32_t addMacroRef(MacroRecorder &Recorder, const Token &Name,
                              const MacroInfo *Macro) {
    Recorder.MacroRefs.push_back({Name.getIdentifierInfo(), Macro});
    return Recorder.MacroRefs.size() - 1;
  }

  void addBuiltinExpansion(MacroRecorder &Recorder, const Token &Name) const {
    if (Name.getIdentifierInfo()->isStr("__COUNTER__"))
      Recorder.Locations.addCounterExpansion(Recorder.PP.getCounterValue(),
                                             Name.getLocation());
    if (HasObserver)
      Recorder.Observer->onBuiltinMacro(Name);
  }

  void addExpansion(MacroRecorder &Recorder, const Token &Name,
                    const MacroInfo *Macro) {
    if (Macro->isBuiltinMacro())
      addBuiltinExpansion(Recorder, Name);
    CachedMacroRef &CacheEntry =
        RecentMacroRefs[reinterpret_cast<uintptr_t>(Macro) / 32 %
                        RecentMacroRefs.size()];
    if (CacheEntry.Macro != Macro)
      CacheEntry = {Macro, addMacroRef(Recorder, Name, Macro)};
    Recorder.Events.addItem(CurrentFile,
                            {CacheEntry.MacroRefIndex, Name.getLocation()});
  }

  void addMacroTest(MacroRecorder &Recorder, const Token &Name,
                    const MacroInfo *Macro) {
    if (HasObserver)
      Recorder.Observer->onMacroTest(Name);
    if (IsInIndexedFile)
      Recorder.Events.addItem(CurrentFile, {addMacroRef(Recorder, Name, Macro),
                                            Name.getLocation()});
  }

  /// No callback reports an undefined `LEVEL` in `#if LEVEL > 1`.
  void addUndefinedNames(MacroRecorder &Recorder, SourceLocation DirectiveLoc) {
    Preprocessor &PP = Recorder.PP;
    DirectiveLexer ConditionLexer(DirectiveLoc, Recorder.Locations,
                                  PP.getLangOpts());
    Token Tok;
    ConditionLexer.lexToken(Tok); // `if` or `elif`.
    while (ConditionLexer.lexToken(Tok)) {
      if (Tok.isNot(tok::raw_identifier))
        continue;
      const IdentifierInfo *Name = PP.LookUpIdentifierInfo(Tok);
      const MacroInfo *Macro = PP.getMacroInfo(Name);
      if (Name->isStr("defined")) {
        // Skip the operand, which Defined() has reported.
        if (ConditionLexer.lexToken(Tok) && Tok.is(tok::l_paren))
          ConditionLexer.lexToken(Tok);
      } else if (Macro && isFeatureTestMacro(*Name, *Macro)) {
        while (ConditionLexer.lexToken(Tok) && Tok.isNot(tok::r_paren)) {
        }
      } else if (!Macro && Tok.is(tok::identifier)) {
        addMacroTest(Recorder, Tok, nullptr);
      }
      if (Tok.isOneOf(tok::eod, tok::eof))
        break;
    }
  }

  struct CachedMacroRef {
    const MacroInfo *Macro;
    uint32_t MacroRefIndex;
  };

  std::shared_ptr<MacroRecorder *> RecorderHandle;
  runtime::CrashGuard &Guard;
  const bool HasObserver;
  FileIdx CurrentFile = FileIdx::None;
  bool IsInIndexedFile = false, IsInSystemHeader = false;
  /// A direct-mapped cache that lets expansions share an element of MacroRefs.
  std::array<CachedMacroRef, 512> RecentMacroRefs{};
};

MacroRecorder::MacroRecorder(Preprocessor &PP, source::FileTable &Files,
                             source::LocationResolver &Locations,
                             model::SymbolTable &Symbols,
                             runtime::CallbackTimer &Timer,
                             runtime::CrashGuard &Guard,
                             observer::PreprocessorObserver *Observer)
    : PP(PP), Files(Files), Locations(Locations), Symbols(Symbols),
      Timer(Timer), Observer(Observer),
      SharedThis(std::make_shared<MacroRecorder *>(this)) {
  MacroRefs.reserve(1U << 16);
  PP.addPPCallbacks(std::make_unique<MacroCallbacks>(*this, Guard));
}

MacroRecorder::~MacroRecorder() { *SharedThis = nullptr; }

} // namespace xref::plugin::preprocessor
