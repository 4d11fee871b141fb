//===- LocalIdMap.cpp - Map a file's local ids to index-wide ones ---------===//

#include "format/index/LocalIdMap.h"

#include "llvm/ADT/STLExtras.h"

namespace xref::index {

static constexpr unsigned SymbolFlagBits = 3;

void LocalIdMap::writeDeclFile(std::string &Out, FileIdx DeclFile,
                               FileIdx ThisFile) const {
  if (DeclFile == ThisFile)
    return support::appendVarint(Out, 0);
  const auto It = llvm::lower_bound(DeclFiles, DeclFile);
  assert(It != DeclFiles.end() && *It == DeclFile && "the file is listed");
  support::appendVarint(Out, It - DeclFiles.begin() + 1);
}

std::string encodeLocalIdMap(const LocalIdMap &IdMap) {
  assert(IdMap.Symbols.size() == IdMap.SymbolFlags.size() &&
         "each symbol has flags");
  if (IdMap.Chunks.empty())
    return "";
  // The lists are written into worst-case space, which the result must not
  // keep: a merge holds the maps of all files.
  thread_local std::string Buffer;
  Buffer.clear();
  uint32_t NextRow = 0;
  writeVarintList(Buffer, IdMap.Symbols.size(), [&](size_t I) {
    const uint32_t Row = std::to_underlying(IdMap.Symbols[I]);
    const uint64_t SkippedRowCount = Row - std::exchange(NextRow, Row + 1);
    return SkippedRowCount << SymbolFlagBits | IdMap.SymbolFlags[I];
  });
  writeDeltaList(Buffer, IdMap.DeclFiles);
  writeDeltaList(Buffer, IdMap.Chunks);
  return Buffer;
}

LocalIdMap readLocalIdMapWithoutChunks(const IndexReader &Index, FileIdx File,
                                       llvm::StringRef &EncodedChunks) {
  ByteReader Reader(&Index, Index.getBytes(Index.getFileRecord(File).IdMap));
  EncodedChunks = "";
  LocalIdMap IdMap;
  if (Reader.isAtEnd())
    return IdMap;
  const uint32_t RowLimit = Index.getSymbolCount();
  IdMap.Symbols.resize(Reader.readCount());
  IdMap.SymbolFlags.resize(IdMap.Symbols.size());
  uint64_t NextRow = 0;
  for (auto [Symbol, Flags] : llvm::zip(IdMap.Symbols, IdMap.SymbolFlags)) {
    const uint64_t Code = Reader.readVarint();
    NextRow += Code >> SymbolFlagBits;
    if (NextRow >= RowLimit) {
      Index.markCorrupt();
      return {};
    }
    Symbol = static_cast<SymbolIdx>(NextRow++);
    Flags = Code & ((1U << SymbolFlagBits) - 1);
  }
  IdMap.DeclFiles = Reader.readDeltaList<FileIdx>(Index.getFileCount());
  EncodedChunks = Reader.readRemainingBytes();
  return IdMap;
}

std::vector<ChunkIdx> readChunkList(const IndexReader &Index,
                                    llvm::StringRef EncodedChunks) {
  if (EncodedChunks.empty())
    return {};
  return ByteReader(&Index, EncodedChunks)
      .readDeltaList<ChunkIdx>(Index.getChunkCount());
}

LocalIdMap readLocalIdMap(const IndexReader &Index, FileIdx File) {
  llvm::StringRef EncodedChunks;
  LocalIdMap IdMap = readLocalIdMapWithoutChunks(Index, File, EncodedChunks);
  IdMap.Chunks = readChunkList(Index, EncodedChunks);
  return IdMap;
}

} // namespace xref::index
