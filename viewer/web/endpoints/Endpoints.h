//===- Endpoints.h - The handlers of the JSON endpoints -------------------===//

#ifndef XREF_VIEWER_WEB_ENDPOINTS_ENDPOINTS_H
#define XREF_VIEWER_WEB_ENDPOINTS_ENDPOINTS_H

#include "viewer/web/RequestContext.h"

namespace xref::web::endpoints {

/// Handles api/ENDPOINT, which has the queries of the command line.
Response handleQueryApi(const RequestContext &Ctx, llvm::StringRef Endpoint);

/// Handles api/v1/ENDPOINT, a subset of OpenGrok's REST API. Its responses have
/// OpenGrok's members only, and so no warnings.
Response handleOpenGrokApi(const RequestContext &Ctx, llvm::StringRef Endpoint);

} // namespace xref::web::endpoints

#endif
