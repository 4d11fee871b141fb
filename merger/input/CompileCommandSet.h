//===- CompileCommandSet.h - The compiles that the databases list ---------===//

#ifndef XREF_MERGER_INPUT_COMPILECOMMANDSET_H
#define XREF_MERGER_INPUT_COMPILECOMMANDSET_H

#include "merger/context/IndexedVector.h"
#include "merger/context/SourceTree.h"
#include "merger/input/InputFiles.h"
#include "scanner/CompilationDatabase.h"

#include "llvm/ADT/StringSet.h"

namespace xref::merger::input {

/// The part of a compile_commands.json that a merge needs, unless it has to run
/// a command for --refresh.
struct DatabaseSummary {
  /// The Source and Output of a CompileCommand.
  struct CommandPaths {
    std::string SourcePath, OutputPath;
  };

  InputFile Database;
  std::vector<CommandPaths> Commands;
};

class CompileCommandSet {
public:
  enum class DatabaseIdx : uint32_t {};
  enum class CommandIdx : uint32_t {};

  struct CompileJob {
    /// An index path.
    std::string SourcePath;
    /// Absolute, in the form that findInputs returns.
    std::string ObjectPath;
    DatabaseIdx DatabaseIndex;
    /// The position of the command in that database's summary.
    CommandIdx CommandIndex;
  };

  /// Adds the commands of \p Database. The file is not read if an element of
  /// \p CachedSummaries has the same path and status.
  llvm::Error addDatabase(const InputFile &Database,
                          llvm::ArrayRef<DatabaseSummary> CachedSummaries,
                          const context::SourceTree &Tree);

  /// One for each object file.
  llvm::ArrayRef<CompileJob> getJobs() const { return Jobs; }
  /// Reads the full commands of the jobs for which \p IsSelected is true.
  llvm::Expected<std::vector<scanner::CompileCommand>>
  readCommands(llvm::function_ref<bool(const CompileJob &)> IsSelected) const;
  /// Returns whether \p ObjectPath is in a CMake or Meson build directory whose
  /// database does not list it.
  bool isObsoleteObject(llvm::StringRef ObjectPath) const;
  /// readCommands must not be called afterwards.
  std::vector<DatabaseSummary> takeSummaries() {
    return Summaries.takeElements();
  }

private:
  void addJobs(DatabaseIdx DatabaseIndex, const context::SourceTree &Tree);

  context::IndexedVector<DatabaseIdx, DatabaseSummary> Summaries;
  std::vector<CompileJob> Jobs;
  llvm::StringSet<> ObjectPaths;
  /// The build directories whose database lists every compile. One that Bear
  /// wrote lists only the compiles of one run.
  std::vector<std::string> CompleteDatabaseDirectories;
};

} // namespace xref::merger::input

#endif
