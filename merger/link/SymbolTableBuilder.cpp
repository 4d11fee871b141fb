//===- SymbolTableBuilder.cpp - Encode the live symbols and their postings ===//

#include "merger/link/SymbolTableBuilder.h"

#include "merger/link/BlockReuse.h"
#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using llvm::ArrayRef;

namespace xref::merger::link {

using format::SymbolKind;
using index::FileIdx;
using index::LocalIdMap;
using index::SymbolIdx;

namespace {

/// Calls \p Visit with each symbol of \p Block and its LocalIdMap::SymbolFlags.
void forEachSymbol(const LinkedRefBlock &Block, auto Visit) {
  for (const auto [Symbol, Flags] :
       llvm::zip_equal(Block.IdMap.Symbols, Block.IdMap.SymbolFlags))
    Visit(toMergedSymbolIdx(Symbol), Flags);
}

std::vector<FileIdx> findPrimaryFiles(const OutputFiles &Files) {
  std::vector<FileIdx> PrimaryFiles;
  for (const FileIdx File : Files.getIndices())
    if (Files[File].Flags & index::FileRecord::IsPrimary)
      PrimaryFiles.push_back(File);
  return PrimaryFiles;
}

/// For each symbol, the packed postings of some files.
class PostingLists {
public:
  /// Inverts the IdMaps of \p Files, which is sorted, by a counting sort.
  PostingLists(size_t SymbolCount, const FileTable<LinkedRefBlock> &Blocks,
               ArrayRef<FileIdx> Files)
      : EndOffsets(SymbolCount) {
    for (const FileIdx File : Files)
      for (const SymbolIdx Symbol : Blocks[File].IdMap.Symbols)
        ++EndOffsets[toMergedSymbolIdx(Symbol)];
    // Each offset starts at the beginning of its list, and advances to the end.
    uint32_t PostingCount = 0;
    for (uint32_t &Offset : EndOffsets)
      PostingCount += std::exchange(Offset, PostingCount);
    Postings.resize_for_overwrite(PostingCount);
    for (const FileIdx File : Files)
      forEachSymbol(Blocks[File], [&](MergedSymbolIdx Symbol, uint8_t Flags) {
        Postings[EndOffsets[Symbol]++] = index::writer::packPosting(
            File, Flags & LocalIdMap::DeclaresOrContains);
      });
  }

  ArrayRef<uint32_t> getPostings(MergedSymbolIdx Symbol) const {
    const uint32_t Row = std::to_underlying(Symbol);
    const uint32_t BeginOffset = Row ? EndOffsets[MergedSymbolIdx{Row - 1}] : 0;
    return {Postings.data() + BeginOffset, EndOffsets[Symbol] - BeginOffset};
  }

private:
  MergedSymbolTable<uint32_t> EndOffsets;
  llvm::SmallVector<uint32_t, 0> Postings;
};

/// Returns how many of \p Files define each symbol, saturating at 2.
MergedSymbolTable<uint8_t>
countDefiningFiles(size_t SymbolCount, const FileTable<LinkedRefBlock> &Blocks,
                   ArrayRef<FileIdx> Files) {
  MergedSymbolTable<uint8_t> FileCounts(SymbolCount);
  for (const FileIdx File : Files)
    forEachSymbol(Blocks[File], [&](MergedSymbolIdx Symbol, uint8_t Flags) {
      if ((Flags & LocalIdMap::HasDefinition) && FileCounts[Symbol] < 2)
        ++FileCounts[Symbol];
    });
  return FileCounts;
}

/// A linker unifies the definitions of a function or variable, but two
/// definitions of one of these kinds may be unrelated.
bool canHaveDistinctDefinitions(SymbolKind Kind) {
  return format::isType(Kind) || Kind == SymbolKind::Enumerator ||
         Kind == SymbolKind::Field || Kind == SymbolKind::Concept;
}

/// See index::hasMultipleDefinitions.
bool isMultiplyDefined(MergedSymbolIdx Symbol, const MergedSymbols &Symbols,
                       const MergedSymbolTable<uint8_t> &DefiningFileCounts) {
  std::optional<MergedSymbolIdx> Scope = Symbol;
  for (unsigned Depth = 0; Scope && Depth <= index::MaxNestingDepth; ++Depth) {
    if (DefiningFileCounts[*Scope] > 1 &&
        canHaveDistinctDefinitions(Symbols.getKind(*Scope)))
      return true;
    Scope = Symbols.getParent(*Scope);
  }
  return false;
}

/// The correspondence between the live merged symbols and the output's rows.
struct RowAssignment {
  context::IndexedVector<SymbolIdx, MergedSymbolIdx> SymbolByRow;
  /// Meaningful only for live symbols.
  MergedSymbolTable<SymbolIdx> RowBySymbol;
};

RowAssignment assignRows(const SymbolUsage &Usage) {
  RowAssignment Rows;
  Rows.SymbolByRow.reserve(Usage.Flags.size());
  Rows.RowBySymbol.resize(Usage.Flags.size());
  for (const MergedSymbolIdx Symbol : Usage.Flags.getIndices())
    if (Usage.Flags[Symbol] & SymbolUsage::IsLive)
      Rows.RowBySymbol[Symbol] = Rows.SymbolByRow.append(Symbol);
  return Rows;
}

void encodeIdMaps(const RowAssignment &Rows, FileTable<LinkedRefBlock> &Blocks,
                  OutputFiles &Files) {
  support::parallelFor(Blocks.size(), [&](size_t I) {
    const auto File = static_cast<FileIdx>(I);
    LocalIdMap &IdMap = Blocks[File].IdMap;
    for (SymbolIdx &Symbol : IdMap.Symbols)
      Symbol = Rows.RowBySymbol[toMergedSymbolIdx(Symbol)];
    Files[File].IdMap = index::encodeLocalIdMap(IdMap);
  });
}

/// Threads may encode different rows at once.
struct RowEncoder {
  const MergedSymbols &Symbols;
  const SymbolUsage &Usage;
  const RowAssignment &Rows;
  const PostingReuse &Reuse;
  /// The postings of the primary files that are not reused.
  const PostingLists &NewPostings;

