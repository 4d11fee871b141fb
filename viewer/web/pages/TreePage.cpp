//===- TreePage.cpp - The page for one level of a call or class hierarchy -===//
// tree.js expands a node by fetching the same view of that node's symbol.

#include "support/Algorithm.h"
#include "viewer/api/Relations.h"
#include "viewer/query/Symbols.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/pages/SymbolHeader.h"
#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/RowWriter.h"
#include "viewer/web/render/Widgets.h"

#include "llvm/ADT/StringSwitch.h"
#include <functional>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::web::pages {

using api::RelationEdge;
using api::RelationKind;
using query::Symbol;
using render::Html;
using search::Match;

constexpr size_t NodesPerPage = 100, MaxSitesPerNode = 5;

/// The router passes only the four tree views.
static RelationKind parseRelation(StringRef View) {
  return llvm::StringSwitch<RelationKind>(View)
      .Case("callers", RelationKind::Callers)
      .Case("callees", RelationKind::Callees)
      .Case("bases", RelationKind::Bases)
      .Case("derived", RelationKind::Derived);
}

/// Writes rows for the first \p Edges whose sites are in the file of the first,
/// and the number of other sites.
static void writeSiteRows(Html &Out, const RequestContext &Ctx,
                          const render::RowWriter &Writer,
                          ArrayRef<RelationEdge> Edges) {
  const index::FileIdx File = Edges.front().Site.File;
  std::vector<Match> Matches;
  for (const RelationEdge &Edge : Edges.take_front(MaxSitesPerNode))
    if (Edge.Site.File == File)
      Matches.push_back(Match::createFromOccurrence(Edge.Site));
  for (const search::ResultLine &Line :
       search::buildResultLines(Ctx.Snapshot, File, Matches))
    Writer.writeRow(Out, Line);
  if (Edges.size() > Matches.size())
    Out.appendFormat(R"(<p class="more">and {} more</p>)",
                     render::formatInteger(Edges.size() - Matches.size()));
}

static Html renderNodeLabel(const RequestContext &Ctx,
                            const std::optional<query::GraphNode> &Node) {
  if (!Node)
    return Html(R"html(<span class="label">(file scope)</span>)html");
  const Symbol Sym = std::get<Symbol>(*Node);
  const format::SymbolKind Kind = query::getSymbolKind(Ctx.Snapshot, Sym);
  Html Out;
  if (format::isCallable(Kind) || format::isRecord(Kind))
    Out.appendFormat(R"(<a class="expand" href="{}" aria-label="Expand" )"
                     R"(aria-expanded="false"></a>)",
                     Ctx.Urls.getSymbolUrl(Sym, Ctx.View));
  Out.append(render::renderSymbolLink(Ctx, Sym));
  return Out;
}

/// \p Edges have the same destination.
static Html renderNode(const RequestContext &Ctx,
                       ArrayRef<RelationEdge> Edges) {
  const render::RowWriter Writer(Ctx, Edges.front().Site.File);
  Html Out("<li><div class=\"tree-node\">{}{}</div>\n",
           renderNodeLabel(Ctx, Edges.front().Destination),
           Writer.renderFileLink());
  writeSiteRows(Out, Ctx, Writer, Edges);
  Out.appendFormat("</li>\n");
  return Out;
}

static StringRef getRelationLabel(StringRef View) {
  return View == "derived" ? "derived classes" : View;
}

static Html renderTree(const RequestContext &Ctx,
                       const api::RelationsResult &Result) {
  const PageRange Range = Ctx.getPageRange(Result.Info, NodesPerPage);
  Html Out("<div class=\"tree\"><ul>\n");
  for (const ArrayRef<RelationEdge> Edges : support::groupConsecutive(
           ArrayRef(Result.Edges), std::mem_fn(&RelationEdge::Destination)))
    Out.append(renderNode(Ctx, Edges));
  for (const Symbol &Method : Result.BaseMethods)
    Out.appendFormat(R"(<li class="more">Virtual calls may come from the )"
                     R"(<a href="{}">callers of {}</a>.</li>)",
                     Ctx.Urls.getSymbolUrl(Method, Ctx.View),
                     query::getQualifiedName(Ctx.Snapshot, Method));
  if (Range.TotalCount == 0 && Result.BaseMethods.empty())
    Out.appendFormat(R"(<li class="more">No {}.</li>)",
                     getRelationLabel(Ctx.View));
  Out.appendFormat("</ul>{}</div>\n", render::renderPager(Ctx, Range));
  return Out;
}

Response handleTreePage(const RequestContext &Ctx, Symbol Sym) {
  // An export would repeat a base method's callers for each of its overrides,
  // so it links to them instead.
  const api::RelationsResult Result = Ctx.Log.takeResult(api::findRelations(
      Ctx.Snapshot, {.Target = api::makeSymbolTarget(Sym),
                     .Options = Ctx.makePageOptions(NodesPerPage),
                     .Relation = parseRelation(Ctx.View),
                     .MaxDepth = 1,
                     .Layout = api::EdgeLayout::Groups,
                     .ShouldIncludeVirtualCalls = !Ctx.isExport()}));
  render::PageParts Page{.Title = query::getQualifiedName(Ctx.Snapshot, Sym) +
                                  ": " + getRelationLabel(Ctx.View).str(),
                         .Content =
                             renderSymbolHeader(Ctx, describeSymbol(Ctx, Sym))};
  Page.Content.append(renderTree(Ctx, Result));
  return render::renderPage(Ctx, std::move(Page));
}

} // namespace xref::web::pages
