//===- UrlBuilder.cpp - Build the URLs of pages ---------------------------===//

#include "viewer/web/UrlBuilder.h"

#include "support/Hash.h"
#include "support/encoding/Uri.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/LineTable.h"
#include "viewer/web/assets/Assets.h"

#include "llvm/ADT/StringExtras.h"

#include <cassert>

using llvm::StringRef;

namespace xref::web {

using index::FileIdx;
using query::IndexSnapshot;

constexpr StringRef ExternalPrefix = "@external", ParentPrefix = "@parent/";

std::string encodeUrlText(StringRef Text) {
  return encoding::encodeUriPath(Text, ":@");
}

std::string getUrlPath(const IndexSnapshot &Snapshot, FileIdx File) {
  StringRef Path = Snapshot.getReader().getPath(File);
  std::string Prefix = Path.starts_with("/") ? ExternalPrefix.str() : "";
  while (Path.consume_front("../"))
    Prefix += ParentPrefix;
  return Prefix + Path.str();
}

std::optional<FileIdx> findFileByUrlPath(const IndexSnapshot &Snapshot,
                                         StringRef UrlPath) {
  const index::IndexReader &Reader = Snapshot.getReader();
  if (const std::optional<FileIdx> File = Reader.findPrimaryVersion(UrlPath))
    return File;
  std::string Prefix;
  while (UrlPath.consume_front(ParentPrefix))
    Prefix += "../";
  if (UrlPath.starts_with((ExternalPrefix + "/").str()))
    UrlPath.consume_front(ExternalPrefix);
  return Reader.findPrimaryVersion(Prefix + UrlPath.str());
}

std::string getExportedPagePath(StringRef Route) {
  if (Route.empty())
    return "index.html";
  // The tilde avoids a collision with the page of a file named "index".
  if (Route.ends_with("/"))
    return Route.str() + "~index.html";
  // File systems limit a name to 255 bytes.
  constexpr size_t MaxNameBytes = 200;
  const size_t NameOffset = Route.rfind('/') + 1;
  if (Route.size() - NameOffset > MaxNameBytes)
    return Route.take_front(NameOffset).str() +
           llvm::utohexstr(support::hashBytes(Route)) + ".html";
  return Route.str() + ".html";
}

UrlBuilder::UrlBuilder(const IndexSnapshot &Snapshot, StringRef BaseRoute,
                       std::vector<std::string> *LinkedRoutes)
    : Snapshot(Snapshot), LinkedRoutes(LinkedRoutes) {
  for (size_t Depth = BaseRoute.count('/'); Depth > 0; --Depth)
    RootUrl += "../";
  if (RootUrl.empty())
    RootUrl = "./";
}

std::string UrlBuilder::getRouteUrl(const llvm::Twine &Route,
                                    const QueryParameters &Parameters) const {
  if (isExport()) {
    LinkedRoutes->push_back(Route.str());
    return RootUrl + encodeUrlText(getExportedPagePath(LinkedRoutes->back()));
  }
  std::string Url = RootUrl + encodeUrlText(Route.str());
  char Separator = '?';
  for (const auto &[Name, Value] : Parameters) {
    if (Value.empty())
      continue;
    Url += Separator + encodeUrlText(Name) + "=" + encodeUrlText(Value);
    Separator = '&';
  }
  return Url;
}

std::string UrlBuilder::getSearchUrl(StringRef Query) const {
  return getRouteUrl("", {{"q", Query.str()}});
}

std::string UrlBuilder::getAssetUrl(StringRef Name) const {
  return RootUrl + "assets/" + Name.str() + "?v=" + assets::getAssetsVersion();
}

std::string UrlBuilder::getDirectoryUrl(StringRef UrlPath) const {
  assert((UrlPath.empty() || UrlPath.ends_with("/")) &&
         "a directory's path ends in a slash");
  return UrlPath.empty() ? getRouteUrl("") : getRouteUrl("xref/" + UrlPath);
}

std::string UrlBuilder::getFileUrl(FileIdx File, StringRef View,
                                   const QueryParameters &Parameters) const {
  return getRouteUrl(View + "/" + getUrlPath(Snapshot, File), Parameters);
}

std::string UrlBuilder::getLineUrl(FileIdx File, uint32_t LineNumber) const {
  return getFileUrl(File) + "#" + std::to_string(LineNumber);
}

std::string UrlBuilder::findLineUrl(FileIdx File, uint32_t Offset) const {
  source::LineReader Lines(Snapshot.getReader(), File);
  return getLineUrl(File, Lines.getLineAtOffset(Offset).Number);
}

std::string UrlBuilder::getDefinitionsUrl(FileIdx File, uint32_t Offset) const {
  return getRouteUrl("definitions/" + getUrlPath(Snapshot, File) + "/" +
                     llvm::Twine(Offset));
}

std::string UrlBuilder::getSymbolUrl(query::Symbol Sym, StringRef View) const {
  return getSymbolUrl(query::encodeSymbol(Snapshot, Sym), View);
}

std::string UrlBuilder::getSymbolUrl(StringRef SymbolId, StringRef View) const {
  // An export cannot redirect, but the references page lists definitions first.
  if (isExport() && View == "def")
    View = "symbol";
  return getRouteUrl(View + "/" + SymbolId);
}

} // namespace xref::web
