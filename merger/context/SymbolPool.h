//===- SymbolPool.h - Intern the symbols that shards mention --------------===//

#ifndef XREF_MERGER_CONTEXT_SYMBOLPOOL_H
#define XREF_MERGER_CONTEXT_SYMBOLPOOL_H

#include "format/SymbolKind.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Allocator.h"

#include <array>
#include <mutex>
#include <optional>
#include <vector>

namespace xref::merger::context {

/// Identifies a symbol in a SymbolPool. The values are not contiguous, and
/// depend on thread scheduling.
enum class PoolSymbolIdx : uint32_t {};

struct PoolSymbol {
  /// The symbol id that the index stores.
  uint64_t Id = 0;
  /// Unknown while the symbol is undefined: chunks have given only its id.
  format::SymbolKind Kind = format::SymbolKind::Unknown;
  llvm::StringRef Name;
  std::optional<uint64_t> ParentId;

  bool isDefined() const { return Kind != format::SymbolKind::Unknown; }
};

/// Threads may call addSymbol concurrently, but not alongside other methods.
class SymbolPool {
public:
  /// Copies the name. If several definitions of one id differ, the one that is
  /// kept does not depend on the order of the calls.
  PoolSymbolIdx addSymbol(const PoolSymbol &Symbol);
  std::optional<PoolSymbolIdx> findSymbol(uint64_t Id) const;
  /// Returns a value greater than every PoolSymbolIdx.
  size_t getIndexUpperBound() const;
  void forEachSymbol(
      llvm::function_ref<void(PoolSymbolIdx, const PoolSymbol &)> Visit) const;
  /// Empties the pool. The bytes of the names stay valid.
  void releaseSymbols();

private:
  static constexpr unsigned PartitionBits = 6;
  static constexpr unsigned PartitionCount = 1U << PartitionBits;

  /// Ids come from untrusted shards, so they are hashed with a random seed to
  /// prevent hash flooding.
  struct SeededKeyInfo : llvm::DenseMapInfo<uint64_t> {
    static unsigned getHashValue(uint64_t Key);
  };
  struct alignas(64) Partition {
    std::mutex Mutex;
    llvm::DenseMap<uint64_t, uint32_t, SeededKeyInfo> RowByKey;
    std::vector<PoolSymbol> Symbols;
    llvm::BumpPtrAllocator NameAllocator;
  };

  // The high bits of an id select the partition and the others are the key, so
  // no key is one of the two that DenseMap reserves.
  static unsigned getPartitionIndex(uint64_t Id) {
    return Id >> (64 - PartitionBits);
  }
  static uint64_t getKey(uint64_t Id) {
    return Id & (UINT64_MAX >> PartitionBits);
  }
  static PoolSymbolIdx makeIndex(unsigned PartitionIndex, uint32_t Row) {
    return PoolSymbolIdx{Row * PartitionCount + PartitionIndex};
  }

  std::array<Partition, PartitionCount> Partitions;
};

} // namespace xref::merger::context

#endif
