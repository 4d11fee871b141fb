//===- SymbolHeader.h - The header of every page about one symbol ---------===//

#ifndef XREF_VIEWER_WEB_PAGES_SYMBOLHEADER_H
#define XREF_VIEWER_WEB_PAGES_SYMBOLHEADER_H

#include "viewer/api/SymbolInfo.h"
#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

namespace xref::web::pages {

/// Returns the information about \p Sym that the functions below require.
api::SymbolInfo describeSymbol(const RequestContext &Ctx, query::Symbol Sym);

/// Returns the symbol's name, kind, signature and doc comment.
render::Html renderSymbolSummary(const query::IndexSnapshot &Snapshot,
                                 const api::SymbolInfo &Info);

/// Returns the symbol's summary and a tab for each of its views.
render::Html renderSymbolHeader(const RequestContext &Ctx,
                                const api::SymbolInfo &Info);

} // namespace xref::web::pages

#endif
