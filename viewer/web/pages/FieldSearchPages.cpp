//===- FieldSearchPages.cpp - The pages for queries in OpenGrok's syntax --===//

#include "viewer/api/Search.h"
#include "viewer/web/Responses.h"
#include "viewer/web/SearchParameters.h"
#include "viewer/web/pages/FileToolbar.h"
#include "viewer/web/pages/NoMatches.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/Formatting.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/RowWriter.h"
#include "viewer/web/render/Widgets.h"

#include <algorithm>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::web::pages {

using api::FileMatches;
using index::FileIdx;
using render::Html;
using render::renderErrorPage;
using search::QueryInput;
using search::ResultLine;
using search::SearchField;

namespace {

constexpr size_t DefaultFilesPerPage = 25, MaxFilesPerPage = 500;
constexpr size_t MaxLinesPerFile = 10, MatchingLinesPerPage = 5000;

struct DirectoryMatches {
  std::string UrlPath;
  std::vector<FileMatches> Files;
};

} // namespace

/// Groups \p Files by directory. Directories are in the order of their first
/// file.
static std::vector<DirectoryMatches>
groupByDirectory(const query::IndexSnapshot &Snapshot,
                 std::vector<FileMatches> Files) {
  std::vector<DirectoryMatches> Directories;
  for (FileMatches &Matches : Files) {
    std::string DirectoryPath = getUrlPath(Snapshot, Matches.File);
    DirectoryPath.resize(DirectoryPath.rfind('/') + 1);
    auto It = std::ranges::find(Directories, DirectoryPath,
                                &DirectoryMatches::UrlPath);
    if (It == Directories.end())
      It = Directories.insert(It, {std::move(DirectoryPath), {}});

    It->Files.push_back(std::move(Matches));
  }
  return Directories;
}

static StringRef getFieldName(SearchField Field) {
  return search::FieldNames[std::to_underlying(Field)];
}

static Html renderSearchForm(const RequestContext &Ctx,
                             ArrayRef<QueryInput> Inputs) {
  constexpr struct {
    SearchField Field;
    StringRef Label, Placeholder;
  } FormFields[] = {
      {SearchField::Full, "Full search", "\"a phrase\" OR /regex/"},
      {SearchField::Defs, "Definition", "Widget::draw"},
      {SearchField::Refs, "Symbol", "draw*"},
      {SearchField::Path, "File path", "src/ui -test"},
      {SearchField::Hist, "History", "words in a commit"},
      {SearchField::Type, "Type", "c, cxx"}};
  Html Out(R"(<form class="fields" action="{}">)",
           Ctx.Urls.getRouteUrl("search"));
  for (const auto &[Field, Label, Placeholder] : FormFields) {
    const QueryInput *Input =
        std::ranges::find(Inputs, Field, &QueryInput::DefaultField);
    Out.appendFormat(R"(<label>{} <input name="{}" value="{}" )"
                     "placeholder=\"{}\" spellcheck=\"false\"></label>\n",
                     Label, getFieldName(Field),
                     Input == Inputs.end() ? "" : Input->Text, Placeholder);
  }
  Out.appendFormat("<button>Search</button></form>\n");
  return Out;
}

static Html renderSyntaxHelp() {
  constexpr struct {
    StringRef Query, Description;
  } Examples[] = {
      {"draw", "ranked definitions, then text; may be a regular expression"},
      {"defs:Widget::draw", "definitions of a name"},
      {"refs:draw", "occurrences of an identifier in code"},
      {"full:draw", "occurrences of a word, ignoring case, in comments too"},
      {"path:ui  type:cxx  hist:crash",
       "files by path, language or commit message"},
      {"a AND (b OR c) -d", "files that contain a, and b or c, but not d"},
      {"\"a b\"  \"a b\"~5", "a phrase, or words within a distance of 5"},
      {"dr?w*  /dr[ae]w/  drew~1  [a TO c]",
       "a wildcard, regex, fuzzy match or range for one word"}};
  Html Out("<h2>Queries</h2><table class=\"panel syntax\">\n");
  for (const auto &[Query, Description] : Examples)
    Out.appendFormat("<tr><td><code>{}</code></td><td>{}</td></tr>\n", Query,
                     Description);
  Out.appendFormat("</table>\n");
  return Out;
}

