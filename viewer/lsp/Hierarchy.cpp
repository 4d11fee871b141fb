//===- Hierarchy.cpp - Handle call and type hierarchy requests ------------===//

#include "viewer/lsp/Handlers.h"

#include "viewer/api/Navigation.h"
#include "viewer/api/Relations.h"
#include "viewer/lsp/SymbolItem.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <compare>
#include <map>
#include <utility>

using llvm::ArrayRef;

namespace xref::lsp {

using api::RelationKind;
using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;
using query::Symbol;

namespace {

/// Returns the item for the first declaration of \p Sym whose line is unedited.
/// Declarations in \p PreferredFile are tried first, and then definitions.
std::optional<SymbolItem>
findSymbolItem(const RequestContext &Request, Symbol Sym,
               std::optional<FileIdx> PreferredFile = std::nullopt) {
  Occurrences Declarations =
      Request.Log
          .takeResult(api::findDeclarations(
              Request.Snapshot, {.Target = api::makeSymbolTarget(Sym),
                                 .Options = Request.Options,
                                 .ShouldIncludeDefinitions = true}))
          .Refs;
  std::ranges::stable_sort(Declarations, {}, [&](const Occurrence &Ref) {
    const bool IsDefinition = Ref.Roles & format::role::Definition;
    return std::pair(Ref.File != PreferredFile, !IsDefinition);
  });
  for (const Occurrence &Declaration : Declarations) {
    DocumentView View = Request.Documents.createView(Declaration.File);
    if (std::optional<SymbolItem> Item = makeSymbolItem(View, Declaration))
      return Item;
  }
  return std::nullopt;
}

/// Writes the members of a CallHierarchyItem or TypeHierarchyItem. The client
/// returns "data" in later requests, where it identifies the symbol.
void writeHierarchyItemMembers(const IndexSnapshot &Snapshot,
                               const SymbolItem &Item, JsonStream &Out) {
  writeCommonItemMembers(Snapshot, Item, Out);
  Out.attribute("uri", Item.Uri);
  Out.attribute("data", query::encodeSymbol(Snapshot, Item.Declaration.Target));
}

void writeHierarchyItems(const RequestContext &Request,
                         ArrayRef<Symbol> Symbols, JsonStream &Out) {
  Out.array([&] {
    for (const Symbol &Sym : Symbols)
      if (const std::optional<SymbolItem> Item = findSymbolItem(Request, Sym))
        Out.object(
            [&] { writeHierarchyItemMembers(Request.Snapshot, *Item, Out); });
  });
}

/// Writes the symbols at the cursor whose kind satisfies \p IsSupportedKind, or
/// null if there are none.
void writeHierarchyRoots(const RequestContext &Request,
                         bool (*IsSupportedKind)(format::SymbolKind),
                         JsonStream &Out) {
  std::vector<Symbol> Roots = Request.Target.Symbols;
  std::erase_if(Roots, [&](Symbol Sym) {
    return !IsSupportedKind(query::getSymbolKind(Request.Snapshot, Sym));
  });
  if (Roots.empty())
    Out.value(nullptr);
  else
    writeHierarchyItems(Request, Roots, Out);
}

/// A hierarchy request is one level deep.
std::vector<api::RelationEdge> findEdges(const RequestContext &Request,
                                         RelationKind Relation) {
  return Request.Log
      .takeResult(api::findRelations(Request.Snapshot,
                                     {.Target = Request.Target,
                                      .Options = Request.Options,
                                      .Relation = Relation,
                                      .MaxDepth = 1,
                                      .Layout = api::EdgeLayout::Groups}))
      .Edges;
}

std::vector<Symbol> findRelatedTypes(const RequestContext &Request,
                                     RelationKind Relation) {
  std::vector<Symbol> Types;
  for (const api::RelationEdge &Edge : findEdges(Request, Relation))
    Types.push_back(Edge.Site.Target);
  Types.erase(llvm::unique(Types), Types.end());
  return Types;
}

struct CallGroupKey {
  /// The file that contains the call sites.
  FileIdx File;
  /// The caller of incoming calls, or the callee of outgoing calls.
  Symbol Function;

