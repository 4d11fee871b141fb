//===- Tags.h - Write a tags file for Vim ---------------------------------===//

#ifndef XREF_VIEWER_EXPORT_TAGS_H
#define XREF_VIEWER_EXPORT_TAGS_H

#include "viewer/query/IndexSnapshot.h"

#include "llvm/Support/raw_ostream.h"

namespace xref::exporter {

/// \p OutputDirectory is the real path of the directory that will contain the
/// tags file, because Vim resolves the paths in it relative to that directory.
/// The caller checks the integrity of the index afterwards.
void writeTags(const query::IndexSnapshot &Snapshot,
               llvm::StringRef OutputDirectory, llvm::raw_ostream &Out);

} // namespace xref::exporter

#endif
