//===- Impact.h - Find the units and functions that a change affects ------===//

#ifndef XREF_VIEWER_ANALYSIS_IMPACT_H
#define XREF_VIEWER_ANALYSIS_IMPACT_H

#include "viewer/analysis/ChangeSet.h"
#include "viewer/query/Relations.h"

#include <optional>
#include <vector>

namespace xref::analysis {

struct AffectedUnit {
  index::UnitIdx Unit;
  /// The unit's own code refers to a changed symbol, directly or through
  /// declarations in headers.
  bool UsesChangedSymbol;
};

/// Returns the units that must be recompiled, sorted.
std::vector<AffectedUnit>
findAffectedUnits(const query::IndexSnapshot &Snapshot,
                  const ChangeSet &Changes);

struct AffectedFunction {
  /// Its container is the affected function, which calls or uses its target.
  query::Occurrence Site;
  /// 1 if the target of Site changed, 2 if that calls a changed symbol, and so
  /// on.
  unsigned Distance;
  /// Set if Site is a virtual call that can dispatch to this affected override.
  std::optional<query::Symbol> Override;
};

/// Returns each affected function once, with a site on a shortest path to a
/// changed symbol. The result is sorted by distance and then by site.
std::vector<AffectedFunction>
findAffectedFunctions(const query::IndexSnapshot &Snapshot,
                      const ChangeSet &Changes);

} // namespace xref::analysis

#endif
