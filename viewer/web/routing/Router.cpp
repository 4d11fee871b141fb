//===- Router.cpp - Dispatch a request to the handler of its route --------===//

#include "viewer/web/routing/Router.h"

#include "viewer/api/Navigation.h"
#include "viewer/query/Symbols.h"
#include "viewer/web/Responses.h"
#include "viewer/web/assets/Assets.h"
#include "viewer/web/endpoints/Endpoints.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/routing/LegacyUrls.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <optional>
#include <utility>

using llvm::StringRef;

namespace xref::web::routing {

using index::FileIdx;
using query::Symbol;
using render::renderErrorPage;

using FileHandler = Response (*)(const RequestContext &, FileIdx);
using SymbolHandler = Response (*)(const RequestContext &, Symbol);

/// Returns null unless the resource of \p View is a file.
static FileHandler findFileHandler(StringRef View) {
  return llvm::StringSwitch<FileHandler>(View)
      .Case("xref", pages::handleSourcePage)
      .Cases({"raw", "download"}, pages::handleRawFile)
      .Case("more", pages::handleMatchingLinesPage)
      .Case("history", pages::handleHistoryPage)
      .Case("diff", pages::handleDiffPage)
      .Default(nullptr);
}

/// Returns null unless the resource of \p View is a symbol id.
static SymbolHandler findSymbolHandler(StringRef View) {
  return llvm::StringSwitch<SymbolHandler>(View)
      .Case("symbol", pages::handleReferencesPage)
      .Case("about", pages::handleSymbolTooltip)
      .Cases({"callers", "callees", "bases", "derived"}, pages::handleTreePage)
      .Case("def",
            [](const RequestContext &Ctx, Symbol Sym) {
              return pages::handleDefinitionsPage(Ctx, {.Symbols = {Sym}});
            })
      .Default(nullptr);
}

static Response routeFrontPage(const RequestContext &Ctx) {
  if (const StringRef Query = Ctx.getParameter("q").trim(); !Query.empty())
    return pages::handleSearchPage(Ctx, Query);
  return pages::handleDirectoryPage(Ctx, "", listDirectory(Ctx.Snapshot, ""));
}

static Response routeFileView(const RequestContext &Ctx, FileHandler Handler) {
  if (const std::optional<FileIdx> File =
          findFileByUrlPath(Ctx.Snapshot, Ctx.Resource))
    return Handler(Ctx, *File);
  if (Ctx.View == "xref") {
    std::string Directory = Ctx.Resource.str();
    if (!Directory.empty() && !Directory.ends_with('/'))
      Directory += '/';
    const std::vector<DirectoryEntry> Entries =
        listDirectory(Ctx.Snapshot, Directory);
    if (Directory.empty() || !Entries.empty())
      return pages::handleDirectoryPage(Ctx, Directory, Entries);
  }
  if (std::optional<Response> Redirect = redirectOpenGrokProjectUrl(Ctx))
    return std::move(*Redirect);
  return renderErrorPage(Ctx, HttpStatus::NotFound,
                         "the index has no file '" + Ctx.Resource + "'");
}

static Response routeSymbolView(const RequestContext &Ctx,
                                SymbolHandler Handler) {
  if (const std::optional<Symbol> Sym =
          query::decodeSymbol(Ctx.Snapshot, Ctx.Resource))
    return Handler(Ctx, *Sym);
  return renderErrorPage(Ctx, HttpStatus::NotFound,
                         "the index has no symbol with the id '" +
                             Ctx.Resource + "'; search for it by name");
}

/// The resource is FILE/OFFSET.
static Response routeDefinitionsView(const RequestContext &Ctx) {
  const auto [UrlPath, OffsetText] = Ctx.Resource.rsplit('/');
  const std::optional<FileIdx> File = findFileByUrlPath(Ctx.Snapshot, UrlPath);
  uint32_t Offset = 0;
  if (!File || !llvm::to_integer(OffsetText, Offset, 10))
    return renderErrorPage(Ctx, HttpStatus::NotFound,
                           "the index has no position '" + Ctx.Resource + "'");
  const api::TargetResult Target = Ctx.Log.takeResult(
      api::resolveTarget(Ctx.Snapshot, {api::FilePosition{*File, Offset},
                                        {.ShouldCheckFiles = false}}));
  return pages::handleDefinitionsPage(Ctx, Target.Resolution);
}

/// As in llvm-cs, a route with no view is a path or else a search query.
static Response routeUnknownView(const RequestContext &Ctx) {
  if (std::optional<Response> Redirect = redirectLlvmCsUrl(Ctx))
    return std::move(*Redirect);
  return pages::handleSearchPage(Ctx, Ctx.Route);
}

static Response handleAsset(const RequestContext &Ctx) {
  // A week of caching is safe because an asset's URL includes a content hash.
  for (const auto &[Name, ContentType, Contents] : assets::getAssets())
    if (Name == Ctx.Resource)
      return {.ContentType = ContentType.str(),
              .Body = Contents.str(),
              .Headers = {{"Cache-Control", "max-age=604800"}}};
  return renderErrorPage(Ctx, HttpStatus::NotFound,
                         "unknown asset '" + Ctx.Resource + "'");
}

static Response handleOpenSearchDescription(const RequestContext &Ctx) {
  render::Html Document(R"(<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
<ShortName>xref</ShortName><Description>Search {}</Description>
<Url type="text/html" template="{}"/></OpenSearchDescription>
)",
                        Ctx.Site.getProjectName(), "./?q={searchTerms}");
  return {.ContentType = "application/opensearchdescription+xml",
          .Body = Document.takeString()};
}

