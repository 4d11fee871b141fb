//===- PageManifest.cpp - The list of pages that exports have written -----===//

#include "viewer/web/static_site/PageManifest.h"

#include "support/OutputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <unistd.h>

using llvm::StringRef;

namespace xref::web::static_site {

bool isContainedPath(StringRef RelativePath) {
  return !llvm::is_contained(llvm::split(RelativePath, '/'), "..") &&
         !RelativePath.contains('\0');
}

PageManifest::PageManifest(StringRef OutputDirectory)
    : OutputDirectory(OutputDirectory),
      ManifestPath((OutputDirectory + "/.xref-pages").str()) {
  std::ifstream InputStream(ManifestPath);
  for (std::string PagePath; std::getline(InputStream, PagePath, '\0');)
    StalePages.insert(PagePath);
  AppendStream.open(ManifestPath, std::ios::app);
}

void PageManifest::addPages(llvm::ArrayRef<std::string> PagePaths) {
  for (const std::string &PagePath : PagePaths) {
    CurrentPages.insert(PagePath);
    const bool IsListed = StalePages.erase(PagePath);
    if (!IsListed)
      AppendStream << PagePath << '\0';
  }
  AppendStream.flush();
}

llvm::Error PageManifest::removePage(StringRef PagePath) const {
  const std::string Path = OutputDirectory + "/" + PagePath.str();
  if (const std::error_code Error = llvm::sys::fs::remove(Path))
    return llvm::createFileError(Path, Error);
  // rmdir fails at the first parent that is not empty.
  StringRef Parent = llvm::sys::path::parent_path(PagePath);
  while (!Parent.empty() &&
         rmdir((OutputDirectory + "/" + Parent.str()).c_str()) == 0)
    Parent = llvm::sys::path::parent_path(Parent);
  return llvm::Error::success();
}

llvm::Error PageManifest::removeStalePages() {
  for (const StringRef PagePath : StalePages.keys())
    if (isContainedPath(PagePath))
      if (llvm::Error Err = removePage(PagePath))
        return Err;
  return support::writeOutput(ManifestPath, [&](llvm::raw_ostream &Out) {
    for (const std::string &PagePath : CurrentPages)
      Out << PagePath << '\0';
    return llvm::Error::success();
  });
}

} // namespace xref::web::static_site
