//===- Options.h - Parse the -fplugin-arg-xref- arguments -----------------===//

#ifndef XREF_PLUGIN_FRONTEND_OPTIONS_H
#define XREF_PLUGIN_FRONTEND_OPTIONS_H

#include "plugin/frontend/Recorder.h"

#include <string>
#include <vector>

namespace xref::plugin::frontend {

enum class EmbedPolicy { Auto, Always, Never };

struct PluginOptions {
  RecordOptions RecorderOptions;
  /// A file or a directory. If empty, the shard is written next to the object.
  std::string OutputPath;
  EmbedPolicy EmbedMode = EmbedPolicy::Auto;
};

/// Ignores invalid arguments, and prints one warning that lists them.
PluginOptions parseOptions(const std::vector<std::string> &Args);

} // namespace xref::plugin::frontend

#endif
