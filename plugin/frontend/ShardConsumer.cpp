//===- ShardConsumer.cpp - The AST consumer that produces a unit's shard --===//

#include "plugin/frontend/ShardConsumer.h"

#include "plugin/frontend/ImplicitModules.h"
#include "plugin/output/EmbedShard.h"
#include "plugin/source/PathNormalizer.h"

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

#include <dlfcn.h>

namespace xref::plugin::frontend {
namespace {

/// Returns the value of Unit.output, which is empty for an object whose path
/// cannot be made relative.
std::string getRecordedObjectPath(const output::PendingOutput &Output) {
  const std::string Path = source::PathNormalizer(Output.SourcePath)
                               .normalizePath(Output.ObjectPath);
  return llvm::sys::path::is_absolute(Path) ? "" : Path;
}

/// Describes the plugin's time that has no -ftime-trace event of its own.
std::string formatUntracedTime(const runtime::CallbackTimer &Timer) {
  const auto *LoadMicroseconds =
      static_cast<const int64_t *>(dlsym(RTLD_DEFAULT, "XrefLoadMicroseconds"));
  return "after " + std::to_string(LoadMicroseconds ? *LoadMicroseconds : 0) +
         " us of loading and " +
         std::to_string(Timer.getElapsedMicroseconds()) + " us of callbacks";
}

} // namespace

ShardConsumer::ShardConsumer(clang::CompilerInstance &Compiler,
                             RecordOptions Options, EmbedMethod Method,
                             output::PendingOutput *Output,
                             runtime::CrashGuard &Guard)
    : Compiler(Compiler), Method(Method), Output(Output), Guard(Guard) {
  const llvm::TimeTraceScope TraceScope("xref start");
  UnitRecorder =
      std::make_unique<Recorder>(Compiler, std::move(Options), Guard);
}

ShardConsumer::~ShardConsumer() {
  // After a crash the recorder may be inconsistent, so it is leaked.
  const Recorder *RemainingRecorder = UnitRecorder.release();
  Guard.run([&] { delete RemainingRecorder; });
}

/// Calls \p Callback under the guard, unless the unit has been recorded.
void ShardConsumer::runCallback(auto Callback) {
  if (!UnitRecorder)
    return;
  Guard.runCallback([&] {
    const runtime::CallbackTimer::Scope TimerScope(
        UnitRecorder->getCallbackTimer());
    Callback();
  });
}

bool ShardConsumer::HandleTopLevelDecl(clang::DeclGroupRef Group) {
  runCallback([&] {
    for (const clang::Decl *D : Group)
      UnitRecorder->onDefinition(D);
    UnitRecorder->onTopLevelDeclEnd();
  });
  return true;
}

void ShardConsumer::HandleTagDeclDefinition(clang::TagDecl *D) {
  runCallback([&] { UnitRecorder->onDefinition(D); });
}

void ShardConsumer::HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) {
  runCallback([&] { UnitRecorder->onDefinition(D); });
}

/// Records the unit and fills in Output. Returns the declaration that embeds
/// the shard in a section, or null.
clang::FileScopeAsmDecl *
ShardConsumer::produceShard(clang::ASTContext &Context) {
  shard::RecordedUnit OutputUnit = UnitRecorder->recordTranslationUnit(Context);
  // Free the memory before code generation, when the compiler's usage peaks.
  UnitRecorder.reset();
  if (!Output) {
    writeModuleChunks(std::move(OutputUnit),
                      Compiler.getFrontendOpts().OutputFile);
    return nullptr;
  }
  // The embedded copy omits the object's path, because a compiler cache may
  // return the object under another one.
  clang::FileScopeAsmDecl *SectionDecl = nullptr;
  if (Method == EmbedMethod::Trailer)
    Output->TrailerBytes = output::buildTrailer(shard::encodeShard(OutputUnit));
  else if (Method == EmbedMethod::Section)
    SectionDecl =
        createSectionAsmDecl(Compiler, shard::encodeShard(OutputUnit));
  OutputUnit.Unit.set_output(getRecordedObjectPath(*Output));
  Output->ShardBytes = shard::encodeShard(std::move(OutputUnit));
  return SectionDecl;
}

void ShardConsumer::HandleTranslationUnit(clang::ASTContext &Context) {
  if (Compiler.getDiagnostics().hasErrorOccurred())
    return;
  clang::FileScopeAsmDecl *SectionDecl = nullptr;
  const bool IsComplete = Guard.run([&] {
    const llvm::TimeTraceScope TraceScope("xref unit", [&] {
      return formatUntracedTime(UnitRecorder->getCallbackTimer());
    });
    SectionDecl = produceShard(Context);
  });
  // This runs Clang's code generator, which could not continue after a crash,
  // so it is outside the guard.
  if (IsComplete && SectionDecl)
    Compiler.getASTConsumer().HandleTopLevelDecl(
        clang::DeclGroupRef(SectionDecl));
}

} // namespace xref::plugin::frontend
