//===- Widgets.cpp - Render the small elements that several pages have ----===//

#include "viewer/web/render/Widgets.h"

#include "viewer/query/Symbols.h"
#include "viewer/web/render/Formatting.h"

#include <algorithm>
#include <cassert>

using llvm::StringRef;

namespace xref::web::render {

Html renderNavLink(StringRef Label, StringRef Url, bool IsCurrent) {
  return Html(R"(<a href="{}"{}>{}</a>)", Url,
              IsCurrent ? Html(R"( aria-current="page")") : Html(), Label);
}

Html renderPager(const RequestContext &Ctx, const PageRange &Range) {
  if (Range.End - Range.Begin == Range.TotalCount)
    return {};
  assert(Range.PageSize > 0 && "a paginated list has a page size");
  // The first and last pages are linked too.
  constexpr size_t MaxLinkDistance = 2;
  const size_t CurrentPage = Range.Begin / Range.PageSize;
  const size_t LastPage = (Range.TotalCount - 1) / Range.PageSize;
  const auto GetPageUrl = [&](size_t FirstItem) {
    return Ctx.getUrlWithParameters(
        {{"start", FirstItem > 0 ? std::to_string(FirstItem) : ""}});
  };

  Html Out(R"(<nav class="pager" aria-label="Pages">)");
  if (Range.Begin > 0)
    Out.appendFormat(
        R"(<a rel="prev" href="{}">Previous</a>)",
        GetPageUrl(Range.Begin - std::min(Range.Begin, Range.PageSize)));
  for (size_t Page = 0; Page <= LastPage; ++Page) {
    const size_t Distance =
        std::max(Page, CurrentPage) - std::min(Page, CurrentPage);
    if (Page == 0 || Page == LastPage || Distance <= MaxLinkDistance)
      Out.append(renderNavLink(formatInteger(Page + 1),
                               GetPageUrl(Page * Range.PageSize),
                               Page == CurrentPage));
    else if (Distance == MaxLinkDistance + 1)
      Out.appendFormat("<span>…</span>");
  }
  if (Range.End < Range.TotalCount)
    Out.appendFormat(R"(<a rel="next" href="{}">Next</a>)",
                     GetPageUrl(Range.End));
  Out.appendFormat("</nav>\n");
  return Out;
}

Html renderBreadcrumbs(const RequestContext &Ctx, StringRef UrlPath) {
  Html Out(R"(<nav class="breadcrumbs" aria-label="Path"><a href="{}">{}</a>)",
           Ctx.Urls.getDirectoryUrl(""), Ctx.Site.getProjectName());
  for (StringRef Suffix = UrlPath; !Suffix.empty();) {
    const auto [Component, NextSuffix] = Suffix.split('/');
    if (NextSuffix.empty())
      Out.appendFormat("<span>/</span><b>{}</b>", Component);
    else
      Out.appendFormat(
          R"(<span>/</span><a href="{}">{}</a>)",
          Ctx.Urls.getDirectoryUrl(UrlPath.drop_back(NextSuffix.size())),
          Component);
    Suffix = NextSuffix;
  }
  Out.appendFormat("</nav>");
  return Out;
}

Html renderKindIcon(format::SymbolKind Kind) {
  return Html(R"(<span class="kind-icon" data-kind="{}"></span>)",
              format::getKindName(Kind));
}

Html renderSymbolLink(const RequestContext &Ctx, query::Symbol Sym) {
  return Html(R"(<a class="label" href="{}">{}{}</a>)",
              Ctx.Urls.getSymbolUrl(Sym),
              renderKindIcon(query::getSymbolKind(Ctx.Snapshot, Sym)),
              query::getQualifiedName(Ctx.Snapshot, Sym));
}

} // namespace xref::web::render
