//===- TypeVariants.h - Distinguish types that have the same name ---------===//
// Two source files may each define a private `struct context` while a third
// only declares one. All three share a symbol record, because no single unit
// can tell the types apart. The whole index can: each distinct type is a
// variant, and a reference is resolved by the definitions that its units see.

#ifndef XREF_VIEWER_QUERY_TYPEVARIANTS_H
#define XREF_VIEWER_QUERY_TYPEVARIANTS_H

#include "format/index/IndexReader.h"
#include "support/ConcurrentCache.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallBitVector.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace xref::query {

/// Thread-safe. The constructor reads the chunk list of every unit.
class TypeVariantResolver {
public:
  explicit TypeVariantResolver(const index::IndexReader &Reader);

  /// Returns the units that contain any of \p Chunks, sorted.
  std::vector<index::UnitIdx>
  findUnitsContainingChunks(llvm::ArrayRef<index::ChunkIdx> Chunks) const;

  /// \p Idx is a type with multiple definitions, or a member of one. Returns
  /// the first defining file of each variant that a reference in \p Chunks can
  /// refer to, or nothing if the type has only one variant.
  std::vector<index::FileIdx>
  resolveDefiningFiles(index::SymbolIdx Idx,
                       llvm::ArrayRef<index::ChunkIdx> Chunks) const;

private:
  struct TypeVariants {
    /// For each variant, the first file that defines it.
    std::vector<index::FileIdx> DefiningFiles;
    /// By UnitIdx, the variants that the unit can refer to; empty if unknown.
    std::vector<llvm::SmallBitVector> VariantsByUnit;
  };

  /// The units of one group of 64 that contain a chunk.
  struct ChunkUnits {
    index::ChunkIdx Chunk;
    uint64_t UnitMask;
  };

  /// Returns the variants of the type that \p Idx is or is a member of.
  std::shared_ptr<const TypeVariants> getVariants(index::SymbolIdx Idx) const;
  TypeVariants computeVariants(index::SymbolIdx Type) const;

  const index::IndexReader &Reader;
  /// For each group of 64 consecutive units, their chunks in ascending order.
  std::vector<std::vector<ChunkUnits>> UnitGroups;
  // These need no capacity: only multiply defined types and their members are
  // keys.
  support::ConcurrentCache<index::SymbolIdx, index::SymbolIdx> OutermostTypes;
  support::ConcurrentCache<index::SymbolIdx, TypeVariants> VariantsByType;
};

} // namespace xref::query

#endif
