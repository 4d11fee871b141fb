//===- SymbolPool.cpp - Intern the symbols that shards mention ------------===//

#include "merger/context/SymbolPool.h"

#include "support/Hash.h"

#include "llvm/Support/Process.h"

#include <algorithm>
#include <tuple>

namespace xref::merger::context {

unsigned SymbolPool::SeededKeyInfo::getHashValue(uint64_t Key) {
  static const uint64_t Seed = llvm::sys::Process::GetRandomNumber();
  return support::hashPair(Key, Seed);
}

/// Definitions of one id normally agree. If they do not, the least one wins.
static bool shouldReplaceSymbol(const PoolSymbol &OldSymbol,
                                const PoolSymbol &NewSymbol) {
  if (!NewSymbol.isDefined() || !OldSymbol.isDefined())
    return NewSymbol.isDefined();
  return std::tie(NewSymbol.Kind, NewSymbol.ParentId, NewSymbol.Name) <
         std::tie(OldSymbol.Kind, OldSymbol.ParentId, OldSymbol.Name);
}

PoolSymbolIdx SymbolPool::addSymbol(const PoolSymbol &Symbol) {
  const unsigned PartitionIndex = getPartitionIndex(Symbol.Id);
  Partition &Table = Partitions[PartitionIndex];
  const std::lock_guard Lock(Table.Mutex);
  const auto [It, IsNew] =
      Table.RowByKey.try_emplace(getKey(Symbol.Id), Table.Symbols.size());
  if (IsNew)
    Table.Symbols.push_back({.Id = Symbol.Id});
  PoolSymbol &StoredSymbol = Table.Symbols[It->second];
  if (shouldReplaceSymbol(StoredSymbol, Symbol)) {
    StoredSymbol = Symbol;
    StoredSymbol.Name = Symbol.Name.copy(Table.NameAllocator);
  }
  return makeIndex(PartitionIndex, It->second);
}

std::optional<PoolSymbolIdx> SymbolPool::findSymbol(uint64_t Id) const {
  const unsigned PartitionIndex = getPartitionIndex(Id);
  const Partition &Table = Partitions[PartitionIndex];
  const auto It = Table.RowByKey.find(getKey(Id));
  if (It == Table.RowByKey.end())
    return std::nullopt;
  return makeIndex(PartitionIndex, It->second);
}

size_t SymbolPool::getIndexUpperBound() const {
  size_t MaxRowCount = 0;
  for (const Partition &Table : Partitions)
    MaxRowCount = std::max(MaxRowCount, Table.Symbols.size());
  return MaxRowCount * PartitionCount;
}

void SymbolPool::forEachSymbol(
    llvm::function_ref<void(PoolSymbolIdx, const PoolSymbol &)> Visit) const {
  for (unsigned I = 0; I < PartitionCount; ++I) {
    const std::vector<PoolSymbol> &Symbols = Partitions[I].Symbols;
    for (uint32_t Row = 0; Row < Symbols.size(); ++Row)
      Visit(makeIndex(I, Row), Symbols[Row]);
  }
}

void SymbolPool::releaseSymbols() {
  for (Partition &Table : Partitions) {
    Table.RowByKey = decltype(Table.RowByKey)();
    Table.Symbols = std::vector<PoolSymbol>();
  }
}

} // namespace xref::merger::context
