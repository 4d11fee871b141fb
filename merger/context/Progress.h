//===- Progress.h - Report how much of a pass is complete -----------------===//

#ifndef XREF_MERGER_CONTEXT_PROGRESS_H
#define XREF_MERGER_CONTEXT_PROGRESS_H

#include "support/Parallel.h"

#include <atomic>
#include <functional>
#include <mutex>

namespace xref::merger::context {

/// Never called by two threads at once.
using ProgressListener = std::function<void(
    const char *PassName, size_t CompletedCount, size_t TotalCount)>;

class ProgressReporter {
public:
  /// \p Listener may be empty.
  explicit ProgressReporter(ProgressListener Listener)
      : Listener(std::move(Listener)) {}

  void reportProgress(const char *PassName, size_t CompletedCount,
                      size_t TotalCount) {
    if (Listener)
      Listener(PassName, CompletedCount, TotalCount);
  }

  /// Like support::parallelFor, and reports progress as iterations finish.
  void runParallelLoop(const char *PassName, size_t TotalCount,
                       llvm::function_ref<void(size_t)> RunIteration) {
    std::atomic<size_t> CompletedCount = 0;
    support::parallelFor(TotalCount, [&](size_t I) {
      RunIteration(I);
      ++CompletedCount;
      // Skipping a report is better than making a thread wait for a terminal.
      if (const std::unique_lock Lock(Mutex, std::try_to_lock); Lock)
        reportProgress(PassName, CompletedCount, TotalCount);
    });
  }

private:
  ProgressListener Listener;
  std::mutex Mutex;
};

} // namespace xref::merger::context

#endif
