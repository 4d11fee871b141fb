//===- StoreGC.h - Remove the unreferenced chunks of a store --------------===//

#ifndef XREF_MERGER_STOREGC_H
#define XREF_MERGER_STOREGC_H

#include "llvm/Support/Error.h"

#include <functional>
#include <string>
#include <vector>

namespace xref::merger {

struct StoreGCOptions {
  std::string StoreDirectory;
  /// Every build that uses the store; see input::findInputs.
  std::vector<std::string> InputPaths;
  /// More recent files are kept, because a compile on another host may not see
  /// the lock on the store.
  unsigned MinAgeMinutes = 10;
  bool IsDryRun = false;
  /// If set, called before waiting for the compiles that hold the lock.
  std::function<void()> OnLockWait;
};

struct StoreGCReport {
  size_t ReferencedCount = 0;
  /// Unreferenced files that were kept because of MinAgeMinutes.
  size_t RecentCount = 0;
  /// In a dry run, what would be removed.
  size_t RemovedCount = 0;
  uint64_t RemovedBytes = 0;
};

/// Removes the chunks that no shard references, and abandoned temporary files.
/// Removes nothing if a shard is unreadable or if no chunk is referenced.
llvm::Expected<StoreGCReport> collectGarbage(const StoreGCOptions &Options);

} // namespace xref::merger

#endif
