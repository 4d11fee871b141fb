//===- OutputFile.cpp - Write a command's output file ---------------------===//

#include "support/OutputFile.h"

#include "support/Error.h"
#include "support/FileStatus.h"
#include "support/Path.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <sys/file.h>
#include <unistd.h>

using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace xref::support {

static llvm::Error makeWriteError(StringRef Path, std::error_code Cause) {
  if (!Cause)
    return llvm::Error::success();
  return makeError("cannot write " + Path + ": " + Cause.message());
}

static bool tryLockFile(int FileDescriptor) {
  return flock(FileDescriptor, LOCK_EX | LOCK_NB) == 0;
}

/// A writer locks its temporary file before it writes the first byte, so the
/// writer of a non-empty, unlocked one has exited.
static void removeAbandonedTempFiles(StringRef TempPathPrefix) {
  std::error_code Error;
  for (fs::directory_iterator It(path::parent_path(TempPathPrefix), Error), End;
       It != End && !Error; It.increment(Error)) {
    int FileDescriptor = -1;
    if (!path::filename(It->path())
             .starts_with(path::filename(TempPathPrefix)) ||
        statFile(It->path()).value_or(FileStatus()).Size == 0 ||
        fs::openFileForWrite(It->path(), FileDescriptor, fs::CD_OpenExisting))
      continue;
    if (tryLockFile(FileDescriptor))
      unlink(It->path().c_str());
    close(FileDescriptor);
  }
}

llvm::Error replaceFile(StringRef Path, const FileWriter &Write) {
  const std::string TempPathPrefix = getHiddenSiblingPath(
      (path::has_parent_path(Path) ? Path : "./" + Path).str(), ".part-");
  removeAbandonedTempFiles(TempPathPrefix);
  const auto LockAndWrite = [&](int FileDescriptor) {
    // Where locks are unsupported, removeAbandonedTempFiles gets none either.
    tryLockFile(FileDescriptor);
    return Write(FileDescriptor);
  };
  return makeWriteError(
      Path, writeFileAtomically(Path.str(), TempPathPrefix, LockAndWrite));
}

llvm::Error
writeOutput(StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write) {
  if (Path == "-")
    return Write(llvm::outs());

  std::optional<std::string> CallbackError;
  const auto WriteToDescriptor = [&](int FileDescriptor) {
    llvm::raw_fd_ostream Stream(FileDescriptor, /*shouldClose=*/false);
    if (llvm::Error Err = Write(Stream))
      CallbackError = llvm::toString(std::move(Err));
    Stream.flush();
    // Destroying a stream that has an uncleared error aborts the process.
    const std::error_code StreamError = Stream.error();
    Stream.clear_error();
    return CallbackError ? std::make_error_code(std::errc::operation_canceled)
                         : StreamError;
  };
  // A rename would replace a pipe or a device such as /dev/stdout.
  const auto WriteInPlace = [&] {
    int FileDescriptor = -1;
    std::error_code Error = fs::openFileForWrite(Path, FileDescriptor);
    if (!Error) {
      Error = WriteToDescriptor(FileDescriptor);
      close(FileDescriptor);
    }
    return makeWriteError(Path, Error);
  };
  llvm::Error Err = !fs::exists(Path) || fs::is_regular_file(Path)
                        ? replaceFile(Path, WriteToDescriptor)
                        : WriteInPlace();
  if (!CallbackError)
    return Err;
  llvm::consumeError(std::move(Err));
  return makeError(*CallbackError);
}

} // namespace xref::support
