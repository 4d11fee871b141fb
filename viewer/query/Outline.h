//===- Outline.h - List a file's declarations with their depth ------------===//

#ifndef XREF_VIEWER_QUERY_OUTLINE_H
#define XREF_VIEWER_QUERY_OUTLINE_H

#include "viewer/query/Refs.h"

#include <vector>

namespace xref::query {

struct OutlineItem {
  Occurrence Declaration;
  /// The number of items that enclose this one.
  unsigned Depth;
};

/// Returns the non-local declarations of \p File in source order.
std::vector<OutlineItem> buildOutline(const IndexSnapshot &Snapshot,
                                      index::FileIdx File);

} // namespace xref::query

#endif
