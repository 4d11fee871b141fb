//===- Algorithm.h - Small additions to the standard algorithms -----------===//

#ifndef XREF_SUPPORT_ALGORITHM_H
#define XREF_SUPPORT_ALGORITHM_H

#include "llvm/ADT/ArrayRef.h"

#include <algorithm>
#include <ranges>
#include <vector>

namespace xref::support {

/// Sorts \p Values and removes duplicates.
template <class T> void sortAndUnique(std::vector<T> &Values) {
  if (!std::is_sorted(Values.begin(), Values.end()))
    std::sort(Values.begin(), Values.end());
  Values.erase(std::unique(Values.begin(), Values.end()), Values.end());
}

/// Returns the first index in [0, \p Count) for which \p IsBefore is false, or
/// \p Count. It terminates even if corrupt data is not partitioned.
uint32_t findPartitionPoint(uint32_t Count, auto IsBefore) {
  const auto Indices = std::views::iota(uint32_t{0}, Count);
  return std::ranges::partition_point(Indices, IsBefore) - Indices.begin();
}

/// Splits \p Items into runs of adjacent elements that have equal keys.
template <class T>
std::vector<llvm::ArrayRef<T>> groupConsecutive(llvm::ArrayRef<T> Items,
                                                auto GetKey) {
  const auto HaveEqualKeys = [&](const T &Left, const T &Right) {
    return GetKey(Left) == GetKey(Right);
  };
  std::vector<llvm::ArrayRef<T>> Groups;
  for (const auto Group : Items | std::views::chunk_by(HaveEqualKeys))
    Groups.emplace_back(Group.begin(), Group.end());
  return Groups;
}

} // namespace xref::support

#endif
