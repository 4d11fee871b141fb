//===- Embedding.h - Where an object file stores its shard ----------------===//
// A native object stores the shard in a section that linkers discard. A ThinLTO
// link depends on the hash of a bitcode module, so there the shard is appended
// as a block that bitcode readers skip:
//
//   u32 TrailerBlockHeader
//   u32 number of 32-bit words that follow
//   the shard, padded with NULs to a multiple of 4 bytes
//   u32 size of the shard in bytes
//   TrailerMagic

#ifndef XREF_FORMAT_SHARD_EMBEDDING_H
#define XREF_FORMAT_SHARD_EMBEDDING_H

#include <cstdint>
#include <string_view>

namespace xref::shard {

/// Linux links modules with `ld -r`, which keeps SHF_EXCLUDE sections. Without
/// the ".discard" prefix, modpost would warn and modules would contain shards.
constexpr std::string_view ELFShardSection = ".discard.xref";
constexpr std::string_view COFFShardSection = ".xref";
constexpr std::string_view MachOShardSection = "__xref";

/// ENTER_SUBBLOCK with block id 100, which LLVM does not use, and an
/// abbreviation width of 2 bits.
constexpr uint32_t TrailerBlockHeader = 1 | 100 << 2 | 2 << 10;
constexpr std::string_view TrailerMagic = "XREFTAIL";

} // namespace xref::shard

#endif
