//===- Hash.h - The hash function for ids and checksums -------------------===//
// Linked into the plugin, so it does not use LLVM.

#ifndef XREF_SUPPORT_HASH_H
#define XREF_SUPPORT_HASH_H

#include <cstdint>
#include <string_view>

namespace xref::support {

/// XXH3-64. There is no seed parameter because XXH3 mixes a seed into a short
/// input so weakly that small seeds collide; combine values with hashPair.
uint64_t hashBytes(std::string_view Bytes);

/// XXH3-64 of the 16 little-endian bytes of \p First and \p Second.
uint64_t hashPair(uint64_t First, uint64_t Second);

} // namespace xref::support

#endif
