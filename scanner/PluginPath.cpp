//===- PluginPath.cpp - Find the plugin and build the flags that load it --===//

#include "scanner/PluginPath.h"

#include "support/Error.h"
#include "support/Hash.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace xref::scanner {

llvm::Expected<PluginInfo> findPlugin() {
  const std::string ExecutablePath =
      llvm::sys::fs::getMainExecutable("xref", nullptr);
  llvm::SmallString<128> PluginPath(
      path::parent_path(path::parent_path(ExecutablePath)));
  path::append(PluginPath, "lib", "xref", "xref.so");
  const auto Buffer = llvm::MemoryBuffer::getFile(PluginPath);
  if (!Buffer)
    return support::makeError("cannot read the plugin " + PluginPath + ": " +
                              Buffer.getError().message() + "; reinstall xref");
  const uint64_t ContentHash = support::hashBytes((*Buffer)->getBuffer());
  return PluginInfo{std::string(PluginPath),
                    llvm::utohexstr(ContentHash, /*LowerCase=*/true)};
}

std::vector<std::string> getPluginFlags(const PluginInfo &Plugin) {
  // Clang 14 reports these flags as unused when it only links or assembles,
  // which -Werror makes fatal. sccache and Bazel do not hash the plugin's file,
  // so only the id invalidates their caches when it changes.
  return {"--start-no-unused-arguments", "-fplugin=" + Plugin.Path,
          "-fplugin-arg-xref-id=" + Plugin.Id, "--end-no-unused-arguments"};
}

std::string makeShardOutputFlag(llvm::StringRef ShardPath) {
  return ("-fplugin-arg-xref-out=" + ShardPath).str();
}

} // namespace xref::scanner
