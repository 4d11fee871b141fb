//===- Widgets.h - Render the small elements that several pages have ------===//

#ifndef XREF_VIEWER_WEB_RENDER_WIDGETS_H
#define XREF_VIEWER_WEB_RENDER_WIDGETS_H

#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

namespace xref::web::render {

/// Returns a link that is one of several alternatives in a <nav>.
Html renderNavLink(llvm::StringRef Label, llvm::StringRef Url, bool IsCurrent);

/// Returns links to other pages, or nothing if \p Range is the whole list.
Html renderPager(const RequestContext &Ctx, const PageRange &Range);

/// Returns a link to each parent directory of \p UrlPath, and then its last
/// component.
Html renderBreadcrumbs(const RequestContext &Ctx, llvm::StringRef UrlPath);

Html renderKindIcon(format::SymbolKind Kind);

/// Returns the icon and qualified name of \p Sym, linked to its references.
Html renderSymbolLink(const RequestContext &Ctx, query::Symbol Sym);

} // namespace xref::web::render

#endif
