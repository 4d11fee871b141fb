//===- IndexSnapshot.h - An open index and its source tree ----------------===//

#ifndef XREF_VIEWER_QUERY_INDEXSNAPSHOT_H
#define XREF_VIEWER_QUERY_INDEXSNAPSHOT_H

#include "format/index/IndexReader.h"
#include "support/ConcurrentCache.h"
#include "support/FileStatus.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <compare>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace xref::index {
class RefBlockReader;
class TextBloomIndex;
} // namespace xref::index

namespace xref::query {

class TypeVariantResolver;

/// The input of every query. It is thread-safe.
///
/// A corrupt index yields empty data instead of errors, so call
/// getReader().checkIntegrity() after computing a result and before reporting
/// it.
class IndexSnapshot {
public:
  struct ContainedRefsKey {
    index::FileIdx File;
    format::RoleSet Roles;

    auto operator<=>(const ContainedRefsKey &) const = default;
  };
  struct RefQueryKey {
    std::vector<Symbol> Symbols;
    RefFilter RecordFilter;

    auto operator<=>(const RefQueryKey &) const = default;
  };
  using ContainedRefsCache =
      support::ConcurrentCache<ContainedRefsKey, Occurrences>;
  using RefQueryCache = support::ConcurrentCache<RefQueryKey, Occurrences>;

  /// Returns \p ExplicitPath if it is not empty, else $XREF_INDEX if that is
  /// not empty, else the first xref.idx or build/xref.idx in \p StartDirectory
  /// or one of its ancestors.
  static llvm::Expected<std::string>
  findIndexPath(llvm::StringRef ExplicitPath,
                llvm::StringRef StartDirectory = ".");

  /// \p ExplicitRoot is the root directory of the source tree. If it is empty,
  /// the root is inferred.
  static llvm::Expected<std::shared_ptr<const IndexSnapshot>>
  open(llvm::StringRef IndexPath, llvm::StringRef ExplicitRoot = "");
  ~IndexSnapshot();

  const index::IndexReader &getReader() const { return *Reader; }
  /// Returns the real path of the source tree, or "" if it was not found.
  const std::string &getRoot() const { return Root; }
  /// Resolves the path of \p File against the root or, if there is none, the
  /// current directory. The file need not exist.
  std::string getAbsolutePath(index::FileIdx File) const;
  /// Returns whether the text of \p File on disk differs from the indexed text,
  /// or the file has been deleted from the source tree.
  bool isModifiedOnDisk(index::FileIdx File) const;
  /// Returns whether the file at the index's path has changed since open().
  bool isReplaced() const;
  /// If isReplaced(), returns whether the open file was modified in place, as
  /// `cp` does, instead of being replaced by a rename.
  bool isOverwritten() const;
  /// Returns a one-line warning if results may be incomplete, or else "".
  std::string getIncompleteIndexWarning() const;

  /// These two objects are constructed on first use.
  const TypeVariantResolver &getTypeVariantResolver() const;
  const index::TextBloomIndex &getTextBloomIndex() const;

  /// Caches the most recently used readers, because constructing one takes
  /// longer than reading a symbol's references from it.
  std::shared_ptr<const index::RefBlockReader>
  getRefBlock(index::FileIdx File) const;
  /// For findContainedRefs().
  const ContainedRefsCache &getContainedRefsCache() const {
    return ContainedRefs;
  }
  /// For findRefs().
  const RefQueryCache &getSlowQueryCache() const { return SlowQueryResults; }

private:
  static constexpr size_t MaxCachedRefBlocks = 128;
  static constexpr size_t MaxCachedQueries = 16384;

  IndexSnapshot();
  /// Sets Root and CheckTimeNanos.
  void initializeRoot(llvm::StringRef IndexPath, llvm::StringRef ExplicitRoot);

  std::unique_ptr<index::IndexReader> Reader;
  std::string Root;
  std::optional<support::FileStatus> IndexFileStatus;
  /// The merge has checked the text of every file whose ctime is before this.
  int64_t CheckTimeNanos = 0;

  mutable std::once_flag VariantResolverInitFlag, BloomIndexInitFlag;
  mutable std::unique_ptr<TypeVariantResolver> VariantResolver;
  mutable std::unique_ptr<index::TextBloomIndex> BloomIndex;

  support::ConcurrentCache<index::FileIdx, index::RefBlockReader> RefBlocks;
  /// Needs no capacity: it has at most a few entries for each file.
  ContainedRefsCache ContainedRefs;
  RefQueryCache SlowQueryResults;
};

/// Gives a server the latest index at a path. It is thread-safe.
class SwapIndex {
public:
  /// \p ExplicitRoot is passed to IndexSnapshot::open() on each reload.
  SwapIndex(std::shared_ptr<const IndexSnapshot> InitialSnapshot,
            std::string ExplicitRoot)
      : CurrentSnapshot(std::move(InitialSnapshot)),
        ExplicitRoot(std::move(ExplicitRoot)) {}

  /// Reopens the index if it has been replaced. Returns the previous snapshot
  /// while the new file cannot be opened.
  std::shared_ptr<const IndexSnapshot> getSnapshot();

private:
  std::mutex Mutex;
  std::shared_ptr<const IndexSnapshot> CurrentSnapshot;
  std::string ExplicitRoot;
};

} // namespace xref::query

#endif
