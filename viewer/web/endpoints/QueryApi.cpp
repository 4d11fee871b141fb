//===- QueryApi.cpp - The command line's queries as JSON endpoints --------===//

#include "support/Algorithm.h"
#include "support/encoding/Json.h"
#include "viewer/api/Navigation.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/query/Symbols.h"
#include "viewer/web/Responses.h"
#include "viewer/web/SearchParameters.h"
#include "viewer/web/endpoints/Endpoints.h"

#include <algorithm>
#include <functional>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::web::endpoints {

using api::QueryOptions;
using api::RelationKind;
using encoding::makeJsonString;
using hits::Hit;
using query::IndexSnapshot;

static void writeHits(llvm::json::OStream &Out, const IndexSnapshot &Snapshot,
                      ArrayRef<Hit> Hits) {
  for (const ArrayRef<Hit> FileHits :
       support::groupConsecutive(Hits, std::mem_fn(&Hit::File))) {
    source::LineReader Lines(Snapshot.getReader(), FileHits.front().File);
    for (const Hit &FileHit : FileHits)
      hits::writeHitJson(Out, Snapshot, FileHit.readLine(Lines), FileHit);
  }
}

static Response makeHitsResponse(const IndexSnapshot &Snapshot,
                                 ArrayRef<Hit> Hits,
                                 const api::ResultInfo &Info) {
  return makeJsonObjectResponse([&](llvm::json::OStream &Out) {
    Out.attributeArray("hits", [&] { writeHits(Out, Snapshot, Hits); });
    Out.attribute("more", Info.IsTruncated);
    Out.attributeArray("warnings", [&] {
      for (const api::Warning &Entry : Info.Warnings)
        Out.value(
            llvm::json::Object{{"kind", api::getWarningKindName(Entry.Kind)},
                               {"message", makeJsonString(Entry.Message)}});
    });
    if (!Info.EmptyReason.empty())
      Out.attribute("hint", makeJsonString(Info.EmptyReason));
  });
}

/// An error means that the target is not in the index, unless the index is
/// corrupt, which the router detects.
template <class ResultType>
static Response makeResultResponse(const RequestContext &Ctx,
                                   llvm::Expected<ResultType> Result) {
  if (!Result)
    return makeJsonError(HttpStatus::NotFound, Result.takeError());
  return makeHitsResponse(Ctx.Snapshot, hits::makeHits(Ctx.Snapshot, *Result),
                          Result->Info);
}

/// \p Argument is the value of the endpoint's required parameter.
using QueryHandler = Response (*)(const RequestContext &Ctx,
                                  const std::string &Argument,
                                  const QueryOptions &Options);

template <auto QueryFunction>
static Response handleList(const RequestContext &Ctx, const std::string &Target,
                           const QueryOptions &Options) {
  return makeResultResponse(
      Ctx, QueryFunction(Ctx.Snapshot, {.Target = Target, .Options = Options}));
}

template <RelationKind Relation>
static Response handleRelations(const RequestContext &Ctx,
                                const std::string &Target,
                                const QueryOptions &Options) {
  return makeResultResponse(
      Ctx, api::findRelations(
               Ctx.Snapshot,
               {.Target = Target, .Options = Options, .Relation = Relation}));
}

static Response handleShow(const RequestContext &Ctx, const std::string &Target,
                           const QueryOptions &Options) {
  return makeResultResponse(
      Ctx,
      api::getSymbolInfo(Ctx.Snapshot, {.Target = Target,
                                        .Options = Options,
                                        .ShouldFindUsage = true,
                                        .Cache = &Ctx.Site.getUsageCache()}));
}

static Response handleSearch(const RequestContext &Ctx,
                             const std::string &Query,
                             const QueryOptions &Options) {
  // The deadline does not apply while definitions are ranked.
  constexpr size_t MaxDefinitions = 10'000;
  hits::HitList Hits;
  // Owns the text that the hits point into.
  std::vector<api::SearchBatch> Batches;
  llvm::Expected<api::SearchResult> Result =
      api::runSearch(Ctx.Snapshot,
                     {.Query = Query,
                      .Options = Options,
                      .MaxDefinitions = MaxDefinitions,
                      .SearchDeadline = makeSearchDeadline()},
                     [&](api::SearchBatch Batch) {
                       hits::appendSearchHits(
                           Ctx.Snapshot, Batches.emplace_back(std::move(Batch)),
                           api::SearchItemKind::Match,
                           /*ShouldNoteScope=*/false, Hits);
                     });
  if (!Result)
    return makeJsonError(HttpStatus::BadRequest, Result.takeError());
  return makeHitsResponse(Ctx.Snapshot, Hits, Result->Info);
}

