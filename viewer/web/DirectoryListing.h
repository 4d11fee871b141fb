//===- DirectoryListing.h - List the indexed files of one directory -------===//

#ifndef XREF_VIEWER_WEB_DIRECTORYLISTING_H
#define XREF_VIEWER_WEB_DIRECTORYLISTING_H

#include "viewer/query/IndexSnapshot.h"

#include <string>
#include <vector>

namespace xref::web {

struct DirectoryEntry {
  /// Ends in a slash if the entry is a directory.
  std::string Name;
  /// For a directory, the totals of all files below it.
  uint64_t FileCount = 0, ByteCount = 0, OccurrenceCount = 0;

  bool isDirectory() const { return Name.ends_with('/'); }
};

/// Returns the subdirectories and then the files. \p UrlPath is empty or ends
/// in a slash; see getUrlPath.
std::vector<DirectoryEntry> listDirectory(const query::IndexSnapshot &Snapshot,
                                          llvm::StringRef UrlPath);

} // namespace xref::web

#endif
