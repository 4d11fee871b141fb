//===- Matchers.h - Match one query term against files --------------------===//

#ifndef XREF_VIEWER_SEARCH_MATCHERS_H
#define XREF_VIEWER_SEARCH_MATCHERS_H

#include "viewer/search/BlockScanner.h"
#include "viewer/search/QueryParser.h"

#include <memory>
#include <vector>

namespace xref::search {

/// A term or a group of clauses, compiled for one index. Thread-safe.
class Matcher {
public:
  virtual ~Matcher() = default;

  /// Returns false only if \p File cannot match. Reads no source text.
  virtual bool mayMatchFile(index::FileIdx File) const = 0;

  /// Returns whether the file of \p Scanner matches and, only if it does,
  /// appends the matches to show. mayMatchFile must be true for that file.
  virtual bool findMatches(BlockScanner &Scanner,
                           std::vector<Match> &Matches) const = 0;
};

/// \p Snapshot must outlive the result.
llvm::Expected<std::unique_ptr<Matcher>>
createMatcher(const query::IndexSnapshot &Snapshot, const Term &QueryTerm);

/// Returns OpenGrok's name for the language of the file \p Path: "c", "cxx",
/// "asm", "sh", "python" or "plain".
llvm::StringRef getFileType(llvm::StringRef Path);

} // namespace xref::search

#endif
