//===- PagedBuffer.cpp - Checksummed access to the bytes of an index ------===//

#include "format/index/PagedBuffer.h"

#include "support/Error.h"
#include "support/Hash.h"
#include "support/Parallel.h"

using llvm::StringRef;

namespace xref::index {

static uint64_t countPages(uint64_t DataBytes) {
  return llvm::divideCeil(DataBytes, PageBytes);
}

/// Returns 0 unless \p DataBytes and their checksums take exactly \p FileSize.
static uint64_t validateDataSize(uint64_t DataBytes, uint64_t FileSize) {
  const bool IsValid =
      DataBytes <= FileSize &&
      FileSize - DataBytes == countPages(DataBytes) * sizeof(ulittle32_t);
  return IsValid ? DataBytes : 0;
}

uint32_t computePageChecksum(StringRef PageContents, uint64_t PageIndex) {
  return support::hashBytes(PageContents) + PageIndex;
}

IndexHeader readHeader(StringRef Bytes) {
  IndexHeader Header{};
  llvm::copy(Bytes.take_front(sizeof Header),
             reinterpret_cast<char *>(&Header));
  return Header;
}

PagedBuffer::PagedBuffer(std::unique_ptr<llvm::MemoryBuffer> Contents)
    : Buffer(std::move(Contents)), Header(readHeader(Buffer->getBuffer())),
      DataBytes(validateDataSize(Header.DataBytes, Buffer->getBufferSize())),
      IsPageVerified(countPages(DataBytes)) {
  // Verifying all of an index this small takes no noticeable time.
  constexpr uint64_t MaxEagerlyVerifiedBytes = 256 << 10;
  getBytes(0, sizeof Header);
  if (DataBytes <= MaxEagerlyVerifiedBytes)
    getBytes(0, DataBytes);
}

llvm::Error PagedBuffer::checkIntegrity() const {
  if (!IsCorrupt)
    return llvm::Error::success();
  return support::makeError(getName() +
                            " is damaged; run 'xref merge' to rebuild it");
}

llvm::Error PagedBuffer::verifyAllPages() const {
  support::parallelFor(IsPageVerified.size(), [&](size_t PageIndex) {
    getBytes(PageIndex * PageBytes, 1);
  });
  return checkIntegrity();
}

bool PagedBuffer::verifyPage(uint64_t PageIndex) const {
  if (IsPageVerified[PageIndex].load(std::memory_order_relaxed))
    return true;
  const StringRef Data = Buffer->getBuffer().take_front(DataBytes);
  const auto *Checksums = reinterpret_cast<const ulittle32_t *>(Data.end());
  const StringRef Page = Data.substr(PageIndex * PageBytes, PageBytes);
  if (Checksums[PageIndex] != computePageChecksum(Page, PageIndex))
    return false;
  IsPageVerified[PageIndex].store(true, std::memory_order_relaxed);
  return true;
}

StringRef PagedBuffer::verifyAndGetBytes(uint64_t Offset, uint64_t Size) const {
  bool IsValid =
      !IsCorrupt && isInBounds({ulittle64_t(Offset), ulittle64_t(Size)});
  for (uint64_t PageIndex = Offset / PageBytes;
       IsValid && Size && PageIndex * PageBytes < Offset + Size; ++PageIndex)
    IsValid = verifyPage(PageIndex);
  if (IsValid)
    return {Buffer->getBufferStart() + Offset, Size};
  markCorrupt();
  return "";
}

} // namespace xref::index
