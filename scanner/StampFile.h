//===- StampFile.h - Record which command produced each shard -------------===//
// A stamp is a hash of a shard's bytes and of the command that wrote them. The
// file has one stamp per line, in hexadecimal. It is only a cache, so errors in
// reading and writing it are ignored.

#ifndef XREF_SCANNER_STAMPFILE_H
#define XREF_SCANNER_STAMPFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"

#include <cstdint>
#include <fstream>
#include <mutex>
#include <string>
#include <vector>

namespace xref::scanner {

std::string computeStamp(llvm::StringRef ShardBytes, uint64_t CommandHash);

/// Thread-safe, except for removeUnusedStamps().
class StampFile {
public:
  /// If \p FilePath is empty, nothing is read or written.
  explicit StampFile(std::string FilePath);

  /// Returns whether an earlier scan recorded \p Stamp.
  bool hasPreviousStamp(llvm::StringRef Stamp) const {
    return PreviousStamps.contains(Stamp);
  }

  /// Marks \p Stamp as used. A new one is appended to the file immediately, so
  /// that an interrupted scan keeps its progress.
  void addStamp(std::string Stamp);

  /// Rewrites the file with only the stamps that were passed to addStamp().
  void removeUnusedStamps();

private:
  const std::string Path;
  llvm::StringSet<> PreviousStamps;

  std::mutex Mutex;
  std::vector<std::string> UsedStamps;
  std::ofstream AppendStream;
};

} // namespace xref::scanner

#endif
