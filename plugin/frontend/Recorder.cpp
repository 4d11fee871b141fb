//===- Recorder.cpp - Record one translation unit as a list of chunks -----===//

#include "plugin/frontend/Recorder.h"

#include "plugin/ast/Walker.h"
#include "plugin/chunk/ChunkBuilder.h"
#include "plugin/frontend/ImplicitModules.h"
#include "plugin/header_cache/HeaderSkipper.h"
#include "plugin/symbols/TemplatePatterns.h"

#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/TimeProfiler.h"

#include <cassert>

using namespace clang;

namespace xref::plugin::frontend {

using model::FileIdx;

namespace {

const char *getLanguageName(const LangOptions &LangOpts) {
  if (LangOpts.CUDA)
    return "cuda";
  if (LangOpts.ObjC)
    return LangOpts.CPlusPlus ? "objective-c++" : "objective-c";
  return LangOpts.CPlusPlus ? "c++" : "c";
}

} // namespace

Recorder::Recorder(CompilerInstance &Compiler, RecordOptions UnitOptions,
                   runtime::CrashGuard &Guard)
    : Compiler(Compiler), Options(std::move(UnitOptions)),
      Files(Compiler, Options.Filter),
      Locations(Compiler.getSourceManager(), Files),
      Skipper(
          Options.StoreDirectory.empty()
              ? nullptr
              : header_cache::createHeaderSkipper(Compiler, Files, Locations)),
      Macros(Compiler.getPreprocessor(), Files, Locations, Symbols, Timer,
             Guard, Skipper ? &Skipper->getPreprocessorObserver() : nullptr),
      IsCPlusPlus(Compiler.getLangOpts().CPlusPlus),
      IsC(!IsCPlusPlus && !Compiler.getLangOpts().ObjC) {}

Recorder::~Recorder() = default;

void Recorder::onDefinition(const Decl *D) {
  if (IsCPlusPlus && symbols::isInstantiation(D) &&
      Files.isInProject(getDeclFile(D)))
    Instantiations.push_back(D);
}

void Recorder::onTopLevelDeclEnd() {
  // In C, collect each declaration while it is still in the CPU cache. Other
  // languages do it once, after the parse.
  if (IsC)
    collectNewTopLevelDecls();
}

/// Returns whether a namespace that begins in \p File can contain declarations
/// from an indexed file. Skipping the others avoids visiting all of `std`.
bool Recorder::mayContainIndexedDecls(FileIdx File) const {
  return File == FileIdx::None || Files.isIndexed(File) ||
         !Files[File].IsSystem || Macros.hasProjectIncludeInSystemHeader();
}

/// Adds \p FirstDecl, its following siblings and the members of namespaces
/// among them to DeclsByFile.
void Recorder::collectDecls(const Decl *FirstDecl) {
  for (const Decl *D = FirstDecl; D; D = D->getNextDeclInContext()) {
    LastCollectedDecl = D;
    // A precompiled header or a module has its own shard.
    if (D->isFromASTFile() || isa<BlockDecl>(D))
      continue;
    const FileIdx File = getDeclFile(D);
    if (Files.isIndexed(File))
      DeclsByFile.addItem(File, D);
    // After an error a declaration may have no type, and no shard is written.
    if (Skipper && !Compiler.getDiagnostics().hasErrorOccurred())
      Skipper->addTopLevelDecl(D, File);
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D) &&
        mayContainIndexedDecls(File))
      collectDecls(*cast<DeclContext>(D)->noload_decls_begin());
  }
}

void Recorder::collectNewTopLevelDecls() {
  if (Skipper)
    Skipper->onTopLevelDeclEnd();
  if (LastCollectedDecl)
    return collectDecls(LastCollectedDecl->getNextDeclInContext());
  collectDecls(
      *Compiler.getASTContext().getTranslationUnitDecl()->noload_decls_begin());
}

