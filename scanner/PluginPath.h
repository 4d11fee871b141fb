//===- PluginPath.h - Find the plugin and build the flags that load it ----===//

#ifndef XREF_SCANNER_PLUGINPATH_H
#define XREF_SCANNER_PLUGINPATH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::scanner {

/// Begins the warning that the plugin or its loader prints when it cannot index
/// a unit. The compiler's exit status does not reflect that failure.
constexpr llvm::StringLiteral PluginFailurePrefix = "xref: not indexing";

struct PluginInfo {
  /// The absolute path of the loader, xref.so.
  std::string Path;
  /// Changes whenever the plugin for any Clang version changes.
  std::string Id;
};

/// Finds the plugin that was installed with the running executable.
llvm::Expected<PluginInfo> findPlugin();

/// Returns the Clang flags that load \p Plugin.
std::vector<std::string> getPluginFlags(const PluginInfo &Plugin);

/// Returns the Clang flag that makes the plugin write its shard to
/// \p ShardPath.
std::string makeShardOutputFlag(llvm::StringRef ShardPath);

} // namespace xref::scanner

#endif
