//===- Recorder.h - Record one translation unit as a list of chunks -------===//
// Does not decide whether the plugin runs or where the shard is written.

#ifndef XREF_PLUGIN_FRONTEND_RECORDER_H
#define XREF_PLUGIN_FRONTEND_RECORDER_H

#include "format/shard/ShardWriter.h"
#include "plugin/model/PerFileVector.h"
#include "plugin/preprocessor/MacroRecorder.h"
#include "plugin/runtime/CallbackTimer.h"
#include "plugin/runtime/CrashGuard.h"
#include "plugin/source/FileTable.h"
#include "plugin/source/LocationResolver.h"

#include "clang/AST/ASTContext.h"

#include <memory>
#include <string>
#include <vector>

namespace xref::plugin::header_cache {
class HeaderSkipper;
} // namespace xref::plugin::header_cache

namespace xref::plugin::frontend {

struct RecordOptions {
  source::FileFilter Filter;
  /// The store for header chunks, or empty for a self-contained shard.
  std::string StoreDirectory;
};

class Recorder {
public:
  /// Registers preprocessor callbacks, so it must be called before the parse.
  /// They run under \p Guard; the caller guards the calls of this class.
  Recorder(clang::CompilerInstance &Compiler, RecordOptions UnitOptions,
           runtime::CrashGuard &Guard);
  ~Recorder();

  /// Called with each definition that Clang passes to its AST consumers, which
  /// is the only way to find every template instantiation.
  void onDefinition(const clang::Decl *D);

  /// Called after each group of top-level declarations has been parsed.
  void onTopLevelDeclEnd();

  /// Sums the time of the callbacks during the parse.
  runtime::CallbackTimer &getCallbackTimer() { return Timer; }

  /// Indexes the complete AST. The caller sets Unit.output.
  shard::RecordedUnit recordTranslationUnit(clang::ASTContext &Context);

private:
  model::FileIdx getDeclFile(const clang::Decl *D) {
    return Locations.getFileLoc(D->getLocation()).File;
  }
  bool mayContainIndexedDecls(model::FileIdx File) const;
  void collectDecls(const clang::Decl *FirstDecl);
  void collectNewTopLevelDecls();
  void buildChunks(clang::ASTContext &Context, shard::RecordedUnit &OutputUnit);
  void writeFileList(proto::Unit &Unit);

  clang::CompilerInstance &Compiler;
  const RecordOptions Options;
  source::FileTable Files;
  source::LocationResolver Locations;
  model::SymbolTable Symbols;
  runtime::CallbackTimer Timer;
  /// Null if headers cannot be skipped.
  std::unique_ptr<header_cache::HeaderSkipper> Skipper;
  preprocessor::MacroRecorder Macros;
  const bool IsCPlusPlus, IsC;
  std::vector<const clang::Decl *> Instantiations;
  /// The namespace-scope declarations of each indexed file.
  model::PerFileVector<const clang::Decl *> DeclsByFile{1U << 16};
  /// The last declaration that collectDecls() has visited.
  const clang::Decl *LastCollectedDecl = nullptr;
};

} // namespace xref::plugin::frontend

#endif
