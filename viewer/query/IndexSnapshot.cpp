//===- IndexSnapshot.cpp - An open index and its source tree --------------===//

#include "viewer/query/IndexSnapshot.h"

#include "format/index/RefBlock.h"
#include "format/index/SourcePath.h"
#include "format/index/StatCache.h"
#include "format/index/TextBloomIndex.h"
#include "format/migration/IndexMigration.h"
#include "support/Error.h"
#include "support/Hash.h"
#include "support/InputFile.h"
#include "support/Path.h"
#include "viewer/query/TypeVariants.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <cstdlib>

using llvm::Expected;
using llvm::StringRef;
using llvm::sys::path::parent_path;

namespace xref::query {

using index::FileIdx;
using index::FileRecord;
using index::IndexReader;

namespace {

/// Returns the header of the stat cache next to \p IndexPath, if that file was
/// written for the index that has \p IndexStatus and its root still exists.
std::optional<index::StatCacheHeader> readValidStatCacheHeader(
    StringRef IndexPath,
    const std::optional<support::FileStatus> &IndexStatus) {
  constexpr size_t MaxHeaderBytes = 8192;
  const auto Buffer =
      llvm::MemoryBuffer::getFileSlice(index::getStatCachePath(IndexPath),
                                       MaxHeaderBytes, 0, /*IsVolatile=*/true);
  StringRef Bytes = Buffer ? (*Buffer)->getBuffer() : "";
  std::optional<index::StatCacheHeader> Header =
      index::consumeStatCacheHeader(Bytes);
  if (!Header || Header->IndexStatus != IndexStatus ||
      !llvm::sys::fs::is_directory(Header->Root))
    return std::nullopt;
  return Header;
}

/// Returns whether \p Directory contains any of a sample of the main files.
bool isPlausibleRoot(const IndexReader &Reader, StringRef Directory) {
  constexpr uint32_t MaxSampleCount = 8;
  const uint32_t UnitCount = Reader.getUnitCount();
  const uint32_t Stride = llvm::divideCeil(UnitCount, MaxSampleCount);
  for (uint32_t I = 0; I < UnitCount; I += Stride) {
    const StringRef Path =
        Reader.getPath(Reader.getMainFile(index::UnitIdx{I}));
    if (!Path.starts_with("/") && !Path.starts_with("../") &&
        support::statFile(support::joinPath(Directory, Path)))
      return true;
  }
  return false;
}

/// Searches upward from the index's directory and then from the current one.
/// Returns "" if no directory is a plausible root.
std::string inferRoot(const IndexReader &Reader) {
  for (const std::string &StartDirectory :
       {support::getRealPath(parent_path(Reader.getName())),
        support::getRealPath(".")})
    for (StringRef Directory = StartDirectory; !Directory.empty();
         Directory = parent_path(Directory))
      if (isPlausibleRoot(Reader, Directory))
        return Directory.str();
  return "";
}

} // namespace

Expected<std::string> IndexSnapshot::findIndexPath(StringRef ExplicitPath,
                                                   StringRef StartDirectory) {
  if (!ExplicitPath.empty())
    return ExplicitPath.str();
  const char *EnvironmentPath = std::getenv("XREF_INDEX");
  if (EnvironmentPath && *EnvironmentPath)
    return EnvironmentPath;

  const std::string RealStartDirectory = support::getRealPath(StartDirectory);
  for (StringRef Directory = RealStartDirectory; !Directory.empty();
       Directory = parent_path(Directory))
    for (const char *RelativePath : {"xref.idx", "build/xref.idx"}) {
      std::string Path = support::joinPath(Directory, RelativePath);
      if (support::statFile(Path))
        return Path;
    }
  return support::makeError(
      "no xref.idx in " + RealStartDirectory +
      ", its parent directories or their build/ directories; run 'xref merge', "
      "or name an index with --index or XREF_INDEX");
}

Expected<std::shared_ptr<const IndexSnapshot>>
IndexSnapshot::open(StringRef IndexPath, StringRef ExplicitRoot) {
  std::shared_ptr<IndexSnapshot> Snapshot(new IndexSnapshot);
  // Stat before opening, so that isReplaced() detects a merge between the two.
  Snapshot->IndexFileStatus = support::statFile(IndexPath.str());
  if (llvm::Error Err =
          migration::openIndex(IndexPath).moveInto(Snapshot->Reader))
    return Err;
  if (!ExplicitRoot.empty() && !llvm::sys::fs::is_directory(ExplicitRoot))
    return support::makeError("the root " + ExplicitRoot +
                              " is not a directory");
  Snapshot->initializeRoot(IndexPath, ExplicitRoot);
  return Snapshot;
}

IndexSnapshot::IndexSnapshot()
    : RefBlocks(MaxCachedRefBlocks), SlowQueryResults(MaxCachedQueries) {}

IndexSnapshot::~IndexSnapshot() = default;

void IndexSnapshot::initializeRoot(StringRef IndexPath,
                                   StringRef ExplicitRoot) {
  const std::optional<index::StatCacheHeader> StatCache =
      readValidStatCacheHeader(IndexPath, IndexFileStatus);
  if (!ExplicitRoot.empty())
    Root = support::getRealPath(ExplicitRoot);
  else if (StatCache && isPlausibleRoot(*Reader, StatCache->Root))
    Root = StatCache->Root;
  else
    Root = inferRoot(*Reader);
  if (!StatCache)
    return;
  // Every sampled main file may have been deleted since the merge.
  if (Root.empty())
    Root = StatCache->Root;
  if (Root == StatCache->Root)
    CheckTimeNanos = StatCache->CheckTimeNanos;
}

std::string IndexSnapshot::getAbsolutePath(FileIdx File) const {
  return index::resolveSourcePath(
      Root.empty() ? support::getRealPath(".") : Root, Reader->getPath(File));
}

bool IndexSnapshot::isModifiedOnDisk(FileIdx File) const {
  if (Root.empty())
    return false;
  const FileRecord &Record = Reader->getFileRecord(File);
  const std::string Path = getAbsolutePath(File);
  const std::optional<support::FileStatus> Status = support::statFile(Path);
  if (!Status)
    return !(Record.Flags & FileRecord::IsOutsideSourceTree);
  if (Status->Size != Record.TextBytes)
    return true;
  if (Status->isOlderThan(CheckTimeNanos) &&
      !(Record.Flags & FileRecord::IsSourceModified))
    return false;
  const std::string Text = support::readSourceFile(Path).value_or("");
  return support::hashBytes(Text) != Record.Hash;
}

bool IndexSnapshot::isReplaced() const {
  return support::statFile(Reader->getName().str()) != IndexFileStatus;
}

bool IndexSnapshot::isOverwritten() const {
  const std::optional<support::FileStatus> Status =
      support::statFile(Reader->getName().str());
  return Status && IndexFileStatus && Status->Inode == IndexFileStatus->Inode;
}

std::string IndexSnapshot::getIncompleteIndexWarning() const {
  const uint32_t ProblemCount = Reader->getHeader().DiagnosticCount;
  if (ProblemCount == 0)
    return "";
  return "the index is incomplete or stale (" + std::to_string(ProblemCount) +
         (ProblemCount == 1 ? " problem" : " problems") +
         "); see 'xref status'";
}

const TypeVariantResolver &IndexSnapshot::getTypeVariantResolver() const {
  std::call_once(VariantResolverInitFlag, [&] {
    VariantResolver = std::make_unique<TypeVariantResolver>(*Reader);
  });
  return *VariantResolver;
}

const index::TextBloomIndex &IndexSnapshot::getTextBloomIndex() const {
  std::call_once(BloomIndexInitFlag, [&] {
    BloomIndex = std::make_unique<index::TextBloomIndex>(*Reader);
  });
  return *BloomIndex;
}

std::shared_ptr<const index::RefBlockReader>
IndexSnapshot::getRefBlock(FileIdx File) const {
  return RefBlocks.getOrCompute(
      File, [&] { return index::RefBlockReader(*Reader, File); });
}

std::shared_ptr<const IndexSnapshot> SwapIndex::getSnapshot() {
  const std::lock_guard Lock(Mutex);
  if (!CurrentSnapshot->isReplaced())
    return CurrentSnapshot;
  const IndexReader &Reader = CurrentSnapshot->getReader();
  if (auto NewSnapshot = llvm::expectedToOptional(
          IndexSnapshot::open(Reader.getName(), ExplicitRoot))) {
    CurrentSnapshot = std::move(*NewSnapshot);
  } else if (CurrentSnapshot->isOverwritten()) {
    // The mapped file is being rewritten, and reading past its current end
    // would raise SIGBUS.
    Reader.markCorrupt();
  }
  return CurrentSnapshot;
}

} // namespace xref::query
