//===- MergedSymbols.cpp - Merge the symbols of indexes and shards --------===//

#include "merger/link/MergedSymbols.h"

#include "format/index/SymbolTable.h"
#include "support/Algorithm.h"
#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/TimeProfiler.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::merger::link {

using context::InputIndexId;
using context::LinkContext;
using context::PoolSymbol;
using context::PoolSymbolIdx;
using format::SymbolKind;
using index::IndexReader;
using index::SymbolCursor;
using index::SymbolIdx;
using llvm::support::ulittle64_t;

namespace {

/// The rows that one iteration of a parallel loop reads with one cursor.
constexpr size_t RowsPerBatch = 1 << 14;

/// Returns an empty array if the section is corrupt.
ArrayRef<ulittle64_t> getSymbolIds(const IndexReader &Reader) {
  const StringRef Bytes = Reader.getBytes(index::Section::SymbolIds);
  return {reinterpret_cast<const ulittle64_t *>(Bytes.data()),
          Bytes.size() / sizeof(ulittle64_t)};
}

/// The keyword is recomputed from the declarations that are live.
SymbolKind normalizeKind(SymbolKind Kind) {
  return Kind == SymbolKind::Struct ? SymbolKind::Class : Kind;
}

/// The order of the symbol table. Returns a value with the sign of left minus
/// right.
int compareSymbols(StringRef LeftName, uint64_t LeftId, StringRef RightName,
                   uint64_t RightId) {
  if (const int Comparison = LeftName.compare(RightName))
    return Comparison;
  return LeftId < RightId ? -1 : LeftId != RightId;
}

/// Searches the symbol table of an index for symbols given in sorted order.
class RowFinder {
public:
  struct SearchResult {
    /// The number of rows that sort before the symbol or are equal to it.
    uint32_t UpperBound = 0;
    bool IsFound = false;
  };

  explicit RowFinder(const IndexReader &Reader)
      : Reader(Reader), ScanCursor(Reader), BlockCursor(Reader) {}

  SearchResult findSymbol(StringRef Name, uint64_t Id) {
    const auto CompareRow = [&](SymbolCursor &Cursor, uint64_t Row) {
      if (Row >= Reader.getSymbolCount())
        return 1;
      Cursor.seekToRow(Row);
      return compareSymbols(
          Cursor.getName(),
          index::getSymbolId(Reader, static_cast<SymbolIdx>(Row)), Name, Id);
    };

    // Rows are front-coded, so search for the block and then scan it.
    const uint64_t NextBlock = CurrentRow / index::SymbolsPerBlock + 1;
    const auto StartsBeforeSymbol = [&](uint32_t BlockOffset) {
      return CompareRow(BlockCursor,
                        (NextBlock + BlockOffset) * index::SymbolsPerBlock) < 0;
    };
    if (StartsBeforeSymbol(0)) {
      const uint32_t BlockCount = support::findPartitionPoint(
          Reader.getSymbolCount() / index::SymbolsPerBlock + 1,
          StartsBeforeSymbol);
      // BlockCount is 0 only if the index is corrupt.
      CurrentRow =
          (NextBlock + std::max(BlockCount, 1U) - 1) * index::SymbolsPerBlock;
    }
    int Comparison = CompareRow(ScanCursor, CurrentRow);
    while (Comparison < 0)
      Comparison = CompareRow(ScanCursor, ++CurrentRow);
    const bool IsFound = Comparison == 0;
    return {CurrentRow + IsFound, IsFound};
  }

private:
  const IndexReader &Reader;
  SymbolCursor ScanCursor, BlockCursor;
  uint32_t CurrentRow = 0;
};

} // namespace

bool MergedSymbols::AdditionalSymbol::operator<(
    const AdditionalSymbol &Other) const {
  return compareSymbols(Name, Id, Other.Name, Other.Id) < 0;
}

MergedSymbols::MergedSymbols(const LinkContext &Ctx) {
  const llvm::TimeTraceScope TimeScope("Merge symbols");
  for (const context::InputIndex &Input : Ctx.InputIndexes) {
    FirstOrdinals.append(FirstPoolOrdinal);
    FirstPoolOrdinal += Input.Reader->getSymbolCount();
  }
  SymbolByOrdinal = {FirstPoolOrdinal + Ctx.Symbols.getIndexUpperBound(),
                     NoSymbol};
  if (!Ctx.InputIndexes.empty()) {
    MainIndex = &Ctx.getReader(MainIndexId);
    MainSymbolCount = MainIndex->getSymbolCount();
    MainSymbolIds = getSymbolIds(*MainIndex);
  }

  collectAdditionalSymbols(Ctx);
  assignSymbolIndices();
  checkInputOrder(Ctx);
  resolveUndefinedSymbols(Ctx);
  computeKindsAndParents();
}

