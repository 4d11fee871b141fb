//===- Relations.cpp - The query for call, class and include graphs -------===//

#include "viewer/api/Relations.h"

#include "support/Algorithm.h"
#include "viewer/api/QueryContext.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace xref::api {

using query::Graph;
using query::GraphEdge;
using query::GraphNode;
using query::VirtualCallMode;

namespace {

using EdgeList = std::vector<RelationEdge>;

RelationEdge makeEdge(const GraphNode &Source, const GraphEdge &Edge,
                      unsigned Depth) {
  return {Source, Edge.Target, Edge.Site, Depth, Edge.IsViaBaseMethod};
}

/// Points into a graph, so that only the selected edges are copied.
struct EdgeRef {
  const GraphNode *Source;
  const GraphEdge *Edge;
  unsigned Depth;

  const query::Occurrence &getSite() const { return Edge->Site; }
  RelationEdge copyEdge() const { return makeEdge(*Source, *Edge, Depth); }
};

/// Returns the edges that match the filter, breadth first.
std::vector<EdgeRef> collectEdges(QueryContext &Ctx,
                                  const Graph &RelationGraph) {
  std::vector<EdgeRef> Refs;
  for (const GraphNode &Node : RelationGraph.TraversalOrder) {
    const Graph::NodeInfo &Info = RelationGraph.Nodes.at(Node);
    for (const GraphEdge &Edge : Info.Edges)
      if (Ctx.matchesRef(Edge.Site))
        Refs.push_back({&Node, &Edge, Info.Depth + 1});
  }
  return Refs;
}

/// Returns the edge of least depth for each site that matches the filter.
std::vector<EdgeRef> collectEdgesBySite(QueryContext &Ctx,
                                        const Graph &RelationGraph) {
  std::vector<EdgeRef> Refs = collectEdges(Ctx, RelationGraph);
  // The sites of one node are already sorted and distinct.
  if (Refs.empty() || Refs.front().Source == Refs.back().Source)
    return Refs;
  // Refs is in order of depth, so a stable sort puts the least depth first.
  std::ranges::stable_sort(Refs, {}, &EdgeRef::getSite);
  Refs.erase(std::ranges::unique(Refs, {}, &EdgeRef::getSite).begin(),
             Refs.end());
  return Refs;
}

EdgeList selectList(QueryContext &Ctx, const Graph &RelationGraph) {
  EdgeList Edges;
  for (const EdgeRef &Ref : collectEdgesBySite(Ctx, RelationGraph))
    if (Ctx.selectItem(Ref.getSite().File))
      Edges.push_back(Ref.copyEdge());
  return Edges;
}

EdgeList selectGroups(QueryContext &Ctx, const Graph &RelationGraph) {
  const std::vector<EdgeRef> Refs = collectEdgesBySite(Ctx, RelationGraph);
  const auto GetDestination = [](const EdgeRef &Ref) {
    return Ref.Edge->Target;
  };
  std::vector<EdgeList> Groups;
  // The index is nullopt for a group that is not selected.
  std::map<std::optional<GraphNode>, std::optional<size_t>> GroupIndexes;
  for (const llvm::ArrayRef<EdgeRef> Run :
       support::groupConsecutive(llvm::ArrayRef(Refs), GetDestination)) {
    const auto [It, IsNew] =
        GroupIndexes.try_emplace(GetDestination(Run.front()));
    std::optional<size_t> &GroupIndex = It->second;
    if (IsNew && Ctx.selectItem()) {
      GroupIndex = Groups.size();
      Groups.emplace_back();
    }
    if (!GroupIndex)
      continue;
    for (const EdgeRef &Ref : Run) {
      Groups[*GroupIndex].push_back(Ref.copyEdge());
      Ctx.addListedFile(Ref.getSite().File);
    }
  }
  EdgeList Edges;
  for (const EdgeList &Group : Groups)
    llvm::append_range(Edges, Group);
  return Edges;
}

EdgeList selectGraph(QueryContext &Ctx, const Graph &RelationGraph) {
  EdgeList Edges;
  const GraphNode *CurrentSource = nullptr;
  std::set<GraphNode> DirectDestinations, VirtualDestinations;
  for (const EdgeRef &Ref : collectEdges(Ctx, RelationGraph)) {
    if (std::exchange(CurrentSource, Ref.Source) != Ref.Source) {
      DirectDestinations.clear();
      VirtualDestinations.clear();
    }
    const GraphEdge &Edge = *Ref.Edge;
    std::set<GraphNode> &Destinations =
        Edge.IsViaBaseMethod ? VirtualDestinations : DirectDestinations;
    if (Edge.Target && Destinations.insert(*Edge.Target).second &&
        Ctx.selectItem(Edge.Site.File))
      Edges.push_back(Ref.copyEdge());
  }
  return Edges;
}

/// Uses an explicit stack because a call chain can be arbitrarily long.
class TreeBuilder {
public:
  TreeBuilder(QueryContext &Ctx, const Graph &RelationGraph)
      : Ctx(Ctx), RelationGraph(RelationGraph) {}

