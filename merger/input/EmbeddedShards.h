//===- EmbeddedShards.h - Find the shards inside objects and archives -----===//

#ifndef XREF_MERGER_INPUT_EMBEDDEDSHARDS_H
#define XREF_MERGER_INPUT_EMBEDDEDSHARDS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::merger::input {

struct EmbeddedShards {
  /// Slices of the file, each an argument for decodeShards.
  std::vector<llvm::StringRef> Sections;
  bool IsArchive = false;
};

/// Reads ELF, Mach-O and COFF objects, bitcode, and archives of them. A thin
/// archive or any other file has no sections. A malformed object or archive is
/// an error, whose message does not name the file.
llvm::Expected<EmbeddedShards> findEmbeddedShards(llvm::MemoryBufferRef File);

/// Returns the name of the source file that \p Object records, or an empty
/// string if its format is not ELF. Returns nullopt if \p Object is not an
/// object file compiled from one C-family source file.
std::optional<std::string> readSourceFileName(llvm::MemoryBufferRef Object);

} // namespace xref::merger::input

#endif