void MergedSymbols::appendIndexSymbols(InputIndexId Input,
                                       const IndexReader &Reader) {
  const size_t BatchCount =
      llvm::divideCeil(Reader.getSymbolCount(), RowsPerBatch);
  const size_t FirstSymbol = AdditionalSymbols.size();
  const size_t FirstAllocator = NameAllocators.size();
  AdditionalSymbols.resize(FirstSymbol + Reader.getSymbolCount());
  NameAllocators.resize(FirstAllocator + BatchCount);
  support::parallelFor(BatchCount, [&](size_t Batch) {
    llvm::BumpPtrAllocator &Allocator = NameAllocators[FirstAllocator + Batch];
    const auto CopySymbol = [&](SymbolIdx Row,
                                const index::SymbolRecord &Record) {
      AdditionalSymbols[FirstSymbol + std::to_underlying(Row)] = {
          .Name = StringRef(Record.Name).copy(Allocator),
          .Id = index::getSymbolId(Reader, Row),
          .SymbolOrdinal = getOrdinal(Input, Row),
          .ParentOrdinal =
              Record.Parent ? getOrdinal(Input, *Record.Parent) : NoOrdinal,
          .Kind = normalizeKind(Record.Kind)};
    };
    index::forEachSymbolRecord(Reader, Batch * RowsPerBatch,
                               (Batch + 1) * RowsPerBatch, CopySymbol);
  });
}

/// Appends the defined symbols of \p Pool in sorted order.
void MergedSymbols::appendPoolSymbols(const context::SymbolPool &Pool) {
  const size_t FirstSymbol = AdditionalSymbols.size();
  Pool.forEachSymbol([&](PoolSymbolIdx PoolIndex, const PoolSymbol &Symbol) {
    if (!Symbol.isDefined())
      return;
    const std::optional<PoolSymbolIdx> Parent =
        Symbol.ParentId ? Pool.findSymbol(*Symbol.ParentId) : std::nullopt;
    AdditionalSymbols.push_back(
        {.Name = Symbol.Name,
         .Id = Symbol.Id,
         .SymbolOrdinal = getOrdinal(PoolIndex),
         .ParentOrdinal = Parent ? getOrdinal(*Parent) : NoOrdinal,
         .Kind = Symbol.Kind});
  });
  llvm::parallelSort(AdditionalSymbols.begin() + FirstSymbol,
                     AdditionalSymbols.end());
}

/// Stably merges the runs of AdditionalSymbols between adjacent \p RunBounds.
void MergedSymbols::mergeSortedRuns(ArrayRef<size_t> RunBounds) {
  if (RunBounds.size() <= 2)
    return;
  const size_t MiddleIndex = RunBounds.size() / 2;
  mergeSortedRuns(RunBounds.take_front(MiddleIndex + 1));
  mergeSortedRuns(RunBounds.drop_front(MiddleIndex));
  const auto Begin = AdditionalSymbols.begin();
  std::inplace_merge(Begin + RunBounds.front(), Begin + RunBounds[MiddleIndex],
                     Begin + RunBounds.back());
}

void MergedSymbols::collectAdditionalSymbols(const LinkContext &Ctx) {
  AdditionalSymbols.reserve(SymbolByOrdinal.size() - MainSymbolCount);
  std::vector<size_t> RunBounds{0};
  for (const InputIndexId Input : Ctx.InputIndexes.getIndices())
    if (Input != MainIndexId) {
      appendIndexSymbols(Input, Ctx.getReader(Input));
      RunBounds.push_back(AdditionalSymbols.size());
    }
  appendPoolSymbols(Ctx.Symbols);
  RunBounds.push_back(AdditionalSymbols.size());
  mergeSortedRuns(RunBounds);
}

/// Interleaves the additional symbols with the rows of the main index. Of
/// symbols with equal names and ids, that of the earliest input is kept.
void MergedSymbols::assignSymbolIndices() {
  Locations.reserve(MainSymbolCount + AdditionalSymbols.size());
  uint32_t NextMainRow = 0;
  const auto AppendMainRows = [&](uint32_t EndRow) {
    for (; NextMainRow < EndRow; ++NextMainRow)
      SymbolByOrdinal[getOrdinal(MainIndexId, SymbolIdx{NextMainRow})] =
          Locations.append(NextMainRow);
  };
  std::optional<RowFinder> Finder;
  if (MainIndex)
    Finder.emplace(*MainIndex);

  for (const auto &[I, Symbol] : llvm::enumerate(AdditionalSymbols)) {
    const bool IsDuplicate = I > 0 &&
                             Symbol.Id == AdditionalSymbols[I - 1].Id &&
                             Symbol.Name == AdditionalSymbols[I - 1].Name;
    if (!IsDuplicate) {
      const RowFinder::SearchResult MainRows =
          Finder ? Finder->findSymbol(Symbol.Name, Symbol.Id)
                 : RowFinder::SearchResult();
      AppendMainRows(MainRows.UpperBound);
      if (!MainRows.IsFound)
        Locations.append(MainSymbolCount + I);
    }
    SymbolByOrdinal[Symbol.SymbolOrdinal] =
        static_cast<MergedSymbolIdx>(Locations.size() - 1);
  }
  AppendMainRows(MainSymbolCount);
}

