//===- CrashGuard.h - Keep a plugin crash from failing the compile --------===//
// Every entry into the plugin from Clang goes through the unit's guard. After a
// crash the guard prints one warning and runs nothing more, so the compile
// continues as it would without the plugin. Corruption that the plugin caused
// in the heap or to Clang's data before the signal is not undone.
//
// llvm::CrashRecoveryContext is not used, because it allocates on every entry,
// and its handler runs on the faulting stack and so cannot survive the most
// likely crash of a recursive walk, a stack overflow.

#ifndef XREF_PLUGIN_RUNTIME_CRASHGUARD_H
#define XREF_PLUGIN_RUNTIME_CRASHGUARD_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::plugin::runtime {

class CrashGuard {
public:
  /// Returns the guard for a new unit, which \p UnitName names in the warning.
  /// It is never destroyed, because an exit handler uses it. Installs the
  /// signal handlers if necessary, and a signal stack for the calling thread.
  static CrashGuard &create(llvm::StringRef UnitName);

  void setUnitName(llvm::StringRef Name) { UnitName = Name.str(); }

  /// Calls \p Work unless the unit has crashed, and returns whether it ran to
  /// completion. A crash runs no destructors, and nothing that \p Work was
  /// modifying may be used or destroyed afterwards.
  bool run(llvm::function_ref<void()> Work);

  /// Like run(), for the callbacks of which a compile has hundreds of
  /// thousands. It takes about 30 instructions and no system call. It does not
  /// restore LLVM's PrettyStackTrace list, to which callbacks rarely add; after
  /// a crash, the list is valid again when Clang pops its innermost entry.
  void runCallback(llvm::function_ref<void()> Work) {
    if (!HasCrashed)
      invokeWithRecovery(Work);
  }

  /// Calls \p Work even if the unit has crashed. It must not use the state of
  /// the work that crashed.
  void runCleanup(llvm::function_ref<void()> Work) { invokeWithRecovery(Work); }

private:
  explicit CrashGuard(llvm::StringRef UnitName) : UnitName(UnitName) {}

  void invokeWithRecovery(llvm::function_ref<void()> Work);
  void reportCrash(int Signal);

  bool HasCrashed = false;
  std::string UnitName;
};

} // namespace xref::plugin::runtime

#endif
