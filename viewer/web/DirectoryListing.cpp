//===- DirectoryListing.cpp - List the indexed files of one directory -----===//

#include "viewer/web/DirectoryListing.h"

#include "viewer/web/UrlBuilder.h"

#include <algorithm>
#include <cassert>
#include <utility>

using llvm::StringRef;

namespace xref::web {

std::vector<DirectoryEntry> listDirectory(const query::IndexSnapshot &Snapshot,
                                          StringRef UrlPath) {
  assert((UrlPath.empty() || UrlPath.ends_with("/")) &&
         "a directory's path ends in a slash");
  const index::IndexReader &Reader = Snapshot.getReader();
  std::vector<DirectoryEntry> Entries;
  // Files are sorted by path, so those of one subdirectory are adjacent.
  for (const index::FileIdx File : Reader.getPrimaryFiles()) {
    const std::string FilePath = getUrlPath(Snapshot, File);
    StringRef Name = FilePath;
    if (!Name.consume_front(UrlPath))
      continue;
    if (const size_t Slash = Name.find('/'); Slash != StringRef::npos)
      Name = Name.take_front(Slash + 1);
    if (Entries.empty() || Entries.back().Name != Name)
      Entries.push_back({Name.str()});
    DirectoryEntry &Entry = Entries.back();
    Entry.FileCount += 1;
    Entry.ByteCount += Reader.getFileRecord(File).TextBytes;
    Entry.OccurrenceCount += Reader.getFileRecord(File).OccurrenceCount;
  }
  // "@external" and "@parent" follow the project's own directories.
  std::ranges::stable_sort(Entries, {}, [](const DirectoryEntry &Entry) {
    return std::pair(!Entry.isDirectory(), Entry.Name.starts_with('@'));
  });
  return Entries;
}

} // namespace xref::web
