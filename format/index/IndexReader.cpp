//===- IndexReader.cpp - Read the sections and records of an index --------===//

#include "format/index/IndexReader.h"

#include "support/Algorithm.h"
#include "support/Error.h"
#include "support/StringSearch.h"

using llvm::StringRef;

namespace xref::index {

IndexReader::IndexReader(std::unique_ptr<llvm::MemoryBuffer> Contents)
    : PagedBuffer(std::move(Contents)) {
  if (getHeader().Version != IndexVersion)
    markCorrupt();
  for (const SectionEntry &Entry :
       getArray<SectionEntry>(getHeader().SectionTable)) {
    if (!isInBounds(Entry.Contents))
      markCorrupt();
    else if (Entry.Tag < Sections.size())
      Sections[Entry.Tag] = Entry.Contents;
  }
}

llvm::Expected<std::unique_ptr<IndexReader>>
IndexReader::open(std::unique_ptr<llvm::MemoryBuffer> Buffer) {
  const StringRef Name = Buffer->getBufferIdentifier();
  if (!Buffer->getBuffer().starts_with(IndexMagic))
    return support::makeError(Name + " is damaged or is not an xref index; run "
                                     "'xref merge' to create one");
  if (const uint32_t Version = readHeader(Buffer->getBuffer()).Version;
      Version > IndexVersion)
    return support::makeError(Name + " is from a newer xref (format " +
                              llvm::Twine(Version) +
                              "); upgrade, or run 'xref merge' to rebuild it");
  std::unique_ptr<IndexReader> Reader(new IndexReader(std::move(Buffer)));
  if (llvm::Error Err = Reader->checkIntegrity())
    return Err;
  return Reader;
}

std::vector<FileIdx> IndexReader::getPrimaryFiles() const {
  std::vector<FileIdx> Files;
  for (uint32_t I = 0; I < getFileCount(); ++I)
    if (isPrimaryVersion(FileIdx{I}))
      Files.push_back(FileIdx{I});
  return Files;
}

// Searches the contiguous paths, which are much smaller than the file records,
// and maps each match back to its file.
std::vector<FileIdx>
IndexReader::findPrimaryFilesBySubstring(StringRef Substring) const {
  const uint32_t FileCount = getFileCount();
  if (FileCount == 0)
    return {};
  const uint64_t PathsOffset = getFileRecord(FileIdx{}).Path.Offset;
  const auto GetPathEnd = [&](uint32_t FileIndex) {
    const Span &Path = getFileRecord(FileIdx{FileIndex}).Path;
    return Path.Offset + Path.Size - PathsOffset;
  };
  const StringRef Paths = getBytes(PathsOffset, GetPathEnd(FileCount - 1));

  std::vector<FileIdx> Files;
  uint32_t FileIndex = 0;
  size_t MatchOffset = support::findInsensitive(Paths, Substring);
  while (MatchOffset < Paths.size()) {
    FileIndex +=
        support::findPartitionPoint(FileCount - FileIndex, [&](uint32_t I) {
          return GetPathEnd(FileIndex + I) <= MatchOffset;
        });
    if (FileIndex == FileCount)
      break;
    // The match may span two paths.
    if (const FileIdx File{FileIndex};
        isPrimaryVersion(File) && getPath(File).contains_insensitive(Substring))
      Files.push_back(File);
    MatchOffset =
        support::findInsensitive(Paths, Substring, GetPathEnd(FileIndex++));
  }
  return Files;
}

std::vector<FileIdx> IndexReader::findFileVersions(StringRef Path) const {
  const uint32_t LowerBound = support::findPartitionPoint(
      getFileCount(), [&](uint32_t I) { return getPath(FileIdx{I}) < Path; });
  std::vector<FileIdx> Versions;
  for (uint32_t I = LowerBound;
       I < getFileCount() && getPath(FileIdx{I}) == Path; ++I)
    Versions.push_back(FileIdx{I});
  return Versions;
}

std::optional<FileIdx> IndexReader::findPrimaryVersion(StringRef Path) const {
  for (const FileIdx File : findFileVersions(Path))
    if (isPrimaryVersion(File))
      return File;
  return std::nullopt;
}

} // namespace xref::index
