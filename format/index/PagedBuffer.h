//===- PagedBuffer.h - Checksummed access to the bytes of an index --------===//
// This layer is the same in every version of the format.

#ifndef XREF_FORMAT_INDEX_PAGEDBUFFER_H
#define XREF_FORMAT_INDEX_PAGEDBUFFER_H

#include "format/index/IndexLayout.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <atomic>
#include <memory>
#include <vector>

namespace xref::index {

uint32_t computePageChecksum(llvm::StringRef PageContents, uint64_t PageIndex);

/// Returns the header at the start of \p Bytes, unverified. Missing bytes are
/// read as zeros.
IndexHeader readHeader(llvm::StringRef Bytes);

/// Verifies each page when it is first read. Thread-safe.
///
/// A bad checksum or an out-of-range read sets a sticky corruption flag, after
/// which every read returns no bytes. So a caller must call checkIntegrity()
/// after it computes a result and before it uses it.
class PagedBuffer {
public:
  /// Marks the buffer corrupt if its size does not match its header.
  explicit PagedBuffer(std::unique_ptr<llvm::MemoryBuffer> Contents);

  llvm::StringRef getName() const { return Buffer->getBufferIdentifier(); }
  uint64_t getSizeInBytes() const { return Buffer->getBufferSize(); }
  const IndexHeader &getHeader() const { return Header; }

  /// Returns an error if anything that has been read was corrupt.
  llvm::Error checkIntegrity() const;
  /// Reads every page, then calls checkIntegrity().
  llvm::Error verifyAllPages() const;
  void markCorrupt() const { IsCorrupt = true; }
  bool isCorrupt() const { return IsCorrupt; }

  bool isInBounds(const Span &Range) const {
    return Range.Offset <= DataBytes && Range.Size <= DataBytes - Range.Offset;
  }
  llvm::StringRef getBytes(uint64_t Offset, uint64_t Size) const {
    // Most reads are of a few bytes within a page that is already verified.
    if (Offset < DataBytes &&
        Size <= std::min(DataBytes - Offset, PageBytes - Offset % PageBytes) &&
        IsPageVerified[Offset / PageBytes].load(std::memory_order_relaxed) &&
        !IsCorrupt)
      return {Buffer->getBufferStart() + Offset, Size};
    return verifyAndGetBytes(Offset, Size);
  }
  llvm::StringRef getBytes(const Span &Range) const {
    return getBytes(Range.Offset, Range.Size);
  }
  /// Returns the whole records in \p Range.
  template <class T> llvm::ArrayRef<T> getArray(const Span &Range) const {
    static_assert(alignof(T) == 1, "records are read in place");
    const llvm::StringRef Bytes = getBytes(Range);
    return {reinterpret_cast<const T *>(Bytes.data()),
            Bytes.size() / sizeof(T)};
  }

private:
  bool verifyPage(uint64_t PageIndex) const;
  llvm::StringRef verifyAndGetBytes(uint64_t Offset, uint64_t Size) const;

  const std::unique_ptr<llvm::MemoryBuffer> Buffer;
  const IndexHeader Header;
  /// Header.DataBytes, or 0 if that does not match the buffer's size.
  const uint64_t DataBytes;
  mutable std::vector<std::atomic<bool>> IsPageVerified;
  mutable std::atomic<bool> IsCorrupt = false;
};

} // namespace xref::index

#endif
