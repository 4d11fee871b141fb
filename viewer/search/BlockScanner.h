//===- BlockScanner.h - Scan the text blocks that may contain a match -----===//

#ifndef XREF_VIEWER_SEARCH_BLOCKSCANNER_H
#define XREF_VIEWER_SEARCH_BLOCKSCANNER_H

#include "format/index/TextBloomIndex.h"
#include "support/Parallel.h"
#include "viewer/query/IndexSnapshot.h"
#include "viewer/search/Deadline.h"
#include "viewer/search/ResultLines.h"
#include "viewer/source/ByteRange.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::search {

/// Reads one file for a search, decompressing each block at most once.
class BlockScanner {
public:
  BlockScanner(const query::IndexSnapshot &Snapshot, index::FileIdx File,
               const Deadline &SearchDeadline)
      : Snapshot(Snapshot), File(File), SearchDeadline(SearchDeadline),
        Lines(Snapshot.getReader(), File) {}

  index::FileIdx getFile() const { return File; }
  bool hasTimedOut() const { return SearchDeadline.hasExpired(); }

  /// Appends to \p Ranges the matches in \p BlockText, as offsets into it.
  using FindCallback = llvm::function_ref<void(
      llvm::StringRef BlockText, std::vector<source::ByteRange> &Ranges)>;

  /// Calls \p FindRanges for each block of the file that is in
  /// \p CandidateBlocks, and returns its ranges as file offsets. In the text
  /// that it gets, each CR is replaced by LF and a byte order mark is removed.
  /// The result is incomplete if the deadline expires.
  std::vector<source::ByteRange>
  findInBlocks(const index::BlockSet &CandidateBlocks, FindCallback FindRanges);

  /// Returns whole lines from the start of the file through at least \p Offset.
  /// The text is valid until the next call.
  llvm::StringRef readTextPrefix(uint32_t Offset = UINT32_MAX);

  /// Like search::buildResultLines, but reuses the decompressed blocks.
  std::vector<ResultLine> buildResultLines(llvm::ArrayRef<Match> Matches,
                                           DetailLevel Detail) {
    return search::buildResultLines(Snapshot, File, Matches, Lines, Detail);
  }

private:
  const query::IndexSnapshot &Snapshot;
  const index::FileIdx File;
  const Deadline &SearchDeadline;
  source::LineReader Lines;
  /// The text of the first PrefixBlockCount blocks.
  std::string TextPrefix;
  size_t PrefixBlockCount = 0;
};

/// Nullopt if the file does not match. The vector is empty if the file matches
/// but no text in it does, as for a path: term.
template <class T> using FileResults = std::optional<std::vector<T>>;

/// Receives the results of one file. Returns false to stop the search.
template <class T>
using FileResultCallback =
    llvm::function_ref<bool(index::FileIdx, std::vector<T>)>;

constexpr size_t MinFileBatchSize = 32, MaxFileBatchSize = 4096;

/// Returns the number of files to search after a batch of \p BatchSize files
/// gave \p ResultCount results. Batches stay small while results are many,
/// which bounds memory and lets the caller stop early, and grow quickly while
/// there are none.
size_t computeNextBatchSize(size_t BatchSize, size_t ResultCount);

/// Calls \p SearchFile for each of \p Files in parallel, and \p OnFileResults
/// on the calling thread for each matching file, in the order of \p Files.
template <class T>
llvm::Error
scanFiles(const query::IndexSnapshot &Snapshot,
          llvm::ArrayRef<index::FileIdx> Files, const Deadline &SearchDeadline,
          llvm::function_ref<FileResults<T>(BlockScanner &)> SearchFile,
          FileResultCallback<T> OnFileResults) {
  size_t BatchSize = MinFileBatchSize;
  while (!Files.empty()) {
    const llvm::ArrayRef<index::FileIdx> Batch = Files.take_front(BatchSize);
    Files = Files.drop_front(Batch.size());
    std::vector<FileResults<T>> BatchResults(Batch.size());
    const auto SearchBatchFile = [&](size_t I) {
      BlockScanner Scanner(Snapshot, Batch[I], SearchDeadline);
      if (!Scanner.hasTimedOut())
        BatchResults[I] = SearchFile(Scanner);
    };
    support::parallelFor(Batch.size(), SearchBatchFile,
                         support::MinQueryParallelCount);
    // After a timeout the results may be incomplete, so none is reported.
    if (llvm::Error Err = SearchDeadline.checkTimeout())
      return Err;

    size_t ResultCount = 0;
    for (auto [File, Results] : llvm::zip_equal(Batch, BatchResults)) {
      if (!Results)
        continue;
      ResultCount += Results->size();
      if (!OnFileResults(File, std::move(*Results)))
        return llvm::Error::success();
    }
    BatchSize = computeNextBatchSize(BatchSize, ResultCount);
  }
  return SearchDeadline.checkTimeout();
}

} // namespace xref::search

#endif
