//===- Hash.cpp - The hash function for ids and checksums -----------------===//
//===//

#include "support/Hash.h"

#include <endian.h>

// Inlined, so that the compiler loads one library fewer with the plugin.
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace xref::support {

uint64_t hashBytes(std::string_view Bytes) {
  return XXH3_64bits(Bytes.data(), Bytes.size());
}

uint64_t hashPair(uint64_t First, uint64_t Second) {
  const uint64_t Words[] = {htole64(First), htole64(Second)};
  return XXH3_64bits(Words, sizeof Words);
}

} // namespace xref::support
