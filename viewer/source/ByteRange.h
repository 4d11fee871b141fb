//===- ByteRange.h - A half-open range of byte offsets --------------------===//

#ifndef XREF_VIEWER_SOURCE_BYTERANGE_H
#define XREF_VIEWER_SOURCE_BYTERANGE_H

#include <compare>
#include <cstdint>

namespace xref::source {

/// The bytes [Begin, End) of a file.
struct ByteRange {
  uint32_t Begin = 0, End = 0;

  auto operator<=>(const ByteRange &) const = default;
};

} // namespace xref::source

#endif
