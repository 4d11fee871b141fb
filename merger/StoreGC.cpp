//===- StoreGC.cpp - Remove the unreferenced chunks of a store ------------===//

#include "merger/StoreGC.h"

#include "format/shard/ShardLayout.h"
#include "format/shard/ShardReader.h"
#include "merger/input/InputFiles.h"
#include "support/Error.h"
#include "support/Parallel.h"
#include "support/Path.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <cerrno>
#include <chrono>
#include <fcntl.h>
#include <mutex>
#include <sys/file.h>
#include <unistd.h>
#include <unordered_set>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace xref::merger {

using shard::Shard;

namespace {

using ChunkHashSet = std::unordered_set<uint64_t>;

/// Returns the hashes of the stored chunks that a sidecar shard references.
Expected<std::vector<uint64_t>> readStoredChunkHashes(const std::string &Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(Path, Buffer.getError());
  Expected<std::vector<Shard>> Shards =
      shard::decodeShards((*Buffer)->getBuffer());
  if (!Shards)
    return support::makeError(Path + " " + llvm::toString(Shards.takeError()) +
                              "; compile it again or remove it");
  std::vector<uint64_t> Hashes;
  for (const Shard &UnitShard : *Shards)
    for (const Shard::ChunkRef &Ref : UnitShard.Chunks)
      if (Ref.Frame.empty())
        Hashes.push_back(Ref.Hash);
  return Hashes;
}

/// Reads only sidecar shards, because an embedded shard is self-contained.
Expected<ChunkHashSet> findReferencedChunks(llvm::ArrayRef<std::string> Paths) {
  Expected<input::InputFiles> Inputs = input::findInputs(Paths);
  if (!Inputs)
    return Inputs.takeError();
  std::mutex Mutex;
  ChunkHashSet ReferencedChunks;
  Error Errors = Error::success();
  support::parallelFor(Inputs->Shards.size(), [&](size_t I) {
    const input::InputFile &File = Inputs->Shards[I].SidecarShard;
    if (!File.Status)
      return;
    Expected<std::vector<uint64_t>> Hashes = readStoredChunkHashes(File.Path);
    const std::lock_guard Lock(Mutex);
    if (Hashes)
      ReferencedChunks.insert(Hashes->begin(), Hashes->end());
    else
      Errors = llvm::joinErrors(std::move(Errors), Hashes.takeError());
  });
  if (Errors)
    return Errors;
  return ReferencedChunks;
}

/// The inverse of getStoredChunkName.
std::optional<uint64_t> parseChunkFileName(StringRef FileName) {
  uint64_t Hash = 0;
  if (FileName.split('.').first.getAsInteger(16, Hash) ||
      FileName != shard::getStoredChunkName(Hash).data())
    return std::nullopt;
  return Hash;
}

/// Returns the paths of the files to remove, and fills in \p Report.
Expected<std::vector<std::string>>
findGarbageFiles(const StoreGCOptions &Options,
                 const ChunkHashSet &ReferencedChunks, StoreGCReport &Report) {
  const auto CutoffTime = std::chrono::system_clock::now() -
                          std::chrono::minutes(Options.MinAgeMinutes);
  std::vector<std::string> GarbagePaths;
  std::error_code ErrorCode;
  for (fs::directory_iterator
           It(Options.StoreDirectory, ErrorCode, /*follow_symlinks=*/false),
       End;
       It != End && !ErrorCode; It.increment(ErrorCode)) {
    const StringRef FileName = llvm::sys::path::filename(It->path());
    const std::optional<uint64_t> Hash = parseChunkFileName(FileName);
    if (Hash && ReferencedChunks.contains(*Hash)) {
      ++Report.ReferencedCount;
      continue;
    }
    if (!Hash && !FileName.starts_with(shard::StoreTempFilePrefix))
      continue;
    const auto Status = It->status();
    if (!Status || !fs::is_regular_file(*Status))
      continue;
    if (Status->getLastModificationTime() > CutoffTime) {
      ++Report.RecentCount;
      continue;
    }
    GarbagePaths.push_back(It->path());
    ++Report.RemovedCount;
    Report.RemovedBytes += Status->getSize();
  }
  if (ErrorCode)
    return llvm::createFileError(Options.StoreDirectory, ErrorCode);
  return GarbagePaths;
}

} // namespace

Expected<StoreGCReport> collectGarbage(const StoreGCOptions &Options) {
  const int StoreDescriptor =
      open(Options.StoreDirectory.c_str(), O_RDONLY | O_DIRECTORY);
  if (StoreDescriptor < 0)
    return llvm::createFileError(Options.StoreDirectory,
                                 llvm::errnoAsErrorCode());
  const llvm::scope_exit UnlockStore([&] { close(StoreDescriptor); });
  // A compile holds a shared lock from when it references a chunk until its
  // shard is written.
  if (flock(StoreDescriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    if (Options.OnLockWait)
      Options.OnLockWait();
    flock(StoreDescriptor, LOCK_EX);
  }

  Expected<ChunkHashSet> ReferencedChunks =
      findReferencedChunks(Options.InputPaths);
  if (!ReferencedChunks)
    return ReferencedChunks.takeError();
  StoreGCReport Report;
  Expected<std::vector<std::string>> GarbagePaths =
      findGarbageFiles(Options, *ReferencedChunks, Report);
  if (!GarbagePaths)
    return GarbagePaths.takeError();
  if (GarbagePaths->empty())
    return Report;
  if (Report.ReferencedCount == 0)
    return support::makeError(
        "none of these shards uses " + Options.StoreDirectory +
        "; name the build directories that do, or remove the whole store if "
        "there are none");
  if (Options.IsDryRun)
    return Report;

  // Many entries of the header cache name the chunks that are being removed.
  GarbagePaths->push_back(
      support::joinPath(support::getRealPath(Options.StoreDirectory),
                        shard::HeaderCacheFileName));
  for (const std::string &Path : *GarbagePaths)
    if (const std::error_code ErrorCode = fs::remove(Path))
      return llvm::createFileError(Path, ErrorCode);
  return Report;
}

} // namespace xref::merger
