//===- Driver.cpp - Create or update an index from shards and indexes -----===//
// runPasses lists the passes. A pass may use many threads, and none is running
// when it returns.

#include "merger/Driver.h"

#include "format/index/ByteStream.h"
#include "format/index/StatCache.h"
#include "format/migration/IndexMigration.h"
#include "merger/Refresh.h"
#include "merger/RootCheck.h"
#include "merger/input/GitFiles.h"
#include "merger/link/Linker.h"
#include "merger/select/UnitSelector.h"
#include "support/Error.h"
#include "support/Hash.h"
#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TimeProfiler.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::TimeTraceScope;
namespace fs = llvm::sys::fs;

namespace xref::merger {

using context::LinkContext;
using context::ProgressReporter;
using context::SourceTree;
using context::UnitOrigin;
using index::IndexReader;
using input::IncrementalState;
using input::InputFiles;
using support::FileStatus;

namespace {

/// The index at the output path, and the state that was saved with it.
struct PreviousMerge {
  /// Null if there is none, or if it is corrupt.
  std::unique_ptr<IndexReader> Index;
  IncrementalState State;
};

/// The tables of one attempt at a merge.
struct MergeTables {
  explicit MergeTables(std::string Root)
      : Tree(std::move(Root), Previous.State.FileSnapshots),
        Staleness(Ctx, Tree) {}