namespace {

struct QueryEndpoint {
  StringRef Name, ParameterName;
  QueryHandler Handler;
};

} // namespace

constexpr QueryEndpoint QueryEndpoints[] = {
    {"def", "target", handleList<api::findDefinitions>},
    {"refs", "target", handleList<api::findReferences>},
    {"show", "target", handleShow},
    {"overrides", "target", handleList<api::findOverrides>},
    {"callers", "target", handleRelations<RelationKind::Callers>},
    {"callees", "target", handleRelations<RelationKind::Callees>},
    {"bases", "target", handleRelations<RelationKind::Bases>},
    {"derived", "target", handleRelations<RelationKind::Derived>},
    {"outline", "file", handleList<api::getOutline>},
    {"includes", "file", handleRelations<RelationKind::Includes>},
    {"includers", "file", handleRelations<RelationKind::Includers>},
    {"search", "q", handleSearch}};

static llvm::Expected<QueryOptions> parseOptions(const RequestContext &Ctx) {
  constexpr size_t DefaultLimit = 1000, MaxLimit = 100'000;
  llvm::Expected<query::Filter> ResultFilter = query::Filter::parse(
      Ctx.getParameterValues("role"), Ctx.getParameterValues("kind"),
      Ctx.getParameterValues("path"));
  if (!ResultFilter)
    return ResultFilter.takeError();
  return Ctx.makePageOptions(
      std::min(Ctx.getIntegerParameter("limit", DefaultLimit), MaxLimit),
      std::move(*ResultFilter));
}

static std::string getSuggestionUrl(const UrlBuilder &Urls,
                                    const search::Suggestion &Completion) {
  if (Completion.CompletedQuery != Completion.Text)
    return Urls.getSearchUrl(Completion.CompletedQuery);
  if (Completion.Sym)
    return Urls.getSymbolUrl(*Completion.Sym, "def");
  return Urls.getFileUrl(*Completion.File);
}

/// The response is an array, so it has no member for warnings.
static Response handleSuggest(const RequestContext &Ctx) {
  // search.js resolves the URLs against the front page.
  const UrlBuilder FrontPageUrls(Ctx.Snapshot, "");
  const api::SuggestionsResult Result = Ctx.Log.takeResult(
      api::suggestCompletions(Ctx.Snapshot, {Ctx.getParameter("q").str()}));
  llvm::json::Array Suggestions;
  for (const search::Suggestion &Completion : Result.Suggestions) {
    const format::SymbolKind Kind =
        Completion.Sym ? query::getSymbolKind(Ctx.Snapshot, *Completion.Sym)
                       : format::SymbolKind::File;
    Suggestions.push_back(llvm::json::Object{
        {"text", makeJsonString(Completion.Text)},
        {"query", makeJsonString(Completion.CompletedQuery)},
        {"kind", StringRef(format::getKindName(Kind))},
        {"url", getSuggestionUrl(FrontPageUrls, Completion)}});
  }
  return makeJsonResponse(std::move(Suggestions));
}

Response handleQueryApi(const RequestContext &Ctx, StringRef Endpoint) {
  if (Endpoint == "suggest")
    return handleSuggest(Ctx);
  const QueryEndpoint *Entry =
      std::ranges::find(QueryEndpoints, Endpoint, &QueryEndpoint::Name);
  if (Entry == std::end(QueryEndpoints))
    return makeJsonError(HttpStatus::NotFound,
                         "unknown endpoint '" + Endpoint + "'");

  llvm::Expected<QueryOptions> Options = parseOptions(Ctx);
  if (!Options)
    return makeJsonError(HttpStatus::BadRequest, Options.takeError());
  const StringRef Argument = Ctx.getParameter(Entry->ParameterName);
  if (Argument.empty())
    return makeJsonError(HttpStatus::BadRequest, "the parameter '" +
                                                     Entry->ParameterName +
                                                     "' is missing or empty");
  return Entry->Handler(Ctx, Argument.str(), *Options);
}

} // namespace xref::web::endpoints
