//===- Server.cpp - Serve the code browser over HTTP ----------------------===//

#include "viewer/web/server/Server.h"

#include "support/Error.h"
#include "viewer/web/Responses.h"
#include "viewer/web/UrlBuilder.h"
#include "viewer/web/routing/Router.h"
#include "viewer/web/server/TransportLoader.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <exception>
#include <functional>
#include <future>
#include <malloc.h>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

using llvm::StringRef;

namespace xref::web::server {
namespace {

constexpr unsigned MinWorkerCount = 6;

/// Returns \p Prefix with a leading slash and no trailing one, or empty.
std::string normalizePrefix(StringRef Prefix) {
  Prefix = Prefix.trim('/');
  return Prefix.empty() ? "" : "/" + Prefix.str();
}

/// Returns \p Address as a URL spells it: in brackets if it is IPv6.
std::string formatUrlHost(const std::string &Address) {
  return Address.contains(':') ? "[" + Address + "]" : Address;
}

class Server {
public:
  Server(query::SwapIndex &Index, const ServerOptions &Options)
      : Index(Index), Options(Options), Prefix(normalizePrefix(Options.Prefix)),
        UrlHost(formatUrlHost(Options.Address)) {}

  void onListening(int Port, bool IsLoopback) {
    ShouldCheckHost = IsLoopback || !Options.AllowedHosts.empty();
    llvm::outs() << "Serving http://" << UrlHost << ":" << Port << Prefix
                 << "/\n";
    llvm::outs().flush();
  }

  Response handleRequest(const Request &HttpRequest) {
    Response Reply;
    try {
      Reply = validateAndDispatch(HttpRequest);
    } catch (const std::exception &Exception) {
      Reply = makeTextResponse(Exception.what(), HttpStatus::InternalError);
    }
    addSecurityHeaders(Reply.Headers);
    return Reply;
  }

private:
  void addSecurityHeaders(std::vector<HttpHeader> &Headers) const {
    Headers.push_back(
        {"Content-Security-Policy",
         (ContentSecurityPolicy + "; frame-ancestors 'none'").str()});
    Headers.push_back({"X-Content-Type-Options", "nosniff"});
    Headers.push_back({"Referrer-Policy", "no-referrer"});
    if (!Options.AllowedOrigin.empty())
      Headers.push_back({"Access-Control-Allow-Origin", Options.AllowedOrigin});
  }

  /// Prevents DNS rebinding: another site can resolve its own name to
  /// 127.0.0.1, but cannot make a browser send a different Host header.
  bool isHostAllowed(StringRef Host) const {
    if (!ShouldCheckHost)
      return true;
    const StringRef HostName =
        Host.ends_with("]") ? Host : Host.rsplit(':').first;
    const auto MatchesHost = [&](StringRef AllowedHost) {
      return HostName.equals_insensitive(AllowedHost) ||
             Host.equals_insensitive(AllowedHost);
    };
    return MatchesHost("localhost") || MatchesHost("127.0.0.1") ||
           MatchesHost("[::1]") || MatchesHost(UrlHost) ||
           llvm::any_of(Options.AllowedHosts, MatchesHost);
  }

  Response validateAndDispatch(Request HttpRequest) {
    if (!isHostAllowed(HttpRequest.Host))
      return makeTextResponse("this Host header is not allowed; behind a "
                              "proxy, start xref with --allow-host NAME\n",
                              HttpStatus::Forbidden);
    std::string &Path = HttpRequest.Path;
    if (!Prefix.empty() && (Path == Prefix || Path == "/"))
      return makeRedirect(encodeUrlText(Prefix + "/"));
    if (!Path.starts_with(Prefix + "/"))
      return makeTextResponse("xref serves only paths under " + Prefix + "/\n",
                              HttpStatus::NotFound);
    Path.erase(0, Prefix.size());
    return dispatchToWorker(HttpRequest);
  }

  /// Blocks until a worker has handled \p HttpRequest.
  Response dispatchToWorker(const Request &HttpRequest) {
    // The pool's own future would run the task on the thread that waits for it.
    const auto Task = std::make_shared<std::packaged_task<Response()>>(
        [&] { return routing::handleRequest(*getCurrentSite(), HttpRequest); });
    std::future<Response> Reply = Task->get_future();
    Workers.async([Task] { (*Task)(); });
    return Reply.get();
  }

  /// Returns the state for the newest index. Requests in progress keep theirs.
  std::shared_ptr<const SiteState> getCurrentSite() {
    const std::scoped_lock Lock(SiteMutex);
    std::shared_ptr<const query::IndexSnapshot> Snapshot = Index.getSnapshot();
    if (!CurrentSite || &CurrentSite->getSnapshot() != Snapshot.get())
      CurrentSite = std::make_shared<SiteState>(std::move(Snapshot));
    return CurrentSite;
  }

  query::SwapIndex &Index;
  const ServerOptions &Options;
  const std::string Prefix, UrlHost;
  bool ShouldCheckHost = true;
  /// Far fewer than the connection threads, so that peak memory does not grow
  /// with the number of clients.
  llvm::StdThreadPool Workers{llvm::hardware_concurrency(
      std::max(MinWorkerCount, std::thread::hardware_concurrency()))};
  std::mutex SiteMutex;
  std::shared_ptr<const SiteState> CurrentSite;
};

} // namespace

llvm::Error runServer(query::SwapIndex &Index, const ServerOptions &Options) {
  if (Options.Port > UINT16_MAX)
    return support::makeError("--port " + llvm::Twine(Options.Port) +
                              " is out of range; pass a port up to 65535");
  if (Options.Address.empty())
    return support::makeError(
        "--host is empty; pass an address such as 127.0.0.1");
  // By default glibc has eight arenas per core, and each grows to the peak
  // memory of any request.
  mallopt(M_ARENA_MAX, static_cast<int>(std::thread::hardware_concurrency()));
  llvm::Expected<ListenFunction> Listen = loadTransport();
  if (!Listen)
    return Listen.takeError();

  Server WebServer(Index, Options);
  const int ErrorNumber = (*Listen)(
      {.Address = Options.Address,
       .Port = static_cast<int>(Options.Port),
       .OnListening = std::bind_front(&Server::onListening, &WebServer),
       .HandleRequest = std::bind_front(&Server::handleRequest, &WebServer)});
  const std::string Cause =
      ErrorNumber != 0 ? llvm::sys::StrError(ErrorNumber) : "no such address";
  return support::makeError("cannot listen on " + Options.Address + " port " +
                            llvm::Twine(Options.Port) + ": " + Cause +
                            "; choose another with --port or --host");
}

} // namespace xref::web::server
