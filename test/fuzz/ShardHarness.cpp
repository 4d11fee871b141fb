//===- ShardHarness.cpp - Read arbitrary bytes as a shard and an object ---===//

#include "merger/input/EmbeddedShards.h"
#include "support/Hash.h"
#include "test/fuzz/Exercise.h"
#include "viewer/text/Dump.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"

using llvm::StringRef;
using namespace xref;
using namespace xref::fuzz;

/// Returns true if \p Shard names only paths in the scratch directory.
static bool hasOnlyLocalPaths(const shard::Shard &Shard) {
  return isContainedPath(Shard.Store) && isContainedPath(Shard.Output) &&
         llvm::all_of(Shard.Files, [](const shard::Shard::File &File) {
           return isContainedPath(File.Path);
         });
}

/// Decodes and dumps the shards in \p Bytes. Returns true if all of them are
/// valid and safe to merge.
static bool validateShards(StringRef Bytes) {
  const auto Shards = llvm::expectedToOptional(shard::decodeShards(Bytes));
  return Shards && llvm::all_of(*Shards, [](const shard::Shard &Shard) {
           return isSuccess(text::dumpShard(Shard, llvm::nulls())) &&
                  hasOnlyLocalPaths(Shard);
         });
}

static void parseAsObject(StringRef Bytes) {
  merger::input::readSourceFileName({Bytes, "input.o"});
  if (const auto EmbeddedShards = llvm::expectedToOptional(
          merger::input::findEmbeddedShards({Bytes, "input.o"})))
    for (const StringRef Section : EmbeddedShards->Sections)
      validateShards(Section);
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  parseAsObject(Bytes);
  if (!validateShards(Bytes))
    return 0;
  writeFile("input.o.xref", Bytes);
  // A successful merge must write a valid index, whatever the shards contain.
  if (runFullAndIncrementalMerge("input.o.xref"))
    if (llvm::Error Err =
            runRandomQueries(MergedIndex, support::hashBytes(Bytes)))
      llvm::report_fatal_error(std::move(Err));
  return 0;
}
