//===- EmbedShard.h - Encode a shard for embedding in its object file -----===//

#ifndef XREF_PLUGIN_OUTPUT_EMBEDSHARD_H
#define XREF_PLUGIN_OUTPUT_EMBEDSHARD_H

#include <string>

namespace xref::plugin::output {

enum class ObjectFormat { ELF, MachO, COFF };

/// Returns file-scope assembly that puts \p ShardBytes in a section that
/// linkers discard. If \p IsAssembledInProcess, the assembly may refer to a
/// file descriptor of this process, which is faster.
std::string buildSectionAssembly(const std::string &ShardBytes,
                                 ObjectFormat Format,
                                 bool IsAssembledInProcess);

/// Returns the bytes to append to a complete object file; see
/// format/shard/Embedding.h.
std::string buildTrailer(const std::string &ShardBytes);

} // namespace xref::plugin::output

#endif
