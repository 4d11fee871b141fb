//===- Scip.h - Write the index in Sourcegraph's SCIP format --------------===//

#ifndef XREF_VIEWER_EXPORT_SCIP_H
#define XREF_VIEWER_EXPORT_SCIP_H

#include "viewer/query/IndexSnapshot.h"

#include "llvm/Support/raw_ostream.h"

namespace xref::exporter {

/// Writes a serialized scip.Index message. The caller checks the integrity of
/// the index afterwards.
void writeScip(const query::IndexSnapshot &Snapshot, llvm::raw_ostream &Out);

} // namespace xref::exporter

#endif
