//===- StatusPage.cpp - The page that lists the problems of the index -----===//

#include "viewer/api/Status.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/Widgets.h"

namespace xref::web::pages {

using render::Html;

constexpr size_t ProblemsPerPage = 200;

static Html renderProblems(const RequestContext &Ctx,
                           const api::StatusResult &Status) {
  const PageRange Range = Ctx.getPageRange(Status.Info, ProblemsPerPage);
  if (Range.TotalCount == 0)
    return Html(R"(<p class="empty">The merge reported no problems.</p>)");
  Html Out("<h1>Results may be incomplete</h1><ol class=\"panel items\">\n");
  for (const api::Problem &Problem : Status.Problems)
    Out.appendFormat("<li>{}</li>\n", Problem.Message);
  Out.appendFormat("</ol>{}", render::renderPager(Ctx, Range));
  return Out;
}

Response handleStatusPage(const RequestContext &Ctx) {
  const api::StatusResult Status = Ctx.Log.takeResult(api::getStatus(
      Ctx.Snapshot, {.Options = Ctx.makePageOptions(ProblemsPerPage)}));
  return render::renderPage(Ctx, {.Title = "Status",
                                  .BodyClass = "list-page narrow",
                                  .Content = renderProblems(Ctx, Status),
                                  .ShouldShowWarnings = false});
}

} // namespace xref::web::pages
