//===- TextBloomIndex.cpp - Bit-sliced Bloom filters over source text -----===//

#include "format/index/TextBloomIndex.h"

#include "support/Algorithm.h"
#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <bit>
#include <map>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::index {
namespace {

/// The number of bits in a filter. A block of C sets about a third of them.
constexpr size_t RowCount = 6656;
constexpr size_t FilterBytes = RowCount / 8, WordBits = 64;

/// A band is 64 consecutive rows: one word of each filter. In the matrix it
/// starts and ends on a word boundary, so threads can write different bands.
constexpr size_t BandCount = RowCount / WordBits;
/// A task reads half a cache line of each filter.
constexpr size_t BandsPerTask = 4;
static_assert(BandCount % BandsPerTask == 0);

enum ByteClass : uint8_t { Graphic = 1, Identifier = 2, Letter = 4 };

struct ByteTraits {
  uint8_t LowerCase, ClassMask;
};

constexpr std::array<ByteTraits, 256> ByteTraitsTable = [] {
  std::array<ByteTraits, 256> Table{};
  for (unsigned Byte = 0; Byte < Table.size(); ++Byte) {
    const unsigned LowerCase = Byte | ('a' - 'A');
    const bool IsLetter = LowerCase >= 'a' && LowerCase <= 'z';
    const bool IsIdentifier =
        IsLetter || Byte == '_' || (Byte >= '0' && Byte <= '9');
    Table[Byte] = {static_cast<uint8_t>(IsLetter ? LowerCase : Byte),
                   static_cast<uint8_t>((Byte > ' ' ? Graphic : 0) |
                                        (IsIdentifier ? Identifier : 0) |
                                        (IsLetter ? Letter : 0))};
  }
  return Table;
}();

/// Calls Visit(Row, IsSet) six times per byte; \p Text sets the rows for which
/// IsSet is true. A branch for each n-gram would cost more than hashing it.
void forEachNGramRow(StringRef Text, auto Visit) {
  // The last 8 bytes and their classes, with the latest in the lowest byte.
  uint64_t ByteWindow = 0, ClassWindow = 0;
  const auto GetSuffix = [](uint64_t Window, unsigned Length) {
    return Window & ~(~uint64_t{0} << 8 * Length);
  };
  const auto HasSuffixClass = [&](unsigned Length, ByteClass Class) {
    return !GetSuffix(~ClassWindow & 0x0101010101010101U * Class, Length);
  };
  const auto HashSuffix = [&](unsigned Length, unsigned HashIndex = 0) {
    uint64_t Hash = GetSuffix(ByteWindow, Length) * 0x9E3779B97F4A7C15;
    Hash = (Hash ^ Hash >> 32) * 0xD6E8FEB86659FD93;
    return (Hash >> (48 - 16 * HashIndex) & 0xFFFF) * RowCount >> 16;
  };
  for (const uint8_t Byte : Text.bytes()) {
    ByteWindow = ByteWindow << 8 | ByteTraitsTable[Byte].LowerCase;
    ClassWindow = ClassWindow << 8 | ByteTraitsTable[Byte].ClassMask;
    Visit(HashSuffix(3), HasSuffixClass(3, Graphic));
    Visit(HashSuffix(4), HasSuffixClass(4, Identifier));
    // An English word has few 4-grams, so each sets two more bits.
    Visit(HashSuffix(4, 1), HasSuffixClass(4, Letter));
    Visit(HashSuffix(4, 2), HasSuffixClass(4, Letter));
    // A rare word may consist of common 4-grams, as "masters" and
    // "copy_process" do. Add the 7-grams of letters or around an underscore.
    const bool IsAroundUnderscore =
        (ByteWindow >> 24 & 0xFF) == '_' && HasSuffixClass(7, Identifier);
    const bool IsSelective = HasSuffixClass(7, Letter) || IsAroundUnderscore;
    Visit(HashSuffix(7), IsSelective);
    Visit(HashSuffix(7, 1), IsSelective);
  }
}

ArrayRef<ulittle64_t> viewAsWords(StringRef Bytes) {
  return {reinterpret_cast<const ulittle64_t *>(Bytes.data()),
          Bytes.size() / sizeof(ulittle64_t)};
}

uint64_t readBits(ArrayRef<ulittle64_t> Words, size_t BitOffset,
                  size_t BitCount) {
  assert(BitCount >= 1 && BitCount <= WordBits && "the result is one word");
  const size_t WordIndex = BitOffset / WordBits, Shift = BitOffset % WordBits;
  uint64_t Bits = Words[WordIndex] >> Shift;
  if (Shift + BitCount > WordBits)
    Bits |= Words[WordIndex + 1] << (WordBits - Shift);
  return Bits & ~uint64_t{0} >> (WordBits - BitCount);
}

/// The destination bits must be zero.
void copyBits(ArrayRef<ulittle64_t> Source, size_t SourceOffset,
              ulittle64_t *Destination, size_t DestinationOffset,
              size_t BitCount) {
  const auto CopyWithinWord = [&](size_t Length) {
    Destination[DestinationOffset / WordBits] |=
        readBits(Source, SourceOffset, Length) << DestinationOffset % WordBits;
    SourceOffset += Length;
    DestinationOffset += Length;
    BitCount -= Length;
  };
  if (BitCount)
    CopyWithinWord(std::min(BitCount, WordBits - DestinationOffset % WordBits));
  while (BitCount >= WordBits)
    CopyWithinWord(WordBits);
  if (BitCount)
    CopyWithinWord(BitCount);
}

/// Collects the columns of a new matrix, then writes it band by band.
class MatrixBuilder {
public:
  void addFile(const BloomFilterSource &File) {
    if (File.InputIndex)
      return addInputColumns(*File.InputIndex, File.InputFile);
    assert(File.NewFilters.size() % FilterBytes == 0 && "filters are whole");
    for (size_t I = 0; I < File.NewFilters.size(); I += FilterBytes)
      NewColumns.push_back(
          {ColumnCount++, viewAsWords(File.NewFilters.substr(I)).data()});
  }

