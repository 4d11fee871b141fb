//===- ImplicitModules.h - Pass a module's chunks to its importers --------===//
// A module that -fmodules builds implicitly has no object file, and its .pcm is
// in a cache directory that the merger does not search. Its chunks are written
// to PCM.xref-part, and are copied into the shard of every unit that imports
// the module, as if that unit had included the headers.

#ifndef XREF_PLUGIN_FRONTEND_IMPLICITMODULES_H
#define XREF_PLUGIN_FRONTEND_IMPLICITMODULES_H

#include "format/shard/ShardWriter.h"
#include "plugin/source/FileTable.h"

namespace xref::plugin::frontend {

/// \p ModuleFilePath is the path of the module's .pcm file.
void writeModuleChunks(shard::RecordedUnit ModuleUnit,
                       llvm::StringRef ModuleFilePath);

/// Warns about each non-system module whose chunks are not available.
void appendImportedModuleChunks(clang::CompilerInstance &Compiler,
                                source::FileTable &Files,
                                shard::RecordedUnit &OutputUnit);

} // namespace xref::plugin::frontend

#endif
