//===- ParentProcess.h - Inspect the compiler's ancestors through /proc ---===//

#ifndef XREF_PLUGIN_OUTPUT_PARENTPROCESS_H
#define XREF_PLUGIN_OUTPUT_PARENTPROCESS_H

#include <string>
#include <vector>

namespace xref::plugin::output {

/// Returns the driver's command line, with response files expanded, if this
/// process is a -cc1 child of the driver; otherwise an empty list. The child's
/// own arguments do not name the driver's final output.
std::vector<std::string> getDriverArguments();

/// Returns whether ccache or sccache started this compile.
bool isRunningUnderCompilerCache();

} // namespace xref::plugin::output

#endif
