//===- AnnotationBlock.h - Read the annotations positioned in one file ----===//
// A file's annotation blob is empty, or has the number of the file's chunk sets
// followed by one (kind, string) pair for each kind. That string holds:
//
//   the distinct payloads: count, then strings
//   for each annotation, sorted by offset:
//     offset delta, chunk set, payload index, symbol count
//     for each symbol: index << 1 | is local; for a local, decl file and offset
//
// Symbols and files are indices into the file's LocalIdMap, and chunk sets are
// those of its reference block.

#ifndef XREF_FORMAT_INDEX_ANNOTATIONBLOCK_H
#define XREF_FORMAT_INDEX_ANNOTATIONBLOCK_H

#include "format/AnnotationKind.h"
#include "format/index/LocalIdMap.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <string_view>

namespace xref::index {

struct AnnotationSymbol {
  SymbolIdx Symbol{};
  /// For a local, the position of its declaration.
  support::PackedOptional<FileIdx> LocalDeclFile;
  uint32_t LocalDeclOffset = 0;

  auto operator<=>(const AnnotationSymbol &) const = default;
};

struct AnnotationRecord {
  format::AnnotationKind Kind{};
  uint32_t Offset = 0;
  /// The kind defines the meaning of these and of the payload.
  std::vector<AnnotationSymbol> Symbols;
  std::string_view Payload;

  auto operator<=>(const AnnotationRecord &) const = default;
};

/// The second argument is an index into RefBlockReader::readChunkSets(). The
/// record's payload points into the index.
using AnnotationVisitor =
    llvm::function_ref<void(const AnnotationRecord &, uint32_t)>;

/// Visits the annotations of \p File in ascending order: those of \p Kind,
/// without decoding any others, or all of them if it is nullopt.
void forEachAnnotation(const IndexReader &Index, FileIdx File,
                       std::optional<format::AnnotationKind> Kind,
                       AnnotationVisitor Visit);

/// Returns an upper bound on the chunk set indices of the file's annotations.
uint32_t readAnnotationChunkSetLimit(const IndexReader &Index, FileIdx File);

} // namespace xref::index

#endif
