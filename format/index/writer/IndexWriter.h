//===- IndexWriter.h - Write an index from its encoded parts --------------===//

#ifndef XREF_FORMAT_INDEX_WRITER_INDEXWRITER_H
#define XREF_FORMAT_INDEX_WRITER_INDEXWRITER_H

#include "format/AnnotationKind.h"
#include "format/index/Diagnostic.h"
#include "format/index/TextBloomIndex.h"
#include "format/index/writer/SymbolTableWriter.h"

namespace xref::index::writer {

/// IndexLayout.h describes the fields. A blob may point into an input index.
struct IndexContents {
  struct File {
    uint64_t Hash = 0;
    uint32_t Flags = 0, TextBytes = 0, OccurrenceCount = 0;
    llvm::StringRef Path, Text, RefBlock, Provenance, Annotations;
    BloomFilterSource BloomFilters;
    std::string IdMap;
  };
  struct Unit {
    FileIdx MainFile{};
    uint64_t Digest = 0;
    std::string Details;
    /// Those in Details.
    std::vector<format::AnnotationKind> AnnotationKinds;
  };

  std::vector<File> Files;
  std::vector<ChunkRecord> Chunks;
  std::vector<Unit> Units;
  std::vector<ulittle64_t> SymbolIds;
  EncodedSymbolTable Symbols;
  std::vector<ulittle32_t> MultiplyDefinedTypes;
  std::vector<Diagnostic> Diagnostics;
};

/// Replaces \p Path atomically. Fails without writing if an input index whose
/// Bloom filters are copied is corrupt.
llvm::Error writeIndex(const IndexContents &Contents, llvm::StringRef Path);

} // namespace xref::index::writer

#endif
