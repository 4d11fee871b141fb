//===- SymbolHeader.cpp - The header of every page about one symbol -------===//

#include "viewer/web/pages/SymbolHeader.h"

#include "viewer/query/Symbols.h"
#include "viewer/web/render/SyntaxHighlighter.h"
#include "viewer/web/render/Widgets.h"

#include <algorithm>
#include <string>
#include <utility>

using llvm::StringRef;

namespace xref::web::pages {

using format::SymbolKind;
using render::Html;

api::SymbolInfo describeSymbol(const RequestContext &Ctx, query::Symbol Sym) {
  api::SymbolInfoResult Result = Ctx.Log.takeResult(
      api::getSymbolInfo(Ctx.Snapshot, {.Target = api::makeSymbolTarget(Sym),
                                        .ShouldListOccurrences = false}));
  if (Result.Symbols.empty())
    return {Sym};
  return std::move(Result.Symbols.front());
}

Html renderSymbolSummary(const query::IndexSnapshot &Snapshot,
                         const api::SymbolInfo &Info) {
  const query::Symbol Sym = Info.Sym;
  const SymbolKind Kind = query::getSymbolKind(Snapshot, Sym);
  const std::string QualifiedName = query::getQualifiedName(Snapshot, Sym);
  const size_t NameLength = std::min(query::getSymbolName(Snapshot, Sym).size(),
                                     QualifiedName.size());
  const query::DeclText &Text = Info.Text;

  Html Out(R"(<div class="symbol-summary"><h1>{})"
           R"(<span class="name"><span>{}</span>{}</span> )"
           "<small>{}</small></h1>\n",
           render::renderKindIcon(Kind),
           StringRef(QualifiedName).drop_back(NameLength),
           StringRef(QualifiedName).take_back(NameLength),
           format::getKindName(Kind));
  if (!Text.Signature.empty())
    Out.appendFormat("<pre class=\"signature\">{}</pre>\n",
                     render::highlightCode(Text.Signature));
  if (Info.DeprecationMessage)
    Out.appendFormat("<p class=\"doc\"><b>{}</b></p>\n",
                     api::formatDeprecation(Info));
  if (!Text.DocComment.empty())
    Out.appendFormat("<p class=\"doc\">{}</p>\n", Text.DocComment);
  Out.appendFormat("</div>\n");
  return Out;
}

Html renderSymbolHeader(const RequestContext &Ctx,
                        const api::SymbolInfo &Info) {
  const query::Symbol Sym = Info.Sym;
  Html Out = renderSymbolSummary(Ctx.Snapshot, Info);
  const auto AddTab = [&](StringRef Label, StringRef View) {
    Out.append(render::renderNavLink(Label, Ctx.Urls.getSymbolUrl(Sym, View),
                                     Ctx.View == View));
  };
  Out.appendFormat(R"(<nav class="tabs views">)");
  AddTab("Cross References", "symbol");
  const SymbolKind Kind = query::getSymbolKind(Ctx.Snapshot, Sym);
  if (format::isCallable(Kind)) {
    AddTab("Callers", "callers");
    AddTab("Callees", "callees");
  }
  if (format::isRecord(Kind)) {
    AddTab("Bases", "bases");
    AddTab("Derived", "derived");
  }
  Out.appendFormat("</nav>\n");
  return Out;
}

} // namespace xref::web::pages
