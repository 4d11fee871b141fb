//===- Router.h - Dispatch a request to the handler of its route ----------===//

#ifndef XREF_VIEWER_WEB_ROUTING_ROUTER_H
#define XREF_VIEWER_WEB_ROUTING_ROUTER_H

#include "viewer/web/HttpMessage.h"
#include "viewer/web/SiteState.h"

#include <string>
#include <vector>

namespace xref::web::routing {

/// Thread-safe. The status is 500 if the index is found to be corrupt. If
/// \p LinkedRoutes is not null, the response is a page of a static export, and
/// the routes that it links to are appended.
Response handleRequest(const SiteState &Site, const Request &HttpRequest,
                       std::vector<std::string> *LinkedRoutes = nullptr);

} // namespace xref::web::routing

#endif
