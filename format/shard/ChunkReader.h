//===- ChunkReader.h - Validate and decode one chunk of a shard -----------===//

#ifndef XREF_FORMAT_SHARD_CHUNKREADER_H
#define XREF_FORMAT_SHARD_CHUNKREADER_H

#include "format/AnnotationKind.h"
#include "format/Roles.h"
#include "format/SymbolKind.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace xref::shard {

/// The columns of a Chunk message as rows; shard.proto describes the fields.
/// A file is an index into the chunk's file list, and a symbol is an index into
/// Symbols. Every index is in range.
struct Chunk {
  struct Symbol {
    uint64_t Key = 0;
    /// Points into NameStorage.
    llvm::StringRef Name;
    /// Unknown if another chunk gives the name, kind and parent.
    format::SymbolKind Kind = format::SymbolKind::Unknown;
    std::optional<uint32_t> OwningFile;
    uint32_t Parent = 0;
    uint32_t LocalDeclOffset = 0;
  };
  struct Occurrence {
    uint32_t File;
    uint32_t Offset, Symbol, Container;
    format::RoleSet Roles;
    uint32_t BytesBefore, BytesAfter;
  };
  struct Annotation {
    format::AnnotationKind Kind;
    uint32_t File, Offset;
    std::vector<uint32_t> Symbols;
    std::string Payload;
  };

  /// Element 0 is a placeholder: the index 0 means no symbol.
  std::vector<Symbol> Symbols;
  std::vector<Occurrence> Occurrences;
  std::vector<Annotation> Annotations;
  std::unique_ptr<const std::string> NameStorage;
};

/// Decompresses \p Frame and verifies that its contents have the hash \p Hash.
/// \p FileCount is the length of the chunk's file list.
llvm::Expected<Chunk> decodeChunk(llvm::StringRef Frame, uint64_t Hash,
                                  size_t FileCount);

} // namespace xref::shard

#endif
