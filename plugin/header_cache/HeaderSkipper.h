//===- HeaderSkipper.h - The interface of the header cache ----------------===//
// With a store, a C header whose stored chunk is still valid is not indexed
// again. This is the only header that code outside this directory may include,
// and only the Recorder does.

#ifndef XREF_PLUGIN_HEADER_CACHE_HEADERSKIPPER_H
#define XREF_PLUGIN_HEADER_CACHE_HEADERSKIPPER_H

#include "plugin/ast/Walker.h"
#include "plugin/chunk/ChunkBuilder.h"
#include "plugin/observer/Observers.h"
#include "plugin/preprocessor/MacroRecorder.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>

namespace xref::plugin::header_cache {

/// The objects with which the Recorder builds a unit's chunks.
struct RecorderComponents {
  source::FileTable &Files;
  source::LocationResolver &Locations;
  model::SymbolTable &Symbols;
  preprocessor::MacroRecorder &Macros;
  symbols::SymbolIdCache &SymbolIds;
  ast::RefCollector &Collector;
  ast::Walker &ASTWalker;
  chunk::ChunkBuilder &Builder;
  chunk::ChunkStore &Store;
  model::OccurrenceLog &Log;
  model::AnnotationLog &Annotations;
  shard::RecordedUnit &OutputUnit;
};

/// Appends the occurrences of a file to RecorderComponents::Log.
using FileIndexer = llvm::function_ref<void(model::FileIdx)>;

/// The methods are declared in the order in which they are called.
class HeaderSkipper {
public:
  virtual ~HeaderSkipper() = default;

  /// The result must observe the preprocessor from the start of the parse.
  virtual observer::PreprocessorObserver &getPreprocessorObserver() = 0;

  /// Called after each group of top-level declarations, and after the parse.
  virtual void onTopLevelDeclEnd() = 0;
  /// Called for each top-level declaration that the group has added.
  virtual void addTopLevelDecl(const clang::Decl *D, model::FileIdx File) = 0;

  /// Adds the chunk of every indexed header to the unit, and calls \p IndexFile
  /// for those that cannot be skipped. The store must be open, and the objects
  /// in \p Components must live until finalizeSkippedHeaders() returns.
  virtual void recordHeaders(const RecorderComponents &Components,
                             FileIndexer IndexFile) = 0;

  /// Applies the effects that indexing the skipped headers would have had on
  /// the main file's chunk. Must follow every AST walk. Does nothing if
  /// recordHeaders() was not called.
  virtual void finalizeSkippedHeaders() = 0;
};

/// Returns null if headers cannot be skipped in this compile, as in C++.
std::unique_ptr<HeaderSkipper>
createHeaderSkipper(clang::CompilerInstance &Compiler, source::FileTable &Files,
                    source::LocationResolver &Locations);

} // namespace xref::plugin::header_cache

#endif
