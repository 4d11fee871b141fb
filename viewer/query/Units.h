//===- Units.h - Map files and occurrences to translation units -----------===//

#ifndef XREF_VIEWER_QUERY_UNITS_H
#define XREF_VIEWER_QUERY_UNITS_H

#include "viewer/query/Refs.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace xref::query {

/// Returns the units that read any version of \p IndexPath, sorted.
std::vector<index::UnitIdx> findUnitsReadingFile(const IndexSnapshot &Snapshot,
                                                 llvm::StringRef IndexPath);
/// Returns the units that recorded any of \p Refs, sorted. It is fastest if
/// \p Refs are grouped by file.
std::vector<index::UnitIdx>
findUnitsContainingRefs(const IndexSnapshot &Snapshot,
                        llvm::ArrayRef<Occurrence> Refs);

llvm::StringRef getMainFilePath(const IndexSnapshot &Snapshot,
                                index::UnitIdx Unit);
/// Returns the paths of the object files that \p Unit was compiled to.
std::vector<std::string> getOutputPaths(const IndexSnapshot &Snapshot,
                                        index::UnitIdx Unit);

} // namespace xref::query

#endif
