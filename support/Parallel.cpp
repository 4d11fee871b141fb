//===- Parallel.cpp - Run the iterations of a loop on all cores -----------===//

#include "support/Parallel.h"

#include "llvm/Support/Parallel.h"

#include <atomic>

namespace xref::support {

// An incremental merge is a dozen loops of a few milliseconds each.
// llvm::parallelFor would queue 1,024 tasks for each loop and leave the calling
// thread idle; here every thread takes batches from one counter.
void parallelFor(size_t Count, llvm::function_ref<void(size_t)> Body,
                 size_t MinParallelCount) {
  if (Count < MinParallelCount) {
    for (size_t I = 0; I < Count; ++I)
      Body(I);
    return;
  }
  constexpr size_t BatchesPerThread = 256;
  std::atomic<size_t> NextIndex = 0;
  llvm::parallel::TaskGroup Workers;
  const size_t ThreadCount =
      Workers.isParallel() ? llvm::parallel::getThreadCount() : 1;
  const size_t BatchSize = 1 + Count / (ThreadCount * BatchesPerThread);
  const auto RunBatches = [&] {
    for (size_t I = 0; (I = NextIndex.fetch_add(BatchSize)) < Count;)
      for (const size_t End = std::min(Count, I + BatchSize); I < End; ++I)
        Body(I);
  };
  for (size_t Thread = 1; Thread < std::min(ThreadCount, Count); ++Thread)
    Workers.spawn(RunBatches);
  RunBatches();
  Workers.sync();
}

} // namespace xref::support
