//===- ClangSelection.h - Find a Clang that can load the plugin -----------===//

#ifndef XREF_SCANNER_CLANGSELECTION_H
#define XREF_SCANNER_CLANGSELECTION_H

#include "scanner/PluginPath.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace xref::scanner {

/// Returns the Clangs that a scan may run, in order of preference, and at least
/// one: \p ExplicitCompiler if it is not empty, else $XREF_CLANG if that is
/// set, else those on PATH for which \p Plugin is built.
llvm::Expected<std::vector<std::string>>
findClangCandidates(llvm::StringRef ExplicitCompiler, const PluginInfo &Plugin);

/// Returns the element of \p Candidates that is the same file as
/// \p BuildCompiler, or else the first one.
const std::string &selectClang(llvm::ArrayRef<std::string> Candidates,
                               llvm::StringRef BuildCompiler);

/// Succeeds if \p CompilerCommand, a program and any arguments, writes a shard
/// when it is given the flags of \p Plugin.
llvm::Error checkCompiler(llvm::ArrayRef<std::string> CompilerCommand,
                          const PluginInfo &Plugin);

} // namespace xref::scanner

#endif
