//===- Embedding.cpp - Decide whether and how to embed the shard ----------===//

#include "plugin/frontend/Embedding.h"

#include "plugin/compat/ClangCompat.h"
#include "plugin/output/EmbedShard.h"
#include "plugin/output/ParentProcess.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"

#include <cassert>
#include <optional>

namespace xref::plugin::frontend {
namespace {

std::optional<output::ObjectFormat>
getObjectFormat(const clang::CompilerInstance &Compiler) {
  const llvm::Triple &Target = Compiler.getTarget().getTriple();
  // These two report ELF, but do not accept its assembler directives.
  if (Target.isOSBinFormatELF() && !Target.isNVPTX() && !Target.isSPIR())
    return output::ObjectFormat::ELF;
  if (Target.isOSBinFormatMachO())
    return output::ObjectFormat::MachO;
  if (Target.isOSBinFormatCOFF())
    return output::ObjectFormat::COFF;
  return std::nullopt;
}

bool shouldEmbed(EmbedPolicy Policy, const std::string &ObjectPath) {
  if (Policy != EmbedPolicy::Auto)
    return Policy == EmbedPolicy::Always;
  return ObjectPath.starts_with("bazel-out/") ||
         output::isRunningUnderCompilerCache();
}

} // namespace

EmbedMethod selectEmbedMethod(clang::CompilerInstance &Compiler,
                              EmbedPolicy Policy,
                              const output::OutputPaths &Paths) {
  if (!shouldEmbed(Policy, Paths.ObjectPath))
    return EmbedMethod::None;
  const auto Action = Compiler.getFrontendOpts().ProgramAction;
  const bool WritesBitstream = Action == clang::frontend::EmitBC ||
                               Action == clang::frontend::GeneratePCH;
  if (WritesBitstream && Paths.JobWritesObject)
    return EmbedMethod::Trailer;
  if (!getObjectFormat(Compiler))
    return EmbedMethod::None;
  // Embedded bitcode would carry the assembly into the linked program.
  const clang::CodeGenOptions &CodeGenOpts = Compiler.getCodeGenOpts();
  const bool EmbedsBitcode =
      compat::isFatLTOEnabled(CodeGenOpts) ||
      CodeGenOpts.getEmbedBitcode() != clang::CodeGenOptions::Embed_Off;
  if (Action == clang::frontend::EmitObj && Paths.JobWritesObject)
    return EmbedsBitcode ? EmbedMethod::Trailer : EmbedMethod::Section;
  return Paths.JobOutputIsAssemblerInput && !EmbedsBitcode
             ? EmbedMethod::Section
             : EmbedMethod::None;
}

clang::FileScopeAsmDecl *createSectionAsmDecl(clang::CompilerInstance &Compiler,
                                              const std::string &ShardBytes) {
  const std::optional<output::ObjectFormat> Format = getObjectFormat(Compiler);
  assert(Format && "selectEmbedMethod() returned Section");
  const bool IsAssembledInProcess =
      Compiler.getFrontendOpts().ProgramAction == clang::frontend::EmitObj;
  const std::string Assembly =
      output::buildSectionAssembly(ShardBytes, *Format, IsAssembledInProcess);
  clang::ASTContext &Context = Compiler.getASTContext();
  // `{}` is the ordinary string kind, whose name differs between versions.
  clang::StringLiteral *Literal = clang::StringLiteral::Create(
      Context, Assembly, {}, /*Pascal=*/false,
      Context.getStringLiteralArrayType(Context.CharTy, Assembly.size()),
      clang::SourceLocation());
  return clang::FileScopeAsmDecl::Create(
      Context, Context.getTranslationUnitDecl(), Literal, {}, {});
}

} // namespace xref::plugin::frontend
