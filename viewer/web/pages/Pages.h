//===- Pages.h - The request handlers that return HTML pages --------------===//
// Each comment gives the routes that the router passes to the handler.

#ifndef XREF_VIEWER_WEB_PAGES_PAGES_H
#define XREF_VIEWER_WEB_PAGES_PAGES_H

#include "viewer/web/DirectoryListing.h"
#include "viewer/web/RequestContext.h"

#include "llvm/ADT/ArrayRef.h"

namespace xref::web::pages {

/// The front page and xref/DIRECTORY/. \p Entries is the listing of \p UrlPath.
Response handleDirectoryPage(const RequestContext &Ctx, llvm::StringRef UrlPath,
                             llvm::ArrayRef<DirectoryEntry> Entries);
/// status
Response handleStatusPage(const RequestContext &Ctx);

/// xref/FILE
Response handleSourcePage(const RequestContext &Ctx, index::FileIdx File);
/// raw/FILE and download/FILE. Only an error is HTML.
Response handleRawFile(const RequestContext &Ctx, index::FileIdx File);
/// history/FILE
Response handleHistoryPage(const RequestContext &Ctx, index::FileIdx File);
/// diff/FILE
Response handleDiffPage(const RequestContext &Ctx, index::FileIdx File);

/// symbol/ID
Response handleReferencesPage(const RequestContext &Ctx, query::Symbol Sym);
/// about/ID: the HTML fragment in the tooltip of a name.
Response handleSymbolTooltip(const RequestContext &Ctx, query::Symbol Sym);
/// def/ID and definitions/FILE/OFFSET. Redirects if there is one definition.
Response handleDefinitionsPage(const RequestContext &Ctx,
                               const query::TargetResolution &Target);
/// callers/ID, callees/ID, bases/ID and derived/ID
Response handleTreePage(const RequestContext &Ctx, query::Symbol Sym);

/// ?q=QUERY, where \p Query has neither fields nor operators.
Response handlePlainSearchPage(const RequestContext &Ctx,
                               llvm::StringRef Query);
/// ?q=QUERY, in either syntax.
Response handleSearchPage(const RequestContext &Ctx, llvm::StringRef Query);
/// search and s, with OpenGrok's parameters.
Response handleOpenGrokSearchPage(const RequestContext &Ctx);
/// more/FILE: all lines of \p File that match OpenGrok's search parameters.
Response handleMatchingLinesPage(const RequestContext &Ctx,
                                 index::FileIdx File);

} // namespace xref::web::pages

#endif
