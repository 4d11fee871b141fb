//===- ImplicitModules.cpp - Pass a module's chunks to its importers ------===//

#include "plugin/frontend/ImplicitModules.h"

#include "format/shard/ShardLayout.h"
#include "plugin/runtime/Warning.h"
#include "support/AtomicFile.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace xref::plugin::frontend {

using shard::RecordedUnit;

namespace {

std::string getModuleChunksPath(StringRef ModuleFilePath) {
  return (ModuleFilePath + ".xref-part").str();
}

SmallVector<StringRef, 0> splitFilePaths(const proto::Unit &Unit) {
  SmallVector<StringRef, 0> Paths;
  StringRef(Unit.file_paths()).split(Paths, '\0', -1, /*KeepEmpty=*/false);
  return Paths;
}

/// Returns false if the module's chunk file is missing or corrupt, or was
/// recorded from other versions of the headers.
bool appendModuleChunks(FileManager &FileMgr, StringRef ModuleFilePath,
                        source::FileTable &Files, RecordedUnit &OutputUnit) {
  const auto Buffer =
      llvm::MemoryBuffer::getFile(getModuleChunksPath(ModuleFilePath));
  proto::Shard ModuleShard;
  proto::Unit ModuleUnit;
  if (!Buffer ||
      !ModuleShard.ParseFromArray((*Buffer)->getBufferStart(),
                                  (*Buffer)->getBufferSize()) ||
      ModuleShard.version() == 0 ||
      ModuleShard.version() > shard::ShardVersion ||
      !ModuleUnit.ParseFromString(ModuleShard.unit()))
    return false;

  // Maps the module's file indexes to the importer's.
  std::vector<model::FileIdx> FileMap;
  for (const auto [Path, ContentHash] :
       llvm::zip(splitFilePaths(ModuleUnit), ModuleUnit.file_hashes())) {
    const auto FileRef = FileMgr.getOptionalFileRef(Path);
    if (!FileRef)
      return false;
    FileMap.push_back(Files.getOrAddFile(&FileRef->getFileEntry(), Path));
    if (Files.getContentHash(FileMap.back()) != ContentHash)
      return false;
  }
  if (llvm::any_of(ModuleUnit.chunk_files(), [&](uint32_t FileIndex) {
        return FileIndex >= FileMap.size();
      }))
    return false;

  proto::Unit &Unit = OutputUnit.Unit;
  // An earlier plugin may have built the module, and recorded fewer kinds.
  llvm::erase_if(*Unit.mutable_annotation_kinds(), [&](uint32_t Kind) {
    return !llvm::is_contained(ModuleUnit.annotation_kinds(), Kind);
  });
  for (const uint32_t FileIndex : ModuleUnit.chunk_files())
    Unit.add_chunk_files(model::toUnderlying(FileMap[FileIndex]));
  Unit.mutable_chunk_hashes()->MergeFrom(ModuleUnit.chunk_hashes());
  Unit.mutable_chunk_file_counts()->MergeFrom(ModuleUnit.chunk_file_counts());
  for (const std::string &Frame : ModuleShard.chunks())
    OutputUnit.addChunk(Frame);
  return true;
}

} // namespace

void writeModuleChunks(RecordedUnit ModuleUnit, StringRef ModuleFilePath) {
  // Compiles with other working directories share the module cache.
  std::string AbsolutePaths;
  for (SmallString<256> Path : splitFilePaths(ModuleUnit.Unit)) {
    if (llvm::sys::fs::make_absolute(Path))
      return;
    AbsolutePaths.append(Path.str()).push_back('\0');
  }
  ModuleUnit.Unit.set_file_paths(AbsolutePaths);
  proto::Shard ModuleShard;
  ModuleShard.set_version(shard::ShardVersion);
  ModuleShard.set_unit(ModuleUnit.Unit.SerializeAsString());
  // The buffer holds the serialized `chunks` field, and protobuf allows fields
  // to be concatenated.
  std::string Bytes = ModuleShard.SerializeAsString();
  Bytes.append(ModuleUnit.ShardBuffer, shard::ShardHeaderBytes);
  const std::string Path = getModuleChunksPath(ModuleFilePath);
  // An error is ignored here, because each importer reports a missing file.
  (void)support::writeFileAtomically(
      Path, Path + ".temp-", [&](int FileDescriptor) {
        return support::writeBytes(FileDescriptor, Bytes);
      });
}

void appendImportedModuleChunks(CompilerInstance &Compiler,
                                source::FileTable &Files,
                                RecordedUnit &OutputUnit) {
  const auto Reader = Compiler.getASTReader();
  if (!Reader || Compiler.getFrontendOpts().BuildingImplicitModule)
    return;
  const ModuleMap &Modules =
      Compiler.getPreprocessor().getHeaderSearchInfo().getModuleMap();
  for (const serialization::ModuleFile &Import : Reader->getModuleManager()) {
    if (Import.Kind != serialization::MK_ImplicitModule)
      continue;
    const Module *ImportedModule = Modules.findModule(Import.ModuleName);
    if (!ImportedModule || ImportedModule->IsSystem)
      continue;
    if (!appendModuleChunks(Compiler.getFileManager(), Import.FileName, Files,
                            OutputUnit))
      runtime::printWarning(
          "not indexing the headers of the module " + Import.ModuleName +
          ", which was built without the plugin; delete " + Import.FileName);
  }
}

} // namespace xref::plugin::frontend
