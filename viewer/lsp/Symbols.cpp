//===- Symbols.cpp - Handle document and workspace symbol requests --------===//

#include "viewer/lsp/Handlers.h"

#include "viewer/api/FileContents.h"
#include "viewer/api/Search.h"
#include "viewer/lsp/SymbolItem.h"

#include <map>

namespace xref::lsp {

using query::Occurrence;

namespace {

/// Editors repeat the request on each keystroke and filter the list themselves,
/// so a short list is enough.
constexpr size_t MaxWorkspaceSymbols = 200;

struct OutlineEntry {
  SymbolItem Item;
  /// The depth in the indexed file, in which omitted ancestors still count.
  unsigned Depth;
  /// The index of the first entry that is not a descendant of this one.
  size_t SubtreeEnd;
};

/// Returns the outline of the request's file in preorder. A declaration on an
/// edited line is omitted, and its children become children of its parent.
std::vector<OutlineEntry> buildDocumentOutline(const RequestContext &Request) {
  if (!Request.File)
    return {};
  DocumentView View = Request.Documents.createView(*Request.File);
  std::vector<OutlineEntry> Entries;
  std::vector<size_t> AncestorIndexes;
  const auto CloseSubtrees = [&](unsigned MinDepth) {
    while (!AncestorIndexes.empty() &&
           Entries[AncestorIndexes.back()].Depth >= MinDepth) {
      Entries[AncestorIndexes.back()].SubtreeEnd = Entries.size();
      AncestorIndexes.pop_back();
    }
  };
  const api::OutlineResult Outline = Request.Log.takeResult(api::getOutline(
      Request.Snapshot, {api::makeFileTarget(*Request.File), Request.Options}));
  for (const auto &[Declaration, Depth] : Outline.Items) {
    CloseSubtrees(Depth);
    if (std::optional<SymbolItem> Item = makeSymbolItem(View, Declaration)) {
      AncestorIndexes.push_back(Entries.size());
      Entries.push_back({std::move(*Item), Depth, /*SubtreeEnd=*/0});
    }
  }
  CloseSubtrees(0);
  return Entries;
}

/// Writes nested DocumentSymbol objects. It does not recurse, because the depth
/// comes from the index and is unbounded.
void writeDocumentSymbols(const query::IndexSnapshot &Snapshot,
                          llvm::ArrayRef<OutlineEntry> Entries,
                          JsonStream &Out) {
  std::vector<size_t> OpenSubtreeEnds;
  for (size_t I = 0; I < Entries.size(); ++I) {
    Out.objectBegin();
    writeCommonItemMembers(Snapshot, Entries[I].Item, Out);
    Out.attributeBegin("children");
    Out.arrayBegin();
    OpenSubtreeEnds.push_back(Entries[I].SubtreeEnd);
    while (!OpenSubtreeEnds.empty() && OpenSubtreeEnds.back() == I + 1) {
      Out.arrayEnd();
      Out.attributeEnd();
      Out.objectEnd();
      OpenSubtreeEnds.pop_back();
    }
  }
}

/// Returns the definitions of the symbols that match the request's query, best
/// match first. The full range of each item is its name range.
std::vector<SymbolItem> findWorkspaceSymbols(const RequestContext &Request) {
  api::WorkspaceSymbolsRequest SymbolsRequest{Request.Query, Request.Options};
  SymbolsRequest.Options.Limit = MaxWorkspaceSymbols;
  const api::RefsResult Result = Request.Log.takeResult(
      api::findWorkspaceSymbols(Request.Snapshot, SymbolsRequest));

  // A view is fastest if its offsets are ascending, so the definitions are
  // converted in order of position.
  std::map<Occurrence, std::optional<SymbolItem>> ItemsByDefinition;
  for (const Occurrence &Definition : Result.Refs)
    ItemsByDefinition.try_emplace(Definition);
  std::optional<DocumentView> View;
  for (auto &[Definition, Item] : ItemsByDefinition) {
    if (!View || View->getFile() != Definition.File)
      View.emplace(Request.Documents.createView(Definition.File));
    if (const std::optional<Range> NameRange = View->getNameRange(Definition))
      Item = SymbolItem{Definition, View->getUri(), *NameRange, *NameRange};
  }

  std::vector<SymbolItem> Items;
  for (const Occurrence &Definition : Result.Refs)
    if (const std::optional<SymbolItem> &Item = ItemsByDefinition[Definition])
      Items.push_back(*Item);
  return Items;
}

} // namespace

void handleDocumentSymbol(const RequestContext &Request, JsonStream &Out) {
  const std::vector<OutlineEntry> Entries = buildDocumentOutline(Request);
  Out.array([&] {
    if (Request.Capabilities.SupportsHierarchicalSymbols)
      return writeDocumentSymbols(Request.Snapshot, Entries, Out);
    for (const OutlineEntry &Entry : Entries)
      writeSymbolInformation(Request.Snapshot, Entry.Item, Out);
  });
}

void handleWorkspaceSymbol(const RequestContext &Request, JsonStream &Out) {
  const std::vector<SymbolItem> Items = findWorkspaceSymbols(Request);
  Out.array([&] {
    for (const SymbolItem &Item : Items)
      writeSymbolInformation(Request.Snapshot, Item, Out);
  });
}

} // namespace xref::lsp
