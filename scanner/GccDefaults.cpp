//===- GccDefaults.cpp - Query GCC's default standard and C++ library -----===//

#include "scanner/GccDefaults.h"

#include "support/FileTypes.h"
#include "support/Subprocess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

#include <cstdlib>
#include <optional>

using llvm::ArrayRef;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace xref::scanner {
namespace {

/// Returns the path of \p Compiler if it has a name that GCC uses and is in an
/// absolute directory of PATH.
std::optional<std::string> findGccOnPath(StringRef Compiler) {
  const StringRef FileName = path::filename(Compiler);
  const char *SearchPath = std::getenv("PATH");
  if (!SearchPath ||
      !llvm::Regex("^(.*-)?(g?cc|[cg][+][+])(-[0-9.]+)?$").match(FileName))
    return std::nullopt;
  for (const StringRef Directory : llvm::split(SearchPath, ':')) {
    std::string CandidatePath = (Directory + "/" + FileName).str();
    if (!path::is_absolute(Directory) || !fs::can_execute(CandidatePath))
      continue;
    if (Compiler == FileName || (path::is_absolute(Compiler) &&
                                 fs::equivalent(Compiler, CandidatePath)))
      return CandidatePath;
  }
  return std::nullopt;
}

/// The last -x option overrides the compiler's name and the source's extension.
bool isCxxCommand(const CompileCommand &Command,
                  ArrayRef<std::string> Arguments) {
  bool IsCxx = path::filename(Command.Arguments[0]).contains("++") ||
               !support::hasExtension(Command.Source, {"c", "h", "m"});
  for (size_t I = 0; I < Arguments.size(); ++I) {
    if (!Arguments[I].starts_with("-x"))
      continue;
    const bool HasSeparateValue =
        Arguments[I] == "-x" && I + 1 < Arguments.size();
    IsCxx = Arguments[HasSeparateValue ? I + 1 : I].contains("c++");
  }
  return IsCxx;
}

/// \p MacroValue is that of __cplusplus or __STDC_VERSION__, such as "202002L".
std::string makeStandardFlag(StringRef MacroValue, bool IsCxx) {
  StringRef Version = MacroValue.substr(2, 2);
  // Clang 14 accepts the standards of 2023 only by their draft names.
  if (Version == "23")
    Version = IsCxx ? "2b" : "2x";
  else if (Version == "97")
    Version = "98";
  return ((IsCxx ? "-std=gnu++" : "-std=gnu") + Version).str();
}

/// Returns no flags if \p GccPath fails or is Clang under another name.
GccDefaultFlags queryDefaultFlags(const std::string &GccPath, bool IsCxx) {
  const std::optional<support::ProcessResult> Process =
      llvm::expectedToOptional(support::runProcess(
          {GccPath, "-E", "-dM", "-v", IsCxx ? "-xc++" : "-xc", "/dev/null"},
          {.WorkingDirectory = "/", .MergesErrorOutput = true}));
  if (!Process || !Process->IsSuccess ||
      Process->Output.contains("#define __clang__ "))
    return {};

  const StringRef VersionPrefix =
      IsCxx ? "#define __cplusplus " : "#define __STDC_VERSION__ ";
  GccDefaultFlags Flags;
  // -v prints each include directory on a line that begins with a space.
  for (StringRef Line : llvm::split(Process->Output, '\n')) {
    if (Line.consume_front(VersionPrefix))
      Flags.StandardFlags = {makeStandardFlag(Line, IsCxx)};
    else if (IsCxx && Line.consume_front(" ") && Line.contains("/c++") &&
             fs::is_directory(Line))
      Flags.LibraryFlags.push_back(("-stdlib++-isystem" + Line).str());
  }
  return Flags;
}

bool overridesStandard(StringRef Argument) {
  return Argument.starts_with("-std=") || Argument.starts_with("--std") ||
         Argument == "-ansi";
}

bool overridesLibrary(StringRef Argument) {
  return Argument.starts_with("-nostdinc") ||
         Argument.starts_with("--sysroot") || Argument.starts_with("-stdlib") ||
         Argument == "-m32" || Argument == "-mx32";
}

} // namespace

GccDefaultFlags GccDefaults::getFlags(const CompileCommand &Command,
                                      ArrayRef<std::string> Arguments) const {
  const CacheKey Key{Command.Arguments[0], isCxxCommand(Command, Arguments)};
  GccDefaultFlags Flags = *FlagCache.getOrCompute(Key, [&] {
    const std::optional<std::string> GccPath = findGccOnPath(Key.Compiler);
    return GccPath ? queryDefaultFlags(*GccPath, Key.IsCxx) : GccDefaultFlags();
  });
  if (llvm::any_of(Arguments, overridesStandard))
    Flags.StandardFlags.clear();
  if (llvm::any_of(Arguments, overridesLibrary))
    Flags.LibraryFlags.clear();
  return Flags;
}

} // namespace xref::scanner
