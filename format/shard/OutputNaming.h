//===- OutputNaming.h - Derive the output path of a compiler command ------===//
// The plugin and the scanner must agree on it, as the shard is named after it.

#ifndef XREF_FORMAT_SHARD_OUTPUTNAMING_H
#define XREF_FORMAT_SHARD_OUTPUTNAMING_H

#include "support/Hash.h"

#include <string>
#include <string_view>
#include <vector>

namespace xref::shard {

struct DriverOutput {
  /// The value of -o; empty if there is none.
  std::string ExplicitPath;
  /// The extension of the output when there is no -o: ".o", ".s" or ".pcm".
  /// Empty if the command links.
  std::string DefaultExtension;
};

/// \p Arguments is a driver command line that starts with the program.
inline DriverOutput
parseDriverOutput(const std::vector<std::string> &Arguments) {
  DriverOutput Result;
  for (size_t I = 1; I < Arguments.size(); ++I) {
    const std::string_view Argument = Arguments[I];
    if (Argument.starts_with("-X") || Argument == "-mllvm")
      ++I;
    else if ((Argument == "-o" || Argument == "--output") &&
             I + 1 < Arguments.size())
      Result.ExplicitPath = Arguments[++I];
    else if (Argument.starts_with("--output="))
      Result.ExplicitPath = Argument.substr(Argument.find('=') + 1);
    else if (Argument.starts_with("-o"))
      Result.ExplicitPath = Argument.substr(2);
    else if (Argument == "-S")
      Result.DefaultExtension = ".s";
    else if ((Argument == "-c" || Argument == "--precompile") &&
             Result.DefaultExtension.empty())
      Result.DefaultExtension = Argument == "-c" ? ".o" : ".pcm";
  }
  return Result;
}

/// A command that compiles and links, such as `clang a.c sub/a.c -o prog`,
/// keeps no objects. Returns the path that names the shard of \p SourcePath
/// instead: "prog-a.c", followed by a hash if \p SourcePath has a directory.
inline std::string makeSyntheticObjectPath(std::string_view ProgramPath,
                                           std::string_view SourcePath) {
  const size_t FileNameOffset = SourcePath.rfind('/') + 1;
  std::string Path = std::string(ProgramPath) + '-' +
                     std::string(SourcePath.substr(FileNameOffset));
  if (FileNameOffset > 0)
    Path += '-' + std::to_string(
                      static_cast<uint32_t>(support::hashBytes(SourcePath)));
  return Path;
}

} // namespace xref::shard

#endif
