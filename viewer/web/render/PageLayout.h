//===- PageLayout.h - Wrap a page's content in the header and footer ------===//

#ifndef XREF_VIEWER_WEB_RENDER_PAGELAYOUT_H
#define XREF_VIEWER_WEB_RENDER_PAGELAYOUT_H

#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace xref::web::render {

/// The parts of a document that differ between pages.
struct PageParts {
  std::string Title;
  /// The CSS classes of <body>, which select the layout.
  llvm::StringRef BodyClass = "list-page";
  /// Below the search input: the page's path and its other views. Optional.
  Html Toolbar;
  Html Content;
  /// The value of the search input.
  std::string Query;
  /// Show the warnings of the request's queries above Content.
  bool ShouldShowWarnings = true;
};

Response renderPage(const RequestContext &Ctx, PageParts Page,
                    HttpStatus Status = HttpStatus::Ok);

/// \p Query is left in the search input so that the user can correct it.
Response renderErrorPage(const RequestContext &Ctx, HttpStatus Status,
                         const llvm::Twine &Message,
                         llvm::StringRef Query = "");
Response renderErrorPage(const RequestContext &Ctx, HttpStatus Status,
                         llvm::Error Err, llvm::StringRef Query = "");

} // namespace xref::web::render

#endif
