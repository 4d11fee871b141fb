//===- AnnotationBuilder.h - Merge and encode the annotations of one file -===//
// AnnotationBlock.h describes the encoding.

#ifndef XREF_FORMAT_INDEX_WRITER_ANNOTATIONBUILDER_H
#define XREF_FORMAT_INDEX_WRITER_ANNOTATIONBUILDER_H

#include "format/index/AnnotationBlock.h"
#include "format/index/writer/ChunkSetTable.h"

#include "llvm/ADT/StringSet.h"

#include <map>

namespace xref::index::writer {

class AnnotationBuilder {
public:
  /// \p ChunkSets is shared with the file's reference block.
  explicit AnnotationBuilder(ChunkSetTable &ChunkSets) : ChunkSets(ChunkSets) {}

  /// Notes that each chunk of \p ChunkSet recorded \p Annotation, whose payload
  /// is copied. Does nothing if the set is empty.
  void addAnnotation(AnnotationRecord Annotation,
                     ChunkSetTable::InputSetId ChunkSet);

  void
  forEachSymbol(llvm::function_ref<void(const AnnotationSymbol &)> Visit) const;

  /// Interns the annotations' chunk sets. \p IdMap must list every symbol and
  /// declaring file that forEachSymbol visits.
  std::string encodeBlock(FileIdx File, const LocalIdMap &IdMap);

private:
  ChunkSetTable &ChunkSets;
  llvm::StringSet<> Payloads;
  std::map<AnnotationRecord, ChunkSetTable::UnionId> Annotations;
};

} // namespace xref::index::writer

#endif
