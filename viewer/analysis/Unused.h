//===- Unused.h - Find unreferenced and write-only symbols ----------------===//
// The analysis prefers false negatives to false positives. docs/analysis.md
// lists the symbols that it excludes.

#ifndef XREF_VIEWER_ANALYSIS_UNUSED_H
#define XREF_VIEWER_ANALYSIS_UNUSED_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace xref::analysis {

struct UnusedSymbol {
  /// The symbol's first definition, or else its first declaration.
  query::Occurrence Declaration;
  /// The symbol is a field or a global variable that is assigned but not read.
  bool IsWriteOnly = false;
};

/// Caches a summary of each file that it reads, so a server should keep one
/// finder for the lifetime of a snapshot. Thread-safe.
class UnusedFinder {
public:
  explicit UnusedFinder(const query::IndexSnapshot &Snapshot);
  ~UnusedFinder();

  /// Returns the unreferenced symbols that \p File defines or, if no file
  /// defines them, declares. The result is sorted.
  std::vector<query::Symbol> findUnreferencedSymbols(index::FileIdx File) const;
  /// Returns false for a local.
  bool isUnreferenced(query::Symbol Target) const;
  /// Returns the unreferenced and write-only symbols of \p Files, in the order
  /// of \p Files and then by offset.
  std::vector<UnusedSymbol>
  findUnusedSymbols(llvm::ArrayRef<index::FileIdx> Files) const;
  /// Returns, by SymbolIdx, the union of the FileUsage flags over all files.
  std::vector<uint8_t> computeSymbolUsageFlags() const;

private:
  struct SharedState;
  class DeclClassifier;

  std::unique_ptr<const SharedState> State;
};

} // namespace xref::analysis

#endif
