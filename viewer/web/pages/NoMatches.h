//===- NoMatches.h - The message and corrections for an empty search ------===//

#ifndef XREF_VIEWER_WEB_PAGES_NOMATCHES_H
#define XREF_VIEWER_WEB_PAGES_NOMATCHES_H

#include "viewer/api/Search.h"
#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

namespace xref::web::pages {

render::Html
renderNoMatches(const RequestContext &Ctx,
                llvm::ArrayRef<api::QueryCorrection> Corrections = {});

} // namespace xref::web::pages

#endif
