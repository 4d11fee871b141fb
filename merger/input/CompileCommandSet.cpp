//===- CompileCommandSet.cpp - The compiles that the databases list -------===//

#include "merger/input/CompileCommandSet.h"

#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace xref::merger::input {

using scanner::CompileCommand;

static bool isBuildDirectory(StringRef Directory) {
  return fs::exists(Directory + "/CMakeCache.txt") ||
         fs::exists(Directory + "/meson-info");
}

static Expected<DatabaseSummary>
readSummary(const InputFile &Database,
            ArrayRef<DatabaseSummary> CachedSummaries) {
  for (const DatabaseSummary &Summary : CachedSummaries)
    if (Summary.Database == Database)
      return Summary;
  Expected<std::vector<CompileCommand>> Commands =
      scanner::readCompileCommands(Database.Path);
  if (!Commands)
    return Commands.takeError();
  DatabaseSummary Summary{Database};
  for (CompileCommand &Command : *Commands)
    Summary.Commands.push_back(
        {std::move(Command.Source), std::move(Command.Output)});
  return Summary;
}

Error CompileCommandSet::addDatabase(const InputFile &Database,
                                     ArrayRef<DatabaseSummary> CachedSummaries,
                                     const context::SourceTree &Tree) {
  Expected<DatabaseSummary> Summary = readSummary(Database, CachedSummaries);
  if (!Summary)
    return Summary.takeError();
  addJobs(Summaries.append(std::move(*Summary)), Tree);
  return Error::success();
}

/// Jobs are not cached with the summary, because a symbolic link in a path can
/// change while the database does not.
void CompileCommandSet::addJobs(DatabaseIdx DatabaseIndex,
                                const context::SourceTree &Tree) {
  const DatabaseSummary &Summary = Summaries[DatabaseIndex];
  const StringRef Directory = path::parent_path(Summary.Database.Path);
  bool HasObjectInDirectory = false;
  for (const auto &[I, Command] : llvm::enumerate(Summary.Commands)) {
    std::string ObjectPath = Tree.resolveParentDirectory(Command.OutputPath);
    HasObjectInDirectory |= support::isWithinDirectory(ObjectPath, Directory);
    if (ObjectPaths.insert(ObjectPath).second)
      Jobs.push_back({Tree.getIndexPath("/", Command.SourcePath),
                      std::move(ObjectPath), DatabaseIndex,
                      static_cast<CommandIdx>(I)});
  }
  // The database of a moved build directory lists its objects' former paths.
  if (HasObjectInDirectory && isBuildDirectory(Directory))
    CompleteDatabaseDirectories.push_back(Directory.str());
}

Expected<std::vector<CompileCommand>> CompileCommandSet::readCommands(
    llvm::function_ref<bool(const CompileJob &)> IsSelected) const {
  context::IndexedVector<DatabaseIdx, llvm::StringSet<>> SelectedOutputs(
      Summaries.size());
  for (const CompileJob &Job : Jobs)
    if (IsSelected(Job)) {
      const DatabaseSummary &Summary = Summaries[Job.DatabaseIndex];
      SelectedOutputs[Job.DatabaseIndex].insert(
          Summary.Commands[std::to_underlying(Job.CommandIndex)].OutputPath);
    }

  std::vector<CompileCommand> SelectedCommands;
  for (const DatabaseIdx DatabaseIndex : Summaries.getIndices()) {
    const llvm::StringSet<> &OutputPaths = SelectedOutputs[DatabaseIndex];
    if (OutputPaths.empty())
      continue;
    Expected<std::vector<CompileCommand>> Commands =
        scanner::readCompileCommands(Summaries[DatabaseIndex].Database.Path);
    if (!Commands)
      return Commands.takeError();
    for (CompileCommand &Command : *Commands)
      if (OutputPaths.contains(Command.Output))
        SelectedCommands.push_back(std::move(Command));
  }
  return SelectedCommands;
}

bool CompileCommandSet::isObsoleteObject(StringRef ObjectPath) const {
  if (CompleteDatabaseDirectories.empty() || ObjectPaths.contains(ObjectPath) ||
      !llvm::is_contained({".o", ".obj"}, path::extension(ObjectPath)))
    return false;
  // Only the innermost build directory counts: a nested build, such as an
  // ExternalProject, has its own database or none.
  for (StringRef Directory = path::parent_path(ObjectPath); !Directory.empty();
       Directory = path::parent_path(Directory))
    if (isBuildDirectory(Directory))
      return llvm::is_contained(CompleteDatabaseDirectories, Directory) &&
             (ObjectPath.contains("/CMakeFiles/") ||
              ObjectPath.contains(".p/"));
  return false;
}

} // namespace xref::merger::input
