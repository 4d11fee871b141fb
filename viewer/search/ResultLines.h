//===- ResultLines.h - Group matches by line and resolve their symbols ----===//

#ifndef XREF_VIEWER_SEARCH_RESULTLINES_H
#define XREF_VIEWER_SEARCH_RESULTLINES_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::search {

struct Match {
  /// In bytes from the start of the file.
  uint32_t Offset = 0;
  /// In bytes. buildResultLines replaces 0 by the length of the name at Offset.
  uint32_t Length = 0;
  /// The query searched for an identifier, as refs: does, and not for text.
  bool IsIdentifier = false;
  /// The indexed occurrence at Offset. For a match that was found in the text,
  /// buildResultLines sets it.
  std::optional<query::Occurrence> ResolvedRef;
  /// If there is no ResolvedRef, the function whose definition contains Offset.
  std::optional<query::Symbol> EnclosingFunction;

  static Match createFromOccurrence(const query::Occurrence &Ref) {
    return {.Offset = Ref.Offset, .IsIdentifier = true, .ResolvedRef = Ref};
  }
  bool isDeclaration() const {
    return ResolvedRef &&
           (ResolvedRef->Roles & format::role::DeclarationOrDefinition);
  }
};

/// A source line with at least one match.
struct ResultLine {
  uint32_t LineNumber = 1;
  /// The file offset of the line's first byte.
  uint32_t Offset = 0;
  std::string Text;
  /// Sorted by offset.
  llvm::SmallVector<Match, 1> Matches;

  source::SourceLine getSourceLine() const {
    return {LineNumber, Offset, Text};
  }
  /// Returns the match that represents the line: the first declaration, or else
  /// the first match.
  const Match &getPrimaryMatch() const;
};

/// Which matches buildResultLines resolves, which requires decoding the file's
/// references.
enum class DetailLevel : bool {
  /// Only identifiers, to tell which are unresolved, and matches that share a
  /// line, to select the primary match.
  Lines,
  /// All matches.
  Symbols
};

/// Groups \p Matches, which are in \p File and sorted by offset, by line.
/// \p Lines must read that file.
std::vector<ResultLine> buildResultLines(const query::IndexSnapshot &Snapshot,
                                         index::FileIdx File,
                                         llvm::ArrayRef<Match> Matches,
                                         source::LineReader &Lines,
                                         DetailLevel Detail);

/// The same, with a new LineReader and DetailLevel::Symbols.
std::vector<ResultLine> buildResultLines(const query::IndexSnapshot &Snapshot,
                                         index::FileIdx File,
                                         llvm::ArrayRef<Match> Matches);

/// Keeps at most \p Limit of \p Lines, in line order. Lines with a declaration
/// are kept in preference to others.
void truncateResultLines(std::vector<ResultLine> &Lines, size_t Limit);

/// The labels that are shown after a result line, as in "in draw()  local".
struct MatchAnnotations {
  std::optional<query::Symbol> Container;
  /// The name of the container, such as "draw()".
  std::string Scope;
  /// The kind of declaration, such as "local", or "unresolved".
  std::string Tag;
};

MatchAnnotations getMatchAnnotations(const query::IndexSnapshot &Snapshot,
                                     const Match &LineMatch);

} // namespace xref::search

#endif
