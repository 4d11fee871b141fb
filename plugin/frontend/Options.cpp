//===- Options.cpp - Parse the -fplugin-arg-xref- arguments ---------------===//

#include "plugin/frontend/Options.h"

#include "plugin/runtime/Warning.h"

#include "llvm/Support/GlobPattern.h"

namespace xref::plugin::frontend {
namespace {

bool isValidGlob(llvm::StringRef Glob) {
  return !llvm::errorToBool(llvm::GlobPattern::create(Glob).takeError());
}

/// Returns false if \p Arg is invalid.
bool applyArgument(llvm::StringRef Arg, PluginOptions &Options) {
  const auto [Name, Value] = Arg.split('=');
  source::FileFilter &Filter = Options.RecorderOptions.Filter;
  if (Arg == "system-headers")
    Filter.ShouldIndexSystemHeaders = true;
  else if (Arg == "embed=auto")
    Options.EmbedMode = EmbedPolicy::Auto;
  else if (Arg == "embed=always")
    Options.EmbedMode = EmbedPolicy::Always;
  else if (Arg == "embed=never")
    Options.EmbedMode = EmbedPolicy::Never;
  else if (Name == "exclude" && !Value.empty() && isValidGlob(Value))
    Filter.ExcludeGlobs.push_back(Value.str());
  else if (Name == "store" && !Value.empty())
    Options.RecorderOptions.StoreDirectory = Value.str();
  else if (Name == "out" && !Value.empty())
    Options.OutputPath = Value.str();
  else // id= has no effect, other than on the keys of compiler caches.
    return Name == "id";
  return true;
}

} // namespace

PluginOptions parseOptions(const std::vector<std::string> &Args) {
  PluginOptions Options;
  std::string InvalidArgs;
  for (const std::string &Arg : Args)
    if (!applyArgument(Arg, Options))
      InvalidArgs += " '" + Arg + "'";
  if (!InvalidArgs.empty())
    runtime::printWarning(
        "ignoring" + InvalidArgs +
        "; the plugin takes out=PATH, embed=auto|always|never, "
        "system-headers, exclude=GLOB and store=DIR");
  return Options;
}

} // namespace xref::plugin::frontend
