//===- OutputPaths.h - Compute the paths of a compile's object and shard --===//

#ifndef XREF_PLUGIN_OUTPUT_OUTPUTPATHS_H
#define XREF_PLUGIN_OUTPUT_OUTPUTPATHS_H

#include <string>
#include <vector>

namespace xref::plugin::output {

/// One invocation of `clang -cc1`.
struct FrontendJob {
  std::string SourcePath, OutputPath;
  bool WritesModuleInterface = false;
  /// The result of getDriverArguments().
  std::vector<std::string> DriverArgs;
};

struct OutputPaths {
  /// Empty if no shard is to be written.
  std::string ShardPath;
  /// The object that the driver's command produces. If the command also links,
  /// a synthetic path that identifies the unit.
  std::string ObjectPath;
  /// The job's own output is ObjectPath.
  bool JobWritesObject = false;
  /// The job's output is assembly that the driver assembles into ObjectPath.
  bool JobOutputIsAssemblerInput = false;
};

/// \p OutOption is the value of the plugin's out= option, or empty.
OutputPaths computeOutputPaths(const FrontendJob &Job,
                               const std::string &OutOption);

/// Under -save-temps the plugin sees only preprocessed text. Returns the
/// driver's command, changed to parse only the job's original source and to
/// write its shard to \p Paths.ShardPath.
std::vector<std::string> buildOriginalSourceCommand(const FrontendJob &Job,
                                                    const OutputPaths &Paths);

bool hasSaveTempsFlag(const std::vector<std::string> &DriverArgs);

} // namespace xref::plugin::output

#endif
