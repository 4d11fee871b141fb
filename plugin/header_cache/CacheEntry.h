//===- CacheEntry.h - The header cache's record of one indexed header -----===//

#ifndef XREF_PLUGIN_HEADER_CACHE_CACHEENTRY_H
#define XREF_PLUGIN_HEADER_CACHE_CACHEENTRY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <optional>
#include <string>

namespace xref::plugin::header_cache {

/// Does not own its lists. "The header's declarations" are those that
/// DeclFingerprints::getFileDecls() returns.
struct CacheEntry {
  uint64_t ChunkHash = 0;
  /// Hash of the fingerprints of DependencyKeys.
  uint64_t DependencyHash = 0;
  /// The identity hash of each file in the chunk's file list.
  llvm::ArrayRef<uint64_t> FileIdentityHashes;
  /// HeaderDependencies::NameKeys.
  llvm::ArrayRef<uint64_t> DependencyKeys;
  /// The symbol of each of the header's declarations.
  llvm::ArrayRef<uint64_t> DeclaredSymbolHashes;
  /// The symbols that the chunk refers to, other than locals and macros.
  llvm::ArrayRef<uint64_t> ReferencedSymbolHashes;
  /// HeaderDependencies::FirstUseOffsets.
  llvm::ArrayRef<uint32_t> DependencyOffsets;
  /// The sorted indexes of the header's declarations that contain a positional
  /// initializer.
  llvm::ArrayRef<uint32_t> PositionalInitIndexes;
};

/// The encoding is the two hashes, and then the length and the elements of each
/// list, all padded to multiples of 8 bytes.
std::string encodeCacheEntry(const CacheEntry &Entry);

/// \p Bytes must be aligned to 8 bytes, and the result points into it. Returns
/// nullopt if it is malformed.
std::optional<CacheEntry> decodeCacheEntry(llvm::StringRef Bytes);

} // namespace xref::plugin::header_cache

#endif
