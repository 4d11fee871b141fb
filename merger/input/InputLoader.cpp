//===- InputLoader.cpp - Load the units of objects and sidecar shards -----===//

#include "merger/input/InputLoader.h"

#include "merger/input/EmbeddedShards.h"
#include "merger/input/ShardLoader.h"
#include "support/Error.h"
#include "support/InputFile.h"
#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace xref::merger::input {

using context::LinkContext;
using context::Unit;
using context::UnitOrigin;
using index::UnitIdx;
using shard::Shard;

namespace {

/// Like the errors of decodeShards, the message is a predicate whose subject is
/// the input file.
llvm::Error makeReadError(llvm::Error Cause) {
  return support::makeError("cannot be read (" +
                            llvm::toString(std::move(Cause)) + ")");
}

/// Loads unchanged inputs from the previous index. Thread-safe.
class CachedInputLoader {
public:
  CachedInputLoader(const InputCache &Cache, const LinkContext &Ctx,
                    const StalenessChecker &Staleness)
      : PreviousIndex(Cache.PreviousIndex), Ctx(Ctx), Staleness(Staleness) {
    if (!PreviousIndex)
      return;
    for (const InputRecord &Record : Cache.Records)
      if (Record.IsReusable)
        RecordByObjectPath[Record.Input.getObjectPath()] = &Record;
    const index::IndexReader &Reader = Ctx.getReader(*PreviousIndex);
    for (const UnitIdx UnitIndex :
         context::makeIndexRange<UnitIdx>(Reader.getUnitCount()))
      UnitByDigest[context::makeDenseMapKey(
          Reader.getUnitRecord(UnitIndex).Digest)] = UnitIndex;
  }

  /// Returns nullopt if \p Input has to be read.
  std::optional<LoadedInput> loadInput(const ShardInput &Input) const {
    const InputRecord *Record =
        RecordByObjectPath.lookup(Input.getObjectPath());
    if (!Record || Record->Input != Input)
      return std::nullopt;
    if (!Record->UnitDigest)
      return LoadedInput{.Input = Input,
                         .UnindexedSource = Record->UnindexedSource};
    const auto It =
        UnitByDigest.find(context::makeDenseMapKey(*Record->UnitDigest));
    if (It == UnitByDigest.end())
      return std::nullopt;

    Unit TU = Ctx.loadUnit(*PreviousIndex, It->second, UnitOrigin::Shard);
    if (!Staleness.isCurrent(TU))
      return std::nullopt;
    TU.IsVerifiedCurrent = true;
    // The indexed unit has the outputs of every input with the same digest.
    TU.OutputPaths.clear();
    if (!Record->OutputPath.empty())
      TU.OutputPaths.push_back(Record->OutputPath);
    TU.BuildDirectory = Record->BuildDirectory;
    TU.InputPath =
        (Record->IsEmbedded ? Input.Object : Input.SidecarShard).Path;
    LoadedInput Result{Input};
    Result.Units.push_back(std::move(TU));
    return Result;
  }

private:
  std::optional<context::InputIndexId> PreviousIndex;
  const LinkContext &Ctx;
  const StalenessChecker &Staleness;
  llvm::DenseMap<StringRef, const InputRecord *> RecordByObjectPath;
  llvm::DenseMap<uint64_t, UnitIdx> UnitByDigest;
};

/// Appends the units of \p Shards, which were read from \p Path, to \p Result.
Error addUnits(const EmbeddedShards &Shards, const std::string &Path,
               ShardLoader &Loader, LoadedInput &Result) {
  std::vector<Shard> DecodedShards;
  for (const StringRef Section : Shards.Sections) {
    Expected<std::vector<Shard>> SectionShards = shard::decodeShards(Section);
    if (!SectionShards)
      return SectionShards.takeError();
    llvm::move(*SectionShards, std::back_inserter(DecodedShards));
  }
  const bool IsCopy = Shards.IsArchive || DecodedShards.size() > 1;
  const bool IsOwnObject = !IsCopy && Path == Result.Input.Object.Path;
  for (const Shard &UnitShard : DecodedShards) {
    Expected<Unit> TU = Loader.loadShard(UnitShard, Path, IsOwnObject);
    if (!TU)
      return TU.takeError();
    TU->Origin = IsCopy ? UnitOrigin::Archive : UnitOrigin::Shard;
    Result.Units.push_back(std::move(*TU));
  }
  return Error::success();
}

Error addObjectUnits(ShardLoader &Loader, LoadedInput &Result) {
  const std::string &Path = Result.Input.Object.Path;
  auto Buffer = support::mapFile(Path);
  if (!Buffer)
    return makeReadError(Buffer.takeError());
  Expected<EmbeddedShards> Shards = findEmbeddedShards(**Buffer);
  if (!Shards)
    return makeReadError(Shards.takeError());
  if (Shards->Sections.empty() && !Result.Input.SidecarShard.Status)
    Result.UnindexedSource = readSourceFileName(**Buffer);
  return addUnits(*Shards, Path, Loader, Result);
}

Error addSidecarUnits(ShardLoader &Loader, LoadedInput &Result) {
  // Reading is faster than mapping here: every byte is needed, and munmap
  // interrupts all other threads.
  constexpr uint64_t MaxBytesToRead = 16 << 20;
  const std::string &Path = Result.Input.SidecarShard.Path;
  auto Buffer = support::mapFile(Path, MaxBytesToRead);
  if (!Buffer)
    return makeReadError(Buffer.takeError());
  return addUnits({.Sections = {(*Buffer)->getBuffer()}}, Path, Loader, Result);
}

LoadedInput makeFailedInput(const ShardInput &Input, const InputFile &File,
                            Error Err) {
  return {.Input = Input,
          .Failure = LoadFailure{File.Path, llvm::toString(std::move(Err))}};
}

LoadedInput readObject(const ShardInput &Input, ShardLoader &Loader) {
  LoadedInput Result{Input};
  if (Input.Object.Status)
    if (Error Err = addObjectUnits(Loader, Result))
      return makeFailedInput(Input, Input.Object, std::move(Err));
  return Result;
}

LoadedInput readSidecarShard(const ShardInput &Input, ShardLoader &Loader) {
  LoadedInput Result{Input};
  if (Error Err = addSidecarUnits(Loader, Result))
    return makeFailedInput(Input, Input.SidecarShard, std::move(Err));
  return Result;
}

bool hasEmbeddedUnits(const LoadedInput &Result) {
  return !Result.Units.empty() &&
         Result.Units.front().InputPath == Result.Input.Object.Path;
}

bool hasOnlyCurrentUnits(const LoadedInput &Result,
                         const StalenessChecker &Staleness) {
  return !Result.Units.empty() &&
         llvm::all_of(Result.Units, [&](const Unit &TU) {
           return TU.IsVerifiedCurrent || Staleness.isCurrent(TU);
         });
}

/// A compiler cache can return an object whose embedded shard is stale. If
/// `xref scan` has written a sidecar shard that is current, uses that instead.
void replaceStaleEmbeddedShards(std::vector<LoadedInput> &Results,
                                ShardLoader &Loader,
                                StalenessChecker &Staleness) {
  std::vector<LoadedInput *> StaleInputs;
  for (LoadedInput &Result : Results)
    if (Result.Input.SidecarShard.Status && hasEmbeddedUnits(Result) &&
        !hasOnlyCurrentUnits(Result, Staleness))
      StaleInputs.push_back(&Result);

  std::vector<LoadedInput> Replacements(StaleInputs.size());
  support::parallelFor(StaleInputs.size(), [&](size_t I) {
    Replacements[I] = readSidecarShard(StaleInputs[I]->Input, Loader);
  });
  Staleness.updateFileStates();
  for (size_t I = 0; I < StaleInputs.size(); ++I)
    if (hasOnlyCurrentUnits(Replacements[I], Staleness))
      *StaleInputs[I] = std::move(Replacements[I]);
}

} // namespace

