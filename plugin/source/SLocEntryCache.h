//===- SLocEntryCache.h - Find the SLocEntry that contains a location -----===//
// SourceManager::getFileID searches its whole table. A unit needs some hundred
// thousand lookups, most of them near the previous one, so this class divides
// the location space into windows and caches a bitmap of the entries in each.
// A lookup is then one population count.

#ifndef XREF_PLUGIN_SOURCE_SLOCENTRYCACHE_H
#define XREF_PLUGIN_SOURCE_SLOCENTRYCACHE_H

#include "clang/Basic/SourceManager.h"

#include <array>
#include <bit>
#include <cstdint>

namespace xref::plugin::source {

using LocOffset = clang::SourceLocation::UIntTy;

/// Returns the encoding of \p Loc without the top bit, which marks a macro.
inline LocOffset getLocOffset(clang::SourceLocation Loc) {
  return Loc.getRawEncoding() & (~LocOffset{0} >> 1);
}

class SLocEntryCache {
public:
  explicit SLocEntryCache(const clang::SourceManager &SourceMgr)
      : SourceMgr(SourceMgr) {}

  const clang::SrcMgr::SLocEntry &getEntry(clang::SourceLocation Loc) {
    const LocOffset Offset = getLocOffset(Loc);
    const LocOffset WindowIndex = Offset / WindowSize;
    const Window &CachedWindow = Windows[WindowIndex % Windows.size()];
    if (CachedWindow.WindowIndex != WindowIndex)
      return loadWindowAndGetEntry(Loc);
    const unsigned WordIndex = Offset % WindowSize / 64;
    // The shift discards the entries that start after Offset.
    const uint64_t StartBits = CachedWindow.EntryStartBits[WordIndex]
                               << (63 - Offset % 64);
    return SourceMgr.getLocalSLocEntry(
        CachedWindow.PrecedingEntryIndexes[WordIndex] +
        std::popcount(StartBits));
  }

private:
  static constexpr LocOffset WindowSize = 4096;

  struct Window {
    LocOffset WindowIndex = ~LocOffset{0};
    /// A bit for each offset, set if an entry starts there. Bit 0 is never set.
    std::array<uint64_t, WindowSize / 64> EntryStartBits;
    /// For each word of the bitmap, the entry before its first set bit.
    std::array<uint32_t, WindowSize / 64> PrecedingEntryIndexes;
  };

  const clang::SrcMgr::SLocEntry &
  loadWindowAndGetEntry(clang::SourceLocation Loc);
  unsigned findEntryIndex(LocOffset Offset);

  const clang::SourceManager &SourceMgr;
  /// The index at which the next search starts.
  unsigned LastEntryIndex = 0;
  /// A direct-mapped cache.
  std::array<Window, 64> Windows;
};

} // namespace xref::plugin::source

#endif
