//===- OutputOrder.h - Number the files and chunks of the output ----------===//

#ifndef XREF_MERGER_LINK_OUTPUTORDER_H
#define XREF_MERGER_LINK_OUTPUTORDER_H

#include "format/index/writer/IndexWriter.h"
#include "merger/context/LinkContext.h"

#include "llvm/ADT/SmallVector.h"

namespace xref::merger::link {

/// Has an element for each file of the output.
template <class T> using FileTable = context::IndexedVector<index::FileIdx, T>;
using OutputFiles = FileTable<index::writer::IndexContents::File>;

/// A file of an input index.
struct InputFileRef {
  context::InputIndexId Input;
  index::FileIdx File;
};

/// The live files and chunks, those that a selection needs, in the order that
/// IndexLayout.h specifies.
struct OutputOrder {
  FileTable<context::VersionId> Files;
  /// The input indexes that contain the same file version.
  FileTable<llvm::SmallVector<InputFileRef, 1>> InputFileRefs;
  /// Sorted.
  FileTable<std::vector<index::ChunkIdx>> OwnedChunks;
  context::IndexedVector<index::ChunkIdx, context::ChunkId> Chunks;

  // The inverses of Files and Chunks. An element is unset if it is not live.
  context::IndexedVector<context::VersionId, std::optional<index::FileIdx>>
      FileIndices;
  context::IndexedVector<context::ChunkId, std::optional<index::ChunkIdx>>
      ChunkIndices;
};

OutputOrder computeOutputOrder(const context::LinkContext &Ctx,
                               const context::UnitSelection &Selection);

} // namespace xref::merger::link

#endif