/// The symbols of a LocalIdMap must still be sorted after they are remapped.
/// That holds for the main index by construction.
void MergedSymbols::checkInputOrder(const LinkContext &Ctx) const {
  for (const InputIndexId Input : Ctx.InputIndexes.getIndices()) {
    if (Input == MainIndexId)
      continue;
    const IndexReader &Reader = Ctx.getReader(Input);
    const auto Begin = SymbolByOrdinal.begin() + FirstOrdinals[Input];
    const auto End = Begin + Reader.getSymbolCount();
    if (std::adjacent_find(Begin, End, std::greater_equal()) != End)
      Reader.markCorrupt();
  }
}

/// A chunk may give only the id of a symbol that another chunk defines. If that
/// chunk is in an input index, finds the symbol there by its id.
void MergedSymbols::resolveUndefinedSymbols(const LinkContext &Ctx) {
  const context::SymbolPool &Pool = Ctx.Symbols;
  if (!MainIndex || Pool.getIndexUpperBound() == 0)
    return;
  // An index has no table by id, so all of its ids are scanned. A bit set of
  // the low bits of the undefined ids avoids a hash lookup for most.
  constexpr uint64_t FilterBitsPerSymbol = 32;
  const uint64_t FilterMask =
      llvm::NextPowerOf2(Pool.getIndexUpperBound() * FilterBitsPerSymbol) - 1;
  std::vector<bool> UndefinedIdFilter(FilterMask + 1);
  Pool.forEachSymbol([&](PoolSymbolIdx, const PoolSymbol &Symbol) {
    if (!Symbol.isDefined())
      UndefinedIdFilter[Symbol.Id & FilterMask] = true;
  });

  for (const InputIndexId Input : Ctx.InputIndexes.getIndices())
    for (const auto &[Row, Id] :
         llvm::enumerate(getSymbolIds(Ctx.getReader(Input)))) {
      if (!UndefinedIdFilter[Id & FilterMask])
        continue;
      const std::optional<PoolSymbolIdx> PoolIndex = Pool.findSymbol(Id);
      if (PoolIndex && !findSymbol(*PoolIndex))
        SymbolByOrdinal[getOrdinal(*PoolIndex)] =
            remapSymbol(Input, static_cast<SymbolIdx>(Row));
    }
}

void MergedSymbols::computeKindsAndParents() {
  Parents.resize(size());
  Kinds.resize(size());
  support::parallelFor(
      llvm::divideCeil(size(), RowsPerBatch), [&](size_t Batch) {
        std::optional<SymbolCursor> Cursor;
        if (MainIndex)
          Cursor.emplace(*MainIndex);
        const size_t End = std::min(size(), (Batch + 1) * RowsPerBatch);
        for (size_t I = Batch * RowsPerBatch; I < End; ++I) {
          const auto Symbol = static_cast<MergedSymbolIdx>(I);
          Ordinal Parent = NoOrdinal;
          if (const std::optional<SymbolIdx> Row = getMainRow(Symbol)) {
            Cursor->seekToRow(std::to_underlying(*Row));
            Kinds[Symbol] = normalizeKind(Cursor->getKind());
            if (const auto ParentRow = Cursor->getParent())
              Parent = getOrdinal(MainIndexId, *ParentRow);
          } else {
            Kinds[Symbol] = getAdditionalSymbol(Symbol).Kind;
            Parent = getAdditionalSymbol(Symbol).ParentOrdinal;
          }
          Parents[Symbol] = SymbolByOrdinal.contains(Parent)
                                ? SymbolByOrdinal[Parent]
                                : NoSymbol;
        }
      });
}

uint64_t MergedSymbols::getId(MergedSymbolIdx Symbol) const {
  const std::optional<SymbolIdx> Row = getMainRow(Symbol);
  if (!Row)
    return getAdditionalSymbol(Symbol).Id;
  // If the section is corrupt, the merge fails before it writes anything.
  return MainSymbolIds.empty()
             ? 0
             : uint64_t{MainSymbolIds[std::to_underlying(*Row)]};
}

} // namespace xref::merger::link
