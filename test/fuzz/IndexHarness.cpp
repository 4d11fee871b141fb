//===- IndexHarness.cpp - Query and merge arbitrary bytes as an index -----===//

#include "format/migration/IndexMigration.h"
#include "support/Hash.h"
#include "test/fuzz/Exercise.h"

using llvm::StringRef;
using namespace xref;
using namespace xref::fuzz;

/// Returns true if the index opens and names only files in the scratch
/// directory.
static bool isSafeToMerge(StringRef IndexPath) {
  const auto Reader = llvm::expectedToOptional(migration::openIndex(IndexPath));
  if (!Reader)
    return false;
  for (uint32_t File = 0; File < (*Reader)->getFileCount(); ++File)
    if (!isContainedPath((*Reader)->getPath(index::FileIdx{File})))
      return false;
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef InputPath = "input.idx";
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  const uint64_t Seed = support::hashBytes(Bytes);
  writeFile(InputPath, Bytes);
  llvm::consumeError(runRandomQueries(InputPath, Seed));
  // A merge takes longer than all the queries, so only one input in 4 is
  // merged.
  if (Seed % 4 == 0 && isSafeToMerge(InputPath) &&
      runFullAndIncrementalMerge(InputPath))
    llvm::consumeError(runRandomQueries(MergedIndex, Seed));
  return 0;
}
