//===- ClangSelection.cpp - Find a Clang that can load the plugin ---------===//

#include "scanner/ClangSelection.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Subprocess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <functional>

using llvm::ArrayRef;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace xref::scanner {
namespace {

constexpr unsigned DefaultClangVersion = 22;

/// Returns each N for which xref-N.so is in the directory of \p Plugin:
/// DefaultClangVersion first, then the others in descending order.
std::vector<unsigned> findPluginVersions(const PluginInfo &Plugin) {
  std::vector<unsigned> Versions;
  std::error_code Error;
  for (fs::directory_iterator It(path::parent_path(Plugin.Path), Error), End;
       It != End && !Error; It.increment(Error)) {
    StringRef Stem = path::stem(It->path());
    unsigned Version = 0;
    if (Stem.consume_front("xref-") && llvm::to_integer(Stem, Version, 10))
      Versions.push_back(Version);
  }
  std::ranges::sort(Versions, std::greater(), [](unsigned Version) {
    return std::pair(Version == DefaultClangVersion, Version);
  });
  return Versions;
}

std::vector<std::string> findClangsOnPath(const PluginInfo &Plugin) {
  std::vector<std::string> ClangPaths;
  const auto AddProgram = [&](StringRef Name) {
    if (llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Name))
      ClangPaths.push_back(std::move(*Path));
  };
  for (const unsigned Version : findPluginVersions(Plugin))
    AddProgram("clang-" + std::to_string(Version));
  if (ClangPaths.empty())
    AddProgram("clang");
  return ClangPaths;
}

/// Returns the merged standard output and standard error, whatever the exit
/// status.
llvm::Expected<std::string> runCompiler(ArrayRef<std::string> CompilerCommand,
                                        ArrayRef<std::string> ExtraArguments) {
  std::vector<std::string> Arguments = CompilerCommand.vec();
  llvm::append_range(Arguments, ExtraArguments);
  llvm::Expected<support::ProcessResult> Process =
      support::runProcess(Arguments, {.MergesErrorOutput = true});
  if (!Process)
    return Process.takeError();
  return std::move(Process->Output);
}

/// Returns the error for a \p CompilerCommand that printed \p CompilerOutput
/// and wrote no shard.
llvm::Error diagnoseMissingShard(ArrayRef<std::string> CompilerCommand,
                                 StringRef CompilerOutput) {
  const std::string CompilerName = llvm::join(CompilerCommand, " ");
  const StringRef FirstLine = CompilerOutput.split('\n').first;
  // The loader's warning already states the cause and the fix.
  if (StringRef Reason = FirstLine;
      Reason.consume_front(PluginFailurePrefix) && Reason.consume_front(": "))
    return support::makeError(CompilerName + ": " + Reason);

  llvm::Expected<std::string> VersionOutput =
      runCompiler(CompilerCommand, {"--version"});
  if (!VersionOutput)
    return VersionOutput.takeError();
  constexpr StringRef Fix =
      "build as usual, then run 'xref scan compile_commands.json'";
  if (!VersionOutput->contains("clang version"))
    return support::makeError(
        CompilerName + " is not Clang, so it cannot load the plugin; " + Fix);
  return support::makeError(CompilerName + " wrote no shard (" + FirstLine +
                            "); " + Fix);
}

} // namespace

llvm::Expected<std::vector<std::string>>
findClangCandidates(StringRef ExplicitCompiler, const PluginInfo &Plugin) {
  if (ExplicitCompiler.empty())
    if (const char *EnvironmentValue = std::getenv("XREF_CLANG"))
      ExplicitCompiler = EnvironmentValue;
  // Each compile command has its own working directory, so a path must be
  // absolute.
  if (ExplicitCompiler.contains('/'))
    return std::vector{
        support::joinPath(support::getRealPath("."), ExplicitCompiler)};
  if (!ExplicitCompiler.empty())
    return std::vector{ExplicitCompiler.str()};

  std::vector<std::string> ClangPaths = findClangsOnPath(Plugin);
  if (ClangPaths.empty())
    return support::makeError(
        "scanning needs Clang, and none is on PATH; install clang-" +
        llvm::Twine(DefaultClangVersion) + ", or set XREF_CLANG");
  return ClangPaths;
}

const std::string &selectClang(ArrayRef<std::string> Candidates,
                               StringRef BuildCompiler) {
  assert(!Candidates.empty() && "there is a Clang to fall back on");
  if (const llvm::ErrorOr<std::string> BuildCompilerPath =
          llvm::sys::findProgramByName(BuildCompiler))
    for (const std::string &Candidate : Candidates)
      if (fs::equivalent(Candidate, *BuildCompilerPath))
        return Candidate;
  return Candidates.front();
}

llvm::Error checkCompiler(ArrayRef<std::string> CompilerCommand,
                          const PluginInfo &Plugin) {
  llvm::SmallString<128> ShardPath;
  fs::createUniquePath("xref-%%%%%%%%%%%%.xref", ShardPath,
                       /*MakeAbsolute=*/true);
  std::vector<std::string> Arguments = getPluginFlags(Plugin);
  Arguments.insert(Arguments.end(), {makeShardOutputFlag(ShardPath),
                                     "-fsyntax-only", "-xc", "/dev/null"});
  llvm::Expected<std::string> CompilerOutput =
      runCompiler(CompilerCommand, Arguments);
  if (!CompilerOutput)
    return CompilerOutput.takeError();
  // The removal fails if no shard was written.
  if (fs::remove(ShardPath, /*IgnoreNonExisting=*/false))
    return diagnoseMissingShard(CompilerCommand, *CompilerOutput);
  return llvm::Error::success();
}

} // namespace xref::scanner
