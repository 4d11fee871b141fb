//===- Embedding.h - Decide whether and how to embed the shard ------------===//
// A compiler cache or a remote build returns only the object file, so the shard
// must be inside it.

#ifndef XREF_PLUGIN_FRONTEND_EMBEDDING_H
#define XREF_PLUGIN_FRONTEND_EMBEDDING_H

#include "plugin/frontend/Options.h"
#include "plugin/output/OutputPaths.h"

#include <string>

namespace clang {
class CompilerInstance;
class FileScopeAsmDecl;
} // namespace clang

namespace xref::plugin::frontend {

enum class EmbedMethod {
  None,
  /// File-scope assembly emits a section that linkers discard.
  Section,
  /// The shard is appended to the complete output file.
  Trailer,
};

EmbedMethod selectEmbedMethod(clang::CompilerInstance &Compiler,
                              EmbedPolicy Policy,
                              const output::OutputPaths &Paths);

/// Returns the declaration for EmbedMethod::Section. It is not added to the
/// translation unit: the caller passes it to code generation.
clang::FileScopeAsmDecl *createSectionAsmDecl(clang::CompilerInstance &Compiler,
                                              const std::string &ShardBytes);

} // namespace xref::plugin::frontend

#endif
