//===- PlainSearch.h - Run a query that has no fields or operators --------===//
// As in llvm-cs, there are three lists of results: ranked definitions, files,
// and lines that match the query as a regular expression.

#ifndef XREF_VIEWER_SEARCH_PLAINSEARCH_H
#define XREF_VIEWER_SEARCH_PLAINSEARCH_H

#include "viewer/query/Refs.h"
#include "viewer/search/BlockScanner.h"
#include "viewer/search/Regex.h"
#include "viewer/source/ByteRange.h"

#include <compare>
#include <vector>

namespace xref::search {

/// Returns the definitions of \p Symbols in the order of \p Symbols, with only
/// the first definition of a namespace.
query::Occurrences
findDefinitionsInRankOrder(const query::IndexSnapshot &Snapshot,
                           llvm::ArrayRef<query::Symbol> Symbols);

class PlainSearch {
public:
  /// Finds the definitions and the files; see SearchOptions::MaxDefinitions.
  /// \p Snapshot must outlive the result.
  static llvm::Expected<PlainSearch>
  create(const query::IndexSnapshot &Snapshot, llvm::StringRef Query,
         size_t MaxDefinitions);

  /// Returns the definitions in the order of rankSymbols.
  const query::Occurrences &getDefinitions() const { return Definitions; }
  /// Returns the files whose path ends with the query.
  const std::vector<index::FileIdx> &getFiles() const { return Files; }

  /// Calls \p OnFileResults for each file with a text match, in path order. A
  /// match that ends in the name of one of getDefinitions() is omitted, as it
  /// would repeat that result.
  llvm::Error forEachMatchingFile(FileResultCallback<ResultLine> OnFileResults,
                                  DetailLevel Detail,
                                  const Deadline &SearchDeadline) const;

private:
  struct FileRange {
    index::FileIdx File{};
    source::ByteRange Range;

    auto operator<=>(const FileRange &) const = default;
  };

  PlainSearch(const query::IndexSnapshot &Snapshot, Regex Pattern)
      : Snapshot(&Snapshot), Pattern(std::move(Pattern)) {}

  bool endsInDefinitionName(index::FileIdx File, source::ByteRange Range) const;
  std::vector<Match> searchFile(BlockScanner &Scanner,
                                const index::BlockSet &CandidateBlocks) const;

  const query::IndexSnapshot *Snapshot;
  Regex Pattern;
  query::Occurrences Definitions;
  std::vector<index::FileIdx> Files;
  /// The sorted ranges of the names in Definitions.
  std::vector<FileRange> DefinitionNameRanges;
};

} // namespace xref::search

#endif