std::vector<LoadedInput> loadInputs(ArrayRef<ShardInput> Inputs,
                                    const InputCache &Cache, LinkContext &Ctx,
                                    context::SourceTree &Tree,
                                    StalenessChecker &Staleness,
                                    context::ProgressReporter &Progress) {
  const llvm::TimeTraceScope TimeScope("Load shards");
  // This loop reads the tables of Ctx without a lock, so it finishes before the
  // next one starts to add to them.
  Staleness.updateFileStates();
  const CachedInputLoader CacheLoader(Cache, Ctx, Staleness);
  std::vector<std::optional<LoadedInput>> CachedResults(Inputs.size());
  support::parallelFor(Inputs.size(), [&](size_t I) {
    CachedResults[I] = CacheLoader.loadInput(Inputs[I]);
  });

  // A compiler cache hit restores only the object, so an embedded shard takes
  // precedence over a sidecar shard.
  ShardLoader Loader(Ctx, Tree);
  std::vector<LoadedInput> Results(Inputs.size());
  Progress.runParallelLoop("reading shards", Inputs.size(), [&](size_t I) {
    Results[I] = CachedResults[I] ? std::move(*CachedResults[I])
                                  : readObject(Inputs[I], Loader);
    if (Results[I].Units.empty() && Inputs[I].SidecarShard.Status)
      Results[I] = readSidecarShard(Inputs[I], Loader);
  });
  Staleness.updateFileStates();

  replaceStaleEmbeddedShards(Results, Loader, Staleness);
  return Results;
}

InputRecord makeInputRecord(const LoadedInput &Result) {
  if (Result.Units.size() != 1)
    return {.Input = Result.Input,
            .IsReusable = Result.Units.empty() && !Result.Failure,
            .UnindexedSource = Result.UnindexedSource};
  const Unit &TU = Result.Units.front();
  return {.Input = Result.Input,
          .IsReusable = TU.Origin == UnitOrigin::Shard && !TU.HasHeuristicPaths,
          .UnitDigest = TU.Digest,
          .OutputPath = TU.OutputPaths.empty() ? "" : TU.OutputPaths.front(),
          .BuildDirectory = TU.BuildDirectory,
          .IsEmbedded = hasEmbeddedUnits(Result)};
}

} // namespace xref::merger::input
