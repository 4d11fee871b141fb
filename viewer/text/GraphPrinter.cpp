//===- GraphPrinter.cpp - Print a call, class or include graph ------------===//

#include "viewer/text/GraphPrinter.h"

#include "support/encoding/Terminal.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"

#include <cassert>
#include <map>
#include <optional>
#include <utility>

using llvm::StringRef;

namespace xref::text {

using api::RelationEdge;
using api::RelationKind;
using api::RelationsResult;
using query::GraphNode;
using query::IndexSnapshot;

namespace {

/// Returns a symbol's qualified name or a file's path.
std::string getNodeLabel(const IndexSnapshot &Snapshot, const GraphNode &Node) {
  if (const auto *File = std::get_if<index::FileIdx>(&Node))
    return Snapshot.getReader().getPath(*File).str();
  return query::getQualifiedName(Snapshot, std::get<query::Symbol>(Node));
}

std::string getDestinationLabel(const IndexSnapshot &Snapshot,
                                RelationKind Relation,
                                const RelationEdge &Edge) {
  if (Edge.Destination)
    return getNodeLabel(Snapshot, *Edge.Destination);
  if (Relation == RelationKind::Callers)
    return "(file scope)";
  return query::getSymbolName(Snapshot, Edge.Site.Target);
}

void printTrees(HitPrinter &Printer, const RelationsResult &Result) {
  const IndexSnapshot &Snapshot = Printer.getSnapshot();
  std::optional<GraphNode> CurrentRoot;
  // The indentation that each ancestor of the current edge contributes.
  std::vector<StringRef> Indents;
  for (const auto &[Edge, EdgeHit] :
       llvm::zip_equal(Result.Edges, hits::makeHits(Snapshot, Result))) {
    if (Edge.Depth == 1 &&
        std::exchange(CurrentRoot, Edge.Source) != Edge.Source)
      Printer.printTitle(getNodeLabel(Snapshot, Edge.Source));
    Indents.resize(Edge.Depth - 1);
    std::string Prefix;
    for (const StringRef Indent : Indents)
      Prefix += Indent;
    Prefix += Edge.IsLastSibling ? "└─ " : "├─ ";
    Printer.printTreeNode(
        Prefix, getDestinationLabel(Snapshot, Result.Relation, Edge), EdgeHit);
    Indents.emplace_back(Edge.IsLastSibling ? "   " : "│  ");
  }
}

std::string quoteDotLabel(StringRef Label) {
  std::string Text = "\"";
  for (const char Byte : encoding::escapeUnprintable(Label)) {
    if (Byte == '"' || Byte == '\\')
      Text += '\\';
    // Graphviz expands HTML entities even in plain labels.
    if (Byte == '&')
      Text += "&amp;";
    else
      Text += Byte;
  }
  return Text + '"';
}

/// Arrows point from caller to callee, from class to base, and from includer to
/// included file. Returns whether \p Relation has the opposite direction.
bool isReverseRelation(RelationKind Relation) {
  return Relation == RelationKind::Callers ||
         Relation == RelationKind::Derived ||
         Relation == RelationKind::Includers;
}

/// Calls through a base method are dashed.
void printGraphviz(HitPrinter &Printer, const RelationsResult &Result) {
  std::map<GraphNode, std::string> NodeIds;
  const auto GetOrDeclareNode = [&](const GraphNode &Node) {
    const auto [It, IsNew] =
        NodeIds.try_emplace(Node, "n" + std::to_string(NodeIds.size()));
    if (IsNew)
      Printer.printLine(
          "  " + It->second + " [label=" +
          quoteDotLabel(getNodeLabel(Printer.getSnapshot(), Node)) + "];");
    return It->second;
  };

  Printer.printLine("digraph xref {");
  Printer.printLine("  rankdir=LR;");
  Printer.printLine("  node [shape=box];");
  for (const RelationEdge &Edge : Result.Edges) {
    assert(Edge.Destination && "every edge of this layout has a destination");
    std::string TailId = GetOrDeclareNode(Edge.Source);
    std::string HeadId = GetOrDeclareNode(*Edge.Destination);
    if (isReverseRelation(Result.Relation))
      std::swap(TailId, HeadId);
    Printer.printLine((llvm::Twine("  ") + TailId + " -> " + HeadId +
                       (Edge.IsViaBaseMethod ? " [style=dashed];" : ";"))
                          .str());
  }
  Printer.printLine("}");
}

} // namespace

void printRelations(HitPrinter &Printer, const RelationsResult &Result) {
  if (Result.Layout == api::EdgeLayout::Tree)
    printTrees(Printer, Result);
  else if (Result.Layout == api::EdgeLayout::Graph)
    printGraphviz(Printer, Result);
  else
    Printer.printHitList(hits::makeHits(Printer.getSnapshot(), Result));
}

} // namespace xref::text
