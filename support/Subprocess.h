//===- Subprocess.h - Run a program and capture its output ----------------===//

#ifndef XREF_SUPPORT_SUBPROCESS_H
#define XREF_SUPPORT_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <optional>
#include <string>

namespace xref::support {

struct ProcessOptions {
  /// If empty, the current directory.
  llvm::StringRef WorkingDirectory;
  llvm::StringRef StandardInput;
  /// Captures standard error in ProcessResult::Output too, in order.
  bool MergesErrorOutput = false;
  /// The process is killed if it runs for longer.
  std::optional<std::chrono::milliseconds> Timeout;
};

struct ProcessResult {
  /// The process exited with status 0.
  bool IsSuccess = false;
  bool HasTimedOut = false;
  std::string Output, ErrorOutput;
};

/// Runs \p Arguments[0], found on PATH, without a shell. Returns an error only
/// if the process cannot be started or read from. Thread-safe.
llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> Arguments,
                                         const ProcessOptions &Options = {});

} // namespace xref::support

#endif