  index::writer::OutputSymbolRecord makeRecord(MergedSymbolIdx Symbol) const {
    SymbolKind Kind = Symbols.getKind(Symbol);
    if (Kind == SymbolKind::Class &&
        (Usage.Flags[Symbol] & LocalIdMap::HasStructKeyword))
      Kind = SymbolKind::Struct;
    support::PackedOptional<index::SymbolIdx> ParentRow;
    if (const std::optional<MergedSymbolIdx> Parent = Symbols.getParent(Symbol))
      ParentRow = Rows.RowBySymbol[*Parent];
    return {Kind, ParentRow, NewPostings.getPostings(Symbol)};
  }

  void encodeRows(uint32_t BeginRow, uint32_t EndRow,
                  index::writer::SymbolTableWriter &Writer) const {
    std::optional<index::SymbolCursor> MainCursor;
    if (Symbols.getMainIndex())
      MainCursor.emplace(*Symbols.getMainIndex());
    for (uint32_t Row = BeginRow; Row < EndRow; ++Row) {
      const MergedSymbolIdx Symbol = Rows.SymbolByRow[SymbolIdx{Row}];
      if (const std::optional<SymbolIdx> MainRow = Symbols.getMainRow(Symbol))
        Writer.addSymbol(
            *MainCursor, std::to_underlying(*MainRow), makeRecord(Symbol),
            Reuse.HasObsoletePostings[Symbol] ? &Reuse.ReusedFileMask
                                              : nullptr);
      else
        Writer.addSymbol(Symbols.getAdditionalName(Symbol), makeRecord(Symbol));
    }
  }
};

} // namespace

SymbolUsage markLiveSymbols(const MergedSymbols &Symbols,
                            const FileTable<LinkedRefBlock> &Blocks) {
  const llvm::TimeTraceScope TimeScope("Mark live symbols");
  SymbolUsage Usage;
  Usage.Flags.resize(Symbols.size());
  for (const LinkedRefBlock &Block : Blocks)
    forEachSymbol(Block, [&](MergedSymbolIdx Symbol, uint8_t Flags) {
      Usage.Flags[Symbol] |=
          Flags | SymbolUsage::IsReferenced | SymbolUsage::IsLive;
    });

  for (const MergedSymbolIdx Symbol : Usage.Flags.getIndices()) {
    if (!(Usage.Flags[Symbol] & SymbolUsage::IsReferenced))
      continue;
    // The id of a file symbol is the hash of its path.
    if (Symbols.getKind(Symbol) == SymbolKind::File)
      Usage.IncludedPathHashes.push_back(Symbols.getId(Symbol));
    for (std::optional<MergedSymbolIdx> Ancestor = Symbols.getParent(Symbol);
         Ancestor && !(Usage.Flags[*Ancestor] & SymbolUsage::IsLive);
         Ancestor = Symbols.getParent(*Ancestor))
      Usage.Flags[*Ancestor] |= SymbolUsage::IsLive;
  }
  return Usage;
}

void buildSymbolTable(const MergedSymbols &Symbols, const SymbolUsage &Usage,
                      FileTable<LinkedRefBlock> &Blocks, OutputFiles &Files,
                      index::writer::IndexContents &Contents) {
  const llvm::TimeTraceScope TimeScope("Build symbol table");
  const RowAssignment Rows = assignRows(Usage);
  std::vector<FileIdx> PrimaryFiles = findPrimaryFiles(Files);
  const MergedSymbolTable<uint8_t> DefiningFileCounts =
      countDefiningFiles(Symbols.size(), Blocks, PrimaryFiles);
  Contents.SymbolIds.reserve(Rows.SymbolByRow.size());
  for (const SymbolIdx Row : Rows.SymbolByRow.getIndices()) {
    const MergedSymbolIdx Symbol = Rows.SymbolByRow[Row];
    Contents.SymbolIds.emplace_back(Symbols.getId(Symbol));
    if (isMultiplyDefined(Symbol, Symbols, DefiningFileCounts))
      Contents.MultiplyDefinedTypes.emplace_back(std::to_underlying(Row));
  }

  const PostingReuse Reuse = findReusablePostings(Symbols, Blocks, Files);
  std::erase_if(PrimaryFiles,
                [&](FileIdx File) { return Reuse.isReusedFile(File); });
  const PostingLists NewPostings(Symbols.size(), Blocks, PrimaryFiles);
  const RowEncoder Encoder{Symbols, Usage, Rows, Reuse, NewPostings};
  Contents.Symbols = index::writer::encodeSymbolTable(
      Rows.SymbolByRow.size(), [&](uint32_t BeginRow, uint32_t EndRow,
                                   index::writer::SymbolTableWriter &Writer) {
        Encoder.encodeRows(BeginRow, EndRow, Writer);
      });
  encodeIdMaps(Rows, Blocks, Files);
}

} // namespace xref::merger::link
