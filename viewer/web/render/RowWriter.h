//===- RowWriter.h - Render the matching lines of one file ----------------===//
// The CSS classes "s" (source link), "l" (line number) and "scope" are those of
// OpenGrok's result rows.

#ifndef XREF_VIEWER_WEB_RENDER_ROWWRITER_H
#define XREF_VIEWER_WEB_RENDER_ROWWRITER_H

#include "viewer/search/ResultLines.h"
#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

#include <string>

namespace xref::web::render {

/// The element around a match: <b> or <mark>. llvm-cs uses bold only for
/// definitions, and OpenGrok for every match.
enum class MatchStyle : bool { Bold, Mark };

class RowWriter {
public:
  RowWriter(const RequestContext &Ctx, index::FileIdx File);

  /// Returns the file's path, linked to its source.
  Html renderFileLink() const;

  /// Writes one row as OpenGrok does: line number, text, scope and tag.
  void writeRow(Html &Out, const search::ResultLine &Line,
                MatchStyle Style = MatchStyle::Bold) const;

  /// Repeats \p Line for each of its matches, as llvm-cs does.
  void writeRowPerMatch(Html &Out, const search::ResultLine &Line) const;

  /// Writes \p Lines, which are sorted, with one line before and after each.
  void writeRowsWithContext(Html &Out, llvm::ArrayRef<search::ResultLine> Lines,
                            MatchStyle Style) const;

private:
  Html renderLineLink(const source::SourceLine &Line,
                      llvm::ArrayRef<search::Match> Matches,
                      MatchStyle Style) const;
  void writeAnnotatedRow(Html &Out, const Html &LineLink,
                         const search::Match &PrimaryMatch) const;

  const RequestContext &Ctx;
  index::FileIdx File;
  std::string FileUrl;
  bool IsCFamily;
};

/// Returns a panel for each file, with one row for each of the sorted \p Refs.
Html renderOccurrences(const RequestContext &Ctx,
                       llvm::ArrayRef<query::Occurrence> Refs);

} // namespace xref::web::render

#endif