/// Builds the chunk of each indexed header, and then that of the main file.
void Recorder::buildChunks(ASTContext &Context,
                           shard::RecordedUnit &OutputUnit) {
  model::OccurrenceLog Log;
  Log.reserve(1U << 15);
  model::AnnotationLog Annotations;
  symbols::SymbolIdCache SymbolIds(Context, Files, Locations, Symbols);
  // If headers are skipped, most declarations never get a symbol.
  if (!Skipper)
    SymbolIds.reserve(DeclsByFile.getAllItems().size() * 2);
  ast::RefCollector Collector(SymbolIds, Symbols, Locations, Log, Annotations);
  ast::Walker ASTWalker(Collector, SymbolIds, Files, Locations);
  chunk::ChunkStore Store(Options.StoreDirectory);
  if (Store.isOpen())
    OutputUnit.Unit.set_store(
        Files.getPathNormalizer().normalizePath(Options.StoreDirectory));
  chunk::ChunkBuilder Builder(Files, Symbols, Store, OutputUnit);

  const auto IndexFile = [&](FileIdx File) {
    assert(Log.empty() && "the previous file's chunk has been built");
    SymbolIds.clearLocals();
    // Macros come first: they are the containers of the names in their bodies.
    Macros.recordFile(File, Log);
    const size_t MacroOccurrenceCount = Log.size();
    for (const Decl *D : DeclsByFile.getFileItems(File)) {
      if (SymbolIds.DependencyObserver)
        SymbolIds.DependencyObserver->beginTopLevelDecl(D);
      ASTWalker.walkDeclWithPrefetch(D);
    }
    Collector.finishFile({Log.data(), MacroOccurrenceCount});
  };

  if (Skipper && Store.isOpen()) {
    Skipper->recordHeaders({Files, Locations, Symbols, Macros, SymbolIds,
                            Collector, ASTWalker, Builder, Store, Log,
                            Annotations, OutputUnit},
                           IndexFile);
  } else {
    for (const FileIdx Header : Files.getIndexedHeaders()) {
      IndexFile(Header);
      Builder.buildChunk(Header, Log, Annotations);
    }
  }

  // Everything that depends on the whole unit goes into the main file's chunk.
  IndexFile(FileIdx::MainFile);
  {
    const llvm::TimeTraceScope TraceScope("xref instantiations");
    for (const Decl *D : Instantiations)
      ASTWalker.walkGeneratedDecl(D);
    ASTWalker.walkDeferredDecls();
  }
  if (Skipper)
    Skipper->finalizeSkippedHeaders();
  Collector.markRetainedDecls();
  Macros.markRetainedMacros(Log);
  Builder.buildChunk(FileIdx::MainFile, Log, Annotations);
}

void Recorder::writeFileList(proto::Unit &Unit) {
  for (uint32_t I = 0; I < Files.size(); ++I) {
    Unit.mutable_file_paths()->append(Files[FileIdx{I}].Path).push_back('\0');
    Unit.add_file_hashes(Files.getContentHash(FileIdx{I}));
  }
}

shard::RecordedUnit Recorder::recordTranslationUnit(ASTContext &Context) {
  const llvm::TimeTraceScope TraceScope("xref record");
  shard::RecordedUnit OutputUnit;
  // Pages that are never written use no memory, whereas growing copies.
  OutputUnit.ShardBuffer.reserve(4U << 20);
  OutputUnit.Unit.set_language(getLanguageName(Context.getLangOpts()));
  OutputUnit.Unit.set_target(Context.getTargetInfo().getTriple().str());
  OutputUnit.Unit.set_compiler("clang " CLANG_VERSION_STRING);
  for (const format::AnnotationKind Kind : format::RecordedAnnotationKinds)
    OutputUnit.Unit.add_annotation_kinds(model::toUnderlying(Kind));

  Files.addImportedFiles();
  collectNewTopLevelDecls();
  Macros.finishParse();
  buildChunks(Context, OutputUnit);
  appendImportedModuleChunks(Compiler, Files, OutputUnit);
  writeFileList(OutputUnit.Unit);
  return OutputUnit;
}

} // namespace xref::plugin::frontend
