//===- UsageCache.h - Shares the unused-symbol analysis between requests --===//

#ifndef XREF_VIEWER_API_USAGECACHE_H
#define XREF_VIEWER_API_USAGECACHE_H

#include "support/ConcurrentCache.h"
#include "viewer/analysis/Unused.h"

#include <memory>
#include <vector>

namespace xref::api {

/// Sorted, and shared with the cache that computed it.
using SharedSymbolList = std::shared_ptr<const std::vector<query::Symbol>>;

/// A server keeps one for the lifetime of a snapshot, and names it in the
/// requests that accept one. Only viewer/api reads the members. Thread-safe.
struct UsageCache {
  explicit UsageCache(const query::IndexSnapshot &Snapshot)
      : Finder(Snapshot) {}

  analysis::UnusedFinder Finder;
  support::ConcurrentCache<index::FileIdx, std::vector<query::Symbol>>
      UnreferencedSymbolsByFile;
};

} // namespace xref::api

#endif
