//===- IndexMutator.cpp - Structure-aware mutation of an index ------------===//
// Recomputes checksums and recompresses text, so that mutations reach the
// decoders behind those checks.

#include "format/index/TextBlocks.h"
#include "test/fuzz/Mutation.h"

#include <array>
#include <cassert>
#include <cstring>
#include <utility>

using llvm::StringRef;
using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;
using namespace xref;
using namespace xref::fuzz;

namespace {

/// Mutates a copy of an index. A field of the copy is identified by a reference
/// to the same field in the original.
class IndexMutator {
public:
  IndexMutator(const index::IndexReader &Reader, StringRef OriginalBytes,
               RandomEngine &Rng)
      : Reader(Reader), Rng(Rng), OriginalBytes(OriginalBytes),
        Data(OriginalBytes.take_front(Reader.getHeader().DataBytes)) {}

  void applyMutation() {
    const unsigned Strategy = Rng() % 16;
    if (Strategy < 2 || !Reader.getFileCount() || !Reader.getUnitCount())
      mutateInPlace(Data, Rng);
    else if (Strategy < 4)
      mutateText(pickFile());
    else if (Strategy < 5)
      mutateBlob(Reader.getUnitRecord(pickUnit()).Details);
    else if (Strategy < 10)
      mutateBlob(pickSection());
    else
      mutateBlob(pickFileBlob());
  }

  /// Returns the mutated index, with a valid size and valid page checksums.
  std::string serializeIndex() {
    writeField(getOriginalHeader().DataBytes, ulittle64_t(Data.size()));
    std::string Out = Data;
    for (size_t Offset = 0; Offset < Data.size(); Offset += index::PageBytes) {
      const StringRef Page = StringRef(Data).substr(Offset, index::PageBytes);
      const ulittle32_t Checksum(
          index::computePageChecksum(Page, Offset / index::PageBytes));
      Out.append(reinterpret_cast<const char *>(&Checksum), sizeof Checksum);
    }
    return Out;
  }

private:
  /// IndexReader::getHeader() returns a copy, which writeField cannot locate.
  const index::IndexHeader &getOriginalHeader() const {
    return *reinterpret_cast<const index::IndexHeader *>(OriginalBytes.data());
  }

  index::FileIdx pickFile() {
    return static_cast<index::FileIdx>(Rng() % Reader.getFileCount());
  }

  index::UnitIdx pickUnit() {
    return static_cast<index::UnitIdx>(Rng() % Reader.getUnitCount());
  }

  const index::Span &pickSection() {
    const auto Table =
        Reader.getArray<index::SectionEntry>(Reader.getHeader().SectionTable);
    const auto *Symbols = std::ranges::find(
        Table, std::to_underlying(index::Section::SymbolRecords),
        [](const index::SectionEntry &Entry) -> uint32_t { return Entry.Tag; });
    if (Symbols != Table.end() && isOneIn(3, Rng))
      return Symbols->Contents;
    // The reader found files, so the table is not empty.
    return isOneIn(16, Rng) ? getOriginalHeader().SectionTable
                            : Table[Rng() % Table.size()].Contents;
  }

  const index::Span &pickFileBlob() {
    const index::FileRecord &File = Reader.getFileRecord(pickFile());
    // A blob is repeated to give it a higher probability.
    const std::array Blobs{
        &File.Path,       &File.Text,        &File.Text,       &File.IdMap,
        &File.IdMap,      &File.RefBlock,    &File.RefBlock,   &File.RefBlock,
        &File.Provenance, &File.Annotations, &File.Annotations};
    return *Blobs[Rng() % Blobs.size()];
  }

  template <class T> void writeField(const T &Field, const T &Value) {
    const size_t Offset =
        reinterpret_cast<const char *>(&Field) - OriginalBytes.data();
    assert(Offset < OriginalBytes.size() && "Field is in the original index");
    std::memcpy(&Data[Offset], &Value, sizeof Value);
  }

  /// Overwrites \p Blob if \p Bytes fits, and otherwise appends \p Bytes.
  void replaceBlob(const index::Span &Blob, const std::string &Bytes) {
    const bool CanOverwrite =
        !Bytes.empty() && Bytes.size() <= Reader.getBytes(Blob).size();
    const size_t Offset = CanOverwrite ? uint64_t{Blob.Offset} : Data.size();
    Data.replace(Offset, Bytes.size(), Bytes);
    writeField(Blob,
               index::Span{ulittle64_t(Offset), ulittle64_t(Bytes.size())});
  }

  void mutateBlob(const index::Span &Blob) {
    std::string Bytes = Reader.getBytes(Blob).str();
    if (Bytes.empty() || isOneIn(4, Rng))
      Bytes = mutateBytes(Bytes);
    else
      mutateInPlace(Bytes, Rng);
    replaceBlob(Blob, Bytes);
  }

  void mutateText(index::FileIdx File) {
    const index::FileRecord &Record = Reader.getFileRecord(File);
    const std::string Text = mutateBytes(index::readText(Reader, File));
    replaceBlob(Record.Text, index::encodeText(Text).Text);
    writeField(Record.TextBytes, ulittle32_t(Text.size()));
  }

  const index::IndexReader &Reader;
  RandomEngine &Rng;
  StringRef OriginalBytes;
  /// The copy, without the page checksums.
  std::string Data;
};

} // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  RandomEngine Rng(Seed);
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  const auto Reader = llvm::expectedToOptional(index::IndexReader::open(
      llvm::MemoryBuffer::getMemBuffer(Bytes, "",
                                       /*RequiresNullTerminator=*/false)));
  if (!Reader || isOneIn(64, Rng))
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  IndexMutator Mutator(**Reader, Bytes, Rng);
  Mutator.applyMutation();
  return replaceInput(Mutator.serializeIndex(), Data, Size, MaxSize);
}
