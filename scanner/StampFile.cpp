//===- StampFile.cpp - Record which command produced each shard -----------===//

#include "scanner/StampFile.h"

#include "support/Hash.h"
#include "support/OutputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace xref::scanner {

std::string computeStamp(llvm::StringRef ShardBytes, uint64_t CommandHash) {
  return llvm::utohexstr(
      support::hashPair(support::hashBytes(ShardBytes), CommandHash));
}

StampFile::StampFile(std::string FilePath) : Path(std::move(FilePath)) {
  if (Path.empty())
    return;
  if (const auto Buffer = llvm::MemoryBuffer::getFile(Path))
    for (const llvm::StringRef Line : llvm::split((*Buffer)->getBuffer(), '\n'))
      PreviousStamps.insert(Line);
  AppendStream.open(Path, std::ios::app);
}

void StampFile::addStamp(std::string Stamp) {
  const std::lock_guard Lock(Mutex);
  if (!hasPreviousStamp(Stamp))
    AppendStream << Stamp << '\n' << std::flush;
  UsedStamps.push_back(std::move(Stamp));
}

void StampFile::removeUnusedStamps() {
  if (Path.empty())
    return;
  AppendStream.close();
  llvm::sort(UsedStamps);
  llvm::consumeError(support::replaceFile(Path, [&](int FileDescriptor) {
    return support::writeBytes(FileDescriptor,
                               llvm::join(UsedStamps, "\n") + '\n');
  }));
}

} // namespace xref::scanner
