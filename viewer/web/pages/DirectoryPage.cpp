//===- DirectoryPage.cpp - The page that lists a directory ----------------===//

#include "viewer/api/Status.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/Widgets.h"

#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::web::pages {

using render::formatInteger;
using render::Html;

static Html renderIndexStatistics(const RequestContext &Ctx) {
  const api::IndexStatistics Statistics =
      api::getIndexStatistics(Ctx.Snapshot.getReader());
  Html Out(R"(<h1>{}</h1><dl class="statistics">)", Ctx.Site.getProjectName());
  const auto AddStatistic = [&](StringRef Label, uint64_t Value) {
    Out.appendFormat("<div><dt>{}</dt><dd>{}</dd></div>", Label,
                     formatInteger(Value));
  };
  AddStatistic("files", Statistics.FileCount);
  AddStatistic("translation units", Statistics.UnitCount);
  AddStatistic("symbols", Statistics.SymbolCount);
  AddStatistic("occurrences", Statistics.OccurrenceCount);
  Out.appendFormat("</dl>\n");
  return Out;
}

static Html renderEntryTable(const RequestContext &Ctx, StringRef UrlPath,
                             ArrayRef<DirectoryEntry> Entries) {
  Html Out(R"(<table class="panel listing"><thead><tr><th>Name</th>)"
           "<th>Files</th><th>Occurrences</th><th>Size</th></tr></thead>\n");
  for (const DirectoryEntry &Entry : Entries)
    Out.appendFormat(R"(<tr><td><a class="{}" href="{}">{}</a></td>)"
                     "<td>{}</td><td>{}</td><td>{}</td></tr>\n",
                     Entry.isDirectory() ? "directory" : "file",
                     Ctx.Urls.getRouteUrl("xref/" + UrlPath + Entry.Name),
                     StringRef(Entry.Name).rtrim('/'),
                     Entry.isDirectory() ? formatInteger(Entry.FileCount) : "",
                     formatInteger(Entry.OccurrenceCount),
                     render::formatByteSize(Entry.ByteCount));
  Out.appendFormat("</table>\n");
  return Out;
}

Response handleDirectoryPage(const RequestContext &Ctx, StringRef UrlPath,
                             ArrayRef<DirectoryEntry> Entries) {
  render::PageParts Page{.Title = UrlPath.str(),
                         .BodyClass = "list-page narrow"};
  if (UrlPath.empty())
    Page.Content = renderIndexStatistics(Ctx);
  else
    Page.Toolbar = render::renderBreadcrumbs(Ctx, UrlPath);
  Page.Content.append(renderEntryTable(Ctx, UrlPath, Entries));
  return render::renderPage(Ctx, std::move(Page));
}

} // namespace xref::web::pages
