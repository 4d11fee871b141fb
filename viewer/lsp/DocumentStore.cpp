//===- DocumentStore.cpp - Track the index and the editor's documents -----===//

#include "viewer/lsp/DocumentStore.h"

#include "support/InputFile.h"
#include "support/Path.h"
#include "support/encoding/Uri.h"
#include "viewer/query/Targets.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

#include <algorithm>
#include <ranges>
#include <utility>

using llvm::StringRef;

namespace xref::lsp {

using index::FileIdx;
using query::IndexSnapshot;

namespace {

/// Returns the index that a query run in \p WorkspaceRoot would use or, if
/// there is none, the one for the current directory.
llvm::Expected<std::string> findWorkspaceIndex(StringRef WorkspaceRoot) {
  if (const std::optional<std::string> Path = llvm::expectedToOptional(
          IndexSnapshot::findIndexPath("", WorkspaceRoot)))
    return *Path;
  return IndexSnapshot::findIndexPath("");
}

std::string removeByteOrderMark(StringRef Text) {
  Text.consume_front(source::ByteOrderMark);
  return Text.str();
}

void applyChange(std::string &Text,
                 const TextDocumentContentChangeEvent &Change) {
  if (!Change.ReplacedRange) {
    Text = Change.Text;
    return;
  }
  const source::LineTable Lines(Text);
  const uint32_t Begin =
      convertPositionToOffset(Lines, Change.ReplacedRange->Start);
  const uint32_t End = std::max(
      Begin, convertPositionToOffset(Lines, Change.ReplacedRange->End));
  Text.replace(Begin, End - Begin, Change.Text);
}

} // namespace

void DocumentStore::setWorkspaceRoot(StringRef Path) {
  if (!llvm::sys::fs::is_directory(Path))
    return;
  WorkspaceRoot = Path.rtrim('/');
  RealWorkspaceRoot = StringRef(support::getRealPath(Path)).rtrim('/');
}

llvm::Error DocumentStore::openInitialIndex() {
  llvm::Expected<std::string> Path =
      IndexPath.empty() && !WorkspaceRoot.empty()
          ? findWorkspaceIndex(WorkspaceRoot)
          : IndexSnapshot::findIndexPath(IndexPath);
  if (!Path)
    return Path.takeError();
  auto InitialSnapshot = IndexSnapshot::open(*Path, SourceRoot);
  // An index downloaded from CI can be in any directory, so the source root may
  // not be inferable from its path. Use the workspace root in that case.
  if (InitialSnapshot && (*InitialSnapshot)->getRoot().empty() &&
      !WorkspaceRoot.empty()) {
    SourceRoot = WorkspaceRoot;
    InitialSnapshot = IndexSnapshot::open(*Path, SourceRoot);
  }
  if (!InitialSnapshot)
    return InitialSnapshot.takeError();
  Index.emplace(std::move(*InitialSnapshot), SourceRoot);
  return llvm::Error::success();
}

llvm::Expected<bool> DocumentStore::updateSnapshot() {
  if (!Index)
    if (llvm::Error Err = openInitialIndex())
      return Err;
  std::shared_ptr<const IndexSnapshot> LatestSnapshot = Index->getSnapshot();
  if (LatestSnapshot == Snapshot)
    return false;
  Snapshot = std::move(LatestSnapshot);
  // File indexes and indexed text are specific to a snapshot.
  OpenDocumentsByFile.reset();
  DiskFiles.clear();
  ModifiedFiles.clear();
  NameRangeCaches.clear();
  for (OpenDocument &Document : llvm::make_second_range(OpenDocuments))
    Document.Mapping.reset();
  return true;
}

void DocumentStore::openDocument(StringRef Uri, std::string Text) {
  if (const std::optional<std::string> Path = encoding::parseFileUri(Uri))
    OpenDocuments[*Path] = {Uri.str(), std::move(Text), nullptr};
  OpenDocumentsByFile.reset();
}

void DocumentStore::changeDocument(
    StringRef Uri, llvm::ArrayRef<TextDocumentContentChangeEvent> Changes) {
  const auto It = OpenDocuments.find(encoding::parseFileUri(Uri).value_or(""));
  if (It == OpenDocuments.end())
    return;
  OpenDocument &Document = It->second;
  Document.Mapping.reset();
  for (const TextDocumentContentChangeEvent &Change : Changes)
    applyChange(Document.Text, Change);
}

void DocumentStore::closeDocument(StringRef Uri) {
  OpenDocuments.erase(encoding::parseFileUri(Uri).value_or(""));
  OpenDocumentsByFile.reset();
}

std::optional<FileIdx> DocumentStore::findFile(StringRef Uri) const {
  const std::optional<std::string> Path = encoding::parseFileUri(Uri);
  if (!Path)
    return std::nullopt;
  return getSnapshot().getReader().findPrimaryVersion(
      query::convertToIndexPath(getSnapshot(), *Path));
}

DocumentStore::OpenDocument *DocumentStore::findOpenDocument(FileIdx File) {
  if (!OpenDocumentsByFile) {
    OpenDocumentsByFile.emplace();
    for (OpenDocument &Document : llvm::make_second_range(OpenDocuments))
      if (const std::optional<FileIdx> DocumentFile = findFile(Document.Uri))
        (*OpenDocumentsByFile)[*DocumentFile] = &Document;
  }
  const auto It = OpenDocumentsByFile->find(File);
  return It == OpenDocumentsByFile->end() ? nullptr : It->second;
}

std::shared_ptr<const LineMapping>
DocumentStore::computeLineMapping(FileIdx File, std::string CurrentText) const {
  return std::make_shared<const LineMapping>(
      index::readText(getSnapshot().getReader(), File), std::move(CurrentText));
}

std::shared_ptr<const LineMapping> DocumentStore::getLineMapping(FileIdx File) {
  if (OpenDocument *Document = findOpenDocument(File)) {
    if (!Document->Mapping)
      Document->Mapping = computeLineMapping(File, Document->Text);
    return Document->Mapping;
  }

  std::shared_ptr<const LineMapping> Mapping = getDiskLineMapping(File);
  if (Mapping)
    ModifiedFiles.insert(File);
  return Mapping;
}

std::shared_ptr<const LineMapping>
DocumentStore::getDiskLineMapping(FileIdx File) {
  const int64_t ClockNanos = support::getFileClockNanos();
  const std::string Path = getSnapshot().getAbsolutePath(File);
  const std::optional<support::FileStatus> Status = support::statFile(Path);
  DiskFile &CacheEntry = DiskFiles[File];
  if (Status && Status == CacheEntry.Status)
    return CacheEntry.Mapping;

  CacheEntry = DiskFile();
  if (getSnapshot().isModifiedOnDisk(File))
    CacheEntry.Mapping = computeLineMapping(
        File, removeByteOrderMark(support::readSourceFile(Path).value_or("")));
  // A file that changed during the current clock tick could change again
  // without getting a new ctime, so its status is not cached.
  if (Status && Status->isOlderThan(ClockNanos))
    CacheEntry.Status = Status;
  return CacheEntry.Mapping;
}

DocumentView DocumentStore::createView(FileIdx File) {
  std::string Uri;
  if (const OpenDocument *Document = findOpenDocument(File)) {
    Uri = Document->Uri;
  } else {
    // If the editor opened the workspace through a symbolic link, the URI goes
    // through the same link.
    std::string Path = getSnapshot().getAbsolutePath(File);
    if (Path.starts_with(RealWorkspaceRoot + '/'))
      Path.replace(0, RealWorkspaceRoot.size(), WorkspaceRoot);
    Uri = encoding::makeFileUri(Path);
  }
  return {getSnapshot(), File, std::move(Uri), getLineMapping(File),
          NameRangeCaches[File]};
}

std::optional<uint32_t> DocumentStore::mapToIndexedOffset(FileIdx File,
                                                          Position Cursor) {
  std::shared_ptr<const LineMapping> Mapping = getLineMapping(File);
  if (!Mapping) {
    const std::string Text = index::readText(getSnapshot().getReader(), File);
    Mapping =
        std::make_shared<const LineMapping>(Text, removeByteOrderMark(Text));
  }
  return Mapping->mapToIndexedOffset(Cursor);
}

std::vector<FileIdx> DocumentStore::takeModifiedFiles() {
  return std::ranges::to<std::vector>(std::exchange(ModifiedFiles, {}));
}

} // namespace xref::lsp
