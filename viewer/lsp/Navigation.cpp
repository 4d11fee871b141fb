//===- Navigation.cpp - Handle requests about the name at the cursor ------===//

#include "viewer/lsp/Handlers.h"

#include "support/Algorithm.h"
#include "support/Parallel.h"
#include "support/encoding/Json.h"
#include "support/encoding/Markdown.h"
#include "viewer/api/Navigation.h"
#include "viewer/api/SymbolInfo.h"
#include "viewer/query/Relations.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cassert>
#include <utility>

using llvm::ArrayRef;

namespace xref::lsp {

namespace role = format::role;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;

namespace {

/// A location has no symbol, so this merges the \p Refs at one position into
/// one with all their roles.
Occurrences mergeRefsByPosition(ArrayRef<Occurrence> Refs) {
  Occurrences Result;
  for (const Occurrence &Ref : Refs) {
    if (!Result.empty() && Result.back().File == Ref.File &&
        Result.back().Offset == Ref.Offset)
      Result.back().Roles |= Ref.Roles;
    else
      Result.push_back(Ref);
  }
  return Result;
}

/// The locations in one file.
struct FileLocations {
  std::string Uri;
  std::vector<Range> Ranges;
};

/// Returns the name ranges of \p SortedRefs, without duplicates.
std::vector<FileLocations> makeLocations(DocumentStore &Documents,
                                         ArrayRef<Occurrence> SortedRefs) {
  const Occurrences Refs = mergeRefsByPosition(SortedRefs);
  const std::vector<ArrayRef<Occurrence>> FileGroups =
      support::groupConsecutive(ArrayRef(Refs),
                                [](const Occurrence &Ref) { return Ref.File; });
  // DocumentStore is not thread-safe, so the views are created first.
  std::vector<std::optional<DocumentView>> Views(FileGroups.size());
  for (size_t I = 0; I < FileGroups.size(); ++I)
    Views[I].emplace(Documents.createView(FileGroups[I].front().File));

  std::vector<FileLocations> Locations(FileGroups.size());
  const auto ConvertGroup = [&](size_t I) {
    Locations[I].Uri = Views[I]->getUri();
    for (const Occurrence &Ref : FileGroups[I])
      if (const std::optional<Range> NameRange = Views[I]->getNameRange(Ref))
        Locations[I].Ranges.push_back(*NameRange);
    // Frees the decompressed text before the next file is read.
    Views[I].reset();
  };
  support::parallelFor(FileGroups.size(), ConvertGroup,
                       support::MinQueryParallelCount);
  return Locations;
}

void writeLocations(ArrayRef<FileLocations> Locations, JsonStream &Out) {
  Out.array([&] {
    for (const FileLocations &Group : Locations)
      for (const Range &NameRange : Group.Ranges)
        Out.object([&] { writeLocationMembers(Out, Group.Uri, NameRange); });
  });
}

void writeRefLocations(const RequestContext &Request,
                       llvm::Expected<api::RefsResult> Result,
                       JsonStream &Out) {
  const Occurrences Refs = Request.Log.takeResult(std::move(Result)).Refs;
  writeLocations(makeLocations(Request.Documents, Refs), Out);
}

bool isCursorOnInclude(const RequestContext &Request) {
  const Occurrences &Refs = Request.Target.RefsAtPosition;
  return !Refs.empty() && (Refs.front().Roles & role::Include);
}

/// Returns the start of each file that the #include at the cursor resolves to.
std::vector<FileLocations> findIncludeTargets(const RequestContext &Request) {
  std::vector<FileLocations> Locations;
  for (const Occurrence &Include : Request.Target.RefsAtPosition)
    if (const std::optional<index::FileIdx> File =
            query::findIncludedFile(Request.Snapshot, Include))
      Locations.push_back(
          {Request.Documents.createView(*File).getUri(), {Range()}});
  return Locations;
}

enum class DocumentHighlightKind { Text = 1, Read = 2, Write = 3 };

struct DocumentHighlight {
  Range NameRange;
  DocumentHighlightKind Kind;
};

DocumentHighlightKind getHighlightKind(format::RoleSet Roles) {
  if (Roles & role::Write)
    return DocumentHighlightKind::Write;
  return Roles & role::Read ? DocumentHighlightKind::Read
                            : DocumentHighlightKind::Text;
}

std::vector<DocumentHighlight> findHighlights(const RequestContext &Request) {
  if (!Request.File)
    return {};
  const api::RefsResult Result = Request.Log.takeResult(
      api::findReferences(Request.Snapshot, {.Target = Request.Target,
                                             .Options = Request.Options,
                                             .File = Request.File}));
  DocumentView View = Request.Documents.createView(*Request.File);
  std::vector<DocumentHighlight> Highlights;
  for (const Occurrence &Ref : mergeRefsByPosition(Result.Refs))
    if (const std::optional<Range> NameRange = View.getNameRange(Ref))
      Highlights.push_back({*NameRange, getHighlightKind(Ref.Roles)});
  return Highlights;
}

std::string formatHoverSection(const IndexSnapshot &Snapshot,
                               const api::SymbolInfo &Info, bool UseMarkdown) {
  const query::Symbol Sym = Info.Sym;
  const auto &[Signature, DocComment] = Info.Text;
  const std::string Name = query::getQualifiedName(Snapshot, Sym);
  std::string Text(format::getKindName(query::getSymbolKind(Snapshot, Sym)));
  Text += " " + (UseMarkdown ? encoding::formatInlineCode(Name) : Name);
  if (!Signature.empty())
    Text += "\n\n" +
            (UseMarkdown ? encoding::formatCodeBlock(Signature) : Signature);
  for (const std::string &Paragraph :
       {api::formatDeprecation(Info), DocComment})
    if (!Paragraph.empty())
      Text += "\n\n" +
              (UseMarkdown ? encoding::escapeMarkdown(Paragraph) : Paragraph);
  return Text;
}

std::string buildHoverText(const RequestContext &Request, bool UseMarkdown) {
  constexpr size_t MaxSymbolCount = 8;
  api::SymbolInfoRequest InfoRequest{.Target = Request.Target,
                                     .Options = Request.Options,
                                     .ShouldListOccurrences = false};
  InfoRequest.Options.Limit = MaxSymbolCount;
  const api::SymbolInfoResult Result =
      Request.Log.takeResult(api::getSymbolInfo(Request.Snapshot, InfoRequest));
  std::vector<std::string> Sections;
  Sections.reserve(Result.Symbols.size() + 1);
  for (const api::SymbolInfo &Info : Result.Symbols)
    Sections.push_back(formatHoverSection(Request.Snapshot, Info, UseMarkdown));
  const size_t TotalCount = Result.Info.TotalCount.value_or(0);
  if (TotalCount > MaxSymbolCount)
    Sections.push_back("and " + std::to_string(TotalCount - MaxSymbolCount) +
                       " more");
  return llvm::join(Sections, "\n\n---\n\n");
}

} // namespace

void handleDefinition(const RequestContext &Request, JsonStream &Out) {
  if (isCursorOnInclude(Request))
    return writeLocations(findIncludeTargets(Request), Out);
  writeRefLocations(
      Request,
      api::findDefinitions(Request.Snapshot, {Request.Target, Request.Options}),
      Out);
}

void handleDeclaration(const RequestContext &Request, JsonStream &Out) {
  if (isCursorOnInclude(Request))
    return writeLocations(findIncludeTargets(Request), Out);
  writeRefLocations(Request,
                    api::findDeclarations(Request.Snapshot,
                                          {Request.Target, Request.Options}),
                    Out);
}

void handleReferences(const RequestContext &Request, JsonStream &Out) {
  writeRefLocations(
      Request,
      api::findReferences(
          Request.Snapshot,
          {.Target = Request.Target,
           .Options = Request.Options,
           .ShouldIncludeDeclarations = Request.ShouldIncludeDeclarations}),
      Out);
}

void handleImplementation(const RequestContext &Request, JsonStream &Out) {
  writeRefLocations(Request,
                    api::findImplementations(Request.Snapshot,
                                             {Request.Target, Request.Options}),
                    Out);
}

void handleDocumentHighlight(const RequestContext &Request, JsonStream &Out) {
  const std::vector<DocumentHighlight> Highlights = findHighlights(Request);
  Out.array([&] {
    for (const DocumentHighlight &Highlight : Highlights)
      Out.object([&] {
        writeRangeMember(Out, "range", Highlight.NameRange);
        Out.attribute("kind", std::to_underlying(Highlight.Kind));
      });
  });
}

void handleHover(const RequestContext &Request, JsonStream &Out) {
  const Occurrences &CursorRefs = Request.Target.RefsAtPosition;
  if (CursorRefs.empty())
    return Out.value(nullptr);
  assert(Request.File && "the cursor is in a file");
  const bool UseMarkdown = Request.Capabilities.SupportsMarkdownHover;
  const std::string Text = buildHoverText(Request, UseMarkdown);
  const std::optional<Range> NameRange =
      Request.Documents.createView(*Request.File)
          .getNameRange(CursorRefs.front());
  Out.object([&] {
    Out.attributeObject("contents", [&] {
      Out.attribute("kind", UseMarkdown ? "markdown" : "plaintext");
      Out.attribute("value", encoding::makeJsonString(Text));
    });
    if (NameRange)
      writeRangeMember(Out, "range", *NameRange);
  });
}

} // namespace xref::lsp
