//===- AnnotationEncoder.h - Encode the annotations of a chunk ------------===//

#ifndef XREF_PLUGIN_CHUNK_ANNOTATIONENCODER_H
#define XREF_PLUGIN_CHUNK_ANNOTATIONENCODER_H

#include "plugin/chunk/ChunkEncoder.h"
#include "plugin/model/Records.h"

namespace xref::plugin::chunk {

/// Sorts \p Annotations, removes duplicates, and sets the annotation fields of
/// \p Encoder. Files and symbols must be indexes into the chunk's own tables.
void encodeAnnotations(model::AnnotationLog &Annotations,
                       ChunkEncoder &Encoder);

} // namespace xref::plugin::chunk

#endif
