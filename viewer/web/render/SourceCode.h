//===- SourceCode.h - Render the numbered lines of a whole file -----------===//

#ifndef XREF_VIEWER_WEB_RENDER_SOURCECODE_H
#define XREF_VIEWER_WEB_RENDER_SOURCECODE_H

#include "viewer/history/GitHistory.h"
#include "viewer/web/render/NameLinks.h"

#include <vector>

namespace xref::web::render {

/// In a file with more lines, the browser lays out only the visible ones.
constexpr uint32_t LongFileLineCount = 1000;

/// Every member may be empty.
struct SourceAnnotations {
  NameLinks Names;
  /// What the preprocessor skipped, sorted by offset.
  std::vector<source::ByteRange> SkippedRanges;
  history::Blame FileBlame;
};

void writeSourceCode(Html &Out, const RequestContext &Ctx, index::FileIdx File,
                     const source::LineTable &Lines,
                     const SourceAnnotations &Annotations);

} // namespace xref::web::render

#endif
