//===- InputFile.cpp - Map or read a whole file ---------------------------===//

#include "support/InputFile.h"

#include "support/Error.h"
#include "support/FileStatus.h"

#include "llvm/Support/FileSystem.h"

namespace xref::support {

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
mapFile(llvm::StringRef Path, uint64_t MaxBytesToRead) {
  llvm::sys::fs::file_status Status;
  if (!llvm::sys::fs::status(Path, Status) && llvm::sys::fs::is_other(Status))
    return makeError("it is not a file");
  // LLVM maps even a volatile file unless a NUL terminator is required.
  const bool ShouldRead = Status.getSize() <= MaxBytesToRead;
  return llvm::errorOrToExpected(
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                  /*RequiresNullTerminator=*/ShouldRead,
                                  /*IsVolatile=*/ShouldRead));
}

std::optional<std::string> readSourceFile(const std::string &Path) {
  const std::optional<FileStatus> Status = statFile(Path);
  if (!Status || Status->Size > MaxSourceBytes)
    return std::nullopt;
  // Not mapped: an editor that truncates a mapped file causes SIGBUS.
  const auto Buffer = llvm::MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
      /*IsVolatile=*/true);
  return Buffer ? std::optional((*Buffer)->getBuffer().str()) : std::nullopt;
}

} // namespace xref::support
