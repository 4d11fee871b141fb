//===- RequestContext.h - The inputs of a request handler -----------------===//

#ifndef XREF_VIEWER_WEB_REQUESTCONTEXT_H
#define XREF_VIEWER_WEB_REQUESTCONTEXT_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/web/HttpMessage.h"
#include "viewer/web/SiteState.h"
#include "viewer/web/UrlBuilder.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::web {

/// The items [Begin, End) of a paginated list that are on one page.
struct PageRange {
  size_t Begin = 0, End = 0, TotalCount = 0, PageSize = 0;
};

class RequestContext {
public:
  /// \p Site and \p HttpRequest must outlive the context. UrlBuilder describes
  /// \p LinkedRoutes.
  RequestContext(const SiteState &Site, const Request &HttpRequest,
                 std::vector<std::string> *LinkedRoutes);

  bool isExport() const { return Urls.isExport(); }

  /// Returns an empty string if the parameter is absent.
  llvm::StringRef getParameter(llvm::StringRef Name) const;
  /// Returns the non-empty values of a parameter that may be repeated.
  std::vector<std::string> getParameterValues(llvm::StringRef Name) const;
  /// Returns \p DefaultValue unless the parameter is a 32-bit unsigned decimal.
  size_t getIntegerParameter(llvm::StringRef Name, size_t DefaultValue) const;

  /// Returns the URL of this request with \p Overrides replacing the parameters
  /// of the same name. An empty value removes the parameter.
  std::string getUrlWithParameters(const QueryParameters &Overrides) const;

  /// Returns the options that select the page that begins at the "start"
  /// parameter. An export has all items on one page, and does not describe the
  /// files on disk.
  api::QueryOptions makePageOptions(size_t PageSize,
                                    query::Filter ResultFilter = {}) const;
  /// \p Info is of a result that was requested with makePageOptions().
  PageRange getPageRange(const api::ResultInfo &Info, size_t PageSize) const;

  /// Returns the text of \p File at the git revision in the "r" parameter, or
  /// the indexed text if there is no such parameter.
  llvm::Expected<std::string> readRequestedText(index::FileIdx File) const;

  const SiteState &Site;
  const query::IndexSnapshot &Snapshot;
  const QueryParameters &Parameters;
  /// The route "xref/src/a.c" has the view "xref" and the resource "src/a.c".
  const llvm::StringRef Route, View, Resource;
  const UrlBuilder Urls;
  /// Handlers pass query results through it. A page shows its warnings, and the
  /// router replaces the response if it has an error.
  mutable api::QueryLog Log;
};

} // namespace xref::web

#endif
