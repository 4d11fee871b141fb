//===- LocalIdMap.h - Map a file's local ids to index-wide ones -----------===//
// A file's other blobs refer to symbols, files and chunks by their index in
// this table, as an object file does through its relocations. When a merge
// renumbers the index, it rewrites only this table.
//
//   symbols     count, then (rows skipped << 3 | SymbolFlag mask) for each
//   decl files  delta list
//   chunks      delta list

#ifndef XREF_FORMAT_INDEX_LOCALIDMAP_H
#define XREF_FORMAT_INDEX_LOCALIDMAP_H

#include "format/index/ByteStream.h"
#include "support/PackedOptional.h"

namespace xref::index {

/// An index into LocalIdMap::Symbols.
enum class LocalSymbolIdx : uint32_t {};

/// Symbols, DeclFiles and Chunks are strictly ascending.
struct LocalIdMap {
  enum SymbolFlag : uint8_t {
    /// See Posting::DeclaresOrContains.
    DeclaresOrContains = 1,
    HasDefinition = 2,
    HasStructKeyword = 4,
  };

  std::vector<SymbolIdx> Symbols;
  /// Parallel to Symbols.
  std::vector<uint8_t> SymbolFlags;
  /// The other files that declare a local which this file mentions.
  std::vector<FileIdx> DeclFiles;
  /// The file's own chunks, and the others that record something in it.
  std::vector<ChunkIdx> Chunks;

  support::PackedOptional<SymbolIdx>
  getGlobalSymbol(support::PackedOptional<LocalSymbolIdx> Symbol) const {
    if (!Symbol)
      return {};
    return Symbols[std::to_underlying(*Symbol)];
  }

  /// Writes \p DeclFile, which is \p ThisFile or one of DeclFiles.
  void writeDeclFile(std::string &Out, FileIdx DeclFile,
                     FileIdx ThisFile) const;
  FileIdx readDeclFile(ByteReader &Reader, FileIdx ThisFile) const {
    const uint32_t Code = Reader.readBounded(DeclFiles.size() + 1);
    return Code ? DeclFiles[Code - 1] : ThisFile;
  }
};

std::string encodeLocalIdMap(const LocalIdMap &IdMap);
LocalIdMap readLocalIdMap(const IndexReader &Index, FileIdx File);

/// Leaves the result's Chunks empty, as few queries need them, and sets
/// \p EncodedChunks to the input of readChunkList.
LocalIdMap readLocalIdMapWithoutChunks(const IndexReader &Index, FileIdx File,
                                       llvm::StringRef &EncodedChunks);
std::vector<ChunkIdx> readChunkList(const IndexReader &Index,
                                    llvm::StringRef EncodedChunks);

} // namespace xref::index

#endif
