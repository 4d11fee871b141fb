//===- ParentProcess.cpp - Inspect the compiler's ancestors through /proc -===//

#include "plugin/output/ParentProcess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

#include <climits>
#include <cstring>
#include <unistd.h>

namespace xref::plugin::output {
namespace {

std::string getProcPath(pid_t ProcessId, const char *FileName) {
  return "/proc/" + std::to_string(ProcessId) + '/' + FileName;
}

/// Returns an empty string if the file cannot be read.
std::string readProcFile(pid_t ProcessId, const char *FileName) {
  const auto Buffer =
      llvm::MemoryBuffer::getFileAsStream(getProcPath(ProcessId, FileName));
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// Does not use argv[0], because a compiler cache is often started through a
/// symbolic link that has the compiler's name.
std::string getExecutablePath(pid_t ProcessId) {
  char Path[PATH_MAX];
  const ssize_t Size =
      readlink(getProcPath(ProcessId, "exe").c_str(), Path, sizeof Path);
  return {Path, Size < 0 ? 0 : static_cast<size_t>(Size)};
}

/// Returns 0 if the parent is unknown.
pid_t getParentProcessId(pid_t ProcessId) {
  // The format is "PID (NAME) STATE PPID ...", and NAME may contain any byte.
  const std::string Status = readProcFile(ProcessId, "stat");
  llvm::StringRef Fields =
      llvm::StringRef(Status).rsplit(") ").second.substr(2);
  pid_t ParentId = 0;
  Fields.consumeInteger(10, ParentId);
  return ParentId;
}

} // namespace

std::vector<std::string> getDriverArguments() {
  const pid_t ParentId = getppid();
  if (getExecutablePath(ParentId) != getExecutablePath(getpid()))
    return {};
  const std::string CommandLine = readProcFile(ParentId, "cmdline");
  llvm::SmallVector<const char *, 64> Args;
  for (size_t Offset = 0; Offset < CommandLine.size();
       Offset += std::strlen(&CommandLine[Offset]) + 1)
    Args.push_back(&CommandLine[Offset]);
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver(Allocator);
  llvm::cl::ExpandResponseFiles(Saver, llvm::cl::TokenizeGNUCommandLine, Args);
  if (Args.size() < 2 || llvm::StringRef(Args[1]) == "-cc1")
    return {};
  return {Args.begin(), Args.end()};
}

bool isRunningUnderCompilerCache() {
  // The driver, two wrapper scripts and the cache.
  constexpr int MaxAncestorCount = 4;
  pid_t ProcessId = getppid();
  for (int I = 0; I < MaxAncestorCount && ProcessId > 1; ++I) {
    const std::string ExecutablePath = getExecutablePath(ProcessId);
    const llvm::StringRef Name = llvm::sys::path::filename(ExecutablePath);
    if (Name == "ccache" || Name == "sccache")
      return true;
    ProcessId = getParentProcessId(ProcessId);
  }
  return false;
}

} // namespace xref::plugin::output
