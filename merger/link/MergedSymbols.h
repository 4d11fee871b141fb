//===- MergedSymbols.h - Merge the symbols of indexes and shards ----------===//

#ifndef XREF_MERGER_LINK_MERGEDSYMBOLS_H
#define XREF_MERGER_LINK_MERGEDSYMBOLS_H

#include "format/index/IndexReader.h"
#include "merger/context/LinkContext.h"

#include "llvm/Support/Allocator.h"

#include <deque>

namespace xref::merger::link {

/// A row of MergedSymbols.
///
/// Until the symbol table is built, the linker's LocalIdMaps and RefRecords
/// hold these where the format has a SymbolIdx. Dropping the dead rows then
/// preserves their order, so the reference blocks stay valid.
enum class MergedSymbolIdx : uint32_t {};

inline index::SymbolIdx toSymbolIdx(MergedSymbolIdx Symbol) {
  return index::SymbolIdx{std::to_underlying(Symbol)};
}
inline MergedSymbolIdx toMergedSymbolIdx(index::SymbolIdx Symbol) {
  return MergedSymbolIdx{std::to_underlying(Symbol)};
}

/// Has an element for each merged symbol.
template <class T>
using MergedSymbolTable = context::IndexedVector<MergedSymbolIdx, T>;

/// The first input index: the previous output if there is one, or else the
/// base. An update takes nearly all of its symbols and postings from it.
constexpr context::InputIndexId MainIndexId{0};

/// Every symbol that any input defines, live or not, sorted by name and id.
///
/// The rows of the main index are read in place. Only the additional symbols,
/// those of other indexes and of shards, are copied and sorted.
class MergedSymbols {
public:
  /// Marks an input index as corrupt if its symbols are not sorted. Keeps
  /// pointers to the main index, and to the names in Ctx.Symbols.
  explicit MergedSymbols(const context::LinkContext &Ctx);

  size_t size() const { return Locations.size(); }
  /// Null if there is no input index.
  const index::IndexReader *getMainIndex() const { return MainIndex; }

  /// Returns nullopt if no input defines \p Symbol.
  std::optional<MergedSymbolIdx>
  findSymbol(context::PoolSymbolIdx Symbol) const {
    return toOptional(SymbolByOrdinal[getOrdinal(Symbol)]);
  }
  MergedSymbolIdx remapSymbol(context::InputIndexId Input,
                              index::SymbolIdx Symbol) const {
    return SymbolByOrdinal[getOrdinal(Input, Symbol)];
  }

  uint64_t getId(MergedSymbolIdx Symbol) const;
  /// Returns Class for a struct.
  format::SymbolKind getKind(MergedSymbolIdx Symbol) const {
    return Kinds[Symbol];
  }
  /// Corrupt inputs can make the parents form a cycle.
  std::optional<MergedSymbolIdx> getParent(MergedSymbolIdx Symbol) const {
    return toOptional(Parents[Symbol]);
  }
  /// Returns nullopt for an additional symbol.
  std::optional<index::SymbolIdx> getMainRow(MergedSymbolIdx Symbol) const {
    if (Locations[Symbol] >= MainSymbolCount)
      return std::nullopt;
    return index::SymbolIdx{Locations[Symbol]};
  }
  /// Requires that \p Symbol has no row in the main index.
  llvm::StringRef getAdditionalName(MergedSymbolIdx Symbol) const {
    return getAdditionalSymbol(Symbol).Name;
  }

private:
  /// Numbers the rows of all input indexes consecutively, followed by the
  /// symbols of the pool.
  enum class Ordinal : uint32_t {};
  // These tables have millions of elements, so they do not use std::optional.
  static constexpr Ordinal NoOrdinal{UINT32_MAX};
  static constexpr MergedSymbolIdx NoSymbol{UINT32_MAX};

  struct AdditionalSymbol {
    llvm::StringRef Name;
    uint64_t Id = 0;
    Ordinal SymbolOrdinal{}, ParentOrdinal = NoOrdinal;
    format::SymbolKind Kind{};

    bool operator<(const AdditionalSymbol &Other) const;
  };

  static std::optional<MergedSymbolIdx> toOptional(MergedSymbolIdx Symbol) {
    return Symbol == NoSymbol ? std::nullopt : std::optional(Symbol);
  }
  Ordinal getOrdinal(context::InputIndexId Input,
                     index::SymbolIdx Symbol) const {
    return Ordinal{FirstOrdinals[Input] + std::to_underlying(Symbol)};
  }
  Ordinal getOrdinal(context::PoolSymbolIdx Symbol) const {
    return Ordinal{FirstPoolOrdinal + std::to_underlying(Symbol)};
  }
  const AdditionalSymbol &getAdditionalSymbol(MergedSymbolIdx Symbol) const {
    assert(!getMainRow(Symbol) && "the symbol is not in the main index");
    return AdditionalSymbols[Locations[Symbol] - MainSymbolCount];
  }

  void appendIndexSymbols(context::InputIndexId Input,
                          const index::IndexReader &Reader);
  void appendPoolSymbols(const context::SymbolPool &Pool);
  void mergeSortedRuns(llvm::ArrayRef<size_t> RunBounds);
  void collectAdditionalSymbols(const context::LinkContext &Ctx);
  void assignSymbolIndices();
  void checkInputOrder(const context::LinkContext &Ctx) const;
  void resolveUndefinedSymbols(const context::LinkContext &Ctx);
  void computeKindsAndParents();

  const index::IndexReader *MainIndex = nullptr;
  uint32_t MainSymbolCount = 0;
  llvm::ArrayRef<llvm::support::ulittle64_t> MainSymbolIds;
  /// Sorted. It may repeat a symbol, or have one that the main index has.
  std::vector<AdditionalSymbol> AdditionalSymbols;
  std::deque<llvm::BumpPtrAllocator> NameAllocators;

  context::IndexedVector<context::InputIndexId, uint32_t> FirstOrdinals;
  uint32_t FirstPoolOrdinal = 0;
  context::IndexedVector<Ordinal, MergedSymbolIdx> SymbolByOrdinal;

  /// A row of the main index, or MainSymbolCount plus an index into
  /// AdditionalSymbols.
  MergedSymbolTable<uint32_t> Locations;
  MergedSymbolTable<MergedSymbolIdx> Parents;
  MergedSymbolTable<format::SymbolKind> Kinds;
};

} // namespace xref::merger::link

#endif
