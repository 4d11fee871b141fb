//===- FileToolbar.cpp - The toolbar of every page about one file ---------===//

#include "viewer/web/pages/FileToolbar.h"

#include "viewer/web/render/Widgets.h"

namespace xref::web::pages {

using render::Html;
using render::renderNavLink;

bool isBlameRequested(const RequestContext &Ctx) {
  return Ctx.getParameter("a") == "true";
}

static Html renderViewTabs(const RequestContext &Ctx, index::FileIdx File) {
  const UrlBuilder &Urls = Ctx.Urls;
  const bool IsSource = Ctx.View == "xref" && Ctx.getParameter("r").empty();
  Html Out = renderNavLink("Source", Urls.getFileUrl(File),
                           IsSource && !isBlameRequested(Ctx));
  Out.append(renderNavLink("Blame",
                           Urls.getFileUrl(File, "xref", {{"a", "true"}}),
                           IsSource && isBlameRequested(Ctx)));
  Out.append(renderNavLink("History", Urls.getFileUrl(File, "history"),
                           Ctx.View == "history"));
  Out.append(
      renderNavLink("Raw", Urls.getFileUrl(File, "raw"), /*IsCurrent=*/false));
  return Out;
}

Html renderFileToolbar(const RequestContext &Ctx, index::FileIdx File) {
  // source.js reveals the hidden elements if the page has an outline.
  return Html(R"({}<a class="current-symbol" hidden></a><nav class="tabs">)"
              R"(<button class="outline-toggle" hidden>Outline</button>)"
              "{}</nav>",
              render::renderBreadcrumbs(Ctx, getUrlPath(Ctx.Snapshot, File)),
              Ctx.isExport() ? Html() : renderViewTabs(Ctx, File));
}

} // namespace xref::web::pages
