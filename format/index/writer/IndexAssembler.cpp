//===- IndexAssembler.cpp - Lay out the parts of an index and checksum it -===//

#include "format/index/writer/IndexAssembler.h"

#include "format/index/PagedBuffer.h"
#include "support/OutputFile.h"
#include "support/Parallel.h"

#include "llvm/ADT/STLExtras.h"

#include <fcntl.h>

using llvm::StringRef;

namespace xref::index::writer {

IndexAssembler::IndexAssembler() {
  addBlob({reinterpret_cast<const char *>(&Header), sizeof Header});
}

Span IndexAssembler::addBlob(StringRef Bytes) {
  assert(Header.Version == 0 && "finishLayout has not been called");
  const Span Range{ulittle64_t(DataBytes), ulittle64_t(Bytes.size())};
  if (!Bytes.empty())
    Blobs.push_back({DataBytes, Bytes});
  DataBytes += Bytes.size();
  return Range;
}

void IndexAssembler::addSection(Section Tag, const Span &Contents) {
  const ulittle32_t StoredTag(std::to_underlying(Tag));
  assert(!std::ranges::contains(SectionTable, StoredTag, &SectionEntry::Tag) &&
         "each section is added once");
  SectionTable.push_back({StoredTag, Contents});
}

void IndexAssembler::finishLayout(uint32_t DiagnosticCount,
                                  uint64_t OccurrenceCount) {
  Header.SectionTable = addBlob(viewAsBytes(SectionTable));
  llvm::copy(IndexMagic, Header.Magic);
  Header.Version = IndexVersion;
  Header.DiagnosticCount = DiagnosticCount;
  Header.DataBytes = DataBytes;
  Header.OccurrenceCount = OccurrenceCount;
}

uint64_t IndexAssembler::getFileSize() const {
  return DataBytes +
         llvm::divideCeil(DataBytes, PageBytes) * sizeof(ulittle32_t);
}

void IndexAssembler::copyRange(uint64_t Begin, uint64_t End,
                               std::string &Out) const {
  Out.clear();
  auto It = llvm::partition_point(Blobs, [&](const Blob &Entry) {
    return Entry.Offset + Entry.Bytes.size() <= Begin;
  });
  for (; It != Blobs.end() && It->Offset < End; ++It)
    Out += It->Bytes.slice(std::max(Begin, It->Offset) - It->Offset,
                           End - It->Offset);
}

std::error_code IndexAssembler::writeContents(RangeWriter WriteRange) const {
  assert(Header.Version != 0 && "finishLayout has been called");
  // A batch stays in the CPU cache from being gathered until it is written.
  constexpr uint64_t BatchBytes = 32 * PageBytes;
  std::vector<ulittle32_t> Checksums(llvm::divideCeil(DataBytes, PageBytes));
  std::vector<std::error_code> Errors(llvm::divideCeil(DataBytes, BatchBytes));
  support::parallelFor(Errors.size(), [&](size_t BatchIndex) {
    thread_local std::string Batch;
    const uint64_t Begin = BatchIndex * BatchBytes;
    copyRange(Begin, Begin + BatchBytes, Batch);
    for (size_t Offset = 0; Offset < Batch.size(); Offset += PageBytes) {
      const uint64_t PageIndex = (Begin + Offset) / PageBytes;
      Checksums[PageIndex] = computePageChecksum(
          StringRef(Batch).substr(Offset, PageBytes), PageIndex);
    }
    Errors[BatchIndex] = WriteRange(Begin, Batch);
  });
  for (const std::error_code Error : Errors)
    if (Error)
      return Error;
  return WriteRange(DataBytes, viewAsBytes(Checksums));
}

llvm::Error IndexAssembler::writeToFile(StringRef Path) const {
  return support::replaceFile(Path, [&](int FileDescriptor) {
    // Where this is supported, the writes need not allocate blocks one by one.
    fallocate(FileDescriptor, 0, 0, static_cast<off_t>(getFileSize()));
    return writeContents([&](uint64_t Offset, StringRef Bytes) {
      return support::writeAtOffset(FileDescriptor, Offset, Bytes);
    });
  });
}

std::unique_ptr<llvm::MemoryBuffer>
IndexAssembler::writeToMemory(StringRef BufferName) const {
  auto Buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(getFileSize(),
                                                                  BufferName);
  if (!Buffer)
    llvm::report_bad_alloc_error("cannot allocate memory for an index");
  [[maybe_unused]] const std::error_code Error =
      writeContents([&](uint64_t Offset, StringRef Bytes) {
        llvm::copy(Bytes, Buffer->getBufferStart() + Offset);
        return std::error_code();
      });
  assert(!Error && "copying cannot fail");
  return Buffer;
}

} // namespace xref::index::writer
