//===- Lsp.cpp - xref lsp -------------------------------------------------===//

#include "cli/QueryCommand.h"
#include "viewer/lsp/Server.h"

namespace xref::cli {
namespace {

class LspCommand final : public Command {
  void addOptions(ArgumentParser &Args) override {
    IndexOpts.addOptions(Args);
    Args.addFlag("--stdio", HasStdioFlag,
                 "Ignored; accepted because some editors pass it");
  }

  llvm::Expected<ExitCode> run() override {
    llvm::Expected<bool> WasShutDown =
        lsp::runServer(IndexOpts.IndexPath, IndexOpts.SourceRoot);
    if (!WasShutDown)
      return WasShutDown.takeError();
    // The specification requires status 1 for an exit without a shutdown.
    return *WasShutDown ? ExitCode::Success : ExitCode::Failure;
  }

  IndexOptions IndexOpts;
  bool HasStdioFlag = false;
};

const CommandRegistration<LspCommand>
    Registration({"lsp", CommandGroup::Serve,
                  "Run a language server on standard input and output",
                  "xref lsp --index build/xref.idx"});

} // namespace
} // namespace xref::cli
