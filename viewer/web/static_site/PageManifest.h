//===- PageManifest.h - The list of pages that exports have written -------===//
// The file .xref-pages in the output directory holds NUL-terminated relative
// paths. It lets an export remove the pages of deleted sources without removing
// any file of the user's.

#ifndef XREF_VIEWER_WEB_STATIC_SITE_PAGEMANIFEST_H
#define XREF_VIEWER_WEB_STATIC_SITE_PAGEMANIFEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <fstream>
#include <set>
#include <string>

namespace xref::web::static_site {

/// Returns whether \p RelativePath, appended to a directory, names a file below
/// that directory.
bool isContainedPath(llvm::StringRef RelativePath);

class PageManifest {
public:
  /// Reads the list of earlier exports, if any. \p OutputDirectory must exist.
  explicit PageManifest(llvm::StringRef OutputDirectory);

  /// Appends \p PagePaths to the file. Call it before writing those pages, so
  /// that they are listed even if the export is interrupted.
  void addPages(llvm::ArrayRef<std::string> PagePaths);

  /// Removes the pages that only earlier exports listed, and the directories
  /// that this empties. Then rewrites the file with the remaining pages.
  llvm::Error removeStalePages();

private:
  llvm::Error removePage(llvm::StringRef PagePath) const;

  const std::string OutputDirectory, ManifestPath;
  llvm::StringSet<> StalePages;
  /// Sorted, so that the file does not depend on the order of writing.
  std::set<std::string> CurrentPages;
  std::ofstream AppendStream;
};

} // namespace xref::web::static_site

#endif