static Html renderSearchSummary(const RequestContext &Ctx, StringRef Query,
                                const PageRange &Range) {
  const SortOption &SelectedOption = getSortOption(Ctx);
  Html SortLinks;
  for (const SortOption &Option : SortOptions)
    SortLinks.append(render::renderNavLink(
        Option.Label,
        Ctx.getUrlWithParameters(
            {{"sort", Option.ParameterValue.str()}, {"start", ""}}),
        Option.Order == SelectedOption.Order));
  return Html(R"(<div class="filters"><p class="search-summary">)"
              "Searched <b>{}</b> (Results {} – {} of {}) sorted by {}</p>"
              "<nav class=\"chips\" aria-label=\"Order\">{}</nav></div>\n",
              Query, std::min(Range.Begin + 1, Range.End), Range.End,
              Range.TotalCount, SelectedOption.Label, SortLinks);
}

static void writeFileMatches(Html &Out, const RequestContext &Ctx,
                             const FileMatches &Matches,
                             ArrayRef<QueryInput> Inputs) {
  const render::RowWriter Writer(Ctx, Matches.File);
  Out.appendFormat("<section class=\"panel\"><h3>{}</h3>\n",
                   Writer.renderFileLink());
  for (const ResultLine &Line : Matches.Lines)
    Writer.writeRow(Out, Line);
  if (Matches.TotalLineCount > Matches.Lines.size()) {
    QueryParameters Parameters;
    for (const auto &[Field, Text] : Inputs)
      Parameters.emplace(getFieldName(Field), Text);
    Out.appendFormat("<a class=\"more\" href=\"{}\">[all {} lines…]</a>\n",
                     Ctx.Urls.getFileUrl(Matches.File, "more", Parameters),
                     render::formatInteger(Matches.TotalLineCount));
  }
  Out.appendFormat("</section>\n");
}

static Html renderDirectoryMatches(const RequestContext &Ctx,
                                   ArrayRef<DirectoryMatches> Directories,
                                   ArrayRef<QueryInput> Inputs) {
  Html Out;
  for (const auto &[UrlPath, Files] : Directories) {
    Out.appendFormat("<h2><a href=\"{}\">/{}</a></h2>\n",
                     Ctx.Urls.getDirectoryUrl(UrlPath), UrlPath);
    for (const FileMatches &Matches : Files)
      writeFileMatches(Out, Ctx, Matches, Inputs);
  }
  return Out;
}

/// If \p ShouldRedirect and exactly one line matches, redirects to that line.
static Response handleFieldSearch(const RequestContext &Ctx,
                                  ArrayRef<QueryInput> Inputs,
                                  bool ShouldRedirect) {
  const std::string Query = search::formatQuery(Inputs);
  const size_t PageSize = std::clamp<size_t>(
      Ctx.getIntegerParameter("n", DefaultFilesPerPage), 1, MaxFilesPerPage);
  llvm::Expected<api::FileSearchResult> Result =
      api::searchFiles(Ctx.Snapshot, {.Inputs = Inputs.vec(),
                                      .Options = Ctx.makePageOptions(PageSize),
                                      .Order = getSortOption(Ctx).Order,
                                      .MaxLinesPerFile = MaxLinesPerFile,
                                      .SearchDeadline = makeSearchDeadline(),
                                      .ShouldSuggestCorrections = true});
  if (!Result)
    return renderErrorPage(Ctx, HttpStatus::BadRequest, Result.takeError(),
                           Query);
  Ctx.Log.addWarnings(Result->Info.Warnings);

  const PageRange Range = Ctx.getPageRange(Result->Info, PageSize);
  if (ShouldRedirect && Range.TotalCount == 1 && !Result->Files.empty()) {
    const FileMatches &Matches = Result->Files.front();
    if (Matches.TotalLineCount == 1)
      return makeRedirect(
          Ctx.Urls.getLineUrl(Matches.File, Matches.Lines.front().LineNumber));
  }

  render::PageParts Page{
      .Title = Query, .BodyClass = "list-page grouped", .Query = Query};
  if (Ctx.View == "search")
    Page.Content = renderSearchForm(Ctx, Inputs);
  if (Range.TotalCount == 0) {
    Page.Content.append(renderNoMatches(Ctx, Result->Corrections));
    return render::renderPage(Ctx, std::move(Page));
  }

  const std::vector<DirectoryMatches> Directories =
      groupByDirectory(Ctx.Snapshot, std::move(Result->Files));
  Page.Content.append(renderSearchSummary(Ctx, Query, Range));
  Page.Content.append(renderDirectoryMatches(Ctx, Directories, Inputs));
  Page.Content.append(render::renderPager(Ctx, Range));
  return render::renderPage(Ctx, std::move(Page));
}

