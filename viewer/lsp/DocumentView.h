//===- DocumentView.h - Convert a file's occurrences to editor ranges -----===//

#ifndef XREF_VIEWER_LSP_DOCUMENTVIEW_H
#define XREF_VIEWER_LSP_DOCUMENTVIEW_H

#include "viewer/lsp/LineMapping.h"
#include "viewer/lsp/Protocol.h"
#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace xref::lsp {

/// The range of the name at each offset of an unmodified file. The key is wider
/// than an offset so that no offset is one of DenseMap's reserved keys.
using NameRangeCache = llvm::DenseMap<uint64_t, Range>;

/// Returns ranges in the current text of one file, fastest if the offsets are
/// ascending. A view is valid for one request. Views of different files may be
/// used concurrently.
class DocumentView {
public:
  /// \p Mapping is null if the current text is the indexed text.
  DocumentView(const query::IndexSnapshot &Snapshot, index::FileIdx File,
               std::string Uri, std::shared_ptr<const LineMapping> Mapping,
               NameRangeCache &NameRanges)
      : File(File), Uri(std::move(Uri)), Mapping(std::move(Mapping)),
        NameRanges(NameRanges), Lines(Snapshot.getReader(), File) {}

  index::FileIdx getFile() const { return File; }
  const std::string &getUri() const { return Uri; }
  /// Returns nullopt if the line of the name has been edited.
  std::optional<Range> getNameRange(const query::Occurrence &Ref);
  /// Returns the range of the whole declaration, which contains the name range,
  /// or nullopt if the line of the name has been edited.
  std::optional<Range>
  getDeclarationRange(const query::Occurrence &Declaration);

private:
  source::SourceLine getIndexedLine(uint32_t Offset);
  std::optional<Position> getPosition(uint32_t Offset);
  std::optional<Range> getTokenRange(uint32_t Offset, bool IsInclude = false);

  index::FileIdx File;
  std::string Uri;
  std::shared_ptr<const LineMapping> Mapping;
  /// Outlives the view, so that a repeated request does not decompress the text
  /// again. Unused if Mapping is set.
  NameRangeCache &NameRanges;
  source::LineReader Lines;
};

} // namespace xref::lsp

#endif
