//===- Transport.cpp - Implement the HTTP transport with cpp-httplib ------===//

#include "viewer/web/server/transport/Transport.h"

#include <httplib.h>

#include <cerrno>
#include <utility>

namespace xref::web::server::transport {
namespace {

/// An open connection occupies a thread even while it is idle.
constexpr size_t MaxConnections = 256;
constexpr size_t MaxRequestsPerConnection = 100;

/// Exposes operations on the listening socket, which httplib keeps protected.
class HttpServer : public httplib::Server {
public:
  /// httplib's backlog is five, so a sixth connection would stall for a second.
  void maximizeBacklog() { ::listen(svr_sock_, SOMAXCONN); }

  bool isBoundToLoopback() {
    sockaddr_storage Address{};
    socklen_t Size = sizeof(Address);
    getsockname(svr_sock_, reinterpret_cast<sockaddr *>(&Address), &Size);
    if (Address.ss_family == AF_INET6)
      return IN6_IS_ADDR_LOOPBACK(
          &reinterpret_cast<sockaddr_in6 &>(Address).sin6_addr);
    const uint32_t Ipv4Address =
        ntohl(reinterpret_cast<sockaddr_in &>(Address).sin_addr.s_addr);
    return Ipv4Address >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
};

void configureServer(HttpServer &Http) {
  Http.new_task_queue = [] { return new httplib::ThreadPool(MaxConnections); };
  Http.set_keep_alive_max_count(MaxRequestsPerConnection);
  Http.set_payload_max_length(0);
  Http.set_tcp_nodelay(true);
  // The default, SO_REUSEPORT, would let two servers silently share a port.
  Http.set_socket_options([](int Socket) {
    const int IsEnabled = 1;
    setsockopt(Socket, SOL_SOCKET, SO_REUSEADDR, &IsEnabled, sizeof(IsEnabled));
  });
}

/// Disables range requests, and brotli, which takes seconds for a large page.
/// httplib has no settings for either, but reads both from \p HttpRequest when
/// it writes the response.
void restrictResponseEncoding(httplib::Request &HttpRequest, bool CanUseGzip) {
  HttpRequest.ranges.clear();
  const bool ShouldUseGzip =
      CanUseGzip &&
      HttpRequest.get_header_value("Accept-Encoding").contains("gzip");
  HttpRequest.headers.erase("Accept-Encoding");
  if (ShouldUseGzip)
    HttpRequest.set_header("Accept-Encoding", "gzip");
}

void writeResponse(httplib::Response &Out, Response Reply) {
  Out.status = std::to_underlying(Reply.Status);
  Out.body = std::move(Reply.Body);
  Out.set_header("Content-Type", Reply.ContentType);
  for (const auto &[Name, Value] : Reply.Headers)
    Out.set_header(Name, Value);
}

} // namespace

int xrefListen(const ListenOptions &Options) {
  HttpServer Http;
  configureServer(Http);

  errno = 0;
  int Port = Options.Port;
  if (Port == 0)
    Port = Http.bind_to_any_port(Options.Address);
  else if (!Http.bind_to_port(Options.Address, Port))
    Port = -1;
  if (Port < 0)
    return errno;
  Http.maximizeBacklog();
  const bool IsLoopback = Http.isBoundToLoopback();

  using HandlerResponse = httplib::Server::HandlerResponse;
  Http.set_pre_routing_handler(
      [&](const httplib::Request &HttpRequest, httplib::Response &Out) {
        // httplib discards the body of an unhandled request. That of a handled
        // one would be parsed as the next request.
        if (HttpRequest.method != "GET" && HttpRequest.method != "HEAD")
          return HandlerResponse::Unhandled;
        restrictResponseEncoding(const_cast<httplib::Request &>(HttpRequest),
                                 /*CanUseGzip=*/!IsLoopback);
        const std::string Host = HttpRequest.get_header_value("Host");
        writeResponse(Out, Options.HandleRequest(
                               {HttpRequest.path, HttpRequest.params, Host}));
        return HandlerResponse::Handled;
      });
  Options.OnListening(Port, IsLoopback);
  Http.listen_after_bind();
  return errno;
}

} // namespace xref::web::server::transport
