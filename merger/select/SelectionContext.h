//===- SelectionContext.h - What the steps of unit selection share --------===//

#ifndef XREF_MERGER_SELECT_SELECTIONCONTEXT_H
#define XREF_MERGER_SELECT_SELECTIONCONTEXT_H

#include "merger/input/CompileCommandSet.h"
#include "merger/input/StalenessChecker.h"
#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

namespace xref::merger::select {

struct SelectionContext {
  const context::LinkContext &Ctx;
  context::SourceTree &Tree;
  const input::StalenessChecker &Staleness;
  const input::CompileCommandSet &CompileCommands;
  llvm::ArrayRef<llvm::GlobPattern> IgnorePatterns;

  /// Returns \p AbsolutePath as diagnostics and --ignore spell it.
  std::string getDisplayPath(llvm::StringRef AbsolutePath) const {
    return support::getRelativePath(AbsolutePath, Tree.getRoot());
  }
  /// \p Path is an index path or a display path.
  bool isIgnored(llvm::StringRef Path) const {
    return llvm::any_of(IgnorePatterns, [&](const llvm::GlobPattern &Pattern) {
      return Pattern.match(Path);
    });
  }
};

/// The compiles whose shards are missing, stale or corrupt.
struct ReindexSet {
  /// Absolute.
  llvm::StringSet<> ObjectPaths;
  /// Index paths, for the units whose object is not known.
  llvm::StringSet<> SourcePaths;

  bool contains(const input::CompileCommandSet::CompileJob &Job) const {
    return ObjectPaths.contains(Job.ObjectPath) ||
           SourcePaths.contains(Job.SourcePath);
  }
};

/// Returns an empty string if \p Path has no slash. It is called for every
/// ancestor of every file, and is much faster than llvm::sys::path's function.
inline llvm::StringRef getParentPath(llvm::StringRef Path) {
  const size_t SlashOffset = Path.rfind('/');
  return Path.take_front(SlashOffset == Path.npos ? 0 : SlashOffset);
}

} // namespace xref::merger::select

#endif
