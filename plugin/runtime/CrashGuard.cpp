//===- CrashGuard.cpp - Keep a plugin crash from failing the compile ------===//
// The signal handlers are installed once and stay installed. A thread-local
// pointer tells them whether the faulting thread is inside a guard. If it is
// not, they pass the signal to the handlers that Clang had installed.

#include "plugin/runtime/CrashGuard.h"

#include "plugin/runtime/Warning.h"

#include "llvm/Support/Compiler.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <iterator>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace xref::plugin::runtime {
namespace {

/// One active call of invokeWithRecovery().
struct RecoveryPoint {
  /// For __builtin_setjmp, which stores three words. sigsetjmp also saves and
  /// mangles every callee-saved register, which doubles the cost of a guard.
  void *JumpBuffer[5];
  RecoveryPoint *OuterPoint;
  CrashGuard *Guard;
  volatile sig_atomic_t Signal;
};

/// Thread-local, because Clang builds implicit modules and continues deep
/// recursions on other threads. The default TLS model would call
/// __tls_get_addr, which is slower and is not async-signal-safe.
[[gnu::tls_model("initial-exec")]] thread_local RecoveryPoint *InnermostPoint;

constexpr int CrashSignals[] = {SIGABRT, SIGBUS,  SIGFPE,
                                SIGILL,  SIGSEGV, SIGTRAP};
struct sigaction PreviousActions[std::size(CrashSignals)];
std::atomic<bool> AreHandlersInstalled;

/// Restores the previous handlers and queues the signal again, with the same
/// siginfo. It is delivered when our handler returns, so the previous handler
/// gets the context, the stack and the flags that it would without the plugin.
void forwardSignal(int Signal, siginfo_t *Info) {
  const int SavedErrno = errno;
  for (size_t I = 0; I < std::size(CrashSignals); ++I)
    sigaction(CrashSignals[I], &PreviousActions[I], nullptr);
  // If Clang recovers from the crash, the next unit installs ours again.
  AreHandlersInstalled = false;
  if (syscall(SYS_rt_tgsigqueueinfo, getpid(), syscall(SYS_gettid), Signal,
              Info) != 0)
    raise(Signal);
  errno = SavedErrno;
}

void handleCrashSignal(int Signal, siginfo_t *Info, void *Context) {
  RecoveryPoint *Point = InnermostPoint;
  const bool IsFromOtherProcess =
      Info->si_code <= 0 && Info->si_pid != getpid();
  if (!Point || IsFromOtherProcess)
    return forwardSignal(Signal, Info);
  // The jump bypasses sigreturn, which would have unblocked the signal.
  pthread_sigmask(SIG_SETMASK, &static_cast<ucontext_t *>(Context)->uc_sigmask,
                  nullptr);
  Point->Signal = Signal;
  __builtin_longjmp(Point->JumpBuffer, 1);
}

/// Clang installs its handlers, including those of its CrashRecoveryContext,
/// before it creates an AST consumer, so ours take precedence.
void installCrashHandlers() {
  if (AreHandlersInstalled.exchange(true))
    return;
  struct sigaction Action{};
  Action.sa_sigaction = handleCrashSignal;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (size_t I = 0; I < std::size(CrashSignals); ++I)
    sigaction(CrashSignals[I], &Action, &PreviousActions[I]);
}

/// The handler for a stack overflow needs a stack of its own. LLVM allocates
/// one only for the main thread. Like LLVM's, this one is never freed; its
/// pages use no memory until a signal arrives.
void ensureSignalStack() {
  constexpr size_t SignalStackBytes = 128U << 10;
  stack_t Stack{};
  if (sigaltstack(nullptr, &Stack) != 0 || !(Stack.ss_flags & SS_DISABLE))
    return;
  Stack.ss_sp = mmap(nullptr, SignalStackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  Stack.ss_size = SignalStackBytes;
  Stack.ss_flags = 0;
  if (Stack.ss_sp != MAP_FAILED)
    sigaltstack(&Stack, nullptr);
}

} // namespace

CrashGuard &CrashGuard::create(llvm::StringRef UnitName) {
  installCrashHandlers();
  ensureSignalStack();
  return *new CrashGuard(UnitName);
}

// Never inlined, so that Work is an opaque call: the optimizer assumes that
// only a call can jump to the recovery point.
LLVM_ATTRIBUTE_NOINLINE void
CrashGuard::invokeWithRecovery(llvm::function_ref<void()> Work) {
  RecoveryPoint Point;
  Point.OuterPoint = InnermostPoint;
  Point.Guard = this;
  if (__builtin_setjmp(Point.JumpBuffer) == 0) {
    InnermostPoint = &Point;
    Work();
    InnermostPoint = Point.OuterPoint;
    return;
  }
  // The jump does not restore registers, so use only what Point holds.
  InnermostPoint = Point.OuterPoint;
  Point.Guard->reportCrash(Point.Signal);
}

LLVM_ATTRIBUTE_NOINLINE void CrashGuard::reportCrash(int Signal) {
  if (HasCrashed)
    return;
  HasCrashed = true;
  printNotIndexingWarning(
      UnitName, llvm::Twine("the plugin crashed (") + strsignal(Signal) +
                    "); please report this, with the source");
}

bool CrashGuard::run(llvm::function_ref<void()> Work) {
  // A crash leaves the entries of the abandoned stack frames in the list.
  const void *StackTraceState = llvm::SavePrettyStackState();
  runCallback(Work);
  llvm::RestorePrettyStackState(StackTraceState);
  return !HasCrashed;
}

} // namespace xref::plugin::runtime
