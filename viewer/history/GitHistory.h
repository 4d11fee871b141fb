//===- GitHistory.h - Read the git history of indexed files ---------------===//
// Each function runs git in the snapshot's source root. It returns an error if
// that directory is unavailable or is not in a git repository.

#ifndef XREF_VIEWER_HISTORY_GITHISTORY_H
#define XREF_VIEWER_HISTORY_GITHISTORY_H

#include "viewer/query/IndexSnapshot.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace xref::history {

struct Commit {
  /// Empty in the blame of lines that are not committed.
  std::string Id;
  std::string Author, Subject;
  /// Seconds since the Unix epoch.
  int64_t AuthorTime = 0;
};

/// Returns at most \p MaxCount of the commits that changed \p File, newest
/// first, after skipping the newest \p SkipCount.
llvm::Expected<std::vector<Commit>>
readFileHistory(const query::IndexSnapshot &Snapshot, index::FileIdx File,
                size_t SkipCount, size_t MaxCount);

struct Blame {
  std::vector<Commit> Commits;
  /// For each line, the index in Commits of the commit that last changed it.
  std::vector<uint32_t> LineCommitIndexes;
};

/// Blames the indexed text of \p File, which may differ from the file on disk.
llvm::Expected<Blame> readFileBlame(const query::IndexSnapshot &Snapshot,
                                    index::FileIdx File);

llvm::Expected<std::string>
readFileAtRevision(const query::IndexSnapshot &Snapshot, index::FileIdx File,
                   llvm::StringRef Revision);

/// Returns a unified diff of \p File. An empty \p OldRevision means the parent
/// of \p NewRevision.
llvm::Expected<std::string> readFileDiff(const query::IndexSnapshot &Snapshot,
                                         index::FileIdx File,
                                         llvm::StringRef OldRevision,
                                         llvm::StringRef NewRevision);

/// \p ChangedPaths are those below the source root, and are relative to it.
using CommitVisitor = llvm::function_ref<void(
    llvm::StringRef Message, llvm::ArrayRef<llvm::StringRef> ChangedPaths)>;

/// Calls \p VisitCommit for each commit whose message contains \p Substring,
/// ignoring case.
llvm::Error forEachCommit(const query::IndexSnapshot &Snapshot,
                          llvm::StringRef Substring, CommitVisitor VisitCommit);

} // namespace xref::history

#endif
