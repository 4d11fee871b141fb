//===- ShardLoader.cpp - Intern the files, chunks and symbols of a shard --===//

#include "merger/input/ShardLoader.h"

#include "format/shard/ShardLayout.h"
#include "merger/input/BazelPaths.h"
#include "support/Error.h"
#include "support/Hash.h"
#include "support/InputFile.h"
#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::Expected;
using llvm::StringRef;

namespace xref::merger::input {

using context::ChunkId;
using context::FileVersion;
using context::PoolSymbol;
using context::ShardChunk;
using context::Unit;
using context::VersionId;
using format::SymbolKind;
using llvm::support::ulittle64_t;
using shard::Chunk;
using shard::Shard;

/// Computes the id, kind and name that \p Symbol has in an index.
/// \p OwningFile is null if the symbol has none.
static PoolSymbol makePoolSymbol(const Chunk::Symbol &Symbol,
                                 const FileVersion *OwningFile) {
  // All locals of one name and kind share a row of the symbol table.
  if (format::isLocal(Symbol.Kind))
    return {support::hashPair(support::hashBytes(Symbol.Name),
                              std::to_underlying(Symbol.Kind)),
            Symbol.Kind, Symbol.Name};
  if (Symbol.Kind == SymbolKind::File) {
    assert(OwningFile && "decodeChunk rejects a file symbol without a file");
    return {OwningFile->PathHash, Symbol.Kind, OwningFile->Path};
  }
  const uint64_t Id = OwningFile
                          ? support::hashPair(Symbol.Key, OwningFile->PathHash)
                          : Symbol.Key;
  // The linker derives Struct from the roles of the declarations.
  const SymbolKind Kind =
      Symbol.Kind == SymbolKind::Struct ? SymbolKind::Class : Symbol.Kind;
  return {Id, Kind, Symbol.Name};
}

static uint64_t computeChunkKey(const Shard::ChunkRef &Ref,
                                ArrayRef<FileVersion> Files) {
  llvm::SmallVector<ulittle64_t, 64> Hashes{ulittle64_t(Ref.Hash)};
  for (const uint32_t FileIndex : Ref.Files)
    Hashes.emplace_back(Files[FileIndex].Fingerprint);
  return support::hashBytes({reinterpret_cast<const char *>(Hashes.data()),
                             Hashes.size() * sizeof(ulittle64_t)});
}

static uint64_t computeUnitDigest(const Shard &UnitShard,
                                  ArrayRef<FileVersion> Files,
                                  ArrayRef<uint64_t> ChunkKeys) {
  // A sum is independent of the order in which the compiler read the files.
  uint64_t HashSum = 0;
  for (const FileVersion &File : Files)
    HashSum += File.Fingerprint;
  for (const uint64_t Key : ChunkKeys)
    HashSum += Key;
  for (const format::AnnotationKind Kind : UnitShard.AnnotationKinds)
    HashSum += support::hashPair(std::to_underlying(Kind), 0);
  const uint64_t ToolchainHash = support::hashBytes(
      UnitShard.Language + '\0' + UnitShard.Target + '\0' + UnitShard.Compiler);
  return support::hashPair(
      ToolchainHash, support::hashPair(Files.front().Fingerprint, HashSum));
}

/// Returns the value of Unit::BuildDirectory.
static std::string findBuildDirectory(const PathMapping &Mapping,
                                      StringRef SourcePath,
                                      const context::SourceTree &Tree) {
  if (Mapping.IsBazelExecutionRoot)
    return BazelOutputDirectory.str();
  const std::string AbsoluteSourcePath = Tree.getAbsolutePath(SourcePath);
  StringRef TopDirectory;
  for (StringRef Directory = Mapping.WorkingDirectory;
       !support::isWithinDirectory(AbsoluteSourcePath, Directory);
       Directory = llvm::sys::path::parent_path(Directory))
    TopDirectory = Directory;
  if (TopDirectory.empty())
    return "";
  return support::getRelativePath(TopDirectory, Tree.getRoot());
}

std::vector<FileVersion> ShardLoader::resolveFiles(const Shard &UnitShard,
                                                   const PathMapping &Mapping) {
  // StringMap entries never move, so the strings can be read without the lock.
  std::vector<const std::string *> IndexPaths(UnitShard.Files.size());
  std::unique_lock Lock(IndexPathCacheMutex);
  llvm::StringMap<std::string> &Cache =
      IndexPathCache[Mapping.WorkingDirectory + '\0' + Mapping.OriginalRoot];
  for (auto [File, IndexPath] : llvm::zip(UnitShard.Files, IndexPaths))
    if (const auto It = Cache.find(File.Path); It != Cache.end())
      IndexPath = &It->second;
  Lock.unlock();

  std::vector<FileVersion> Files;
  for (auto [File, IndexPath] : llvm::zip(UnitShard.Files, IndexPaths)) {
    if (!IndexPath) {
      std::string NewPath = Mapping.getIndexPath(Tree, File.Path);
      Lock.lock();
      IndexPath =
          &Cache.try_emplace(File.Path, std::move(NewPath)).first->second;
      Lock.unlock();
    }
    Files.push_back(FileVersion::create(*IndexPath, File.Hash));
  }
  return Files;
}

/// Sets \p Frame to the compressed bytes of \p Ref, from the shard or from the
/// store, and decodes them.
static Expected<Chunk> readChunk(const Shard::ChunkRef &Ref,
                                 StringRef StoreDirectory, std::string &Frame) {
  if (!Ref.Frame.empty()) {
    Frame = Ref.Frame;
    return shard::decodeChunk(Frame, Ref.Hash, Ref.Files.size());
  }
  const std::string Path = shard::getStoredChunkPath(StoreDirectory, Ref.Hash);
  std::optional<std::string> StoredFrame = support::readSourceFile(Path);
  if (!StoredFrame)
    return support::makeError("needs " + Path +
                              ", which is missing from the store");
  Frame = std::move(*StoredFrame);
  Expected<Chunk> Records =
      shard::decodeChunk(Frame, Ref.Hash, Ref.Files.size());
  if (!Records)
    return support::makeError(llvm::toString(Records.takeError()) +
                              " in the store; delete " + Path);
  return Records;
}

Expected<std::unique_ptr<ShardChunk>>
ShardLoader::loadChunk(const Shard::ChunkRef &Ref, StringRef StoreDirectory,
                       ArrayRef<FileVersion> Files,
                       ArrayRef<VersionId> VersionIds) {
  auto Result = std::make_unique<ShardChunk>();
  Expected<Chunk> Records =
      readChunk(Ref, StoreDirectory, Result->CompressedFrame);
  if (!Records)
    return Records.takeError();
  Result->Hash = Ref.Hash;
  for (const uint32_t FileIndex : Ref.Files)
    Result->Files.push_back(VersionIds[FileIndex]);

  std::vector<PoolSymbol> PoolSymbols;
  PoolSymbols.reserve(Records->Symbols.size());
  for (const Chunk::Symbol &Symbol : Records->Symbols)
    PoolSymbols.push_back(makePoolSymbol(
        Symbol,
        Symbol.OwningFile ? &Files[Ref.Files[*Symbol.OwningFile]] : nullptr));
  // Element 0 stands for no symbol.
  Result->Symbols.resize(PoolSymbols.size());
  for (size_t I = 1; I < PoolSymbols.size(); ++I) {
    const Chunk::Symbol &Symbol = Records->Symbols[I];
    if (Symbol.Parent)
      PoolSymbols[I].ParentId = PoolSymbols[Symbol.Parent].Id;
    Result->Symbols[I].PoolIndex = Ctx.Symbols.addSymbol(PoolSymbols[I]);
    if (format::isLocal(Symbol.Kind)) {
      Result->Symbols[I].LocalDeclFile = Result->Files[*Symbol.OwningFile];
      Result->Symbols[I].LocalDeclOffset = Symbol.LocalDeclOffset;
    }
  }

  const auto IsInOwningFile = [](const auto &Record) {
    return Record.File == 0;
  };
  std::erase_if(Records->Occurrences, IsInOwningFile);
  std::erase_if(Records->Annotations, IsInOwningFile);
  // A copy has no excess capacity, and is kept until its file is linked.
  Result->CrossFileRefs = Records->Occurrences;
  Result->CrossFileAnnotations = Records->Annotations;
  return Result;
}

Expected<Unit> ShardLoader::loadShard(const Shard &UnitShard,
                                      StringRef InputPath, bool IsOwnObject) {
  const PathMapping Mapping = inferPathMapping(UnitShard, InputPath, Tree);
  const std::vector<FileVersion> Files = resolveFiles(UnitShard, Mapping);
  std::vector<uint64_t> ChunkKeys;
  ChunkKeys.reserve(UnitShard.Chunks.size());
  for (const Shard::ChunkRef &Ref : UnitShard.Chunks)
    ChunkKeys.push_back(computeChunkKey(Ref, Files));

  std::vector<VersionId> VersionIds;
  std::vector<std::optional<ChunkId>> ChunkIds;
  {
    const std::lock_guard Lock(Ctx.Mutex);
    for (const FileVersion &File : Files)
      VersionIds.push_back(Ctx.addFileVersion(File));
    for (const uint64_t Key : ChunkKeys)
      ChunkIds.push_back(Ctx.findChunk(Key));
  }

  Unit TU{.SourceFile = VersionIds.front(),
          .Digest = computeUnitDigest(UnitShard, Files, ChunkKeys),
          .Language = UnitShard.Language,
          .Target = UnitShard.Target,
          .Compiler = UnitShard.Compiler,
          .AnnotationKinds = UnitShard.AnnotationKinds,
          .InputPath = InputPath.str(),
          .BuildDirectory =
              findBuildDirectory(Mapping, Files.front().Path, Tree),
          .HasHeuristicPaths = Mapping.IsHeuristic};
  const StringRef WorkingDirectory = Mapping.WorkingDirectory;
  if (IsOwnObject && support::isWithinDirectory(InputPath, WorkingDirectory))
    TU.OutputPaths = {support::getRelativePath(InputPath, WorkingDirectory)};
  else if (!UnitShard.Output.empty())
    TU.OutputPaths = {support::joinPath("", UnitShard.Output)};

  const std::string StoreDirectory =
      support::joinPath(WorkingDirectory, UnitShard.Store);
  std::vector<bool> HasChunk(Files.size());
  for (auto [Ref, Key, Id] : llvm::zip(UnitShard.Chunks, ChunkKeys, ChunkIds)) {
    const uint32_t OwningFileIndex = Ref.Files.front();
    if (!Id) {
      auto ShardData = loadChunk(Ref, StoreDirectory, Files, VersionIds);
      if (!ShardData)
        return ShardData.takeError();
      const std::lock_guard Lock(Ctx.Mutex);
      Id = Ctx.addChunk({.Key = Key,
                         .OwningFile = VersionIds[OwningFileIndex],
                         .ShardData = std::move(*ShardData)});
    }
    TU.Chunks.push_back(*Id);
    HasChunk[OwningFileIndex] = true;
  }
  for (size_t I = 0; I < Files.size(); ++I)
    if (!HasChunk[I])
      TU.UnindexedFiles.push_back(VersionIds[I]);
  return TU;
}

} // namespace xref::merger::input
