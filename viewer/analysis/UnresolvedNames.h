//===- UnresolvedNames.h - Find identifiers that no compile resolved ------===//
// They occur in skipped ranges, unexpanded macros, discarded macro arguments,
// uninstantiated templates, assembly, and source files that no unit read. Such
// an identifier may refer to any symbol that has its name.

#ifndef XREF_VIEWER_ANALYSIS_UNRESOLVEDNAMES_H
#define XREF_VIEWER_ANALYSIS_UNRESOLVEDNAMES_H

#include "support/ConcurrentCache.h"
#include "viewer/query/IndexSnapshot.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace xref::analysis {

/// Thread-safe.
class UnresolvedNames {
public:
  explicit UnresolvedNames(const query::IndexSnapshot &Snapshot)
      : Snapshot(Snapshot) {}

  /// Bit I of the result is set if \p Names[I] occurs unresolved in any file.
  llvm::BitVector checkNames(llvm::ArrayRef<llvm::StringRef> Names) const;

private:
  /// The sorted hashes of some unresolved names.
  using NameHashSet = std::vector<uint64_t>;

  std::shared_ptr<const NameHashSet>
  getFileNameHashes(index::FileIdx File) const;
  const NameHashSet &getAllNameHashes() const;
  /// Implements checkNames() by lexing only the files that the Bloom filters
  /// select. Returns nullopt if lexing every file would be faster.
  std::optional<llvm::BitVector>
  searchCandidateBlocks(llvm::ArrayRef<llvm::StringRef> Names) const;

  const query::IndexSnapshot &Snapshot;
  support::ConcurrentCache<index::FileIdx, NameHashSet> NameHashesByFile;
  mutable std::once_flag AllNameHashesInitFlag;
  mutable NameHashSet AllNameHashes;
  mutable std::atomic<bool> HasAllNameHashes = false;
};

} // namespace xref::analysis

#endif
