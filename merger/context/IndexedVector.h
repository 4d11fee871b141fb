//===- IndexedVector.h - A vector that is subscripted by an enum class ----===//

#ifndef XREF_MERGER_CONTEXT_INDEXEDVECTOR_H
#define XREF_MERGER_CONTEXT_INDEXEDVECTOR_H

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <utility>
#include <vector>

namespace xref::merger::context {

/// Returns a view of the \p IndexType values in [0, \p Count).
template <class IndexType> auto makeIndexRange(size_t Count) {
  return std::views::iota(size_t{0}, Count) |
         std::views::transform(
             [](size_t I) { return static_cast<IndexType>(I); });
}

/// A table that accepts only its own index type, so that an index into another
/// table does not compile. Unlike llvm::IndexedMap, it can be iterated and can
/// hold move-only elements.
template <class IndexType, class T> class IndexedVector {
public:
  IndexedVector() = default;
  explicit IndexedVector(size_t Size) : Elements(Size) {}
  IndexedVector(size_t Size, const T &Value) : Elements(Size, Value) {}

  bool contains(IndexType Index) const {
    return std::to_underlying(Index) < Elements.size();
  }
  decltype(auto) operator[](IndexType Index) {
    assert(contains(Index) && "the index is in bounds");
    return Elements[std::to_underlying(Index)];
  }
  decltype(auto) operator[](IndexType Index) const {
    assert(contains(Index) && "the index is in bounds");
    return Elements[std::to_underlying(Index)];
  }

  /// Returns the index that the next appended element gets.
  IndexType getNextIndex() const { return static_cast<IndexType>(size()); }
  IndexType append(T Value) {
    const IndexType Index = getNextIndex();
    Elements.push_back(std::move(Value));
    return Index;
  }
  auto getIndices() const { return makeIndexRange<IndexType>(size()); }
  std::vector<T> takeElements() { return std::exchange(Elements, {}); }

  size_t size() const { return Elements.size(); }
  bool empty() const { return Elements.empty(); }
  void reserve(size_t Capacity) { Elements.reserve(Capacity); }
  void resize(size_t Size) { Elements.resize(Size); }
  auto begin() { return Elements.begin(); }
  auto end() { return Elements.end(); }
  auto begin() const { return Elements.begin(); }
  auto end() const { return Elements.end(); }

private:
  std::vector<T> Elements;
};

} // namespace xref::merger::context

#endif
