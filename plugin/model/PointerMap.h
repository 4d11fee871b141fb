//===- PointerMap.h - Map the address of a Clang node to its symbol -------===//
// A chained hash table whose hash function preserves locality: nearby addresses
// use nearby buckets. Clang allocates nodes in the order in which the walk
// visits them, so an insertion rarely misses the CPU cache, unlike DenseMap's.

#ifndef XREF_PLUGIN_MODEL_POINTERMAP_H
#define XREF_PLUGIN_MODEL_POINTERMAP_H

#include "plugin/adt/MmapVector.h"
#include "plugin/model/Records.h"

#include "llvm/Support/MathExtras.h"

#include <cassert>
#include <utility>

namespace xref::plugin::model {

class PointerMap {
public:
  /// Identifies an entry, and stays valid as the map grows. 0 means no entry.
  using Slot = uint32_t;

  Slot find(const void *Key) {
    Slot Index = getBucketHead(Key);
    while (Index && Entries[Index].Key != Key)
      Index = Entries[Index].NextSlot;
    return Index;
  }

  /// \p Key must not be in the map.
  Slot insert(const void *Key, SymbolIdx Value = SymbolIdx::None) {
    if (Entries.size() > BucketHeads.size())
      reserve(Entries.size() * 2);
    Entries.push_back({Key, Value, 0});
    return linkIntoBucket(Entries.size() - 1);
  }

  SymbolIdx &operator[](Slot Index) {
    assert(Index && Index < Entries.size() && "the slot holds an entry");
    return Entries[Index].Value;
  }

  void reserve(size_t EntryCount) {
    Entries.reserve(EntryCount * 2);
    BucketHeads.assign(llvm::NextPowerOf2(EntryCount), 0);
    for (Slot Index = 1; Index < Entries.size(); ++Index)
      linkIntoBucket(Index);
  }

  /// Takes time proportional to the number of entries, not of buckets.
  void clear() {
    for (; Entries.size() > 1; Entries.pop_back())
      getBucketHead(Entries.back().Key) = 0;
  }

private:
  struct Entry {
    const void *Key;
    SymbolIdx Value;
    Slot NextSlot;
  };

  Slot &getBucketHead(const void *Key) {
    constexpr uintptr_t BytesPerBucket = 256;
    return BucketHeads[reinterpret_cast<uintptr_t>(Key) / BytesPerBucket &
                       (BucketHeads.size() - 1)];
  }
  Slot linkIntoBucket(Slot Index) {
    Entry &NewHead = Entries[Index];
    NewHead.NextSlot = std::exchange(getBucketHead(NewHead.Key), Index);
    return Index;
  }

  /// The size is a power of two.
  adt::MmapVector<Slot> BucketHeads = adt::MmapVector<Slot>(1024);
  /// Element 0 is unused.
  adt::MmapVector<Entry> Entries{1};
};

} // namespace xref::plugin::model

#endif