  auto operator<=>(const CallGroupKey &) const = default;
};

/// Call sites by key, in insertion order.
using CallGroups = llvm::MapVector<CallGroupKey, Occurrences,
                                   std::map<CallGroupKey, unsigned>>;

/// A CallHierarchyIncomingCall or CallHierarchyOutgoingCall.
struct HierarchyCall {
  SymbolItem Item;
  std::vector<Range> FromRanges;
};

/// The protocol has no item for a call outside any function, so it is omitted.
CallGroups findCallGroups(const RequestContext &Request,
                          RelationKind Relation) {
  CallGroups Groups;
  for (const api::RelationEdge &Edge : findEdges(Request, Relation)) {
    if (Edge.Destination)
      Groups[{Edge.Site.File, std::get<Symbol>(*Edge.Destination)}].push_back(
          Edge.Site);
    else
      Request.Log.addWarnings(api::Warning{
          api::WarningKind::Query,
          "the call hierarchy omits calls at file scope; see the references"});
  }
  return Groups;
}

/// Returns one call per group, unless all of the group's sites are edited.
std::vector<HierarchyCall> findHierarchyCalls(const RequestContext &Request,
                                              RelationKind Relation) {
  const bool IsIncoming = Relation == RelationKind::Callers;
  std::vector<HierarchyCall> Calls;
  for (const auto &[Key, Sites] : findCallGroups(Request, Relation)) {
    std::optional<SymbolItem> Item =
        IsIncoming ? findSymbolItem(Request, Key.Function, Key.File)
                   : findSymbolItem(Request, Key.Function);
    if (!Item)
      continue;
    DocumentView View = Request.Documents.createView(Key.File);
    std::vector<Range> Ranges;
    for (const Occurrence &Site : Sites)
      if (const std::optional<Range> SiteRange = View.getNameRange(Site))
        Ranges.push_back(*SiteRange);
    Ranges.erase(llvm::unique(Ranges), Ranges.end());
    if (Ranges.empty())
      continue;
    // The client interprets the ranges in the caller's file, but an #include in
    // the caller's body can put the call sites in another.
    const std::optional<FileIdx> CallerFile =
        IsIncoming ? Item->Declaration.File : Request.File;
    if (CallerFile != Key.File)
      Ranges.clear();
    Calls.push_back({std::move(*Item), std::move(Ranges)});
  }
  return Calls;
}

/// \p ItemKey is "from" for incoming calls and "to" for outgoing calls.
void writeCalls(const IndexSnapshot &Snapshot, ArrayRef<HierarchyCall> Calls,
                llvm::StringRef ItemKey, JsonStream &Out) {
  Out.array([&] {
    for (const HierarchyCall &Call : Calls)
      Out.object([&] {
        Out.attributeObject(ItemKey, [&] {
          writeHierarchyItemMembers(Snapshot, Call.Item, Out);
        });
        Out.attributeArray("fromRanges", [&] {
          for (const Range &SiteRange : Call.FromRanges)
            writeRange(Out, SiteRange);
        });
      });
  });
}

} // namespace

void handlePrepareCallHierarchy(const RequestContext &Request,
                                JsonStream &Out) {
  writeHierarchyRoots(Request, format::isCallable, Out);
}

void handleIncomingCalls(const RequestContext &Request, JsonStream &Out) {
  writeCalls(Request.Snapshot,
             findHierarchyCalls(Request, RelationKind::Callers), "from", Out);
}

void handleOutgoingCalls(const RequestContext &Request, JsonStream &Out) {
  writeCalls(Request.Snapshot,
             findHierarchyCalls(Request, RelationKind::Callees), "to", Out);
}

void handlePrepareTypeHierarchy(const RequestContext &Request,
                                JsonStream &Out) {
  writeHierarchyRoots(Request, format::isRecord, Out);
}

void handleSupertypes(const RequestContext &Request, JsonStream &Out) {
  writeHierarchyItems(Request, findRelatedTypes(Request, RelationKind::Bases),
                      Out);
}

void handleSubtypes(const RequestContext &Request, JsonStream &Out) {
  writeHierarchyItems(Request, findRelatedTypes(Request, RelationKind::Derived),
                      Out);
}

} // namespace xref::lsp
