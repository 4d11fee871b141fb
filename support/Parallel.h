//===- Parallel.h - Run the iterations of a loop on all cores -------------===//

#ifndef XREF_SUPPORT_PARALLEL_H
#define XREF_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <cstddef>

namespace xref::support {

/// A query with fewer iterations than this is done before threads have started.
constexpr size_t MinQueryParallelCount = 32;

/// Calls \p Body for each index in [0, \p Count) and returns when all calls
/// have. It uses the threads that llvm::parallel::strategy allows, or only the
/// calling thread if \p Count is below \p MinParallelCount.
void parallelFor(size_t Count, llvm::function_ref<void(size_t)> Body,
                 size_t MinParallelCount = 2);

} // namespace xref::support

#endif
