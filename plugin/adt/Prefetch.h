//===- Prefetch.h - Prefetch Clang's data structures before they are read -===//
// By the end of the parse most of the AST has left the CPU cache, and the walk
// would spend half its time on cache misses. Clang allocates nodes and
// identifiers in source order, so the next addresses are the next to be read.

#ifndef XREF_PLUGIN_ADT_PREFETCH_H
#define XREF_PLUGIN_ADT_PREFETCH_H

#include <cstdint>

namespace xref::plugin::adt {

constexpr uintptr_t CacheLineSize = 64;

/// The address need not be valid, because a prefetch never faults.
inline void prefetchAddress(const void *Base, intptr_t ByteOffset = 0) {
  __builtin_prefetch(static_cast<const char *>(Base) + ByteOffset);
}

/// Prefetches the LookaheadBytes that follow a mostly ascending read address.
class Prefetcher {
public:
  void advanceTo(const void *ReadPointer) {
    const auto ReadAddress = reinterpret_cast<uintptr_t>(ReadPointer);
    // One unsigned comparison detects a long jump in either direction. Restart
    // below the address, because a node is allocated after its operands.
    if (NextPrefetchAddress - ReadAddress + MaxJumpBytes > 2 * MaxJumpBytes)
      NextPrefetchAddress = ReadAddress - LookbehindBytes;
    for (; NextPrefetchAddress < ReadAddress + LookaheadBytes;
         NextPrefetchAddress += CacheLineSize)
      prefetchAddress(ReadPointer, NextPrefetchAddress - ReadAddress);
  }

private:
  static constexpr uintptr_t LookaheadBytes = 4096;
  static constexpr uintptr_t LookbehindBytes = 512;
  static constexpr uintptr_t MaxJumpBytes = 1U << 16;

  uintptr_t NextPrefetchAddress = 0;
};

} // namespace xref::plugin::adt

#endif
