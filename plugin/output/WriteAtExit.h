//===- WriteAtExit.h - Write the shard when the compiler exits ------------===//
// Only the exit status shows that code generation succeeded, and only at exit
// has the object been renamed to its final path.

#ifndef XREF_PLUGIN_OUTPUT_WRITEATEXIT_H
#define XREF_PLUGIN_OUTPUT_WRITEATEXIT_H

#include "plugin/runtime/CrashGuard.h"

#include <string>
#include <vector>

namespace xref::plugin::output {

/// If the compile fails or produces no shard, an existing file at ShardPath is
/// removed, because it describes an earlier compile.
struct PendingOutput {
  std::string SourcePath, ShardPath, ObjectPath;
  std::string ShardBytes;
  /// If not empty, appended to the file at ObjectPath.
  std::string TrailerBytes;
  /// If not empty, this Clang is run with these arguments to write the shard.
  std::vector<std::string> CommandArgs;
  /// An earlier job of the same driver has written the shard.
  bool IsAlreadyWritten = false;
};

/// Registers an exit handler, and returns its input for the caller to fill in.
/// The result is never destroyed. The handler runs under \p Guard, and writes
/// nothing if the unit has crashed.
PendingOutput &writeOutputAtExit(std::string SourcePath, std::string ShardPath,
                                 runtime::CrashGuard &Guard);

} // namespace xref::plugin::output

#endif
