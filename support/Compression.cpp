//===- Compression.cpp - Compress and decompress single zstd frames -------===//

#include "support/Compression.h"

#include <memory>
#include <zstd.h>

namespace xref::support {

std::string compressFrame(std::string_view Bytes, int Level) {
  thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx *)>
      Context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  const size_t Capacity = ZSTD_compressBound(Bytes.size());
  const auto Frame = std::make_unique_for_overwrite<char[]>(Capacity);
  const size_t FrameSize = ZSTD_compressCCtx(
      Context.get(), Frame.get(), Capacity, Bytes.data(), Bytes.size(), Level);
  // Only a failed allocation is an error here. Readers reject an empty frame.
  return {Frame.get(), ZSTD_isError(FrameSize) ? 0 : FrameSize};
}

std::optional<std::string> decompressFrame(std::string_view Frame,
                                           size_t MaxBytes) {
  thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx *)>
      Context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  // ZSTD_CONTENTSIZE_UNKNOWN and ZSTD_CONTENTSIZE_ERROR exceed any MaxBytes.
  const auto ContentSize = ZSTD_getFrameContentSize(Frame.data(), Frame.size());
  if (ContentSize > MaxBytes)
    return std::nullopt;
  std::string Bytes(ContentSize, '\0');
  if (ZSTD_decompressDCtx(Context.get(), Bytes.data(), ContentSize,
                          Frame.data(), Frame.size()) != ContentSize)
    return std::nullopt;
  return Bytes;
}

} // namespace xref::support
