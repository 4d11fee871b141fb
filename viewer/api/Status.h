//===- Status.h - The query for the size and the problems of an index -----===//

#ifndef XREF_VIEWER_API_STATUS_H
#define XREF_VIEWER_API_STATUS_H

#include "format/index/Diagnostic.h"
#include "viewer/api/Request.h"
#include "viewer/api/Result.h"

#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <vector>

namespace xref::api {

struct IndexStatistics {
  uint64_t UnitCount = 0, FileCount = 0, SymbolCount = 0, OccurrenceCount = 0;
  uint64_t IndexBytes = 0, SourceBytes = 0;
};

/// It takes a reader so that it also applies to an index that was just merged.
IndexStatistics getIndexStatistics(const index::IndexReader &Reader);

/// Returns the number of problems that the merge stored, without reading them.
uint32_t getStoredProblemCount(const query::IndexSnapshot &Snapshot);

struct StatusRequest {
  /// An item is a problem. The filter does not apply. With ShouldCheckFiles,
  /// every indexed file that has changed on disk is a problem.
  QueryOptions Options;
  /// Verify the checksums of the whole index.
  bool ShouldVerifyIndex = false;
};

/// docs/merging.md lists the labels, and the path and arguments of each code.
struct Problem {
  std::string Label, Code, Path;
  index::DiagnosticArguments Arguments;
  /// The label, the path, the cause and the fix, in English.
  std::string Message;
};

struct StatusResult {
  /// Its warnings only summarize Problems.
  ResultInfo Info;
  std::string IndexPath;
  /// Empty if the source tree was not found.
  std::string Root;
  IndexStatistics Statistics;
  /// Those that the merge stored, then one for each modified file.
  std::vector<Problem> Problems;
};

llvm::Expected<StatusResult> getStatus(const query::IndexSnapshot &Snapshot,
                                       const StatusRequest &Request);

} // namespace xref::api

#endif
