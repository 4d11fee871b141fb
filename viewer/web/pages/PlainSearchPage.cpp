//===- PlainSearchPage.cpp - The results of a search for plain text -------===//
// As in llvm-cs, they are definitions, then file names, then matching lines.

#include "viewer/api/Search.h"
#include "viewer/web/SearchParameters.h"
#include "viewer/web/pages/NoMatches.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/RowWriter.h"
#include "viewer/web/render/Widgets.h"

#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <optional>
#include <utility>

using llvm::StringRef;

namespace xref::web::pages {

using render::Html;
using render::MatchStyle;
using search::SearchResultKind;

constexpr size_t DefaultLineLimit = 100, MaxLineLimit = 2500;
/// The factor by which "Show more" raises the limit.
constexpr size_t LimitGrowthFactor = 5;

static StringRef getSectionTitle(SearchResultKind Kind) {
  switch (Kind) {
  case SearchResultKind::Definition:
    return "Definitions";
  case SearchResultKind::File:
    return "Files";
  case SearchResultKind::Lines:
    return "Text";
  }
  llvm_unreachable("invalid SearchResultKind");
}

static void writeFileResult(Html &Out, const RequestContext &Ctx,
                            const api::SearchBatch &Result) {
  const bool IsDefinition = Result.Kind == SearchResultKind::Definition;
  const render::RowWriter Writer(Ctx, Result.File);
  Out.appendFormat(R"(<section class="panel"><h3>)");
  if (IsDefinition)
    Out.append(render::renderSymbolLink(
        Ctx, Result.Lines.front().getPrimaryMatch().ResolvedRef->Target));
  Out.appendFormat("{}</h3>\n", Writer.renderFileLink());
  if (Result.Kind != SearchResultKind::File)
    Writer.writeRowsWithContext(
        Out, Result.Lines, IsDefinition ? MatchStyle::Bold : MatchStyle::Mark);
  Out.appendFormat("</section>\n");
}

static Html renderResults(const RequestContext &Ctx,
                          llvm::ArrayRef<api::SearchBatch> Batches,
                          bool IsTruncated, size_t LineLimit) {
  Html Out;
  std::optional<SearchResultKind> PreviousKind;
  for (const api::SearchBatch &Result : Batches) {
    if (std::exchange(PreviousKind, Result.Kind) != Result.Kind)
      Out.appendFormat("<h2>{}</h2>\n", getSectionTitle(Result.Kind));
    writeFileResult(Out, Ctx, Result);
  }
  if (!IsTruncated)
    return Out;

  Out.appendFormat(R"(<nav class="pager"><span>These are the first {}.</span>)",
                   render::formatInteger(LineLimit));
  if (LineLimit < MaxLineLimit) {
    const std::string NextLimit = std::to_string(LineLimit * LimitGrowthFactor);
    Out.appendFormat(R"(<a rel="next" href="{}">Show more</a>)",
                     Ctx.getUrlWithParameters({{"n", NextLimit}}));
  }
  Out.appendFormat("</nav>\n");
  return Out;
}

Response handlePlainSearchPage(const RequestContext &Ctx, StringRef Query) {
  const size_t LineLimit = std::clamp<size_t>(
      Ctx.getIntegerParameter("n", DefaultLineLimit), 1, MaxLineLimit);
  std::vector<api::SearchBatch> Batches;
  llvm::Expected<api::SearchResult> Result = api::runSearch(
      Ctx.Snapshot,
      {.Query = Query.str(),
       .Options = {.Limit = LineLimit},
       .ItemKind = api::SearchItemKind::Line,
       .MaxDefinitions = LineLimit + 1,
       .SearchDeadline = makeSearchDeadline(),
       .ShouldSuggestCorrections = true},
      [&](api::SearchBatch Batch) { Batches.push_back(std::move(Batch)); });
  if (!Result)
    return render::renderErrorPage(Ctx, HttpStatus::BadRequest,
                                   Result.takeError(), Query);
  Ctx.Log.addWarnings(Result->Info.Warnings);

  render::PageParts Page{.Title = Query.str(), .Query = Query.str()};
  if (Batches.empty())
    Page.Content = renderNoMatches(Ctx, Result->Corrections);
  else
    Page.Content =
        renderResults(Ctx, Batches, Result->Info.IsTruncated, LineLimit);
  return render::renderPage(Ctx, std::move(Page));
}

} // namespace xref::web::pages
