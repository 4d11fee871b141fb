//===- ConcurrentCache.h - A thread-safe LRU cache of computed values -----===//

#ifndef XREF_SUPPORT_CONCURRENTCACHE_H
#define XREF_SUPPORT_CONCURRENTCACHE_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cassert>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace xref::support {

/// No lock is held while a value is computed, so the computation may use other
/// threads or this cache. Two threads may compute the same key at once; both
/// get the value that was inserted first. A handle outlives eviction.
template <class Key, class Value> class ConcurrentCache {
public:
  using Handle = std::shared_ptr<const Value>;

  /// Beyond \p Capacity entries, the least recently used one is evicted.
  explicit ConcurrentCache(size_t Capacity = SIZE_MAX) : Capacity(Capacity) {
    assert(Capacity > 0 && "the cache must hold the entry being inserted");
  }

  /// Returns null if \p LookupKey is not cached.
  Handle find(const Key &LookupKey) const {
    const std::lock_guard Lock(Mutex);
    const auto It = Entries.find(LookupKey);
    return It == Entries.end() ? nullptr : markMostRecent(It->second);
  }

  /// Returns the cached value, which is \p NewValue unless the key had one.
  Handle insert(const Key &NewKey, Value NewValue) const {
    Handle NewHandle = std::make_shared<const Value>(std::move(NewValue));
    const std::lock_guard Lock(Mutex);
    const auto [It, IsNew] = Entries.try_emplace(NewKey);
    if (!IsNew)
      return markMostRecent(It->second);
    It->second = {NewHandle, KeysByAge.insert(KeysByAge.end(), &It->first)};
    if (Entries.size() > Capacity) {
      Entries.erase(Entries.find(*KeysByAge.front()));
      KeysByAge.pop_front();
    }
    return NewHandle;
  }

  Handle getOrCompute(const Key &LookupKey,
                      llvm::function_ref<Value()> Compute) const {
    Handle CachedValue = find(LookupKey);
    return CachedValue ? CachedValue : insert(LookupKey, Compute());
  }

private:
  struct Entry {
    Handle CachedValue;
    std::list<const Key *>::iterator AgePosition;
  };

  Handle markMostRecent(const Entry &UsedEntry) const {
    KeysByAge.splice(KeysByAge.end(), KeysByAge, UsedEntry.AgePosition);
    return UsedEntry.CachedValue;
  }

  const size_t Capacity;
  mutable std::mutex Mutex;
  mutable std::map<Key, Entry> Entries;
  /// The keys of Entries, least recently used first.
  mutable std::list<const Key *> KeysByAge;
};

} // namespace xref::support

#endif
