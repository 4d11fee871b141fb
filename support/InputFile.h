//===- InputFile.h - Map or read a whole file -----------------------------===//

#ifndef XREF_SUPPORT_INPUTFILE_H
#define XREF_SUPPORT_INPUTFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <string>

namespace xref::support {

constexpr size_t MaxSourceBytes = size_t{256} << 20;

/// Maps \p Path, or reads it if it has at most \p MaxBytesToRead bytes. A pipe
/// or device, which might never end, is an error. The error does not name the
/// file.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
mapFile(llvm::StringRef Path, uint64_t MaxBytesToRead = 0);

/// Returns nullopt unless \p Path is a readable regular file of at most
/// MaxSourceBytes.
std::optional<std::string> readSourceFile(const std::string &Path);

} // namespace xref::support

#endif
