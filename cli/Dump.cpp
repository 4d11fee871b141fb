//===- Dump.cpp - xref dump -----------------------------------------------===//

#include "viewer/text/Dump.h"
#include "cli/QueryCommand.h"
#include "format/shard/ShardLayout.h"
#include "merger/input/EmbeddedShards.h"
#include "support/Error.h"
#include "support/InputFile.h"

using llvm::Error;
using llvm::Expected;
using llvm::MemoryBufferRef;
using llvm::StringRef;

namespace xref::cli {
namespace {

// The file name is tested as well as the magic number, so that a truncated
// index or shard is reported as such.
bool isIndexFile(MemoryBufferRef File) {
  return File.getBuffer().starts_with(index::IndexMagic) ||
         File.getBufferIdentifier().ends_with(".idx");
}

bool isShardFile(MemoryBufferRef File) {
  return shard::startsWithShard(File.getBuffer()) ||
         File.getBufferIdentifier().ends_with(shard::ShardSuffix);
}

/// Returns the slices of \p File that contain shards. The caller prefixes the
/// error message with the file's path.
Expected<std::vector<StringRef>> findShardSections(MemoryBufferRef File) {
  if (isShardFile(File))
    return std::vector<StringRef>{File.getBuffer()};
  auto Shards = merger::input::findEmbeddedShards(File);
  if (!Shards)
    return support::makeError("is corrupt (" +
                              llvm::toString(Shards.takeError()) + ")");
  if (Shards->Sections.empty())
    return support::makeError(
        "is not a shard, an index, or an object file with an embedded shard");
  return std::move(Shards->Sections);
}

/// The caller prefixes the error message with the file's path.
Error dumpShards(MemoryBufferRef File) {
  Expected<std::vector<StringRef>> Sections = findShardSections(File);
  if (!Sections)
    return Sections.takeError();
  for (const StringRef Section : *Sections) {
    Expected<std::vector<shard::Shard>> Shards = shard::decodeShards(Section);
    if (!Shards)
      return Shards.takeError();
    for (const shard::Shard &Unit : *Shards)
      if (Error Err = text::dumpShard(Unit, llvm::outs()))
        return Err;
  }
  return Error::success();
}

class DumpCommand final : public Command {
  void addOptions(ArgumentParser &Args) override {
    Args.addOptionalPositional(
        "FILE", Path, "Shard, object file or index (default: the index)");
    IndexOpts.addOptions(Args);
  }

  Expected<ExitCode> run() override {
    if (Error Err = Path.empty() ? dumpIndex() : dumpFile())
      return Err;
    return ExitCode::Success;
  }

  Error dumpFile() {
    auto File = support::mapFile(Path);
    if (!File)
      return llvm::createFileError(Path, File.takeError());
    if (isIndexFile(**File)) {
      IndexOpts.IndexPath = Path;
      return dumpIndex();
    }
    if (Error Err = dumpShards(**File))
      return support::makeError(Path + " " + llvm::toString(std::move(Err)));
    return Error::success();
  }

  Error dumpIndex() const {
    auto Snapshot = IndexOpts.openIndex();
    if (!Snapshot)
      return Snapshot.takeError();
    return text::dumpIndex(**Snapshot, llvm::outs());
  }

  std::string Path;
  IndexOptions IndexOpts;
};

const CommandRegistration<DumpCommand> Registration(
    {"dump", CommandGroup::Build,
     "Print the contents of a shard or index in a deterministic order",
     "xref dump a.o.xref\n"
     "  diff <(xref dump old.idx) <(xref dump new.idx)"});

} // namespace
} // namespace xref::cli
