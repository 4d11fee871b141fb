//===- Exercise.h - Run merges and queries on a fuzzer input --------------===//
// A harness runs in a scratch directory that `generate-seeds` has populated.

#ifndef XREF_TEST_FUZZ_EXERCISE_H
#define XREF_TEST_FUZZ_EXERCISE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstddef>
#include <cstdint>
#include <utility>

extern "C" int LLVMFuzzerInitialize(int *Argc, char ***Argv);
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

namespace xref::fuzz {

/// The path of the index that runFullAndIncrementalMerge writes.
constexpr const char *MergedIndex = "merged.idx";

/// Consumes \p Err. Rejecting an input is never a fuzzing failure.
inline bool isSuccess(llvm::Error Err) {
  return !llvm::errorToBool(std::move(Err));
}

void writeFile(llvm::StringRef Path, llvm::StringRef Bytes);

/// Returns true if \p Path is inside the scratch directory. A merge reads the
/// files that its input names, so inputs with other paths must not be merged.
bool isContainedPath(llvm::StringRef Path);

/// Runs a full merge of \p Input into MergedIndex, and then an incremental one.
/// Returns true if both succeed.
bool runFullAndIncrementalMerge(llvm::StringRef Input);

/// Runs every kind of query on files and symbols selected at random, with
/// \p Seed as the seed. Fails if the index turns out to be corrupt.
llvm::Error runRandomQueries(llvm::StringRef IndexPath, uint64_t Seed);

} // namespace xref::fuzz

#endif
