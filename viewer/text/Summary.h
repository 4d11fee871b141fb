//===- Summary.h - Format the size of an index as one line ----------------===//

#ifndef XREF_VIEWER_TEXT_SUMMARY_H
#define XREF_VIEWER_TEXT_SUMMARY_H

#include "viewer/api/Status.h"

#include <string>

namespace xref::text {

/// Returns, for example, "3 units, 5 files, 40 symbols, 212 occurrences,
/// 9.1 KB".
std::string formatIndexSummary(const api::IndexStatistics &Statistics);

} // namespace xref::text

#endif
