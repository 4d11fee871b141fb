//===- LinkContext.cpp - Intern the files, chunks and symbols of a merge --===//

#include "merger/context/LinkContext.h"

#include "format/index/UnitTable.h"
#include "support/Hash.h"

namespace xref::merger::context {

using index::ChunkIdx;
using index::FileIdx;
using index::UnitIdx;

FileVersion FileVersion::create(llvm::StringRef Path, uint64_t ContentHash) {
  const uint64_t PathHash = support::hashBytes(Path);
  return {Path, ContentHash, PathHash,
          support::hashPair(PathHash, ContentHash)};
}

VersionId LinkContext::addFileVersion(const FileVersion &Version) {
  const auto [It, IsNew] = VersionByFingerprint.try_emplace(
      makeDenseMapKey(Version.Fingerprint), Versions.getNextIndex());
  if (IsNew)
    Versions[Versions.append(Version)].Path = Version.Path.copy(PathAllocator);
  return It->second;
}

ChunkId LinkContext::addChunk(InternedChunk Chunk) {
  assert(Chunk.ContainingIndex.has_value() != (Chunk.ShardData != nullptr) &&
         "a chunk comes from either an index or a shard");
  const auto [It, IsNew] =
      ChunkByKey.try_emplace(makeDenseMapKey(Chunk.Key), Chunks.getNextIndex());
  if (IsNew)
    Chunks.append(std::move(Chunk));
  return It->second;
}

std::optional<ChunkId> LinkContext::findChunk(uint64_t Key) const {
  const auto It = ChunkByKey.find(makeDenseMapKey(Key));
  return It == ChunkByKey.end() ? std::nullopt : std::optional(It->second);
}

InputIndexId
LinkContext::addInputIndex(std::unique_ptr<index::IndexReader> Reader) {
  const InputIndexId Id = InputIndexes.append({std::move(Reader)});
  InputIndex &Input = InputIndexes[Id];
  const index::IndexReader &Index = *Input.Reader;
  for (const FileIdx File : makeIndexRange<FileIdx>(Index.getFileCount()))
    Input.Versions.append(addFileVersion(FileVersion::create(
        Index.getPath(File), Index.getFileRecord(File).Hash)));

  for (const ChunkIdx Chunk : makeIndexRange<ChunkIdx>(Index.getChunkCount())) {
    const FileIdx OwningFile = Index.getOwningFile(Chunk);
    if (!Input.Versions.contains(OwningFile)) {
      Index.markCorrupt();
      break;
    }
    Input.Chunks.append(addChunk({.Key = Index.getChunkRecord(Chunk).Key,
                                  .OwningFile = Input.Versions[OwningFile],
                                  .ContainingIndex = Id}));
  }

  for (const UnitIdx UnitIndex : makeIndexRange<UnitIdx>(Index.getUnitCount()))
    if (!Input.Versions.contains(Index.getMainFile(UnitIndex)))
      Index.markCorrupt();
  return Id;
}

llvm::Error LinkContext::checkInputIndexes() const {
  for (const InputIndex &Input : InputIndexes)
    if (llvm::Error Err = Input.Reader->checkIntegrity())
      return Err;
  return llvm::Error::success();
}

Unit LinkContext::loadUnit(InputIndexId Input, UnitIdx UnitIndex,
                           UnitOrigin Origin) const {
  const InputIndex &Tables = InputIndexes[Input];
  const index::IndexReader &Reader = *Tables.Reader;
  index::UnitDetails Details = index::readUnit(Reader, UnitIndex);
  Unit TU{.Origin = Origin,
          .SourceFile = Tables.Versions[Reader.getMainFile(UnitIndex)],
          .Digest = Reader.getUnitRecord(UnitIndex).Digest,
          .Language = std::move(Details.Language),
          .Target = std::move(Details.Target),
          .Compiler = std::move(Details.Compiler),
          .OutputPaths = std::move(Details.OutputPaths),
          .AnnotationKinds = std::move(Details.AnnotationKinds),
          .InputPath = Reader.getName().str()};
  TU.Chunks.resize(Details.Chunks.size());
  std::ranges::transform(Details.Chunks, TU.Chunks.begin(),
                         [&](ChunkIdx Chunk) { return Tables.Chunks[Chunk]; });
  for (const FileIdx File : Details.UnindexedFiles)
    TU.UnindexedFiles.push_back(Tables.Versions[File]);
  return TU;
}

} // namespace xref::merger::context
