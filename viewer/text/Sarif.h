//===- Sarif.h - Render the findings of `xref unused` as a SARIF log ------===//

#ifndef XREF_VIEWER_TEXT_SARIF_H
#define XREF_VIEWER_TEXT_SARIF_H

#include "viewer/api/Analysis.h"

#include <string>

namespace xref::text {

/// Returns a SARIF 2.1.0 log on one line. Each warning of \p Result is a
/// tool execution notification.
std::string renderSarif(const query::IndexSnapshot &Snapshot,
                        const api::UnusedResult &Result);

} // namespace xref::text

#endif
