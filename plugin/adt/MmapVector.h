//===- MmapVector.h - A vector whose memory is unmapped when it is freed --===//
// malloc keeps freed memory in the process, where it would add to the
// compiler's peak resident size during code generation.

#ifndef XREF_PLUGIN_ADT_MMAPVECTOR_H
#define XREF_PLUGIN_ADT_MMAPVECTOR_H

#include "llvm/Support/ErrorHandling.h"

#include <cstddef>
#include <memory>
#include <sys/mman.h>
#include <vector>

namespace xref::plugin::adt {

// NOLINTBEGIN(readability-identifier-naming)
template <class T> struct MmapAllocator {
  using value_type = T;

  MmapAllocator() = default;
  template <class U> MmapAllocator(const MmapAllocator<U> &) {}

  T *allocate(size_t Count) {
    if (isBelowMmapThreshold(Count))
      return std::allocator<T>().allocate(Count);
    void *Pages = mmap(nullptr, Count * sizeof(T), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (Pages == MAP_FAILED)
      llvm::report_bad_alloc_error("xref: out of memory");
    return static_cast<T *>(Pages);
  }
  void deallocate(T *Items, size_t Count) {
    if (isBelowMmapThreshold(Count))
      std::allocator<T>().deallocate(Items, Count);
    else
      munmap(static_cast<void *>(Items), Count * sizeof(T));
  }
  bool operator==(const MmapAllocator &) const { return true; }

private:
  static bool isBelowMmapThreshold(size_t Count) {
    constexpr size_t MmapThresholdBytes = 64U << 10;
    return Count * sizeof(T) < MmapThresholdBytes;
  }
};
// NOLINTEND(readability-identifier-naming)

/// Reserve a large capacity: pages that are never written use no memory,
/// whereas growing copies every element.
template <class T> using MmapVector = std::vector<T, MmapAllocator<T>>;

} // namespace xref::plugin::adt

#endif
