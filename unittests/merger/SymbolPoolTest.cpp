//===- SymbolPoolTest.cpp - Test the interning of symbols -----------------===//

#include "merger/context/SymbolPool.h"

#include <gtest/gtest.h>

#include <set>

namespace xref::merger::context {
namespace {

using format::SymbolKind;

TEST(SymbolPool, AcceptsKeysThatDenseMapReserves) {
  SymbolPool Pool;
  std::set<PoolSymbolIdx> Indices;
  for (const uint64_t Id : {UINT64_MAX, UINT64_MAX - 1, UINT64_MAX - 2,
                            UINT64_MAX >> 1, uint64_t{0}}) {
    EXPECT_FALSE(Pool.findSymbol(Id));
    const PoolSymbolIdx Index = Pool.addSymbol({.Id = Id});
    EXPECT_EQ(Pool.findSymbol(Id), Index);
    EXPECT_LT(static_cast<size_t>(Index), Pool.getIndexUpperBound());
    EXPECT_TRUE(Indices.insert(Index).second);
  }
}

TEST(SymbolPool, KeepsTheSameDefinitionInAnyOrder) {
  const PoolSymbol Symbols[] = {{7},
                                {7, SymbolKind::Function, "second"},
                                {7, SymbolKind::Function, "first"}};
  for (size_t Rotation = 0; Rotation < std::size(Symbols); ++Rotation) {
    SymbolPool Pool;
    for (size_t I = 0; I < std::size(Symbols); ++I)
      Pool.addSymbol(Symbols[(Rotation + I) % std::size(Symbols)]);
    std::string Names;
    Pool.forEachSymbol(
        [&](PoolSymbolIdx, const PoolSymbol &Symbol) { Names += Symbol.Name; });
    EXPECT_EQ(Names, "first");
  }
}

} // namespace
} // namespace xref::merger::context
