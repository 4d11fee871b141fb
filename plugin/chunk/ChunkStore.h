//===- ChunkStore.h - A content-addressed directory of header chunks ------===//
// Any number of concurrent compiles may share one store.

#ifndef XREF_PLUGIN_CHUNK_CHUNKSTORE_H
#define XREF_PLUGIN_CHUNK_CHUNKSTORE_H

#include "llvm/ADT/StringRef.h"

#include <csignal>
#include <string>
#include <system_error>

namespace xref::plugin::chunk {

class ChunkStore {
public:
  /// Creates the directory and takes a shared lock that blocks `xref gc`. The
  /// lock is held until the process exits, after the shard has been written.
  /// An empty \p DirectoryPath means that there is no store.
  explicit ChunkStore(std::string DirectoryPath);
  ChunkStore(const ChunkStore &) = delete;
  ~ChunkStore();

  bool isOpen() const { return DirectoryFD >= 0; }
  int getDirectoryFD() const { return DirectoryFD; }

  /// Returns whether the chunk's file exists and has not been modified.
  bool contains(uint64_t Hash) const;
  /// Returns false if the chunk is not stored and must go into the shard.
  bool insert(uint64_t Hash, llvm::StringRef ChunkBytes);

private:
  std::error_code openDirectory();
  std::error_code writeChunkFile(uint64_t Hash, llvm::StringRef Frame) const;
  void reportWriteFailure(std::error_code Err);

  std::string Path;
  int DirectoryFD = -1;
  bool IsWritable = true;
  struct sigaction PreviousSigxfszAction{};
};

} // namespace xref::plugin::chunk

#endif