static Response routeRequest(const RequestContext &Ctx) {
  if (Ctx.Route.empty())
    return routeFrontPage(Ctx);
  if (Ctx.Route == "search" || Ctx.Route == "s")
    return pages::handleOpenGrokSearchPage(Ctx);
  if (Ctx.Route == "status")
    return pages::handleStatusPage(Ctx);
  if (Ctx.Route == "opensearch")
    return handleOpenSearchDescription(Ctx);
  if (Ctx.Route == "favicon.ico" || Ctx.Route == "robots.txt")
    return makeTextResponse("", HttpStatus::NotFound);
  if (!Ctx.Route.contains('/') && Ctx.View != "xref")
    return routeUnknownView(Ctx);

  if (Ctx.View == "assets")
    return handleAsset(Ctx);
  if (Ctx.View == "api") {
    StringRef Endpoint = Ctx.Resource;
    if (Endpoint.consume_front("v1/"))
      return endpoints::handleOpenGrokApi(Ctx, Endpoint);
    return endpoints::handleQueryApi(Ctx, Endpoint);
  }
  if (Ctx.View == "definitions")
    return routeDefinitionsView(Ctx);
  if (const FileHandler Handler = findFileHandler(Ctx.View))
    return routeFileView(Ctx, Handler);
  if (const SymbolHandler Handler = findSymbolHandler(Ctx.View))
    return routeSymbolView(Ctx, Handler);
  return routeUnknownView(Ctx);
}

Response handleRequest(const SiteState &Site, const Request &HttpRequest,
                       std::vector<std::string> *LinkedRoutes) {
  const RequestContext Ctx(Site, HttpRequest, LinkedRoutes);
  Response Reply = routeRequest(Ctx);
  // The error page needs the assets, which do not depend on the index.
  if (Ctx.View == "assets")
    return Reply;
  llvm::Error Err = Ctx.Log.checkForErrors(Ctx.Snapshot);
  if (!Err)
    return Reply;
  if (Ctx.View == "api")
    return makeJsonError(HttpStatus::InternalError, std::move(Err));
  return renderErrorPage(Ctx, HttpStatus::InternalError, std::move(Err));
}

} // namespace xref::web::routing
