//===- Compression.h - Compress and decompress single zstd frames ---------===//
// Linked into the plugin, so it does not use LLVM.

#ifndef XREF_SUPPORT_COMPRESSION_H
#define XREF_SUPPORT_COMPRESSION_H

#include <optional>
#include <string>
#include <string_view>

namespace xref::support {

std::string compressFrame(std::string_view Bytes, int Level);

/// Returns nullopt if \p Frame is corrupt or expands to more than \p MaxBytes.
std::optional<std::string> decompressFrame(std::string_view Frame,
                                           size_t MaxBytes);

} // namespace xref::support

#endif
