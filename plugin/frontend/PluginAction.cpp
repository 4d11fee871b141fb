//===- PluginAction.cpp - Register the plugin and select jobs to index ----===//

#include "plugin/frontend/Embedding.h"
#include "plugin/frontend/Options.h"
#include "plugin/frontend/ShardConsumer.h"
#include "plugin/output/OutputPaths.h"
#include "plugin/output/ParentProcess.h"
#include "plugin/output/WriteAtExit.h"
#include "plugin/runtime/CrashGuard.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

#include <memory>

namespace xref::plugin::frontend {
namespace {

constexpr const char *PluginName = "xref";

PluginOptions readPluginOptions(const clang::CompilerInstance &Compiler) {
  const auto &ArgsByPlugin = Compiler.getFrontendOpts().PluginArgs;
  const auto It = ArgsByPlugin.find(PluginName);
  return It == ArgsByPlugin.end() ? PluginOptions() : parseOptions(It->second);
}

/// Returns whether this job compiles a source file that should have a shard.
bool isSourceCompile(clang::CompilerInstance &Compiler) {
  const clang::FrontendOptions &FrontendOpts = Compiler.getFrontendOpts();
  if (FrontendOpts.Inputs.size() != 1 || !FrontendOpts.Inputs[0].isFile() ||
      FrontendOpts.Inputs[0].getKind().getFormat() ==
          clang::InputKind::ModuleMap ||
      FrontendOpts.ProgramAction == clang::frontend::RunAnalysis)
    return false;
  // With offloading, the host job indexes the same file.
  const clang::LangOptions &LangOpts = Compiler.getLangOpts();
  const bool IsDeviceJob =
      !LangOpts.OMPHostIRFile.empty() ||
      (LangOpts.CUDAIsDevice && !output::getDriverArguments().empty());
  return !IsDeviceJob;
}

output::FrontendJob getFrontendJob(clang::CompilerInstance &Compiler) {
  const clang::FrontendOptions &FrontendOpts = Compiler.getFrontendOpts();
  output::FrontendJob Job{.SourcePath = FrontendOpts.Inputs[0].getFile().str(),
                          .OutputPath = FrontendOpts.OutputFile,
                          .WritesModuleInterface =
                              FrontendOpts.ProgramAction ==
                              clang::frontend::GenerateModuleInterface,
                          .DriverArgs = output::getDriverArguments()};
  // If the input is an earlier job's output, -main-file-name has the name of
  // the original source, and the driver's arguments have its path.
  const std::string &MainFileName = Compiler.getCodeGenOpts().MainFileName;
  if (llvm::sys::path::filename(Job.SourcePath) == MainFileName)
    return Job;
  const auto It = llvm::find_if(Job.DriverArgs, [&](const std::string &Arg) {
    return llvm::sys::path::filename(Arg) == MainFileName &&
           !Arg.starts_with('-');
  });
  if (It != Job.DriverArgs.end())
    Job.SourcePath = *It;
  return Job;
}

/// Returns null for a system module.
std::unique_ptr<clang::ASTConsumer>
createModuleConsumer(clang::CompilerInstance &Compiler,
                     runtime::CrashGuard &Guard) {
  Guard.setUnitName("the module " + Compiler.getLangOpts().CurrentModule);
  if (Compiler.getFrontendOpts().Inputs[0].isSystem())
    return nullptr;
  RecordOptions Options = readPluginOptions(Compiler).RecorderOptions;
  // The module's importers need not use the same store.
  Options.StoreDirectory.clear();
  return std::make_unique<ShardConsumer>(Compiler, std::move(Options),
                                         EmbedMethod::None, nullptr, Guard);
}

/// Returns null if this job has nothing to record.
std::unique_ptr<clang::ASTConsumer>
createSourceConsumer(clang::CompilerInstance &Compiler,
                     runtime::CrashGuard &Guard) {
  const llvm::TimeTraceScope TraceScope("xref prepare");
  PluginOptions Options = readPluginOptions(Compiler);
  const output::FrontendJob Job = getFrontendJob(Compiler);
  Guard.setUnitName(Job.SourcePath);
  const output::OutputPaths Paths =
      output::computeOutputPaths(Job, Options.OutputPath);
  if (Paths.ShardPath.empty())
    return nullptr;
  output::PendingOutput &Output =
      output::writeOutputAtExit(Job.SourcePath, Paths.ShardPath, Guard);
  Output.ObjectPath = Paths.ObjectPath;

  const clang::InputKind Kind = Compiler.getFrontendOpts().Inputs[0].getKind();
  // A C++ module's object is compiled from its .pcm file. The job that wrote
  // that file saw the preprocessor's events, so it wrote the shard.
  if (Kind.getFormat() == clang::InputKind::Precompiled) {
    Output.IsAlreadyWritten = true;
    return nullptr;
  }
  if (Kind.isPreprocessed() && output::hasSaveTempsFlag(Job.DriverArgs)) {
    Output.CommandArgs = output::buildOriginalSourceCommand(Job, Paths);
    return nullptr;
  }

  const EmbedMethod Method =
      selectEmbedMethod(Compiler, Options.EmbedMode, Paths);
  // An embedded shard must be self-contained.
  if (Method != EmbedMethod::None)
    Options.RecorderOptions.StoreDirectory.clear();
  return std::make_unique<ShardConsumer>(
      Compiler, std::move(Options.RecorderOptions), Method, &Output, Guard);
}

class XrefAction : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  /// CreateASTConsumer() parses the arguments, under the crash guard.
  bool ParseArgs(const clang::CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef InputPath) override {
    runtime::CrashGuard &Guard = runtime::CrashGuard::create(InputPath);
    std::unique_ptr<clang::ASTConsumer> Consumer;
    Guard.run([&] {
      if (Compiler.getFrontendOpts().BuildingImplicitModule)
        Consumer = createModuleConsumer(Compiler, Guard);
      else if (isSourceCompile(Compiler))
        Consumer = createSourceConsumer(Compiler, Guard);
    });
    // Clang treats a null consumer as a failure.
    return Consumer ? std::move(Consumer)
                    : std::make_unique<clang::ASTConsumer>();
  }
};

const clang::FrontendPluginRegistry::Add<XrefAction>
    Registration(PluginName, "record cross-references");

} // namespace
} // namespace xref::plugin::frontend
