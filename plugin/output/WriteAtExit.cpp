//===- WriteAtExit.cpp - Write the shard when the compiler exits ----------===//

#include "plugin/output/WriteAtExit.h"

#include "plugin/runtime/Warning.h"
#include "support/AtomicFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <unistd.h>

namespace xref::plugin::output {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAndClose(int FileDescriptor, llvm::StringRef Bytes) {
  std::error_code Err = support::writeBytes(FileDescriptor, Bytes);
  if (close(FileDescriptor) != 0 && !Err)
    Err = {errno, std::generic_category()};
  return Err;
}

std::error_code appendTrailer(const std::string &ObjectPath,
                              llvm::StringRef TrailerBytes) {
  uint64_t OriginalSize = 0;
  if (const std::error_code Err = fs::file_size(ObjectPath, OriginalSize))
    return Err;
  int FileDescriptor = -1;
  if (const std::error_code Err = fs::openFileForWrite(
          ObjectPath, FileDescriptor, fs::CD_OpenExisting, fs::OF_Append))
    return Err;
  const std::error_code Err = writeAndClose(FileDescriptor, TrailerBytes);
  // A partial trailer would corrupt the object.
  if (Err && truncate(ObjectPath.c_str(), OriginalSize) != 0)
    runtime::printWarning("cannot remove an incomplete shard from " +
                          ObjectPath + "; delete the file and build again");
  return Err;
}

/// Returns whether \p Path exists and is not a regular file. A device, a pipe
/// or a symbolic link, such as /dev/stdout, is never replaced or removed.
bool isSpecialFile(const std::string &Path) {
  fs::file_status Status;
  return !fs::status(Path, Status, /*follow=*/false) &&
         !fs::is_regular_file(Status);
}

std::error_code writeShardFile(const std::string &Path, llvm::StringRef Bytes) {
  if (isSpecialFile(Path)) {
    int FileDescriptor = -1;
    const std::error_code Err = fs::openFileForWrite(Path, FileDescriptor);
    return Err ? Err : writeAndClose(FileDescriptor, Bytes);
  }
  const llvm::StringRef Directory = llvm::sys::path::parent_path(Path);
  if (!Directory.empty())
    (void)fs::create_directories(Directory);
  llvm::SmallString<256> TempPathPrefix(Directory);
  llvm::sys::path::append(TempPathPrefix, ".xref-");
  return support::writeFileAtomically(
      Path, TempPathPrefix.str().str(), [&](int FileDescriptor) {
        return support::writeBytes(FileDescriptor, Bytes);
      });
}

/// Returns whether the file at \p Output.ShardPath describes this compile.
bool writePendingOutput(const PendingOutput &Output) {
  if (!Output.CommandArgs.empty()) {
    const std::vector<llvm::StringRef> Args(Output.CommandArgs.begin(),
                                            Output.CommandArgs.end());
    return llvm::sys::ExecuteAndWait("/proc/self/exe", Args) == 0;
  }
  if (Output.ShardBytes.empty())
    return Output.IsAlreadyWritten;

  std::error_code TrailerErr;
  if (!Output.TrailerBytes.empty())
    TrailerErr = appendTrailer(Output.ObjectPath, Output.TrailerBytes);
  // At most one of the two errors is reported, as a failure prints one line.
  if (const std::error_code Err =
          writeShardFile(Output.ShardPath, Output.ShardBytes)) {
    runtime::printNotIndexingWarning(Output.SourcePath,
                                     "cannot write " + Output.ShardPath + ": " +
                                         Err.message());
    return false;
  }
  if (TrailerErr)
    runtime::printWarning("cannot embed the shard in " + Output.ObjectPath +
                          ": " + TrailerErr.message());
  return true;
}

void removeStaleShard(const std::string &Path) {
  if (!isSpecialFile(Path))
    unlink(Path.c_str());
}

struct ExitHandlerState {
  PendingOutput Output;
  runtime::CrashGuard &Guard;
};

void handleExit(int ExitStatus, void *OpaqueState) {
  // Exceeding `ulimit -f` must fail the write, not kill the compiler.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto &State = *static_cast<const ExitHandlerState *>(OpaqueState);
  bool IsShardCurrent = false;
  if (ExitStatus == 0)
    State.Guard.run([&] { IsShardCurrent = writePendingOutput(State.Output); });
  if (!IsShardCurrent)
    State.Guard.runCleanup([&] { removeStaleShard(State.Output.ShardPath); });
}

} // namespace

PendingOutput &writeOutputAtExit(std::string SourcePath, std::string ShardPath,
                                 runtime::CrashGuard &Guard) {
  auto *State = new ExitHandlerState{
      {std::move(SourcePath), std::move(ShardPath)}, Guard};
  on_exit(handleExit, State);
  return State->Output;
}

} // namespace xref::plugin::output
