//===- TransportLoader.h - Load the embedded HTTP transport module --------===//

#ifndef XREF_VIEWER_WEB_SERVER_TRANSPORTLOADER_H
#define XREF_VIEWER_WEB_SERVER_TRANSPORTLOADER_H

#include "viewer/web/server/transport/Transport.h"

#include "llvm/Support/Error.h"

namespace xref::web::server {

using ListenFunction = decltype(&transport::xrefListen);

/// The module stays loaded until the process exits.
llvm::Expected<ListenFunction> loadTransport();

} // namespace xref::web::server

#endif
