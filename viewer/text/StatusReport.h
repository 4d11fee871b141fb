//===- StatusReport.h - Print the size and the problems of an index -------===//

#ifndef XREF_VIEWER_TEXT_STATUSREPORT_H
#define XREF_VIEWER_TEXT_STATUSREPORT_H

#include "viewer/api/Status.h"

#include "llvm/Support/raw_ostream.h"

namespace xref::text {

/// Prints the size of the index, its source root, and one line per problem.
void printStatusText(const api::StatusResult &Status, llvm::raw_ostream &Out);

/// Prints the same information as one JSON object.
void printStatusJson(const api::StatusResult &Status, llvm::raw_ostream &Out);

} // namespace xref::text

#endif
