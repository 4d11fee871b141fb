//===- IndexDiff.h - Compare the symbols of two indexes -------------------===//

#ifndef XREF_VIEWER_ANALYSIS_INDEXDIFF_H
#define XREF_VIEWER_ANALYSIS_INDEXDIFF_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include <string>
#include <vector>

namespace xref::analysis {

struct SymbolDiff {
  enum DiffKind { Added, Removed, Changed, LostLastReference };

  DiffKind Kind;
  /// Refers to the old index if Kind is Removed, and otherwise to the new one.
  query::Occurrence Declaration;
  /// Each is empty if the symbol does not exist in that index.
  std::string OldSignature, NewSignature;
};

/// Returns the differences, sorted by kind and then by position. A symbol that
/// has only moved is not a difference.
std::vector<SymbolDiff> diffSymbols(const query::IndexSnapshot &OldSnapshot,
                                    const query::IndexSnapshot &NewSnapshot);

} // namespace xref::analysis

#endif
