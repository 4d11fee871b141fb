//===- SiteState.h - The state shared by all requests to one index --------===//

#ifndef XREF_VIEWER_WEB_SITESTATE_H
#define XREF_VIEWER_WEB_SITESTATE_H

#include "viewer/api/UsageCache.h"
#include "viewer/query/IndexSnapshot.h"

#include <memory>
#include <string>

namespace xref::web {

/// Thread-safe. A server makes a new one when a merge replaces the index.
class SiteState {
public:
  explicit SiteState(std::shared_ptr<const query::IndexSnapshot> Index);

  const query::IndexSnapshot &getSnapshot() const { return *Snapshot; }

  /// Returns the last component of the source root, or "xref" if it has none.
  const std::string &getProjectName() const { return ProjectName; }

  const api::UsageCache &getUsageCache() const { return Cache; }

private:
  std::shared_ptr<const query::IndexSnapshot> Snapshot;
  std::string ProjectName;
  api::UsageCache Cache;
};

} // namespace xref::web

#endif
