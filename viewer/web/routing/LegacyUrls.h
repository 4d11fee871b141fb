//===- LegacyUrls.h - Redirect the URLs of OpenGrok and llvm-cs -----------===//

#ifndef XREF_VIEWER_WEB_ROUTING_LEGACYURLS_H
#define XREF_VIEWER_WEB_ROUTING_LEGACYURLS_H

#include "viewer/web/RequestContext.h"

#include <optional>

namespace xref::web::routing {

/// Redirects OpenGrok's VIEW/PROJECT/PATH to VIEW/PATH. Returns nullopt if PATH
/// is not in the index.
std::optional<Response> redirectOpenGrokProjectUrl(const RequestContext &Ctx);

/// Redirects llvm-cs's FILE, DIRECTORY/, FILE/rTOKEN (references) and
/// FILE/dTOKEN (definitions). Returns nullopt for any other route.
std::optional<Response> redirectLlvmCsUrl(const RequestContext &Ctx);

} // namespace xref::web::routing

#endif
