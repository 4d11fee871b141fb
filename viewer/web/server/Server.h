//===- Server.h - Serve the code browser over HTTP ------------------------===//

#ifndef XREF_VIEWER_WEB_SERVER_SERVER_H
#define XREF_VIEWER_WEB_SERVER_SERVER_H

#include "viewer/query/IndexSnapshot.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::web::server {

struct ServerOptions {
  std::string Address = "127.0.0.1";
  /// 0 selects any free port.
  unsigned Port = 8080;
  /// The URL path that all routes are below.
  std::string Prefix;
  /// Host headers to accept besides Address and the loopback names. If this is
  /// empty and Address is not a loopback address, every Host is accepted.
  std::vector<std::string> AllowedHosts;
  /// The value of Access-Control-Allow-Origin, or empty to omit that header.
  std::string AllowedOrigin;
};

/// Prints the server's URL and serves requests. Returns only on failure.
llvm::Error runServer(query::SwapIndex &Index, const ServerOptions &Options);

} // namespace xref::web::server

#endif
