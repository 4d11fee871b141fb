//===- UrlBuilder.h - Build the URLs of pages -----------------------------===//
// A route is a URL's path without the server's prefix and the leading slash,
// such as "xref/src/a.c". Its first component is the view. URLs are relative,
// so they work under any prefix and in a directory on disk.

#ifndef XREF_VIEWER_WEB_URLBUILDER_H
#define XREF_VIEWER_WEB_URLBUILDER_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"
#include "viewer/web/HttpMessage.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::web {

/// Percent-encodes a path or a query parameter. Slashes are not encoded.
std::string encodeUrlText(llvm::StringRef Text);

/// Returns the path of \p File as it appears in a route: below "@external" if
/// it is absolute, and with "@parent" for each leading "..".
std::string getUrlPath(const query::IndexSnapshot &Snapshot,
                       index::FileIdx File);

/// The inverse of getUrlPath.
std::optional<index::FileIdx>
findFileByUrlPath(const query::IndexSnapshot &Snapshot,
                  llvm::StringRef UrlPath);

/// Returns the path of the page for \p Route, relative to the output directory
/// of a static export.
std::string getExportedPagePath(llvm::StringRef Route);

class UrlBuilder {
public:
  /// Builds URLs relative to the page at \p BaseRoute. If \p LinkedRoutes is
  /// not null, the page is part of a static export: URLs name exported files,
  /// have no query parameters, and their routes are appended to it.
  UrlBuilder(const query::IndexSnapshot &Snapshot, llvm::StringRef BaseRoute,
             std::vector<std::string> *LinkedRoutes = nullptr);

  bool isExport() const { return LinkedRoutes != nullptr; }

  /// Returns the URL of the site's top directory, such as "../../".
  const std::string &getRootUrl() const { return RootUrl; }

  /// Omits the \p Parameters whose value is empty.
  std::string getRouteUrl(const llvm::Twine &Route,
                          const QueryParameters &Parameters = {}) const;
  std::string getSearchUrl(llvm::StringRef Query) const;
  std::string getAssetUrl(llvm::StringRef Name) const;
  /// \p UrlPath is empty or ends in a slash.
  std::string getDirectoryUrl(llvm::StringRef UrlPath) const;

  /// \p View is "xref" for the source, or "raw", "history", "diff" or "more".
  std::string getFileUrl(index::FileIdx File, llvm::StringRef View = "xref",
                         const QueryParameters &Parameters = {}) const;
  std::string getLineUrl(index::FileIdx File, uint32_t LineNumber) const;
  /// Like getLineUrl, but decompresses text to find the line at \p Offset.
  std::string findLineUrl(index::FileIdx File, uint32_t Offset) const;
  /// Returns the URL of the definitions of the name at \p Offset.
  std::string getDefinitionsUrl(index::FileIdx File, uint32_t Offset) const;

  /// \p View is "symbol" for the references, or "def", "callers" and so on.
  std::string getSymbolUrl(query::Symbol Sym,
                           llvm::StringRef View = "symbol") const;
  /// \p SymbolId is a result of query::encodeSymbol.
  std::string getSymbolUrl(llvm::StringRef SymbolId,
                           llvm::StringRef View) const;

private:
  const query::IndexSnapshot &Snapshot;
  std::string RootUrl;
  std::vector<std::string> *LinkedRoutes;
};

} // namespace xref::web

#endif
