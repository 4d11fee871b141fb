//===- RefBlock.h - Read the occurrences that are positioned in one file --===//
// A reference block has, in order:
//
//   skipped ranges  a string of (gap, length) pairs
//   abbreviations   count, then the four fields of each RefAbbrev
//   scopes          count, then (offset delta, container) for each
//   run sizes       in bytes: one for run 0, and one per symbol in the id map
//   runs
//
// Run 0 has the Skipped records. Every other run has the records of one symbol,
// so a query decodes no others. A record is:
//
//   offset delta << 3 | min(abbreviation, 7)
//   abbreviation - 7          if the abbreviation is 7 or more
//   decl file, decl offset    if its encoding is ExplicitLocation
//   the two extent values     if its roles satisfy hasExtent
//
// The file's provenance blob is a zstd frame of delta lists: the distinct sets
// of chunks that recorded something. It is empty if there is only one chunk.
// Symbols, files and chunks are indices into the file's LocalIdMap.

#ifndef XREF_FORMAT_INDEX_REFBLOCK_H
#define XREF_FORMAT_INDEX_REFBLOCK_H

#include "format/Roles.h"
#include "format/index/LocalIdMap.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace xref::index {

/// One occurrence as stored. It has no padding, so it can be hashed as bytes.
struct RefRecord {
  /// Empty only with the role Skipped.
  support::PackedOptional<SymbolIdx> Symbol;
  /// For a local, the position of its declaration.
  support::PackedOptional<FileIdx> LocalDeclFile;
  uint32_t LocalDeclOffset = 0;
  uint32_t Offset = 0;
  support::PackedOptional<SymbolIdx> Container;
  format::RoleSet Roles = 0;
  /// See `extents` in shard.proto.
  uint32_t BytesBefore = 0, BytesAfter = 0;

  auto operator<=>(const RefRecord &) const = default;
};

/// The fields that many records of a block share, like a DWARF abbreviation.
struct RefAbbrev {
  /// How a record identifies the local that it refers to.
  enum LocalEncoding : uint32_t {
    /// The same local as the previous record of the run, or not a local.
    SameAsPrevious,
    /// The local is declared at the record's own position.
    DeclaredAtRefOffset,
    /// The position of the declaration follows in the record.
    ExplicitLocation,
  };
  static constexpr unsigned InlineBits = 3, EscapeCode = (1U << InlineBits) - 1;

  format::RoleSet Roles;
  uint32_t ChunkSetIndex;
  /// 0 if the container is that of the enclosing scope; otherwise 1 + the code
  /// of a PackedOptional<LocalSymbolIdx>.
  uint32_t ExplicitContainer;
  LocalEncoding Encoding;
};

class RefBlockReader {
public:
  RefBlockReader(const IndexReader &Index, FileIdx File);

  /// The second argument is an index into the result of readChunkSets().
  using RefVisitor = llvm::function_ref<void(const RefRecord &, uint32_t)>;
  /// Is called before the record's Container, which is slow to find, is set.
  using RefPredicate = llvm::function_ref<bool(const RefRecord &)>;

  /// Visits the records in ascending order.
  void forEachRef(RefVisitor Visit) const { forEachRef(nullptr, Visit); }
  void forEachRef(RefPredicate ShouldVisit, RefVisitor Visit) const;
  void forEachRefWithoutContainer(
      llvm::function_ref<void(const RefRecord &)> Visit) const;
  void forEachSymbolRef(SymbolIdx Symbol, RefVisitor Visit) const;

  /// Returns the distinct sets of chunks that recorded an occurrence or an
  /// annotation in the file.
  std::vector<std::vector<ChunkIdx>> readChunkSets() const;
  /// Returns the [begin, end) offsets that all of the file's chunks skipped.
  std::vector<std::pair<uint32_t, uint32_t>> readSkippedRanges() const;

private:
  using OptionalLocalSymbol = support::PackedOptional<LocalSymbolIdx>;

  /// The default container of records from Offset up to the next scope.
  struct Scope {
    uint32_t Offset;
    OptionalLocalSymbol Container;
  };

  void readSymbolRun(OptionalLocalSymbol Symbol, RefPredicate ShouldVisit,
                     RefVisitor Visit) const;
  OptionalLocalSymbol findContainer(const RefAbbrev &Abbrev,
                                    uint32_t Offset) const;

  const IndexReader &Index;
  FileIdx File;
  llvm::StringRef EncodedChunks, EncodedSkippedRanges, EncodedRuns;
  LocalIdMap IdMap;
  std::vector<RefAbbrev> Abbrevs;
  std::vector<Scope> Scopes;
  /// Offsets into EncodedRuns, indexed by OptionalLocalSymbol::getCode().
  std::vector<uint32_t> RunEndOffsets;
};

} // namespace xref::index

#endif
