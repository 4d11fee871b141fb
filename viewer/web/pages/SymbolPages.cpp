//===- SymbolPages.cpp - A symbol's references and definitions pages ------===//

#include "viewer/api/Navigation.h"
#include "viewer/api/SymbolInfo.h"
#include "viewer/query/Symbols.h"
#include "viewer/web/Responses.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/pages/SymbolHeader.h"
#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/RowWriter.h"
#include "viewer/web/render/Widgets.h"

#include "llvm/ADT/STLExtras.h"
#include <utility>

using llvm::StringRef;

namespace xref::web::pages {

using query::Symbol;
using render::formatInteger;
using render::Html;

constexpr size_t RowsPerPage = 200;

static Html renderFilterForm(const RequestContext &Ctx,
                             const api::SymbolInfo &Info) {
  const StringRef SelectedRole = Ctx.getParameter("role");
  Html RoleLinks;
  const auto AddRoleLink = [&](StringRef Label, StringRef Role, size_t Count) {
    RoleLinks.append(render::renderNavLink(
        Label.str() + " " + formatInteger(Count),
        Ctx.getUrlWithParameters({{"role", Role.str()}, {"start", ""}}),
        Role == SelectedRole));
  };
  AddRoleLink("all", "", Info.RefCount);
  for (const api::RoleCount &Entry : Info.RoleCounts) {
    const StringRef RoleName = Entry.RoleName;
    if (Entry.Count > 0 || RoleName == SelectedRole)
      AddRoleLink(RoleName, RoleName, Entry.Count);
  }
  return Html(
      R"(<form class="filters"><nav class="chips" aria-label="Role">{}</nav>)"
      R"(<input type="hidden" name="role" value="{}">)"
      R"(<input name="path" value="{}" placeholder="Filter by path" )"
      "aria-label=\"Filter by path\" spellcheck=\"false\"></form>\n",
      RoleLinks, SelectedRole, Ctx.getParameter("path"));
}

/// \p Sections has the rows of one page of the result that \p Info summarizes.
static Html renderSections(const RequestContext &Ctx,
                           llvm::ArrayRef<api::Section> Sections,
                           const api::ResultInfo &Info) {
  const PageRange Range = Ctx.getPageRange(Info, RowsPerPage);
  if (Range.TotalCount == 0)
    return Html(R"(<p class="empty">No matches.</p>)");
  Html Out;
  for (const auto &[Kind, Refs, TotalCount] : Sections) {
    Out.appendFormat("<h2>{} <small>{}</small></h2>\n",
                     api::getSectionTitle(Kind), formatInteger(TotalCount));
    Out.append(render::renderOccurrences(Ctx, Refs));
  }
  Out.append(render::renderPager(Ctx, Range));
  return Out;
}

Response handleReferencesPage(const RequestContext &Ctx, Symbol Sym) {
  llvm::Expected<query::Filter> ResultFilter = query::Filter::parse(
      Ctx.getParameterValues("role"), {}, Ctx.getParameterValues("path"));
  if (!ResultFilter)
    return render::renderErrorPage(Ctx, HttpStatus::BadRequest,
                                   ResultFilter.takeError());
  const api::SymbolInfoResult Result = Ctx.Log.takeResult(api::getSymbolInfo(
      Ctx.Snapshot,
      {.Target = api::makeSymbolTarget(Sym),
       .Options = Ctx.makePageOptions(RowsPerPage, std::move(*ResultFilter)),
       .ShouldCountRoles = !Ctx.isExport()}));

  render::PageParts Page{.Title = "Cross References: " +
                                  query::getQualifiedName(Ctx.Snapshot, Sym)};
  for (const api::SymbolInfo &Info : Result.Symbols) {
    Page.Content.append(renderSymbolHeader(Ctx, Info));
    if (!Ctx.isExport())
      Page.Content.append(renderFilterForm(Ctx, Info));
    Page.Content.append(renderSections(Ctx, Info.Sections, Result.Info));
  }
  return render::renderPage(Ctx, std::move(Page));
}

Response handleSymbolTooltip(const RequestContext &Ctx, Symbol Sym) {
  return makeHtmlResponse(
      renderSymbolSummary(Ctx.Snapshot, describeSymbol(Ctx, Sym)).takeString());
}

Response handleDefinitionsPage(const RequestContext &Ctx,
                               const query::TargetResolution &Target) {
  api::RefsResult Result = Ctx.Log.takeResult(api::findDefinitions(
      Ctx.Snapshot,
      {.Target = Target, .Options = Ctx.makePageOptions(RowsPerPage)}));
  const size_t TotalCount = Result.Info.TotalCount.value_or(0);

  const bool HasOneSymbol =
      Target.Symbols.size() == 1 &&
      llvm::all_of(Target.RefsAtPosition, [&](const query::Occurrence &Ref) {
        return Ref.Target == Target.Symbols.front();
      });
  if (HasOneSymbol && !Ctx.isExport()) {
    if (Result.Refs.empty())
      return makeRedirect(Ctx.Urls.getSymbolUrl(Target.Symbols.front()));
    // For a symbol with no definition, the list holds its declarations.
    const query::Occurrence &FirstRef = Result.Refs.front();
    if (TotalCount == 1 || !(FirstRef.Roles & format::role::Definition))
      return makeRedirect(Ctx.Urls.findLineUrl(FirstRef.File, FirstRef.Offset));
  }

  const api::Section Definitions{api::SectionKind::Definitions,
                                 std::move(Result.Refs), TotalCount};
  return render::renderPage(
      Ctx, {.Title = "Multiple Definitions",
            .Content = Html("<h1>Multiple Definitions</h1>\n{}",
                            renderSections(Ctx, Definitions, Result.Info))});
}

} // namespace xref::web::pages
