//===- Serve.cpp - The serve command, which runs the code browser ---------===//

#include "cli/QueryCommand.h"
#include "viewer/web/server/Server.h"

#include <memory>
#include <utility>

namespace xref::cli {
namespace {

class ServeCommand final : public Command {
  void addOptions(ArgumentParser &Args) override {
    IndexOpts.addOptions(Args);
    Args.addOption("-p,--port", "N", Options.Port,
                   "The port, or 0 for any free port (default: 8080)");
    Args.addOption("--host", "ADDRESS", Options.Address,
                   "The address to listen on (default: 127.0.0.1)");
    Args.addOption("--prefix", "PATH", Options.Prefix,
                   "Serve under PATH, for a proxy that does not strip it");
    Args.addOption("--allow-host", "NAME", Options.AllowedHosts,
                   "Accept this Host header on loopback, for a proxy");
    Args.addOption("--allow-origin", "ORIGIN", Options.AllowedOrigin,
                   "Allow cross-origin requests from ORIGIN");
  }

  llvm::Expected<ExitCode> run() override {
    llvm::Expected<std::shared_ptr<const query::IndexSnapshot>> Snapshot =
        IndexOpts.openIndex();
    if (!Snapshot)
      return Snapshot.takeError();
    query::SwapIndex Index(std::move(*Snapshot), IndexOpts.SourceRoot);
    return web::server::runServer(Index, Options);
  }

  IndexOptions IndexOpts;
  web::server::ServerOptions Options;
};

const CommandRegistration<ServeCommand>
    Registration({"serve", CommandGroup::Serve, "Serve a code browser",
                  "xref serve --port 8080"});

} // namespace
} // namespace xref::cli
