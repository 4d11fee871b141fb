//===- Scanner.cpp - Write shards by parsing sources, without building ----===//

#include "scanner/Scanner.h"

#include "format/shard/ShardLayout.h"
#include "format/shard/ShardReader.h"
#include "scanner/ArgumentAdjuster.h"
#include "scanner/ClangSelection.h"
#include "scanner/GccDefaults.h"
#include "scanner/PluginPath.h"
#include "scanner/StampFile.h"
#include "support/ConcurrentCache.h"
#include "support/Error.h"
#include "support/Hash.h"
#include "support/Parallel.h"
#include "support/Subprocess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <optional>

using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace xref::scanner {
namespace {

using shard::Shard;

/// The Clang invocation that writes the shard of one compile command.
struct ParseJob {
  /// The first is the Clang to run.
  std::vector<std::string> Arguments;
  /// The elements of Arguments that were inferred from the build's GCC.
  GccDefaultFlags InferredFlags;
  std::string Directory, ShardPath;
};

enum class UpdateResult { UpToDate, Parsed };

StringRef findFirstError(StringRef ClangOutput) {
  for (const StringRef Line : llvm::split(ClangOutput, '\n'))
    if (Line.contains("error: ") || Line.starts_with("xref: "))
      return Line;
  return "Clang wrote no shard";
}

/// Thread-safe.
class ShardUpdater {
public:
  ShardUpdater(const ScanOptions &Options, const PluginInfo &Plugin,
               llvm::ArrayRef<std::string> ClangCandidates, StampFile &Stamps)
      : Options(Options), Plugin(Plugin), ClangCandidates(ClangCandidates),
        Stamps(Stamps) {}

  /// Parses the source of \p Command unless its shard is up to date.
  llvm::Expected<UpdateResult> updateShard(const CompileCommand &Command);

private:
  llvm::Expected<ParseJob> createJob(const CompileCommand &Command) const;
  uint64_t getFileHash(const std::string &Path) const;
  bool areInputsUnchanged(StringRef ShardBytes, StringRef Directory) const;
  llvm::Error runJobWithFallbacks(ParseJob Job);
  llvm::Error runJob(const ParseJob &Job);

  const ScanOptions &Options;
  const PluginInfo &Plugin;
  const llvm::ArrayRef<std::string> ClangCandidates;
  StampFile &Stamps;
  GccDefaults CompilerDefaults;
  support::ConcurrentCache<std::string, uint64_t> FileHashes;

  std::mutex UnknownOptionsMutex;
  /// Later commands omit these options, which avoids a failed run for each.
  llvm::StringMap<llvm::StringSet<>> UnknownOptionsByClang;
};

llvm::Expected<ParseJob>
ShardUpdater::createJob(const CompileCommand &Command) const {
  llvm::Expected<std::vector<std::string>> CommandArguments =
      buildSyntaxOnlyArguments(Command);
  if (!CommandArguments)
    return CommandArguments.takeError();
  ParseJob Job{.InferredFlags =
                   CompilerDefaults.getFlags(Command, *CommandArguments),
               .Directory = Command.Directory,
               .ShardPath = Command.Output + std::string(shard::ShardSuffix)};
  Job.Arguments.push_back(selectClang(ClangCandidates, Command.Arguments[0]));
  llvm::append_range(Job.Arguments, getPluginFlags(Plugin));
  Job.Arguments.push_back(makeShardOutputFlag(Job.ShardPath));
  llvm::append_range(Job.Arguments, Job.InferredFlags.StandardFlags);
  llvm::append_range(Job.Arguments, Job.InferredFlags.LibraryFlags);
  llvm::append_range(Job.Arguments, Options.ExtraArguments);
  llvm::append_range(Job.Arguments, *CommandArguments);
  return Job;
}

/// Returns 0 if \p Path cannot be read.
uint64_t ShardUpdater::getFileHash(const std::string &Path) const {
  return *FileHashes.getOrCompute(Path, [&]() -> uint64_t {
    const auto Buffer = llvm::MemoryBuffer::getFile(Path);
    return Buffer ? support::hashBytes((*Buffer)->getBuffer()) : 0;
  });
}

/// Returns whether every source file has the hash that the shard records, and
/// every chunk that the shard keeps in a store exists.
bool ShardUpdater::areInputsUnchanged(StringRef ShardBytes,
                                      StringRef Directory) const {
  const auto Shards = llvm::expectedToOptional(shard::decodeShards(ShardBytes));
  if (!Shards || Shards->size() != 1)
    return false;
  const Shard &Unit = Shards->front();
  // Not joinPath: removing ".." lexically is wrong after a symbolic link.
  const auto MakeAbsolute = [&](const std::string &Path) {
    return Path.starts_with('/') ? Path : Directory.str() + '/' + Path;
  };
  const auto IsFileUnchanged = [&](const Shard::File &File) {
    return getFileHash(MakeAbsolute(File.Path)) == File.Hash;
  };
  const auto IsChunkAvailable = [&](const Shard::ChunkRef &Chunk) {
    return !Chunk.Frame.empty() ||
           fs::exists(
               MakeAbsolute(shard::getStoredChunkPath(Unit.Store, Chunk.Hash)));
  };
  return llvm::all_of(Unit.Files, IsFileUnchanged) &&
         llvm::all_of(Unit.Chunks, IsChunkAvailable);
}

/// Runs Clang, and retries without the arguments that it rejects. A fixed list
/// of GCC-only options would be wrong for the next version of either compiler.
llvm::Error ShardUpdater::runJob(const ParseJob &Job) {
  const std::string &Clang = Job.Arguments.front();
  std::vector<std::string> Arguments = Job.Arguments;
  {
    const std::lock_guard Lock(UnknownOptionsMutex);
    const llvm::StringSet<> &UnknownOptions = UnknownOptionsByClang[Clang];
    llvm::erase_if(Arguments, [&](const std::string &Argument) {
      return UnknownOptions.contains(Argument);
    });
  }
  // Each iteration removes an argument, so the loop terminates.
  while (true) {
    llvm::Expected<support::ProcessResult> Process =
        support::runProcess(Arguments, {.WorkingDirectory = Job.Directory,
                                        .MergesErrorOutput = true});
    if (!Process)
      return Process.takeError();
    const StringRef ClangOutput = Process->Output;
    if (Process->IsSuccess && !ClangOutput.contains(PluginFailurePrefix) &&
        fs::exists(Job.ShardPath))
      return llvm::Error::success();

    const std::vector<RejectedArgument> RejectedArguments =
        findRejectedArguments(Arguments, ClangOutput);
    if (RejectedArguments.empty())
      return support::makeError(findFirstError(ClangOutput));
    const std::lock_guard Lock(UnknownOptionsMutex);
    for (const RejectedArgument &Argument : RejectedArguments) {
      llvm::erase(Arguments, Argument.Spelling);
      if (Argument.IsUnknownOption)
        UnknownOptionsByClang[Clang].insert(Argument.Spelling);
    }
  }
}

/// If \p Job fails, retries without the inferred library flags, and then also
/// without the inferred standard: an old Clang cannot parse a new libstdc++,
/// and the GCC on PATH may not be the one that the build used. If every attempt
/// fails, returns the first error.
llvm::Error ShardUpdater::runJobWithFallbacks(ParseJob Job) {
  llvm::Error FirstError = runJob(Job);
  if (!FirstError)
    return llvm::Error::success();
  for (const std::vector<std::string> *Flags :
       {&Job.InferredFlags.LibraryFlags, &Job.InferredFlags.StandardFlags}) {
    if (Flags->empty())
      continue;
    for (const std::string &Flag : *Flags)
      llvm::erase(Job.Arguments, Flag);
    if (!llvm::errorToBool(runJob(Job))) {
      llvm::consumeError(std::move(FirstError));
      return llvm::Error::success();
    }
  }
  return FirstError;
}

llvm::Expected<UpdateResult>
ShardUpdater::updateShard(const CompileCommand &Command) {
  llvm::Expected<ParseJob> Job = createJob(Command);
  if (!Job)
    return Job.takeError();
  const uint64_t CommandHash = support::hashBytes(
      Job->Directory + '\n' + llvm::join(Job->Arguments, "\n"));

  if (const auto PreviousShard = llvm::MemoryBuffer::getFile(Job->ShardPath)) {
    const StringRef ShardBytes = (*PreviousShard)->getBuffer();
    std::string Stamp = computeStamp(ShardBytes, CommandHash);
    if (Stamps.hasPreviousStamp(Stamp) &&
        areInputsUnchanged(ShardBytes, Job->Directory)) {
      Stamps.addStamp(std::move(Stamp));
      return UpdateResult::UpToDate;
    }
  }

  if (llvm::Error Err = runJobWithFallbacks(*Job)) {
    // If Clang failed before it ran the plugin, the stale shard still exists.
    std::remove(Job->ShardPath.c_str());
    return Err;
  }
  const auto NewShard = llvm::MemoryBuffer::getFile(Job->ShardPath);
  if (!NewShard)
    return llvm::createFileError(Job->ShardPath, NewShard.getError());
  Stamps.addStamp(computeStamp((*NewShard)->getBuffer(), CommandHash));
  return UpdateResult::Parsed;
}

} // namespace

llvm::Expected<ScanReport> scanCommands(llvm::ArrayRef<CompileCommand> Commands,
                                        const ScanOptions &Options) {
  llvm::Expected<PluginInfo> Plugin = findPlugin();
  if (!Plugin)
    return Plugin.takeError();
  llvm::Expected<std::vector<std::string>> ClangCandidates =
      findClangCandidates(Options.Compiler, *Plugin);
  if (!ClangCandidates)
    return ClangCandidates.takeError();
  if (llvm::Error Err = checkCompiler(ClangCandidates->front(), *Plugin))
    return Err;

  StampFile Stamps(Options.StampFilePath);
  ShardUpdater Updater(Options, *Plugin, *ClangCandidates, Stamps);
  std::mutex ReportMutex;
  ScanReport Report;
  size_t CompletedCount = 0;
  support::parallelFor(Commands.size(), [&](size_t I) {
    llvm::Expected<UpdateResult> Result = Updater.updateShard(Commands[I]);
    const std::lock_guard Lock(ReportMutex);
    if (!Result)
      Report.Failures.push_back({I, llvm::toString(Result.takeError())});
    else if (*Result == UpdateResult::Parsed)
      ++Report.ParsedCount;
    else
      ++Report.UpToDateCount;
    ++CompletedCount;
    if (Options.OnProgress)
      Options.OnProgress(CompletedCount, Commands.size());
  });
  Stamps.removeUnusedStamps();
  std::ranges::sort(Report.Failures, {}, &ScanReport::Failure::CommandIndex);
  return Report;
}

} // namespace xref::scanner
