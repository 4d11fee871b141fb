//===- NoMatches.cpp - The message and corrections for an empty search ----===//

#include "viewer/web/pages/NoMatches.h"

namespace xref::web::pages {

render::Html renderNoMatches(const RequestContext &Ctx,
                             llvm::ArrayRef<api::QueryCorrection> Corrections) {
  render::Html Out(R"(<div class="empty"><p>No matches.</p>)");
  if (!Corrections.empty()) {
    Out.appendFormat(R"(<p class="corrections">Did you mean)");
    for (const auto &[SymbolName, Query] : Corrections)
      Out.appendFormat(R"( <a href="{}">{}</a>)", Ctx.Urls.getSearchUrl(Query),
                       SymbolName);
    Out.appendFormat("</p>");
  }
  Out.appendFormat("</div>");
  return Out;
}

} // namespace xref::web::pages