  PreviousMerge Previous;
  InputFiles Inputs;
  LinkContext Ctx;
  SourceTree Tree;
  input::StalenessChecker Staleness;
  input::CompileCommandSet CompileCommands;
  /// Its PreviousIndex is set once Previous.Index has moved to Ctx.
  input::InputCache Cache;
  select::SelectionResult SelectorOutput;
  IncrementalState NextState;
};

bool startsWithIndexMagic(const std::string &Path) {
  const auto Buffer =
      llvm::MemoryBuffer::getFileSlice(Path, index::IndexMagic.size(), 0);
  return Buffer && (*Buffer)->getBuffer().starts_with(index::IndexMagic);
}

/// A mistake such as `-o main.c` must not destroy the user's file.
Error checkOutputIsReplaceable(const std::string &Path) {
  if (!fs::exists(Path))
    return Error::success();
  const std::optional<FileStatus> Status = support::statFile(Path);
  if (Status && (Status->Size == 0 || Path.ends_with(".idx") ||
                 startsWithIndexMagic(Path)))
    return Error::success();
  return support::makeError(
      Path + " exists and is not an index; pass another path to -o");
}

Expected<std::unique_ptr<IndexReader>> openVerifiedIndex(StringRef Path) {
  Expected<std::unique_ptr<IndexReader>> Reader = migration::openIndex(Path);
  if (Reader)
    if (Error Err = (*Reader)->verifyAllPages())
      return Err;
  return Reader;
}

PreviousMerge readPreviousMerge(StringRef OutputPath, StringRef Root) {
  const TimeTraceScope TimeScope("Read previous merge");
  PreviousMerge Previous;
  if (llvm::errorToBool(openVerifiedIndex(OutputPath).moveInto(Previous.Index)))
    return Previous;
  Previous.State = input::readIncrementalState(OutputPath, Root);
  input::removeChangedSnapshots(Previous.State);
  return Previous;
}

/// With --refresh and no database among the inputs, uses one in a conventional
/// location below the root.
Expected<InputFiles> findMergeInputs(ArrayRef<std::string> Paths,
                                     bool ShouldRefresh, const SourceTree &Tree,
                                     ProgressReporter &Progress) {
  const TimeTraceScope TimeScope("Find inputs");
  Progress.reportProgress("finding shards", 0, 1);
  Expected<InputFiles> Inputs = input::findInputs(Paths);
  if (!Inputs || !ShouldRefresh || !Inputs->Databases.empty())
    return Inputs;
  for (const StringRef IndexPath :
       {"build/compile_commands.json", "compile_commands.json"}) {
    const std::string Path = Tree.getAbsolutePath(IndexPath);
    if (const std::optional<FileStatus> Status = support::statFile(Path)) {
      Inputs->Databases.push_back({Path, Status});
      break;
    }
  }
  return Inputs;
}

/// Sets the ConfigurationHash and IsComplete of \p State, whose header is set.
void recordConfiguration(const MergeOptions &Options, const InputFiles &Inputs,
                         IncrementalState &State) {
  // The state tracks neither the base index nor git's list of files.
  State.IsComplete =
      Options.BaseIndexPath.empty() && !Options.ShouldStoreAllFiles;
  std::string Configuration = llvm::join(Options.IgnorePatterns, "\n");
  for (const input::InputFile &File :
       llvm::concat<const input::InputFile>(Inputs.Indexes, Inputs.Databases)) {
    index::writeString(Configuration, File.Path);
    index::writeFileStatus(Configuration, *File.Status);
    State.IsComplete &= File.Status->isOlderThan(State.Header.CheckTimeNanos);
  }
  State.ConfigurationHash = support::hashBytes(Configuration);
}

/// Returns whether the merge would write the index that is already there.
bool isUpToDate(const PreviousMerge &Previous,
                const IncrementalState &NextState, const InputFiles &Inputs,
                const std::string &OutputPath, bool ShouldRefresh) {
  const TimeTraceScope TimeScope("Check for changes");
  if (!Previous.Index)
    return false;
  const IncrementalState &State = Previous.State;
  if (!State.IsComplete || !NextState.IsComplete ||
      State.ConfigurationHash != NextState.ConfigurationHash ||
      State.Header.IndexStatus != support::statFile(OutputPath) ||
      !std::ranges::equal(State.InputRecords, Inputs.Shards, {},
                          &input::InputRecord::Input))
    return false;
  // A shard can be unreadable for a reason that its status does not show, such
  // as a chunk that is missing from the store.
  return llvm::none_of(index::readDiagnostics(*Previous.Index),
                       [&](const index::Diagnostic &Diag) {
                         return ShouldRefresh ||
                                Diag.Kind ==
                                    index::DiagnosticKind::CorruptShard;
                       });
}

/// Adds the indexes to \p Ctx with the previous output first, so that it is the
/// linker's main index. Returns the base and the indexes to join.
Expected<std::vector<select::UnitIndexInput>>
openInputIndexes(PreviousMerge &Previous, StringRef BaseIndexPath,
                 ArrayRef<input::InputFile> JoinedIndexes, LinkContext &Ctx,
                 input::InputCache &Cache) {
  const TimeTraceScope TimeScope("Open input indexes");
  if (Previous.Index)
    Cache = {Ctx.addInputIndex(std::move(Previous.Index)),
             Previous.State.InputRecords};

  std::vector<select::UnitIndexInput> Indexes;
  const auto AddIndex = [&](StringRef Path, UnitOrigin Origin) -> Error {
    Expected<std::unique_ptr<IndexReader>> Reader = openVerifiedIndex(Path);
    if (!Reader)
      return Reader.takeError();
    Indexes.push_back({Ctx.addInputIndex(std::move(*Reader)), Origin});
    return Error::success();
  };
  if (!BaseIndexPath.empty())
    if (Error Err = AddIndex(BaseIndexPath, UnitOrigin::BaseIndex))
      return Err;
  for (const input::InputFile &File : JoinedIndexes)
    if (Error Err = AddIndex(File.Path, UnitOrigin::JoinedIndex))
      return Err;
  if (Error Err = Ctx.checkInputIndexes())
    return Err;
  return Indexes;
}

Expected<std::vector<llvm::GlobPattern>>
parseIgnorePatterns(ArrayRef<std::string> Patterns) {
  std::vector<llvm::GlobPattern> Globs;
  for (const std::string &Pattern : Patterns)
    if (Error Err =
            llvm::GlobPattern::create(Pattern).moveInto(Globs.emplace_back()))
      return support::makeError("--ignore " + Pattern + ": " +
                                llvm::toString(std::move(Err)));
  return Globs;
}

/// A database that cannot be read is skipped, with a message in \p Notes.
input::CompileCommandSet
loadCompileCommands(ArrayRef<input::InputFile> Databases,
                    const IncrementalState &PreviousState,
                    const SourceTree &Tree, std::vector<std::string> &Notes) {
  const TimeTraceScope TimeScope("Load compile commands");
  input::CompileCommandSet Commands;
  for (const input::InputFile &Database : Databases)
    if (Error Err = Commands.addDatabase(Database,
                                         PreviousState.DatabaseSummaries, Tree))
      Notes.push_back(llvm::toString(std::move(Err)));
  return Commands;
}

/// Loads Tables.Inputs, and sets Tables.SelectorOutput and the input records of
/// Tables.NextState.
void loadAndSelectUnits(const select::SelectionContext &SelectionCtx,
                        ArrayRef<select::UnitIndexInput> Indexes,
                        MergeTables &Tables, ProgressReporter &Progress) {
  std::vector<input::LoadedInput> LoadedInputs =
      input::loadInputs(Tables.Inputs.Shards, Tables.Cache, Tables.Ctx,
                        Tables.Tree, Tables.Staleness, Progress);
  Tables.NextState.InputRecords =
      LoadedInputs | std::views::transform(input::makeInputRecord) |
      std::ranges::to<std::vector>();
  Tables.SelectorOutput =
      select::selectUnits(SelectionCtx, std::move(LoadedInputs), Indexes);
}

void saveIncrementalState(const std::string &OutputPath, MergeTables &Tables) {
  const TimeTraceScope TimeScope("Save incremental state");
  // Queries take the root in the state for a checkout, and a join may have run
  // in a directory that is not one.
  if (llvm::all_of(Tables.SelectorOutput.Selection.Units,
                   [&](const context::Unit &TU) {
                     return Tables.Staleness.getFileState(TU.SourceFile) ==
                            input::FileState::Missing;
                   }))
    return;
  IncrementalState &State = Tables.NextState;
  State.Header.IndexStatus =
      support::statFile(OutputPath).value_or(FileStatus());
  State.DatabaseSummaries = Tables.CompileCommands.takeSummaries();
  input::writeIncrementalState(State, Tables.Tree, OutputPath);
}

/// Sets the Notes and Hint of \p Result. Ignores the index at \p OutputPath
/// unless \p IsIncremental.
Error runPasses(const MergeOptions &Options, const std::string &OutputPath,
                bool IsIncremental, MergeTables &Tables, MergeResult &Result) {
  auto &[Previous, Inputs, Ctx, Tree, Staleness, CompileCommands, Cache,
         SelectorOutput, NextState] = Tables;
  ProgressReporter Progress(Options.OnProgress);
  // The clock is read before any file, so that a racy timestamp is detected.
  NextState.Header = {.CheckTimeNanos = support::getFileClockNanos(),
                      .Root = Tree.getRoot()};

  if (IsIncremental)
    Previous = readPreviousMerge(OutputPath, Tree.getRoot());
  if (!Previous.Index &&
      support::statFile(OutputPath).value_or(FileStatus()).Size)
    Result.Notes.push_back(Options.OutputPath +
                           " could not be read, so it was rebuilt");
  if (Error Err = findMergeInputs(Options.InputPaths, Options.ShouldRefresh,
                                  Tree, Progress)
                      .moveInto(Inputs))
    return Err;
  recordConfiguration(Options, Inputs, NextState);
  if (isUpToDate(Previous, NextState, Inputs, OutputPath,
                 Options.ShouldRefresh))
    return Error::success();

  Expected<std::vector<select::UnitIndexInput>> Indexes = openInputIndexes(
      Previous, Options.BaseIndexPath, Inputs.Indexes, Ctx, Cache);
  if (!Indexes)
    return Indexes.takeError();
  Expected<std::vector<llvm::GlobPattern>> IgnorePatterns =
      parseIgnorePatterns(Options.IgnorePatterns);
  if (!IgnorePatterns)
    return IgnorePatterns.takeError();
  CompileCommands =
      loadCompileCommands(Inputs.Databases, Previous.State, Tree, Result.Notes);
  const select::SelectionContext SelectionCtx{Ctx, Tree, Staleness,
                                              CompileCommands, *IgnorePatterns};
  loadAndSelectUnits(SelectionCtx, *Indexes, Tables, Progress);

  RefreshResult Refresh;
  if (Options.ShouldRefresh)
    Refresh =
        refreshShards(CompileCommands, SelectorOutput, Result.Notes, Progress);
  if (!Refresh.ShardPaths.empty()) {
    std::vector<std::string> InputPaths = Options.InputPaths;
    llvm::append_range(InputPaths, Refresh.ShardPaths);
    if (Error Err =
            findMergeInputs(InputPaths, Options.ShouldRefresh, Tree, Progress)
                .moveInto(Inputs))
      return Err;
    recordConfiguration(Options, Inputs, NextState);
    loadAndSelectUnits(SelectionCtx, *Indexes, Tables, Progress);
  }
  Result.Hint = SelectorOutput.IgnoreHint;

  context::UnitSelection &Selection = SelectorOutput.Selection;
  if (Error Err =
          checkRootHasUnits(Options, Ctx, Tree, Selection, Refresh.Failures))
    return Err;
  if (Options.ShouldStoreAllFiles)
    if (Error Err = input::addTrackedFiles(Ctx, Tree, Selection.TrackedFiles))
      return Err;
  if (Error Err = link::linkIndex(Ctx, Selection, Tree, OutputPath, Progress))
    return Err;
  saveIncrementalState(OutputPath, Tables);
  return Error::success();
}

Expected<MergeResult> attemptMerge(const MergeOptions &Options,
                                   const std::string &OutputPath,
                                   bool IsIncremental) {
  auto Tables = std::make_unique<MergeTables>(
      support::getRealPath(Options.RootDirectory));
  MergeResult Result;
  if (Error Err =
          runPasses(Options, OutputPath, IsIncremental, *Tables, Result)) {
    // A previous index with valid checksums can still have invalid records,
    // which are detected only when a pass reads them.
    const auto PreviousIndex = Tables->Cache.PreviousIndex;
    if (!PreviousIndex || !Tables->Ctx.getReader(*PreviousIndex).isCorrupt())
      return Err;
    llvm::consumeError(std::move(Err));
    Tables.reset();
    return attemptMerge(Options, OutputPath, /*IsIncremental=*/false);
  }
  if (Error Err = migration::openIndex(OutputPath).moveInto(Result.OutputIndex))
    return Err;
  return Result;
}

} // namespace

Expected<MergeResult> mergeInputs(const MergeOptions &Options) {
  const TimeTraceScope TimeScope("Merge");
  if (!fs::is_directory(Options.RootDirectory))
    return support::makeError(
        "the root " + Options.RootDirectory +
        " is not a directory; pass the checkout's directory to --root");
  const std::string OutputPath = support::getRealPath(Options.OutputPath);
  if (Error Err = checkOutputIsReplaceable(OutputPath))
    return Err;
  return attemptMerge(Options, OutputPath, /*IsIncremental=*/true);
}

} // namespace xref::merger
