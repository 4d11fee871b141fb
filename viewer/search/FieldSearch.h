//===- FieldSearch.h - Run a query that has fields or operators -----------===//
// As in OpenGrok, a query matches files: `a AND b` requires both words in the
// same file, not on the same line.

#ifndef XREF_VIEWER_SEARCH_FIELDSEARCH_H
#define XREF_VIEWER_SEARCH_FIELDSEARCH_H

#include "viewer/search/BlockScanner.h"
#include "viewer/search/Matchers.h"
#include "viewer/search/QueryParser.h"

#include <memory>
#include <string>
#include <vector>

namespace xref::search {

enum class FileOrder : uint8_t {
  /// Files that define a word of the query first, then by descending number of
  /// matches.
  Relevance,
  /// By descending modification time in the source tree.
  Newest,
  Path
};

class FieldSearch {
public:
  /// Parses and compiles \p Inputs. \p Snapshot must outlive the result.
  static llvm::Expected<FieldSearch>
  create(const query::IndexSnapshot &Snapshot,
         llvm::ArrayRef<QueryInput> Inputs, Deadline SearchDeadline = {});

  /// Calls \p OnFileResults for each matching file, in path order.
  llvm::Error forEachMatchingFile(FileResultCallback<ResultLine> OnFileResults,
                                  DetailLevel Detail) const;
  llvm::Expected<std::vector<index::FileIdx>>
  findMatchingFiles(FileOrder Order) const;

  /// Returns no lines if \p File does not match, or matches only by its path.
  /// Ignores the deadline, so a file that was found in time has all its lines.
  std::vector<ResultLine> findResultLines(index::FileIdx File) const;
  /// Returns the lines of each of \p Files, computed in parallel.
  std::vector<std::vector<ResultLine>>
  findResultLines(llvm::ArrayRef<index::FileIdx> Files) const;

  /// Returns the plain words of the full:, defs: and refs: terms that are not
  /// excluded, each with its qualifier.
  llvm::ArrayRef<std::string> getLiteralTerms() const { return LiteralTerms; }

private:
  FieldSearch(const query::IndexSnapshot &Snapshot, Deadline SearchDeadline)
      : Snapshot(&Snapshot), SearchDeadline(SearchDeadline) {}

  void collectPositiveTerms(const Clause &QueryClause);
  /// Returns the files that may match, without reading their text.
  std::vector<index::FileIdx> findCandidateFiles() const;
  /// Returns the matches sorted by offset. The file must be a candidate.
  FileResults<Match> searchFile(BlockScanner &Scanner) const;
  /// Returns the sorted files that define a non-local name in LiteralTerms.
  std::vector<index::FileIdx> findFilesDefiningTerms() const;

  const query::IndexSnapshot *Snapshot;
  Deadline SearchDeadline;
  std::unique_ptr<Matcher> RootMatcher;
  std::vector<std::string> LiteralTerms;
  /// If false, the query only excludes and matches no file.
  bool HasPositiveTerm = false;
};

} // namespace xref::search

#endif
