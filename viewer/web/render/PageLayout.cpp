//===- PageLayout.cpp - Wrap a page's content in the header and footer ----===//

#include "viewer/web/render/PageLayout.h"

#include "viewer/api/Status.h"
#include "viewer/web/Responses.h"
#include "viewer/web/render/Formatting.h"

#include <utility>

using llvm::StringRef;

namespace xref::web::render {

static Html renderHead(const RequestContext &Ctx, StringRef PageTitle) {
  const UrlBuilder &Urls = Ctx.Urls;
  Html Out(R"(<!doctype html>
<html lang="en" data-root="{}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}{}{}</title>
)",
           Urls.getRootUrl(), PageTitle, PageTitle.empty() ? "" : " – ",
           Ctx.Site.getProjectName());
  // An export has no server to send the policy as a header or to run searches.
  if (Ctx.isExport())
    Out.appendFormat(
        R"(<meta http-equiv="Content-Security-Policy" content="{}">
<meta name="symbols" content="{}">)",
        ContentSecurityPolicy, Urls.getAssetUrl("symbols.js"));
  else
    Out.appendFormat(
        R"(<link rel="search" type="application/opensearchdescription+xml" )"
        R"(title="xref" href="{}">)",
        Urls.getRouteUrl("opensearch"));
  Out.appendFormat(R"(
<link rel="stylesheet" href="{}"><link rel="icon" href="{}">
<script defer src="{}"></script></head>
)",
                   Urls.getAssetUrl("xref.css"), Urls.getAssetUrl("icon.svg"),
                   Urls.getAssetUrl("xref.js"));
  return Out;
}

static Html renderSearchInput(const RequestContext &Ctx, StringRef Query) {
  return Html(
      R"(<form class="search" role="search" action="{}">
<input name="q" value="{}" placeholder="{}" aria-label="Search" )"
      R"(role="combobox" aria-expanded="false" )"
      R"(aria-controls="search-suggestions" autocomplete="off" )"
      R"(autocapitalize="off" spellcheck="false"><kbd>/</kbd>
<div class="suggestions" id="search-suggestions" role="listbox" hidden></div>
</form>)",
      Ctx.Urls.getRouteUrl(""), Query,
      Ctx.isExport() ? "Search symbols and files"
                     : "Search symbols, files and text");
}

static Html renderTopBar(const RequestContext &Ctx, StringRef Query) {
  Html Out(
      R"(<div class="top-bar">
<a class="home-link" href="{}">)"
      R"(<img src="{}" alt="xref" width="22" height="22"><span>{}</span></a>
{})",
      Ctx.Urls.getRouteUrl(""), Ctx.Urls.getAssetUrl("icon.svg"),
      Ctx.Site.getProjectName(), renderSearchInput(Ctx, Query));
  if (!Ctx.isExport())
    Out.appendFormat(R"(<a class="advanced-link" href="{}">Advanced</a>)",
                     Ctx.Urls.getRouteUrl("search"));
  const uint32_t DiagnosticCount = api::getStoredProblemCount(Ctx.Snapshot);
  if (DiagnosticCount > 0)
    Out.appendFormat(R"(<a class="problems" href="{}" )"
                     R"(title="Results may be incomplete">{}</a>)",
                     Ctx.Urls.getRouteUrl("status"),
                     formatCount(DiagnosticCount, "problem"));
  Out.appendFormat("</div>\n");
  return Out;
}

static Html renderFooter() {
  return Html(R"(<footer><ul class="legend">
<li><span class="ref">reference, declaration</span> → definition</li>
<li><span class="def">definition</span> → references, declarations, derived classes, virtual overrides</li>
<li><span class="ambiguous">reference to multiple definitions</span> → definitions</li>
<li><span class="def unused">unreferenced</span></li>
</ul><p class="shortcuts"><kbd>n</kbd><kbd>p</kbd> references <kbd>1</kbd> tooltip <kbd>u</kbd> back</p>
</footer>)");
}

Response renderPage(const RequestContext &Ctx, PageParts Page,
                    HttpStatus Status) {
  Html Prologue = renderHead(Ctx, Page.Title);
  Prologue.appendFormat(R"(<body class="{}"><header>{})", Page.BodyClass,
                        renderTopBar(Ctx, Page.Query));
  if (!Page.Toolbar.empty())
    Prologue.appendFormat(R"(<div class="toolbar">{}</div>)", Page.Toolbar);
  Prologue.appendFormat("</header>\n<main>\n");
  if (Page.ShouldShowWarnings)
    for (const api::Warning &Entry : Ctx.Log.getWarnings())
      Prologue.appendFormat("<p class=\"notice\">Warning: {}</p>\n",
                            Entry.Message);

  // The content can be megabytes long, so its buffer becomes the response.
  Page.Content.prepend(Prologue);
  Page.Content.appendFormat("</main>\n{}</body></html>\n", renderFooter());
  return makeHtmlResponse(Page.Content.takeString(), Status);
}

static StringRef getErrorTitle(HttpStatus Status) {
  switch (Status) {
  case HttpStatus::BadRequest:
    return "Bad request";
  case HttpStatus::NotFound:
    return "Not found";
  default:
    return "Server error";
  }
}

Response renderErrorPage(const RequestContext &Ctx, HttpStatus Status,
                         const llvm::Twine &Message, StringRef Query) {
  PageParts Page{.Title = getErrorTitle(Status).str(), .Query = Query.str()};
  Page.Content.appendFormat(
      R"(<div class="empty error"><h1>{}</h1><p>{}</p></div>)", Page.Title,
      Message.str());
  return renderPage(Ctx, std::move(Page), Status);
}

Response renderErrorPage(const RequestContext &Ctx, HttpStatus Status,
                         llvm::Error Err, StringRef Query) {
  return renderErrorPage(Ctx, Status, llvm::toString(std::move(Err)), Query);
}

} // namespace xref::web::render
