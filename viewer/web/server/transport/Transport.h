//===- Transport.h - The interface of the HTTP transport module -----------===//
// cpp-httplib is a shared library that needs OpenSSL, zlib and brotli, and
// loading those would slow the start of every command. The code that calls it
// is therefore a module, which xref embeds and loads only for `xref serve`.

#ifndef XREF_VIEWER_WEB_SERVER_TRANSPORT_TRANSPORT_H
#define XREF_VIEWER_WEB_SERVER_TRANSPORT_TRANSPORT_H

#include "viewer/web/HttpMessage.h"

#include <functional>
#include <string>

namespace xref::web::server::transport {

struct ListenOptions {
  std::string Address;
  /// 0 selects any free port.
  int Port;
  /// Called once, after binding and before the first request.
  std::function<void(int BoundPort, bool IsLoopback)> OnListening;
  /// Called concurrently for GET and HEAD requests. Must not throw.
  std::function<Response(const Request &)> HandleRequest;
};

/// Serves requests. Returns only on failure, with errno, or with 0 if the
/// address could not be resolved.
extern "C" [[gnu::visibility("default")]] int
xrefListen(const ListenOptions &Options);

} // namespace xref::web::server::transport

#endif