  size_t getColumnCount() const { return ColumnCount; }

  /// Writes BandsPerTask bands, each of which has one word per column.
  void writeBands(size_t FirstBand, ulittle64_t *Out) const {
    std::fill_n(Out, BandsPerTask * ColumnCount, ulittle64_t(0));
    for (size_t Row = 0; Row < BandsPerTask * WordBits; ++Row)
      for (const CopiedRange &Range : CopiedRanges) {
        const size_t InputRowOffset =
            (FirstBand * WordBits + Row) * (Range.Matrix.size() / BandCount);
        copyBits(Range.Matrix, InputRowOffset + Range.InputColumn, Out,
                 Row * ColumnCount + Range.OutputColumn, Range.Length);
      }
    for (const auto &[Column, Filter] : NewColumns)
      for (size_t Band = 0; Band < BandsPerTask; ++Band)
        for (uint64_t Bits = Filter[FirstBand + Band]; Bits; Bits &= Bits - 1) {
          const size_t Row = Band * WordBits + std::countr_zero(Bits);
          const size_t BitOffset = Row * ColumnCount + Column;
          Out[BitOffset / WordBits] |= uint64_t{1} << BitOffset % WordBits;
        }
  }

private:
  struct NewColumn {
    size_t Column;
    const ulittle64_t *Filter;
  };
  /// Adjacent columns of an input index's matrix.
  struct CopiedRange {
    const IndexReader *InputIndex;
    ArrayRef<ulittle64_t> Matrix;
    size_t InputColumn, OutputColumn, Length;
  };

  void addInputColumns(const IndexReader &Input, FileIdx File) {
    const TextBloomIndex &InputFilters =
        InputBloomIndexes.try_emplace(&Input, Input).first->second;
    const size_t InputColumn = InputFilters.getFirstBlockIndex(File);
    const size_t Length = InputFilters.getFileBlockCount(File);
    CopiedRange *LastRange =
        CopiedRanges.empty() ? nullptr : &CopiedRanges.back();
    if (LastRange && LastRange->InputIndex == &Input &&
        LastRange->InputColumn + LastRange->Length == InputColumn &&
        LastRange->OutputColumn + LastRange->Length == ColumnCount)
      LastRange->Length += Length;
    else if (const StringRef Matrix = Input.getBytes(Section::TextBloomIndex);
             !Matrix.empty())
      CopiedRanges.push_back(
          {&Input, viewAsWords(Matrix), InputColumn, ColumnCount, Length});
    ColumnCount += Length;
  }

  size_t ColumnCount = 0;
  std::vector<NewColumn> NewColumns;
  std::vector<CopiedRange> CopiedRanges;
  std::map<const IndexReader *, TextBloomIndex> InputBloomIndexes;
};

} // namespace

void appendBlockBloomFilter(std::string &Filters, StringRef Block) {
  // The second half absorbs the stores for rows that are not set.
  std::array<uint8_t, 2 * RowCount> IsRowSet{};
  forEachNGramRow(Block, [&](size_t Row, bool IsSet) {
    IsRowSet[Row + (IsSet ? 0 : RowCount)] = 1;
  });
  for (size_t Row = 0; Row < RowCount; Row += 8) {
    unsigned Byte = 0;
    for (unsigned Bit = 0; Bit < 8; ++Bit)
      Byte |= IsRowSet[Row + Bit] << Bit;
    Filters.push_back(static_cast<char>(Byte));
  }
}

