//===- Observers.h - The events from which the header cache learns --------===//
// The preprocessor, symbol and AST layers report through these interfaces, and
// do not depend on the header cache. Their observer is null if there is none.

#ifndef XREF_PLUGIN_OBSERVER_OBSERVERS_H
#define XREF_PLUGIN_OBSERVER_OBSERVERS_H

#include "plugin/model/Records.h"

#include <cstdint>

namespace clang {
class Decl;
class FileID;
class MacroInfo;
class NamedDecl;
class QualType;
class Stmt;
class Token;
} // namespace clang

namespace xref::plugin::observer {

/// Observes the preprocessing of the whole unit.
class PreprocessorObserver {
public:
  /// The lexer starts or resumes at \p Offset in \p File, which is None for a
  /// buffer that is not on disk. \p IsExit is true if the previous file ended.
  virtual void onFileChanged(model::FileIdx File, clang::FileID ID,
                             uint32_t Offset, bool IsExit) = 0;
  /// A conditional directive or #undef has named a macro.
  virtual void onMacroTest(const clang::Token &Name) = 0;
  /// An indexed file is about to expand a built-in macro.
  virtual void onBuiltinMacro(const clang::Token &Name) = 0;
  /// The lexer is at the first token after `#pragma`.
  virtual void onPragma() = 0;
  /// Called after the parse for each MacroEvent::MacroRefIndex, in ascending
  /// order. \p Macro is null if the name was not defined.
  virtual void onMacroRefResolved(const model::Symbol &MacroSymbol,
                                  const clang::MacroInfo *Macro) = 0;

protected:
  ~PreprocessorObserver() = default;
};

/// Observes the AST walk of one header. Everything that can affect the header's
/// chunk must be reported, or a stale chunk may be reused.
class ASTObserver {
public:
  /// The events that follow belong to \p D.
  virtual void beginTopLevelDecl(const clang::Decl *D) = 0;
  /// The walk has looked up the symbol of \p D.
  virtual void onDecl(const clang::NamedDecl *D) = 0;
  virtual void onStmt(const clang::Stmt *S) = 0;
  /// The source names \p UsedType.
  virtual void onType(clang::QualType UsedType) = 0;

protected:
  ~ASTObserver() = default;
};

} // namespace xref::plugin::observer

#endif
