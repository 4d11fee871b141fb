//===- FileToolbar.h - The toolbar of every page about one file -----------===//

#ifndef XREF_VIEWER_WEB_PAGES_FILETOOLBAR_H
#define XREF_VIEWER_WEB_PAGES_FILETOOLBAR_H

#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

namespace xref::web::pages {

/// Returns whether the request has OpenGrok's "annotate" parameter.
bool isBlameRequested(const RequestContext &Ctx);

/// Returns the path of \p File and a tab for each of its views.
render::Html renderFileToolbar(const RequestContext &Ctx, index::FileIdx File);

} // namespace xref::web::pages

#endif
