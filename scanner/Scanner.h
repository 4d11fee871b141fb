//===- Scanner.h - Write shards by parsing sources, without building ------===//

#ifndef XREF_SCANNER_SCANNER_H
#define XREF_SCANNER_SCANNER_H

#include "scanner/CompilationDatabase.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <string>
#include <vector>

namespace xref::scanner {

struct ScanOptions {
  /// The Clang to run. If empty, $XREF_CLANG, or else a Clang on PATH for which
  /// the plugin is built, preferably the command's own compiler. A program that
  /// a command names is never run unless it is on PATH.
  std::string Compiler;
  /// The file that records which command produced each shard, so that
  /// up-to-date shards are skipped. If empty, every command is run.
  std::string StampFilePath;
  /// Arguments that are added to every command.
  std::vector<std::string> ExtraArguments;
  /// Called after each command, by one thread at a time.
  std::function<void(size_t CompletedCount, size_t TotalCount)> OnProgress;
};

struct ScanReport {
  struct Failure {
    size_t CommandIndex = 0;
    /// One line, such as Clang's first error.
    std::string Reason;
  };
  size_t ParsedCount = 0, UpToDateCount = 0;
  /// Sorted by CommandIndex.
  std::vector<Failure> Failures;
};

/// Writes the shard Output + ".xref" for each of \p Commands, on the threads
/// that llvm::parallel::strategy allows. Returns an error only if no Clang can
/// load the plugin; a command that fails is listed in the report.
llvm::Expected<ScanReport> scanCommands(llvm::ArrayRef<CompileCommand> Commands,
                                        const ScanOptions &Options);

} // namespace xref::scanner

#endif
