//===- SourcePage.cpp - The page that displays a source file --------------===//

#include "viewer/api/FileContents.h"
#include "viewer/history/GitHistory.h"
#include "viewer/query/Symbols.h"
#include "viewer/web/Responses.h"
#include "viewer/web/pages/FileToolbar.h"
#include "viewer/web/pages/Pages.h"
#include "viewer/web/render/PageLayout.h"
#include "viewer/web/render/SourceCode.h"
#include "viewer/web/render/Widgets.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <future>
#include <optional>
#include <utility>

using llvm::StringRef;

namespace xref::web::pages {

using index::FileIdx;
using render::Html;
using source::LineTable;

namespace {

constexpr size_t MaxDisplayedMegabytes = 8;

struct OutlineEntry {
  query::Symbol Sym;
  unsigned Depth;
  uint32_t FirstLine, LastLine;
  /// The class of a member that is defined outside it.
  std::optional<query::Symbol> Qualifier;
};

struct SourcePageData {
  std::vector<OutlineEntry> Outline;
  render::SourceAnnotations Annotations;
  /// A warning to display above the code, or empty.
  std::string Notice;
};

} // namespace

static std::vector<OutlineEntry>
buildOutlineEntries(const query::IndexSnapshot &Snapshot,
                    const api::OutlineResult &Outline, const LineTable &Lines) {
  std::vector<OutlineEntry> Entries;
  std::vector<index::SymbolIdx> EnclosingSymbols;
  for (const auto &[Declaration, Depth] : Outline.Items) {
    EnclosingSymbols.resize(Depth);
    const std::optional<query::Symbol> Parent =
        query::getParentSymbol(Snapshot, Declaration.Target);
    const bool IsOutOfLineMember =
        Parent && !llvm::is_contained(EnclosingSymbols, Parent->Idx) &&
        format::isRecord(query::getSymbolKind(Snapshot, *Parent));
    EnclosingSymbols.push_back(Declaration.Target.Idx);
    Entries.push_back(
        {.Sym = Declaration.Target,
         .Depth = Depth,
         .FirstLine = Lines.getLineAtOffset(Declaration.Offset).Number,
         .LastLine = Lines.getLineAtOffset(Declaration.LastTokenOffset).Number,
         .Qualifier = IsOutOfLineMember ? Parent : std::nullopt});
  }
  return Entries;
}

static SourcePageData computeSourcePageData(const RequestContext &Ctx,
                                            FileIdx File,
                                            const LineTable &Lines) {
  // The index describes only the indexed text.
  if (const StringRef Revision = Ctx.getParameter("r"); !Revision.empty())
    return {.Notice = "This is the file as of " +
                      Revision.take_front(12).str() +
                      ". Its names are matched by spelling alone."};

  // Finding unreferenced symbols takes as long as all other work on the page.
  // An export already uses every core.
  const bool ShouldUseThread =
      Lines.getLineCount() > render::LongFileLineCount && !Ctx.isExport();
  const auto FindUnreferencedSymbols = [&Ctx, File] {
    return api::findUnreferencedSymbols(Ctx.Snapshot,
                                        {File, Ctx.Site.getUsageCache()});
  };
  auto UnreferencedSymbols =
      std::async(ShouldUseThread ? std::launch::async : std::launch::deferred,
                 FindUnreferencedSymbols);

  const api::QueryTarget Target = api::makeFileTarget(File);
  const api::OutlineResult Outline = Ctx.Log.takeResult(
      api::getOutline(Ctx.Snapshot, {Target, {.ShouldCheckFiles = false}}));
  api::FileRefsResult FileRefs = Ctx.Log.takeResult(api::findFileRefs(
      Ctx.Snapshot, {Target, {.ShouldCheckFiles = !Ctx.isExport()}}));

  SourcePageData Data;
  Data.Outline = buildOutlineEntries(Ctx.Snapshot, Outline, Lines);
  Data.Annotations.Names =
      render::buildNameLinks(Ctx, File, Lines, FileRefs.Refs, [&] {
        return Ctx.Log.takeResult(UnreferencedSymbols.get()).Symbols;
      });
  Data.Annotations.SkippedRanges = std::move(FileRefs.SkippedRanges);
  // The top bar links to the problems of an incomplete index.
  if (std::ranges::contains(Ctx.Log.getWarnings(),
                            api::WarningKind::ModifiedFiles,
                            &api::Warning::Kind))
    Data.Notice = "This file has changed since it was indexed; rebuild and "
                  "run 'xref merge'.";
  if (isBlameRequested(Ctx))
    if (llvm::Error Err = history::readFileBlame(Ctx.Snapshot, File)
                              .moveInto(Data.Annotations.FileBlame))
      Data.Notice = llvm::toString(std::move(Err));
  return Data;
}

static Html renderOutline(const query::IndexSnapshot &Snapshot,
                          llvm::ArrayRef<OutlineEntry> Entries) {
  if (Entries.empty())
    return {};
  // code.css has the classes depth1 to depth4.
  constexpr unsigned MaxIndentLevel = 4;
  Html Out(R"(<aside class="outline"><input placeholder="Outline" )"
           "aria-label=\"Filter the outline\" spellcheck=\"false\"><nav>\n");
  for (const OutlineEntry &Entry : Entries) {
    Out.appendFormat(
        R"(<a class="depth{}" href="#{}" data-last-line="{}" title="{}">{})",
        std::min(Entry.Depth, MaxIndentLevel), Entry.FirstLine, Entry.LastLine,
        query::getQualifiedName(Snapshot, Entry.Sym),
        render::renderKindIcon(query::getSymbolKind(Snapshot, Entry.Sym)));
    if (Entry.Qualifier)
      Out.appendFormat("<small>{}::</small>",
                       query::getSymbolName(Snapshot, *Entry.Qualifier));
    Out.appendFormat("{}</a>\n", query::getSymbolName(Snapshot, Entry.Sym));
  }
  Out.appendFormat("</nav></aside>\n");
  return Out;
}

static Html renderSource(const RequestContext &Ctx, FileIdx File,
                         const LineTable &Lines, const SourcePageData &Data) {
  Html Out = renderOutline(Ctx.Snapshot, Data.Outline);
  Out.appendFormat("<article>");
  if (!Data.Notice.empty())
    Out.appendFormat("<p class=\"notice\">{}</p>\n", Data.Notice);
  render::writeSourceCode(Out, Ctx, File, Lines, Data.Annotations);
  Out.appendFormat("</article>");
  return Out;
}

Response handleSourcePage(const RequestContext &Ctx, FileIdx File) {
  llvm::Expected<std::string> Text = Ctx.readRequestedText(File);
  if (!Text)
    return render::renderErrorPage(Ctx, HttpStatus::NotFound, Text.takeError());
  const LineTable Lines(std::move(*Text));

  // "mo" is the byte offset of a match in OpenGrok's URLs.
  const size_t MatchOffset = Ctx.getIntegerParameter("mo", SIZE_MAX);
  if (MatchOffset < Lines.getText().size())
    return makeRedirect(
        Ctx.Urls.getLineUrl(File, Lines.getLineAtOffset(MatchOffset).Number));

  render::PageParts Page{.Title = Ctx.Snapshot.getReader().getPath(File).str(),
                         .BodyClass = "source-page",
                         .Toolbar = renderFileToolbar(Ctx, File),
                         .ShouldShowWarnings = false};
  if (Lines.getText().size() > MaxDisplayedMegabytes << 20)
    Page.Content.appendFormat(R"(<p class="empty">This file is too large to )"
                              "display: the limit is {} MB.</p>",
                              MaxDisplayedMegabytes);
  else
    Page.Content =
        renderSource(Ctx, File, Lines, computeSourcePageData(Ctx, File, Lines));
  return render::renderPage(Ctx, std::move(Page));
}

Response handleRawFile(const RequestContext &Ctx, FileIdx File) {
  llvm::Expected<std::string> Text = Ctx.readRequestedText(File);
  if (!Text)
    return render::renderErrorPage(Ctx, HttpStatus::NotFound, Text.takeError());
  Response Reply = makeTextResponse(std::move(*Text));
  if (Ctx.View == "download")
    Reply.Headers.push_back({"Content-Disposition", "attachment"});
  return Reply;
}

} // namespace xref::web::pages
