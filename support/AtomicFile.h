//===- AtomicFile.h - Replace a file atomically ---------------------------===//
// Linked into the plugin, so it does not use LLVM.

#ifndef XREF_SUPPORT_ATOMICFILE_H
#define XREF_SUPPORT_ATOMICFILE_H

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>

namespace xref::support {

/// Writes a file's contents to the given file descriptor.
using FileWriter = std::function<std::error_code(int FileDescriptor)>;

/// Calls \p Write with a new temporary file and renames that file to \p Path,
/// so a reader sees either the old contents or the new ones. On failure the
/// temporary file is removed and \p Path is unchanged.
///
/// The temporary file's path is \p TempPathPrefix and a random suffix. It must
/// be on the same file system as \p Path.
std::error_code writeFileAtomically(const std::string &Path,
                                    const std::string &TempPathPrefix,
                                    const FileWriter &Write);

/// Writes all of \p Bytes at the descriptor's current position.
std::error_code writeBytes(int FileDescriptor, std::string_view Bytes);

/// Writes all of \p Bytes at \p Offset. Threads may share \p FileDescriptor.
std::error_code writeAtOffset(int FileDescriptor, uint64_t Offset,
                              std::string_view Bytes);

} // namespace xref::support

#endif