Response handleSearchPage(const RequestContext &Ctx, StringRef Query) {
  if (search::isPlainText(Query))
    return handlePlainSearchPage(Ctx, Query);
  return handleFieldSearch(Ctx, QueryInput{SearchField::Full, Query.str()},
                           /*ShouldRedirect=*/false);
}

Response handleOpenGrokSearchPage(const RequestContext &Ctx) {
  const std::vector<QueryInput> Inputs = getQueryInputs(Ctx);
  if (Inputs.empty())
    return render::renderPage(
        Ctx, {.Title = "Search",
              .Content =
                  Html("{}{}", renderSearchForm(Ctx, {}), renderSyntaxHelp())});
  const bool IsDefinitionSearch =
      Inputs.size() == 1 && Inputs.front().DefaultField == SearchField::Defs;
  // OpenGrok's "xrd" parameter disables the redirect.
  const bool ShouldRedirect = !Ctx.Parameters.contains("xrd") &&
                              (IsDefinitionSearch || Ctx.View == "search");
  return handleFieldSearch(Ctx, Inputs, ShouldRedirect);
}

static Html renderMatchingLines(const RequestContext &Ctx, FileIdx File,
                                StringRef Query,
                                const api::MatchingLinesResult &Result) {
  Html Out("<p class=\"search-summary\">Lines Matching <b>{}</b></p>\n"
           "<section class=\"panel\">\n",
           Query);
  const render::RowWriter Writer(Ctx, File);
  const PageRange Range = Ctx.getPageRange(Result.Info, MatchingLinesPerPage);
  for (const ResultLine &Line : Result.Lines)
    Writer.writeRow(Out, Line);
  if (Range.TotalCount == 0)
    Out.append(renderNoMatches(Ctx));
  Out.appendFormat("</section>\n{}", render::renderPager(Ctx, Range));
  return Out;
}

Response handleMatchingLinesPage(const RequestContext &Ctx, FileIdx File) {
  const std::vector<QueryInput> Inputs = getQueryInputs(Ctx);
  const std::string Query = search::formatQuery(Inputs);
  llvm::Expected<api::MatchingLinesResult> Result = api::findMatchingLines(
      Ctx.Snapshot, {.Inputs = Inputs,
                     .Options = Ctx.makePageOptions(MatchingLinesPerPage),
                     .File = File,
                     .SearchDeadline = makeSearchDeadline()});
  if (!Result)
    return renderErrorPage(Ctx, HttpStatus::BadRequest, Result.takeError(),
                           Query);
  Ctx.Log.addWarnings(Result->Info.Warnings);
  return render::renderPage(
      Ctx, {.Title = "Lines Matching " + Query,
            .Toolbar = renderFileToolbar(Ctx, File),
            .Content = renderMatchingLines(Ctx, File, Query, *Result),
            .Query = Query});
}

} // namespace xref::web::pages
