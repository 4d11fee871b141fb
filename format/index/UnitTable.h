//===- UnitTable.h - Encode and read the translation units of an index ----===//

#ifndef XREF_FORMAT_INDEX_UNITTABLE_H
#define XREF_FORMAT_INDEX_UNITTABLE_H

#include "format/AnnotationKind.h"
#include "format/index/IndexReader.h"

#include <string>

namespace xref::index {

/// Compiles that recorded the same files and chunks are stored as one unit.
struct UnitDetails {
  std::string Language, Target, Compiler;
  /// The object files, each relative to its compiler's working directory.
  std::vector<std::string> OutputPaths;
  /// Sorted. The unit read the owning file of each.
  std::vector<ChunkIdx> Chunks;
  /// Sorted. The files that the unit read but has no chunk for.
  std::vector<FileIdx> UnindexedFiles;
  /// Sorted. The kinds that the unit's plugin records, whether or not the unit
  /// has any such annotation.
  std::vector<format::AnnotationKind> AnnotationKinds;
};

std::string encodeUnit(const UnitDetails &Unit);
UnitDetails readUnit(const IndexReader &Index, UnitIdx Unit);

/// Returns the number of units whose plugin does not record \p Kind, without
/// reading any unit.
uint32_t countUnitsLackingAnnotationKind(const IndexReader &Index,
                                         format::AnnotationKind Kind);

} // namespace xref::index

#endif
