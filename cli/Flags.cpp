//===- Flags.cpp - The 'xref flags' command -------------------------------===//

#include "cli/Command.h"
#include "scanner/ClangSelection.h"
#include "scanner/PluginPath.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace xref::cli {
namespace {

/// Splits a command such as "ccache clang" at whitespace, unless it is the path
/// of an existing file.
std::vector<std::string> splitCompilerCommand(const std::string &CommandLine) {
  llvm::SmallVector<llvm::StringRef> Arguments;
  llvm::SplitString(CommandLine, Arguments);
  if (Arguments.empty() || llvm::sys::fs::exists(CommandLine))
    return {CommandLine};
  return {Arguments.begin(), Arguments.end()};
}

/// Prints one line, with quoting that both a shell and a .bazelrc accept.
void printArguments(llvm::ArrayRef<std::string> Arguments) {
  llvm::ListSeparator Separator(" ");
  for (const std::string &Argument : Arguments) {
    const bool HasMetacharacter =
        Argument.find_first_of("'()&;#") != std::string::npos;
    llvm::outs() << Separator;
    llvm::sys::printArg(llvm::outs(), Argument, /*Quote=*/HasMetacharacter);
  }
  llvm::outs() << '\n';
}

/// Returns the directory to mount in Bazel's sandbox. A hermetic sandbox hides
/// every path that is not mounted, so it needs the plugin's directory. Every
/// sandbox hides /tmp, so an installation there is mounted whole: the
/// xref_index rule runs the executable through symbolic links into it.
llvm::StringRef getSandboxMountPath(const scanner::PluginInfo &Plugin) {
  llvm::StringRef Directory = llvm::sys::path::parent_path(Plugin.Path);
  if (Directory.starts_with("/tmp/"))
    Directory.consume_back("/lib/xref");
  return Directory;
}

void printBazelrc(const scanner::PluginInfo &Plugin) {
  const auto PrintOption = [](const llvm::Twine &Option) {
    printArguments({"build:xref", Option.str()});
  };
  for (const std::string &Flag : scanner::getPluginFlags(Plugin))
    PrintOption("--copt=" + Flag);
  PrintOption("--sandbox_add_mount_pair=" + getSandboxMountPath(Plugin));
  // Otherwise a cache hit leaves neither objects nor generated sources on disk.
  PrintOption("--remote_download_outputs=all");
}

class FlagsCommand : public Command {
  void addOptions(ArgumentParser &Parser) override {
    Parser.addOption("--compiler", "CC", Compiler,
                     "First check that the compiler CC can load the plugin");
    Parser.addFlag("--bazelrc", ShouldPrintBazelrc,
                   "Print the .bazelrc lines for --config=xref");
  }

  llvm::Expected<ExitCode> run() override {
    llvm::Expected<scanner::PluginInfo> Plugin = scanner::findPlugin();
    if (!Plugin)
      return Plugin.takeError();
    if (!Compiler.empty())
      if (llvm::Error Err =
              scanner::checkCompiler(splitCompilerCommand(Compiler), *Plugin))
        return Err;
    if (ShouldPrintBazelrc)
      printBazelrc(*Plugin);
    else
      printArguments(scanner::getPluginFlags(*Plugin));
    return ExitCode::Success;
  }

  std::string Compiler;
  bool ShouldPrintBazelrc = false;
};

const CommandRegistration<FlagsCommand> Registration(
    {"flags", CommandGroup::Build,
     "Print the compiler flags that load the plugin",
     "make CC=clang CFLAGS=\"-O2 $(xref flags --compiler clang)\""});

} // namespace
} // namespace xref::cli
