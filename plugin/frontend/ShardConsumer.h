//===- ShardConsumer.h - The AST consumer that produces a unit's shard ----===//

#ifndef XREF_PLUGIN_FRONTEND_SHARDCONSUMER_H
#define XREF_PLUGIN_FRONTEND_SHARDCONSUMER_H

#include "plugin/frontend/Embedding.h"
#include "plugin/frontend/Recorder.h"
#include "plugin/output/WriteAtExit.h"
#include "plugin/runtime/CrashGuard.h"

#include "clang/AST/ASTConsumer.h"

#include <memory>

namespace xref::plugin::frontend {

/// Every override does its work under the crash guard.
class ShardConsumer : public clang::ASTConsumer {
public:
  /// \p Output receives the shard. It is null for an implicit module, whose
  /// chunks are written next to its .pcm file.
  ShardConsumer(clang::CompilerInstance &Compiler, RecordOptions Options,
                EmbedMethod Method, output::PendingOutput *Output,
                runtime::CrashGuard &Guard);
  ~ShardConsumer() override;

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  /// Ignored: a precompiled header's instantiations are in its own shard.
  void HandleInterestingDecl(clang::DeclGroupRef) override {}
  void HandleTagDeclDefinition(clang::TagDecl *D) override;
  void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) override;
  void HandleTranslationUnit(clang::ASTContext &Context) override;

private:
  void runCallback(auto Callback);
  clang::FileScopeAsmDecl *produceShard(clang::ASTContext &Context);

  clang::CompilerInstance &Compiler;
  const EmbedMethod Method;
  output::PendingOutput *const Output;
  runtime::CrashGuard &Guard;
  /// Null after the unit has been recorded.
  std::unique_ptr<Recorder> UnitRecorder;
};

} // namespace xref::plugin::frontend

#endif
