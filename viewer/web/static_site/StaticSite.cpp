//===- StaticSite.cpp - Export the code browser as static pages -----------===//
// The exporter crawls the site breadth-first, from the front page and the
// search results, so every link has a target.

#include "viewer/web/static_site/StaticSite.h"

#include "format/index/SymbolTable.h"
#include "support/AtomicFile.h"
#include "support/Error.h"
#include "support/Parallel.h"
#include "support/encoding/Json.h"
#include "viewer/query/Symbols.h"
#include "viewer/web/UrlBuilder.h"
#include "viewer/web/assets/Assets.h"
#include "viewer/web/routing/Router.h"
#include "viewer/web/static_site/PageManifest.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <atomic>
#include <mutex>
#include <utility>

using llvm::StringRef;

namespace xref::web::static_site {

using format::SymbolKind;
using query::IndexSnapshot;

namespace {

bool isSearchableSymbol(const index::SymbolRecord &Record) {
  return !format::isLocal(Record.Kind) && Record.Kind != SymbolKind::File &&
         !Record.Name.empty() && !Record.Postings.empty();
}

/// Returns the data that search.js searches: [name, kind, URL, weight] for each
/// file and symbol. It is a script because a page opened from disk cannot fetch
/// JSON. The routes of the URLs are appended to \p LinkedRoutes.
std::string buildSearchScript(const IndexSnapshot &Snapshot,
                              std::vector<std::string> &LinkedRoutes) {
  const index::IndexReader &Reader = Snapshot.getReader();
  const UrlBuilder Urls(Snapshot, "", &LinkedRoutes);
  std::string Script = "window.xrefSymbols = ";
  llvm::raw_string_ostream Stream(Script);
  llvm::json::OStream Out(Stream);
  const auto AddEntry = [&](StringRef Name, SymbolKind Kind,
                            const std::string &Url, size_t Weight) {
    Out.value({encoding::makeJsonString(Name),
               StringRef(format::getKindName(Kind)), Url, Weight});
  };
  const auto AddSymbol = [&](index::SymbolIdx Idx,
                             const index::SymbolRecord &Record) {
    const query::Symbol Sym{Idx};
    if (isSearchableSymbol(Record))
      AddEntry(query::getQualifiedName(Snapshot, Sym), Record.Kind,
               Urls.getSymbolUrl(Sym), Record.Postings.size());
  };
  Out.array([&] {
    for (const index::FileIdx File : Reader.getPrimaryFiles())
      AddEntry(Reader.getPath(File), SymbolKind::File, Urls.getFileUrl(File),
               /*Weight=*/0);
    index::forEachSymbolRecord(Reader, AddSymbol);
  });
  Stream << ";\n";
  return Script;
}

class SiteExporter {
public:
  SiteExporter(std::shared_ptr<const IndexSnapshot> Snapshot,
               StringRef OutputDirectory)
      : Site(std::move(Snapshot)), OutputDirectory(OutputDirectory) {}

  llvm::Error exportSite() {
    enqueueRoutes(std::string());
    if (llvm::Error Err = writeAssets())
      return Err;
    PageManifest Manifest(OutputDirectory);
    while (!PendingRoutes.empty())
      if (llvm::Error Err = writePendingPages(Manifest))
        return Err;
    if (llvm::Error Err = Site.getSnapshot().getReader().checkIntegrity())
      return Err;
    return Manifest.removeStalePages();
  }

private:
  /// Thread-safe. Ignores a route that was enqueued before.
  void enqueueRoutes(llvm::ArrayRef<std::string> Routes) {
    const std::scoped_lock Lock(Mutex);
    for (const std::string &Route : Routes)
      if (VisitedRoutes.insert(Route).second)
        PendingRoutes.push_back(Route);
  }

  llvm::Error writeAssets() {
    std::vector<std::string> LinkedRoutes;
    const std::string SearchScript =
        buildSearchScript(Site.getSnapshot(), LinkedRoutes);
    enqueueRoutes(LinkedRoutes);
    if (llvm::Error Err = writeFile("assets/symbols.js", SearchScript))
      return Err;
    for (const auto &[Name, ContentType, Contents] : assets::getAssets())
      if (llvm::Error Err = writeFile("assets/" + Name.str(), Contents))
        return Err;
    return llvm::Error::success();
  }

  /// Writes one level of the crawl, and leaves the next in PendingRoutes.
  llvm::Error writePendingPages(PageManifest &Manifest) {
    const std::vector<std::string> Routes = std::exchange(PendingRoutes, {});
    std::vector<std::string> PagePaths;
    PagePaths.reserve(Routes.size());
    for (const std::string &Route : Routes)
      PagePaths.push_back(getExportedPagePath(Route));
    Manifest.addPages(PagePaths);

    std::atomic<bool> HasFailed = false;
    std::string FirstError;
    support::parallelFor(Routes.size(), [&](size_t I) {
      if (HasFailed)
        return;
      if (llvm::Error Err = writePage(Routes[I], PagePaths[I])) {
        std::string Message = llvm::toString(std::move(Err));
        if (!HasFailed.exchange(true))
          FirstError = std::move(Message);
      }
    });
    return HasFailed ? support::makeError(FirstError) : llvm::Error::success();
  }

  llvm::Error writePage(const std::string &Route, const std::string &PagePath) {
    std::vector<std::string> LinkedRoutes;
    const Response Page =
        routing::handleRequest(Site, {"/" + Route}, &LinkedRoutes);
    if (llvm::Error Err = Site.getSnapshot().getReader().checkIntegrity())
      return Err;
    enqueueRoutes(LinkedRoutes);
    return writeFile(PagePath, Page.Body);
  }

  llvm::Error writeFile(const std::string &RelativePath,
                        StringRef Contents) const {
    if (!isContainedPath(RelativePath))
      return support::makeError("the index has a path that would be written "
                                "outside " +
                                OutputDirectory + "; run 'xref merge' again");
    const std::string Path = OutputDirectory + "/" + RelativePath;
    const StringRef Directory = llvm::sys::path::parent_path(Path);
    std::error_code Error = llvm::sys::fs::create_directories(Directory);
    // support::replaceFile lists the directory on each call, which would take
    // quadratic time for the symbol pages.
    if (!Error)
      Error = support::writeFileAtomically(
          Path, Directory.str() + "/.part-", [&](int FileDescriptor) {
            return support::writeBytes(FileDescriptor, Contents);
          });
    if (Error)
      return support::makeError("cannot write " + Path + ": " +
                                Error.message());
    return llvm::Error::success();
  }

  const SiteState Site;
  const std::string OutputDirectory;
  /// Guards the routes while pages are being written.
  std::mutex Mutex;
  llvm::StringSet<> VisitedRoutes;
  std::vector<std::string> PendingRoutes;
};

} // namespace

llvm::Error exportHtml(std::shared_ptr<const IndexSnapshot> Snapshot,
                       StringRef OutputDirectory) {
  return SiteExporter(std::move(Snapshot), OutputDirectory).exportSite();
}

} // namespace xref::web::static_site
