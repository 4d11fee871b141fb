//===- ConcurrencyTest.cpp - Tests of parallelFor and ConcurrentCache -----===//

#include "support/ConcurrentCache.h"
#include "support/Parallel.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <thread>
#include <vector>

namespace xref::support {
namespace {

using StringCache = ConcurrentCache<int, std::string>;

TEST(ParallelForTest, CallsBodyOnceForEachIndex) {
  for (const size_t Count : {0, 1, 2, 31, 513, 100'003}) {
    std::vector<std::atomic<int>> CallCounts(Count);
    parallelFor(Count, [&](size_t I) { ++CallCounts.at(I); });
    EXPECT_TRUE(std::ranges::all_of(CallCounts, [](int CallCount) {
      return CallCount == 1;
    })) << Count;
  }
}

TEST(ParallelForTest, RunsShortLoopOnCallingThread) {
  std::vector<std::thread::id> ThreadIds(MinQueryParallelCount - 1);
  parallelFor(
      ThreadIds.size(),
      [&](size_t I) { ThreadIds[I] = std::this_thread::get_id(); },
      MinQueryParallelCount);
  EXPECT_EQ(ThreadIds,
            std::vector(ThreadIds.size(), std::this_thread::get_id()));
}

TEST(ParallelForTest, SupportsNestedLoops) {
  std::atomic<int> CallCount = 0;
  parallelFor(50,
              [&](size_t) { parallelFor(40, [&](size_t) { ++CallCount; }); });
  EXPECT_EQ(CallCount.load(), 50 * 40);
}

TEST(ConcurrentCacheTest, KeepsFirstValueForKey) {
  const StringCache Cache;
  EXPECT_FALSE(Cache.find(1));
  EXPECT_EQ(*Cache.getOrCompute(1, [] { return "first"; }), "first");
  EXPECT_EQ(*Cache.insert(1, "second"), "first");
  EXPECT_EQ(*Cache.getOrCompute(1,
                                [] {
                                  ADD_FAILURE() << "key 1 is cached";
                                  return "third";
                                }),
            "first");
}

TEST(ConcurrentCacheTest, EvictsLeastRecentlyUsedEntry) {
  const StringCache Cache(/*Capacity=*/3);
  for (const int Key : {1, 2, 3})
    Cache.insert(Key, "value");
  Cache.find(1);
  Cache.insert(2, "duplicate");
  // From least to most recently used, the keys are 3, 1, 2.
  int NewKey = 4;
  for (const int EvictedKey : {3, 1, 2}) {
    Cache.insert(NewKey++, "value");
    EXPECT_FALSE(Cache.find(EvictedKey)) << EvictedKey;
  }
  for (const int Key : {4, 5, 6})
    EXPECT_TRUE(Cache.find(Key)) << Key;
}

TEST(ConcurrentCacheTest, HandleOutlivesEviction) {
  const StringCache Cache(/*Capacity=*/1);
  const StringCache::Handle Handle = Cache.insert(1, "first");
  Cache.insert(2, "second");
  EXPECT_FALSE(Cache.find(1));
  EXPECT_EQ(*Handle, "first");
  EXPECT_EQ(Handle.use_count(), 1);
}

TEST(ConcurrentCacheTest, ComputationMayUseCache) {
  const StringCache Cache;
  const auto ComputeValue = [&] {
    return *Cache.insert(2, "inner") + " outer";
  };
  EXPECT_EQ(*Cache.getOrCompute(1, ComputeValue), "inner outer");
}

TEST(ConcurrentCacheTest, ReturnsCorrectValuesUnderContention) {
  const StringCache Cache(/*Capacity=*/4);
  parallelFor(10'000, [&](size_t I) {
    const int Key = I % 7;
    EXPECT_EQ(*Cache.getOrCompute(Key, [&] { return std::to_string(Key); }),
              std::to_string(Key));
  });
}

} // namespace
} // namespace xref::support
