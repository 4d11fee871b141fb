//===- SymbolMapInfo.h - Make Symbol a key of DenseMap and DenseSet -------===//

#ifndef XREF_VIEWER_QUERY_SYMBOLMAPINFO_H
#define XREF_VIEWER_QUERY_SYMBOLMAPINFO_H

#include "viewer/query/Model.h"

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/DenseSet.h"

#include <utility>

template <> struct llvm::DenseMapInfo<xref::query::Symbol> {
  using Symbol = xref::query::Symbol;

  // No valid symbol has a DeclOffset without an OwningFile.
  static Symbol getEmptyKey() { return {.DeclOffset = 1}; }
  static Symbol getTombstoneKey() { return {.DeclOffset = 2}; }

  static unsigned getHashValue(const Symbol &Key) {
    constexpr unsigned GoldenRatioMultiplier = 0x9E3779B1U;
    const unsigned LocationHash =
        Key.OwningFile
            ? std::to_underlying(*Key.OwningFile) * GoldenRatioMultiplier +
                  Key.DeclOffset
            : 0;
    return detail::combineHashValue(std::to_underlying(Key.Idx), LocationHash);
  }
  static bool isEqual(const Symbol &Left, const Symbol &Right) {
    return Left == Right;
  }
};

#endif
