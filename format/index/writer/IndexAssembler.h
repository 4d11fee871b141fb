//===- IndexAssembler.h - Lay out the parts of an index and checksum it ---===//

#ifndef XREF_FORMAT_INDEX_WRITER_INDEXASSEMBLER_H
#define XREF_FORMAT_INDEX_WRITER_INDEXASSEMBLER_H

#include "format/index/IndexLayout.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

namespace xref::index::writer {

/// Returns the bytes of a contiguous container of on-disk records.
llvm::StringRef viewAsBytes(const auto &Records) {
  return {reinterpret_cast<const char *>(Records.data()),
          Records.size() * sizeof(Records[0])};
}

/// Concatenates blobs after the header. A blob is not copied, so it must stay
/// valid until the index is written.
class IndexAssembler {
public:
  IndexAssembler();
  IndexAssembler(const IndexAssembler &) = delete;

  Span addBlob(llvm::StringRef Bytes);
  /// Declares \p Contents, which are already added, to be the section \p Tag.
  void addSection(Section Tag, const Span &Contents);
  void addSection(Section Tag, llvm::StringRef Bytes) {
    addSection(Tag, addBlob(Bytes));
  }
  /// Completes the header and the section table. Nothing may be added later.
  void finishLayout(uint32_t DiagnosticCount, uint64_t OccurrenceCount);

  /// Replaces \p Path atomically.
  llvm::Error writeToFile(llvm::StringRef Path) const;
  std::unique_ptr<llvm::MemoryBuffer>
  writeToMemory(llvm::StringRef BufferName) const;

private:
  struct Blob {
    uint64_t Offset;
    llvm::StringRef Bytes;
  };
  /// Is called concurrently, for disjoint ranges.
  using RangeWriter =
      llvm::function_ref<std::error_code(uint64_t Offset, llvm::StringRef)>;

  uint64_t getFileSize() const;
  void copyRange(uint64_t Begin, uint64_t End, std::string &Out) const;
  std::error_code writeContents(RangeWriter WriteRange) const;

  IndexHeader Header{};
  std::vector<SectionEntry> SectionTable;
  std::vector<Blob> Blobs;
  uint64_t DataBytes = 0;
};

} // namespace xref::index::writer

#endif
