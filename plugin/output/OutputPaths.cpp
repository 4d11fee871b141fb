//===- OutputPaths.cpp - Compute the paths of a compile's object and shard ===//

#include "plugin/output/OutputPaths.h"

#include "format/shard/OutputNaming.h"
#include "format/shard/ShardLayout.h"
#include "support/FileTypes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <string_view>

using llvm::StringRef;

namespace xref::plugin::output {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

bool isSaveTempsFlag(std::string_view Arg) {
  return Arg.starts_with("-save-temps") || Arg.starts_with("--save-temps");
}

/// Returns whether \p SourcePath is a test program with which Autoconf, CMake
/// or Meson probes the compiler.
bool isConfigureProbe(StringRef SourcePath) {
  const StringRef Stem = path::stem(SourcePath);
  const bool IsAutoconfProbe = Stem == "conftest" && fs::exists("confdefs.h");
  const bool IsCMakeProbe =
      (Stem.find("CMake") == 0 && Stem.contains("CompilerId")) ||
      SourcePath.contains("/CMakeFiles/CMakeScratch/") ||
      SourcePath.contains("/CMakeFiles/CMakeTmp/");
  const bool IsMesonProbe =
      SourcePath.contains("meson-private/") ||
      (Stem.find("sanitycheck") == 0 && fs::exists("../meson-private"));
  return IsAutoconfProbe || IsCMakeProbe || IsMesonProbe;
}

/// Returns whether \p OutputPath is or will be a regular file. /dev/stdout is
/// rejected by name, because it may resolve to a regular file.
bool isRegularOutput(StringRef OutputPath) {
  const StringRef Directory = path::parent_path(OutputPath);
  return !OutputPath.empty() && OutputPath != "-" && Directory != "/dev" &&
         Directory != "/dev/fd" && Directory != "/proc/self/fd" &&
         (!fs::exists(OutputPath) || fs::is_regular_file(OutputPath));
}

/// The driver names its temporary files TMPDIR/STEM-XXXXXX.EXT, or puts them in
/// a directory TMPDIR/STEM-XXXXXX.
bool isDriverTempFile(StringRef OutputPath) {
  llvm::SmallString<64> TempDirectory;
  path::system_temp_directory(/*erasedOnReboot=*/true, TempDirectory);
  if (!OutputPath.consume_front(TempDirectory))
    return false;
  const StringRef FirstComponent = OutputPath.ltrim('/').split('/').first;
  const StringRef RandomSuffix = path::stem(FirstComponent).rsplit('-').second;
  return RandomSuffix.size() == 6 &&
         llvm::all_of(RandomSuffix, llvm::isHexDigit);
}

/// Returns whether the job's output is only an input of a later job.
bool isIntermediateJob(const FrontendJob &Job,
                       const shard::DriverOutput &FinalOutput) {
  if (Job.DriverArgs.empty() || Job.OutputPath.empty() ||
      Job.OutputPath == FinalOutput.ExplicitPath)
    return false;
  return isDriverTempFile(Job.OutputPath) || hasSaveTempsFlag(Job.DriverArgs) ||
         (Job.WritesModuleInterface && FinalOutput.DefaultExtension != ".pcm");
}

/// Computes every member but ShardPath.
OutputPaths computeObjectPath(const FrontendJob &Job) {
  const shard::DriverOutput FinalOutput =
      shard::parseDriverOutput(Job.DriverArgs);
  const std::string &ExplicitPath = FinalOutput.ExplicitPath;
  OutputPaths Paths;
  if (!isIntermediateJob(Job, FinalOutput)) {
    Paths.JobWritesObject = isRegularOutput(Job.OutputPath);
    if (Paths.JobWritesObject)
      Paths.ObjectPath = Job.OutputPath;
    return Paths;
  }
  if (!ExplicitPath.empty() && !isRegularOutput(ExplicitPath))
    return Paths;
  if (FinalOutput.DefaultExtension.empty()) {
    // The command links, and deletes the object afterwards.
    Paths.ObjectPath = shard::makeSyntheticObjectPath(
        ExplicitPath.empty() ? "a.out" : ExplicitPath, Job.SourcePath);
    return Paths;
  }
  Paths.ObjectPath =
      ExplicitPath.empty()
          ? (path::stem(Job.SourcePath) + FinalOutput.DefaultExtension).str()
          : ExplicitPath;
  Paths.JobOutputIsAssemblerInput = path::extension(Job.OutputPath) == ".s";
  return Paths;
}

} // namespace

bool hasSaveTempsFlag(const std::vector<std::string> &DriverArgs) {
  return llvm::any_of(DriverArgs, isSaveTempsFlag);
}

OutputPaths computeOutputPaths(const FrontendJob &Job,
                               const std::string &OutOption) {
  const std::string Suffix(shard::ShardSuffix);
  OutputPaths Paths = computeObjectPath(Job);
  const bool IsOutOptionFile = !OutOption.empty() && OutOption.back() != '/' &&
                               !fs::is_directory(OutOption);
  if (IsOutOptionFile) {
    Paths.ShardPath = OutOption;
    if (StringRef Stem = OutOption;
        Paths.ObjectPath.empty() && Stem.consume_back(Suffix))
      Paths.ObjectPath = Stem.str();
    return Paths;
  }
  if (!fs::is_regular_file(Job.SourcePath) || isConfigureProbe(Job.SourcePath))
    return {};
  if (!OutOption.empty()) {
    // Objects in different directories may have the same name, so the shard's
    // name includes a hash of the absolute path.
    llvm::SmallString<256> UnitPath(
        Paths.ObjectPath.empty() ? Job.SourcePath : Paths.ObjectPath);
    (void)fs::make_absolute(UnitPath);
    Paths.ShardPath =
        shard::makeSyntheticObjectPath(OutOption + "/unit", UnitPath.c_str()) +
        Suffix;
  } else if (!Paths.ObjectPath.empty()) {
    Paths.ShardPath = Paths.ObjectPath + Suffix;
  }
  return Paths;
}

std::vector<std::string> buildOriginalSourceCommand(const FrontendJob &Job,
                                                    const OutputPaths &Paths) {
  std::vector<std::string> Command;
  for (const std::string &Arg : Job.DriverArgs) {
    const bool IsOtherSource =
        Arg != Job.SourcePath && Arg[0] != '-' &&
        support::hasSourceExtension(Arg) && !Command.empty() &&
        Command.back() != "-include" && fs::is_regular_file(Arg);
    if (!isSaveTempsFlag(Arg) && !IsOtherSource)
      Command.push_back(Arg);
  }
  Command.insert(Command.end(), {"-fsyntax-only", "-w", "-Qunused-arguments",
                                 "-fplugin-arg-xref-out=" + Paths.ShardPath});
  return Command;
}

} // namespace xref::plugin::output
