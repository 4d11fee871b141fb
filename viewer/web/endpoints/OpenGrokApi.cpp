//===- OpenGrokApi.cpp - The endpoints of OpenGrok's REST API -------------===//

#include "support/encoding/Json.h"
#include "support/encoding/Unicode.h"
#include "viewer/api/FileContents.h"
#include "viewer/api/Search.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/LineTable.h"
#include "viewer/web/DirectoryListing.h"
#include "viewer/web/Responses.h"
#include "viewer/web/SearchParameters.h"
#include "viewer/web/endpoints/Endpoints.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

#include <algorithm>
#include <chrono>
#include <utility>

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

namespace xref::web::endpoints {

using encoding::makeJsonString;
using index::FileIdx;
using search::ResultLine;
using Clock = std::chrono::steady_clock;

static int64_t getElapsedMilliseconds(Clock::time_point StartTime) {
  return (Clock::now() - StartTime) / std::chrono::milliseconds(1);
}

/// Escapes only the three characters that OpenGrok does, because its clients
/// may unescape no others.
static void appendEscapedText(std::string &Out, StringRef Text) {
  for (const char Byte : Text) {
    if (Byte == '<')
      Out += "&lt;";
    else if (Byte == '>')
      Out += "&gt;";
    else if (Byte == '&')
      Out += "&amp;";
    else
      Out += Byte;
  }
}

/// Returns the text of \p Line as HTML, with each match in <b>.
static std::string formatLineHtml(const ResultLine &Line) {
  const StringRef Text = Line.Text;
  std::string Out;
  size_t Offset = 0;
  for (const search::Match &LineMatch : Line.Matches) {
    const size_t Begin = LineMatch.Offset - Line.Offset;
    if (Begin < Offset)
      continue;
    appendEscapedText(Out, Text.slice(Offset, Begin));
    Offset = Begin + LineMatch.Length;
    Out += "<b>";
    appendEscapedText(Out, Text.slice(Begin, Offset));
    Out += "</b>";
  }
  appendEscapedText(Out, Text.substr(Offset));
  return Out;
}

static Array serializeLines(const RequestContext &Ctx,
                            llvm::ArrayRef<ResultLine> Lines) {
  Array JsonLines;
  for (const ResultLine &Line : Lines) {
    const search::Match &PrimaryMatch = Line.getPrimaryMatch();
    const std::string Tag =
        PrimaryMatch.isDeclaration()
            ? search::getMatchAnnotations(Ctx.Snapshot, PrimaryMatch).Tag
            : "";
    JsonLines.push_back(
        Object{{"line", makeJsonString(formatLineHtml(Line))},
               {"lineNumber", std::to_string(Line.LineNumber)},
               {"tag", Tag.empty() ? Value(nullptr) : makeJsonString(Tag)}});
  }
  return JsonLines;
}

static Response handleSearch(const RequestContext &Ctx) {
  constexpr size_t DefaultMaxFiles = 1000;
  const Clock::time_point StartTime = Clock::now();
  const size_t PageSize =
      Ctx.getIntegerParameter("maxresults", DefaultMaxFiles);
  const size_t MaxLineCount = Ctx.getIntegerParameter("maxhitsperfile", 0);
  api::FileSearchRequest SearchRequest{
      .Inputs = getQueryInputs(Ctx),
      .Options = Ctx.makePageOptions(PageSize),
      .Order = getSortOption(Ctx).Order,
      .MaxLinesPerFile = MaxLineCount > 0 ? MaxLineCount : api::NoLimit,
      .SearchDeadline = makeSearchDeadline()};
  SearchRequest.Options.ShouldCheckFiles = false;
  llvm::Expected<api::FileSearchResult> Result =
      api::searchFiles(Ctx.Snapshot, SearchRequest);
  if (!Result)
    return makeJsonError(HttpStatus::BadRequest, Result.takeError());

  const PageRange Range = Ctx.getPageRange(Result->Info, PageSize);
  return makeJsonObjectResponse([&](llvm::json::OStream &Out) {
    Out.attribute("time", getElapsedMilliseconds(StartTime));
    Out.attribute("resultCount", Range.TotalCount);
    Out.attribute("startDocument", Ctx.getIntegerParameter("start", 0));
    Out.attribute("endDocument", std::max(Range.End, Range.Begin + 1) - 1);
    Out.attributeObject("results", [&] {
      for (const api::FileMatches &Matches : Result->Files)
        Out.attribute(encoding::convertToUtf8(
                          "/" + getUrlPath(Ctx.Snapshot, Matches.File)),
                      serializeLines(Ctx, Matches.Lines));
    });
  });
}

/// Completes the term that ends at offset "caret" of the parameter whose name
/// is the value of "field".
static Response handleSuggest(const RequestContext &Ctx) {
  const Clock::time_point StartTime = Clock::now();
  const StringRef FieldName = Ctx.getParameter("field");
  const StringRef Query = Ctx.getParameter(FieldName);
  const StringRef Prefix =
      Query.take_front(Ctx.getIntegerParameter("caret", Query.size()));
  const StringRef Term = Prefix.substr(Prefix.find_last_of(" (\"") + 1);

  Array Suggestions;
  llvm::StringSet<> UniquePhrases;
  const api::SuggestionsResult Result = Ctx.Log.takeResult(
      api::suggestCompletions(Ctx.Snapshot, {(FieldName + ":" + Term).str()}));
  for (const search::Suggestion &Completion : Result.Suggestions) {
    const std::string Phrase =
        Completion.Sym ? query::getSymbolName(Ctx.Snapshot, *Completion.Sym)
                       : Completion.Text;
    if (UniquePhrases.insert(Phrase).second)
      Suggestions.push_back(
          Object{{"phrase", makeJsonString(Phrase)},
                 {"projects", Array()},
                 {"score", static_cast<int64_t>(Completion.Score)}});
  }

  // The client replaces the placeholder in "queryText" with a phrase.
  constexpr StringRef Placeholder = "xrefcaret";
  const std::string QueryTemplate = (Prefix.drop_back(Term.size()) +
                                     Placeholder + Query.substr(Prefix.size()))
                                        .str();
  return makeJsonResponse(Object{{"time", getElapsedMilliseconds(StartTime)},
                                 {"suggestions", std::move(Suggestions)},
                                 {"identifier", Placeholder},
                                 {"queryText", makeJsonString(QueryTemplate)},
                                 {"partialResult", false}});
}

static Response handleDirectoryList(const RequestContext &Ctx, StringRef Path) {
  const std::string Directory = Path.empty() ? "" : Path.str() + "/";
  Array Entries;
  for (const DirectoryEntry &Entry : listDirectory(Ctx.Snapshot, Directory)) {
    const std::string EntryPath = "/" + Directory + Entry.Name;
    Entries.push_back(
        Object{{"path", makeJsonString(StringRef(EntryPath).rtrim('/'))},
               {"isDirectory", Entry.isDirectory()},
               {"size", Entry.ByteCount}});
  }
  return makeJsonResponse(std::move(Entries));
}

static Response handleFileDefinitions(const RequestContext &Ctx, FileIdx File) {
  const query::IndexSnapshot &Snapshot = Ctx.Snapshot;
  const source::LineTable Lines(Snapshot.getReader(), File);
  Array Definitions;
  const api::OutlineResult Outline = Ctx.Log.takeResult(api::getOutline(
      Snapshot, {api::makeFileTarget(File), {.ShouldCheckFiles = false}}));
  for (const query::OutlineItem &Item : Outline.Items) {
    const query::Symbol Sym = Item.Declaration.Target;
    const format::SymbolKind Kind = query::getSymbolKind(Snapshot, Sym);
    const source::SourceLine Line =
        Lines.getLineAtOffset(Item.Declaration.Offset);
    Definitions.push_back(
        Object{{"symbol", makeJsonString(query::getSymbolName(Snapshot, Sym))},
               {"type", StringRef(format::getKindName(Kind))},
               {"line", Line.Number},
               {"text", makeJsonString(Line.Text)}});
  }
  return makeJsonResponse(std::move(Definitions));
}

static Response handleFileContent(const RequestContext &Ctx, FileIdx File) {
  llvm::Expected<std::string> Text = Ctx.readRequestedText(File);
  if (!Text)
    return makeJsonError(HttpStatus::NotFound, Text.takeError());
  return makeTextResponse(std::move(*Text));
}

Response handleOpenGrokApi(const RequestContext &Ctx, StringRef Endpoint) {
  const StringRef Path = Ctx.getParameter("path").trim('/');
  if (Endpoint == "search")
    return handleSearch(Ctx);
  if (Endpoint == "suggest")
    return handleSuggest(Ctx);
  if (Endpoint == "list")
    return handleDirectoryList(Ctx, Path);
  if (Endpoint == "projects" || Endpoint == "projects/indexed")
    return makeJsonResponse(Array());
  if (Endpoint == "system/ping")
    return makeTextResponse("");
  if (!llvm::is_contained({"file/content", "file/genre", "file/defs"},
                          Endpoint))
    return makeJsonError(HttpStatus::NotFound,
                         "unknown endpoint '" + Endpoint + "'");

  const std::optional<FileIdx> File = findFileByUrlPath(Ctx.Snapshot, Path);
  if (!File)
    return makeJsonError(HttpStatus::NotFound,
                         "the index has no file '" + Path + "'");
  if (Endpoint == "file/defs")
    return handleFileDefinitions(Ctx, *File);
  if (Endpoint == "file/genre")
    return makeTextResponse("PLAIN");
  return handleFileContent(Ctx, *File);
}

} // namespace xref::web::endpoints
