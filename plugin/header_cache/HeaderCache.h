//===- HeaderCache.h - Reuse a C header's chunk without an AST walk -------===//
// A header that consists of complete declarations produces the same chunk
// whenever its tokens are the same (PreprocessorFingerprints) and the names
// that it depends on (HeaderDependencies) have the same meaning
// (DeclFingerprints). The tokens form the cache key, and each entry lists the
// names. docs/store.md explains why this does not work for C++.

#ifndef XREF_PLUGIN_HEADER_CACHE_HEADERCACHE_H
#define XREF_PLUGIN_HEADER_CACHE_HEADERCACHE_H

#include "plugin/header_cache/CacheEntry.h"
#include "plugin/header_cache/HeaderCacheFile.h"
#include "plugin/header_cache/HeaderDependencies.h"
#include "plugin/header_cache/HeaderSkipper.h"
#include "plugin/header_cache/UnitFingerprints.h"

#include <optional>
#include <vector>

namespace xref::plugin::header_cache {

class HeaderCache {
public:
  HeaderCache(UnitFingerprints &Fingerprints,
              const RecorderComponents &Components);

  /// Adds the chunk of \p Header to the unit, calling \p IndexFile unless the
  /// stored chunk can be reused.
  void recordHeader(model::FileIdx Header, FileIndexer IndexFile);

  /// Writes the new cache entries, and applies the side effects that indexing
  /// the skipped headers would have had. Must follow every AST walk.
  void finalizeSkippedHeaders();

private:
  struct UsedDecl {
    const clang::NamedDecl *D;
    uint64_t SymbolHash;
  };

  uint64_t hashMacroUses(model::FileIdx Header);
  uint64_t computeCacheKey(model::FileIdx Header);
  uint64_t hashSymbolIdentity(model::SymbolIdx Index);
  std::optional<uint64_t> computeDependencyHash(model::FileIdx Header,
                                                const CacheEntry &Entry);
  bool isEntryValid(model::FileIdx Header, const CacheEntry &Entry);

  void reuseCachedChunk(model::FileIdx Header, const CacheEntry &Entry);
  void markUsedDecls(model::FileIdx Header, const CacheEntry &Entry);

  void indexAndCacheHeader(model::FileIdx Header, uint64_t Key,
                           FileIndexer IndexFile);
  llvm::SetVector<uint64_t> collectReferencedSymbols();
  bool hasNoEscapingDecls(const HeaderDependencies &Dependencies,
                          const llvm::SetVector<uint64_t> &ReferencedSymbols);
  void addEntry(model::FileIdx Header, uint64_t Key,
                const HeaderDependencies &Dependencies,
                llvm::ArrayRef<uint64_t> ReferencedSymbols);

  std::vector<uint64_t> hashUsedDecls();

  UnitFingerprints &Fingerprints;
  RecorderComponents Components;
  HeaderCacheFile CacheFile;
  /// Keyed by toMapKey() of the file's identity hash.
  llvm::DenseMap<uint64_t, model::FileIdx> FilesByIdentity;
  std::vector<CacheEntry> ReusedEntries;
  /// Indexed by FileIdx.
  std::vector<bool> IsHeaderSkipped;
  /// The declarations in skipped headers that Clang has marked as referenced.
  std::vector<UsedDecl> SkippedUsedDecls;
};

} // namespace xref::plugin::header_cache

#endif
