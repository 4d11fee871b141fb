//===- SLocEntryCache.cpp - Find the SLocEntry that contains a location ---===//

#include "plugin/source/SLocEntryCache.h"

#include "plugin/adt/Prefetch.h"

#include <algorithm>
#include <cassert>

using namespace clang;

namespace xref::plugin::source {

/// An exponential search from LastEntryIndex, and then a binary search.
unsigned SLocEntryCache::findEntryIndex(LocOffset Offset) {
  assert(Offset < SourceMgr.getNextLocalOffset() && "the offset is local");
  const SrcMgr::SLocEntry *Entries = &SourceMgr.getLocalSLocEntry(0);
  const unsigned EntryCount = SourceMgr.local_sloc_entry_size();
  unsigned LowerBound = LastEntryIndex, UpperBound = LastEntryIndex + 1;
  for (unsigned Step = 1; Entries[LowerBound].getOffset() > Offset; Step *= 4) {
    UpperBound = LowerBound;
    LowerBound -= std::min(Step, LowerBound);
  }
  for (unsigned Step = 1;
       UpperBound < EntryCount && Entries[UpperBound].getOffset() <= Offset;
       Step *= 4) {
    LowerBound = UpperBound;
    UpperBound += std::min(Step, EntryCount - UpperBound);
  }
  while (UpperBound - LowerBound > 1) {
    const unsigned Midpoint = LowerBound + (UpperBound - LowerBound) / 2;
    if (Entries[Midpoint].getOffset() <= Offset)
      LowerBound = Midpoint;
    else
      UpperBound = Midpoint;
  }
  LastEntryIndex = LowerBound;
  return LowerBound;
}

const SrcMgr::SLocEntry &
SLocEntryCache::loadWindowAndGetEntry(SourceLocation Loc) {
  const LocOffset Offset = getLocOffset(Loc);
  // Locations from a precompiled header or a module are in another table.
  if (Offset >= SourceMgr.getNextLocalOffset())
    return SourceMgr.getSLocEntry(SourceMgr.getFileID(Loc));
  const LocOffset WindowIndex = Offset / WindowSize;
  const LocOffset WindowBegin = WindowIndex * WindowSize;
  // The last window is not cached, because Clang may add entries to it.
  if (WindowBegin + WindowSize > SourceMgr.getNextLocalOffset())
    return SourceMgr.getLocalSLocEntry(findEntryIndex(Offset));

  Window &NewWindow = Windows[WindowIndex % Windows.size()];
  NewWindow.WindowIndex = WindowIndex;
  NewWindow.EntryStartBits = {};
  const SrcMgr::SLocEntry *Entries = &SourceMgr.getLocalSLocEntry(0);
  const unsigned EntryCount = SourceMgr.local_sloc_entry_size();
  unsigned PrecedingIndex = findEntryIndex(WindowBegin);
  unsigned EntryIndex = PrecedingIndex + 1;
  for (; EntryIndex < EntryCount; ++EntryIndex) {
    const LocOffset BitIndex = Entries[EntryIndex].getOffset() - WindowBegin;
    if (BitIndex >= WindowSize)
      break;
    adt::prefetchAddress(&Entries[EntryIndex], 32 * adt::CacheLineSize);
    NewWindow.EntryStartBits[BitIndex / 64] |= uint64_t{1} << (BitIndex % 64);
  }
  LastEntryIndex = EntryIndex - 1;
  for (size_t I = 0; I < NewWindow.EntryStartBits.size(); ++I) {
    NewWindow.PrecedingEntryIndexes[I] = PrecedingIndex;
    PrecedingIndex += std::popcount(NewWindow.EntryStartBits[I]);
  }
  return getEntry(Loc);
}

} // namespace xref::plugin::source