  EdgeList selectTrees() && {
    for (const GraphNode &Node : RelationGraph.TraversalOrder) {
      if (RelationGraph.Nodes.at(Node).Depth > 0)
        break;
      pushNode(Node);
      while (!Stack.empty() && !Ctx.isTruncated())
        visitNextEdge();
      if (Ctx.isTruncated()) {
        Ctx.markStoppedAtLimit();
        break;
      }
    }
    return std::move(Edges);
  }

private:
  struct StackFrame {
    GraphNode Node;
    /// The edges of Node that match the filter.
    std::vector<const GraphEdge *> Edges;
    size_t NextEdgeIndex = 0;
  };

  void pushNode(const GraphNode &Node) {
    StackFrame &Frame = Stack.emplace_back(StackFrame{Node});
    for (const GraphEdge &Edge : RelationGraph.Nodes.at(Node).Edges)
      if (Ctx.matchesRef(Edge.Site))
        Frame.Edges.push_back(&Edge);
  }

  void visitNextEdge() {
    StackFrame &Frame = Stack.back();
    if (Frame.NextEdgeIndex == Frame.Edges.size())
      return Stack.pop_back();
    RelationEdge Edge =
        makeEdge(Frame.Node, *Frame.Edges[Frame.NextEdgeIndex++], Stack.size());
    Edge.IsLastSibling = Frame.NextEdgeIndex == Frame.Edges.size();
    if (Edge.Destination)
      Edge.DestinationRepetition = visitNode(*Edge.Destination);
    if (Ctx.selectItem(Edge.Site.File))
      Edges.push_back(Edge);
  }

  /// Pushes \p Node unless it is expanded in another part of the result.
  Repetition visitNode(const GraphNode &Node) {
    const Graph::NodeInfo &Info = RelationGraph.Nodes.at(Node);
    if (Info.Edges.empty())
      return Repetition::None;
    if (Info.Depth == Stack.size() && ExpandedNodes.insert(Node).second) {
      pushNode(Node);
      return Repetition::None;
    }
    return std::ranges::contains(Stack, Node, &StackFrame::Node)
               ? Repetition::Recursive
               : Repetition::ExpandedElsewhere;
  }

  QueryContext &Ctx;
  const Graph &RelationGraph;
  std::vector<StackFrame> Stack;
  std::set<GraphNode> ExpandedNodes;
  EdgeList Edges;
};

VirtualCallMode getVirtualCallMode(const RelationsRequest &Request) {
  if (!Request.ShouldIncludeVirtualCalls)
    return VirtualCallMode::Omitted;
  const bool HasEdgesPerSource =
      Request.Layout == EdgeLayout::Tree || Request.Layout == EdgeLayout::Graph;
  return HasEdgesPerSource ? VirtualCallMode::PerOverride
                           : VirtualCallMode::Deduplicated;
}

EdgeList selectEdges(QueryContext &Ctx, const Graph &RelationGraph,
                     EdgeLayout Layout) {
  switch (Layout) {
  case EdgeLayout::List:
    return selectList(Ctx, RelationGraph);
  case EdgeLayout::Groups:
    return selectGroups(Ctx, RelationGraph);
  case EdgeLayout::Tree:
    return TreeBuilder(Ctx, RelationGraph).selectTrees();
  case EdgeLayout::Graph:
    return selectGraph(Ctx, RelationGraph);
  }
  llvm_unreachable("invalid EdgeLayout");
}

void followRelation(QueryContext &Ctx, const RelationsRequest &Request,
                    llvm::ArrayRef<GraphNode> Roots, RelationsResult &Result) {
  const Graph RelationGraph = query::buildGraph(
      Ctx.Snapshot, Request.Relation, Roots,
      Request.MaxDepth.value_or(getDefaultDepth(Request.Relation)),
      getVirtualCallMode(Request));
  Result.Relation = Request.Relation;
  Result.Layout = Request.Layout;
  Result.Edges = selectEdges(Ctx, RelationGraph, Request.Layout);

  if (Request.Relation == RelationKind::Callers &&
      !Request.ShouldIncludeVirtualCalls)
    for (const GraphNode &Root : Roots)
      llvm::append_range(Result.BaseMethods,
                         query::findVirtualBaseMethods(
                             Ctx.Snapshot, std::get<query::Symbol>(Root)));
}

} // namespace

llvm::Expected<RelationsResult>
findRelations(const query::IndexSnapshot &Snapshot,
              const RelationsRequest &Request) {
  if (isFileRelation(Request.Relation))
    return runFileQuery<RelationsResult>(
        Snapshot, Request,
        [&](QueryContext &Ctx, index::FileIdx File, RelationsResult &Result) {
          followRelation(Ctx, Request, GraphNode(File), Result);
        });
  return runSymbolQuery<RelationsResult>(
      Snapshot, Request,
      [&](QueryContext &Ctx, const query::TargetResolution &Resolution,
          RelationsResult &Result) {
        const std::vector<GraphNode> Roots(Resolution.Symbols.begin(),
                                           Resolution.Symbols.end());
        followRelation(Ctx, Request, Roots, Result);
      });
}

} // namespace xref::api
