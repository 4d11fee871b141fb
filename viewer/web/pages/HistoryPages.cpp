//===- HistoryPages.cpp - The pages for a file's commits and diffs --------===//

#include "viewer/history/GitHistory.h"
#include "viewer/web/pages/FileToolbar.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/Widgets.h"

#include "llvm/ADT/StringExtras.h"

#include <string>
#include <vector>

using llvm::StringRef;

namespace xref::web::pages {

using index::FileIdx;
using render::Html;

constexpr size_t CommitsPerPage = 100, ShortIdLength = 10;

/// \p Commits are those after the newest \p SkipCount. If they do not fit on
/// the page, the pager links to a next one.
static Html renderCommits(const RequestContext &Ctx, FileIdx File,
                          llvm::ArrayRef<history::Commit> Commits,
                          size_t SkipCount) {
  if (Commits.empty())
    return Html(R"(<p class="empty">No commit has changed this file.</p>)");
  const llvm::ArrayRef PageCommits = Commits.take_front(CommitsPerPage);
  Html Out("<ol class=\"panel items\">\n");
  for (const history::Commit &Commit : PageCommits) {
    Out.appendFormat(R"(<li><div><a href="{}">{}</a>)"
                     "<small>{} · <time>{}</time></small></div>",
                     Ctx.Urls.getFileUrl(File, "diff", {{"r", Commit.Id}}),
                     Commit.Subject, Commit.Author,
                     render::formatDate(Commit.AuthorTime));
    Out.appendFormat(R"(<a class="commit-id" href="{}" )"
                     "title=\"The file as of this commit\">{}</a></li>\n",
                     Ctx.Urls.getFileUrl(File, "xref", {{"r", Commit.Id}}),
                     Commit.Id.substr(0, ShortIdLength));
  }
  const PageRange Range{.Begin = SkipCount,
                        .End = SkipCount + PageCommits.size(),
                        .TotalCount = SkipCount + Commits.size(),
                        .PageSize = CommitsPerPage};
  Out.appendFormat("</ol>{}", render::renderPager(Ctx, Range));
  return Out;
}

Response handleHistoryPage(const RequestContext &Ctx, FileIdx File) {
  const size_t SkipCount = Ctx.getIntegerParameter("start", 0);
  llvm::Expected<std::vector<history::Commit>> Commits =
      history::readFileHistory(Ctx.Snapshot, File, SkipCount,
                               CommitsPerPage + 1);
  if (!Commits)
    return render::renderErrorPage(Ctx, HttpStatus::NotFound,
                                   Commits.takeError());
  const StringRef Path = Ctx.Snapshot.getReader().getPath(File);
  return render::renderPage(
      Ctx, {.Title = "History of " + Path.str(),
            .BodyClass = "list-page narrow",
            .Toolbar = renderFileToolbar(Ctx, File),
            .Content = renderCommits(Ctx, File, *Commits, SkipCount)});
}

/// Accepts REVISION, or PATH@REVISION as OpenGrok writes it.
static StringRef getRevisionParameter(const RequestContext &Ctx,
                                      StringRef Name) {
  const StringRef Value = Ctx.getParameter(Name);
  return Value.substr(Value.rfind('@') + 1);
}

static StringRef getDiffLineCssClass(StringRef Line) {
  if (Line.starts_with("+"))
    return "added";
  if (Line.starts_with("-"))
    return "removed";
  return Line.starts_with("@") ? "hunk" : "unchanged";
}

/// Renders the hunks of the unified diff \p Patch, without its file headers.
static Html renderDiff(const RequestContext &Ctx, FileIdx File,
                       StringRef OldRevision, StringRef NewRevision,
                       StringRef Patch) {
  Html Out(R"(<section class="panel diff"><h3>)");
  if (OldRevision.empty())
    Out.appendFormat("Changes in");
  else
    Out.appendFormat("Changes from {} to",
                     OldRevision.take_front(ShortIdLength));
  Out.appendFormat(
      " <a href=\"{}\">{}</a></h3>\n",
      Ctx.Urls.getFileUrl(File, "xref", {{"r", NewRevision.str()}}),
      NewRevision.take_front(ShortIdLength));

  bool IsInHunk = false;
  for (const StringRef Line : llvm::split(Patch.rtrim('\n'), '\n')) {
    if (Line.starts_with("@@"))
      IsInHunk = true;
    else if (Line.starts_with("diff "))
      IsInHunk = false;
    if (IsInHunk)
      Out.appendFormat("<div class=\"{}\">{}</div>\n",
                       getDiffLineCssClass(Line), Line.rtrim('\r'));
  }
  Out.appendFormat("</section>\n");
  return Out;
}

Response handleDiffPage(const RequestContext &Ctx, FileIdx File) {
  const StringRef OldRevision = getRevisionParameter(Ctx, "r1");
  const StringRef NewRevision =
      getRevisionParameter(Ctx, Ctx.getParameter("r2").empty() ? "r" : "r2");
  llvm::Expected<std::string> Patch =
      history::readFileDiff(Ctx.Snapshot, File, OldRevision, NewRevision);
  if (!Patch)
    return render::renderErrorPage(Ctx, HttpStatus::NotFound,
                                   Patch.takeError());
  const StringRef Path = Ctx.Snapshot.getReader().getPath(File);
  return render::renderPage(Ctx, {.Title = "Changes to " + Path.str(),
                                  .Toolbar = renderFileToolbar(Ctx, File),
                                  .Content = renderDiff(Ctx, File, OldRevision,
                                                        NewRevision, *Patch)});
}

} // namespace xref::web::pages