EncodedTextBloomIndex encodeTextBloomIndex(ArrayRef<BloomFilterSource> Files) {
  EncodedTextBloomIndex Result{{ulittle32_t(0)}};
  MatrixBuilder Builder;
  for (const BloomFilterSource &File : Files) {
    Builder.addFile(File);
    Result.FirstBlockIndices.emplace_back(Builder.getColumnCount());
  }
  const size_t WordsPerBand = Builder.getColumnCount();
  Result.Rows.resize_for_overwrite(BandCount * WordsPerBand);
  support::parallelFor(BandCount / BandsPerTask, [&](size_t Task) {
    const size_t FirstBand = Task * BandsPerTask;
    Builder.writeBands(FirstBand,
                       Result.Rows.data() + FirstBand * WordsPerBand);
  });
  return Result;
}

TextBloomIndex::TextBloomIndex(const IndexReader &Index)
    : Index(Index), FirstBlockIndices(Index.getFileCount() + 1) {
  const StringRef Bytes =
      Index.getBytes(Section::FirstBlockIndices, 0,
                     FirstBlockIndices.size() * sizeof(ulittle32_t));
  std::copy_n(reinterpret_cast<const ulittle32_t *>(Bytes.data()),
              Bytes.size() / sizeof(ulittle32_t), FirstBlockIndices.begin());
  if (Index.getSectionSpan(Section::TextBloomIndex).Size !=
          FilterBytes * getBlockCount() ||
      FirstBlockIndices.front() != 0 || !llvm::is_sorted(FirstBlockIndices)) {
    Index.markCorrupt();
    std::ranges::fill(FirstBlockIndices, 0);
  }
}

uint32_t TextBloomIndex::getFirstBlockIndex(FileIdx File) const {
  return FirstBlockIndices[std::min<size_t>(std::to_underlying(File),
                                            FirstBlockIndices.size() - 1)];
}

uint32_t TextBloomIndex::getFileBlockCount(FileIdx File) const {
  return getFirstBlockIndex(FileIdx{std::to_underlying(File) + 1}) -
         getFirstBlockIndex(File);
}

std::vector<FileIdx>
TextBloomIndex::findFilesWithBlocks(const BlockSet &Blocks) const {
  assert(Blocks.size() == getBlockCount() && "the set is for this index");
  std::vector<FileIdx> Files;
  auto NextFile = FirstBlockIndices.begin();
  for (int Block = Blocks.find_first(); Block >= 0;
       Block = Blocks.find_next(*NextFile - 1)) {
    NextFile = std::upper_bound(NextFile, FirstBlockIndices.end(),
                                static_cast<uint32_t>(Block));
    Files.push_back(
        static_cast<FileIdx>(NextFile - FirstBlockIndices.begin() - 1));
  }
  return Files;
}

void TextBloomIndex::intersectCandidates(BlockSet &Blocks,
                                         StringRef Literal) const {
  // Further rows would exclude almost no more blocks.
  constexpr size_t MaxRowCount = 32;
  std::vector<uint32_t> Rows;
  forEachNGramRow(Literal, [&](size_t Row, bool IsSet) {
    if (IsSet)
      Rows.push_back(Row);
  });
  support::sortAndUnique(Rows);
  Rows.resize(std::min(Rows.size(), MaxRowCount));

  // The intersection is sparse after a few rows, so only its non-zero words are
  // kept.
  struct CandidateWord {
    size_t FirstColumn;
    uint64_t Bits;
  };
  const size_t ColumnCount = getBlockCount();
  std::vector<CandidateWord> Candidates;
  for (size_t Column = 0; Column < ColumnCount; Column += WordBits)
    Candidates.push_back({Column, ~uint64_t{0}});
  for (size_t I = 0; I < Rows.size() && !Candidates.empty(); ++I) {
    const size_t RowOffset = size_t{Rows[I]} * ColumnCount;
    const size_t BeginWord = RowOffset / WordBits;
    const size_t EndWord = llvm::divideCeil(RowOffset + ColumnCount, WordBits);
    const ArrayRef<ulittle64_t> RowWords = viewAsWords(
        Index.getBytes(Section::TextBloomIndex, BeginWord * sizeof(ulittle64_t),
                       (EndWord - BeginWord) * sizeof(ulittle64_t)));
    // The words are missing only if the index is corrupt.
    if (RowWords.empty())
      Candidates.clear();
    for (auto &[FirstColumn, Bits] : Candidates)
      Bits &= readBits(RowWords, RowOffset % WordBits + FirstColumn,
                       std::min(WordBits, ColumnCount - FirstColumn));
    std::erase_if(Candidates,
                  [](const CandidateWord &Word) { return !Word.Bits; });
  }
  std::vector<uint32_t> Mask(2 * llvm::divideCeil(ColumnCount, WordBits));
  for (const auto &[FirstColumn, Bits] : Candidates) {
    Mask[FirstColumn / 32] = llvm::Lo_32(Bits);
    Mask[FirstColumn / 32 + 1] = llvm::Hi_32(Bits);
  }
  Blocks.clearBitsNotInMask(Mask.data(), Mask.size());
}

} // namespace xref::index
