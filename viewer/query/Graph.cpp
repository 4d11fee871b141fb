//===- Graph.cpp - Build call, inheritance and include graphs -------------===//

#include "viewer/query/Graph.h"

#include "support/Parallel.h"

#include <cassert>
#include <set>

using llvm::ArrayRef;

namespace xref::query {

using index::FileIdx;

namespace {

using SymbolList = std::vector<Symbol>;

/// \p BaseMethods is used only for RelationKind::Callers; see findCallers().
std::vector<GraphEdge> findOutgoingEdges(const IndexSnapshot &Snapshot,
                                         RelationKind EdgeKind,
                                         const GraphNode &Node,
                                         ArrayRef<Symbol> BaseMethods) {
  assert(std::holds_alternative<FileIdx>(Node) ==
             (EdgeKind == RelationKind::Includes ||
              EdgeKind == RelationKind::Includers) &&
         "a node is a file exactly in an include graph");
  std::vector<GraphEdge> Edges;
  const auto AddClassEdges = [&](RelationQuery FindClasses) {
    const SymbolList Classes = FindClasses(Snapshot, std::get<Symbol>(Node));
    for (const Occurrence &Site : findSymbolDefinitions(Snapshot, Classes))
      Edges.push_back({Site.Target, Site});
  };
  switch (EdgeKind) {
  case RelationKind::Callers:
    for (const CallSite &Call :
         findCallers(Snapshot, std::get<Symbol>(Node), BaseMethods))
      Edges.push_back({Call.Ref.Container, Call.Ref, Call.IsViaBaseMethod});
    break;
  case RelationKind::Callees:
    for (const CallSite &Call : findCallees(Snapshot, std::get<Symbol>(Node)))
      Edges.push_back({Call.Ref.Target, Call.Ref});
    break;
  case RelationKind::Bases:
    AddClassEdges(findBaseClasses);
    break;
  case RelationKind::Derived:
    AddClassEdges(findDerivedClasses);
    break;
  case RelationKind::Includes:
    for (const Occurrence &Site :
         findIncludes(Snapshot, std::get<FileIdx>(Node)))
      Edges.push_back({findIncludedFile(Snapshot, Site), Site});
    break;
  case RelationKind::Includers:
    for (const Occurrence &Site :
         findIncluders(Snapshot, std::get<FileIdx>(Node)))
      Edges.push_back({Site.File, Site});
    break;
  }
  return Edges;
}

/// A breadth-first search that expands the nodes of one level in parallel.
class GraphBuilder {
public:
  GraphBuilder(const IndexSnapshot &Snapshot, RelationKind EdgeKind,
               VirtualCallMode Mode)
      : Snapshot(Snapshot), Mode(Mode), Result{EdgeKind} {}

  Graph build(ArrayRef<GraphNode> Roots, unsigned MaxDepth) && {
    for (const GraphNode &Root : Roots)
      addNode(Root, 0);
    size_t ExpandedCount = 0;
    for (unsigned Depth = 0;
         Depth < MaxDepth && ExpandedCount < Result.TraversalOrder.size();
         ++Depth) {
      // A copy, because expandLevel() appends to TraversalOrder.
      const std::vector<GraphNode> Level =
          ArrayRef(Result.TraversalOrder).drop_front(ExpandedCount).vec();
      ExpandedCount += Level.size();
      expandLevel(Level, Depth);
    }
    return std::move(Result);
  }

private:
  void addNode(const GraphNode &Node, unsigned Depth) {
    if (Result.Nodes.try_emplace(Node, Graph::NodeInfo{Depth}).second)
      Result.TraversalOrder.push_back(Node);
  }

  /// Returns, for each node of \p Level, the overridden methods whose virtual
  /// calls become its edges.
  std::vector<SymbolList> assignBaseMethods(ArrayRef<GraphNode> Level) {
    std::vector<SymbolList> BaseMethodsByNode(Level.size());
    if (Result.EdgeKind != RelationKind::Callers ||
        Mode == VirtualCallMode::Omitted)
      return BaseMethodsByNode;
    support::parallelFor(
        Level.size(),
        [&](size_t I) {
          BaseMethodsByNode[I] =
              findVirtualBaseMethods(Snapshot, std::get<Symbol>(Level[I]));
        },
        support::MinQueryParallelCount);
    if (Mode == VirtualCallMode::Deduplicated)
      for (SymbolList &BaseMethods : BaseMethodsByNode)
        std::erase_if(BaseMethods, [&](Symbol Method) {
          // A base method that is itself a node has those calls as its edges.
          return Result.Nodes.contains(Method) ||
                 !AssignedBaseMethods.insert(Method).second;
        });
    return BaseMethodsByNode;
  }

  void expandLevel(ArrayRef<GraphNode> Level, unsigned Depth) {
    const std::vector<SymbolList> BaseMethodsByNode = assignBaseMethods(Level);
    support::parallelFor(
        Level.size(),
        [&](size_t I) {
          Result.Nodes.at(Level[I]).Edges = findOutgoingEdges(
              Snapshot, Result.EdgeKind, Level[I], BaseMethodsByNode[I]);
        },
        support::MinQueryParallelCount);
    for (const GraphNode &Node : Level) {
      // Most calls have the same caller as the previous one.
      const GraphEdge *PreviousEdge = nullptr;
      for (const GraphEdge &Edge : Result.Nodes.at(Node).Edges) {
        if (Edge.Target &&
            (!PreviousEdge || PreviousEdge->Target != Edge.Target))
          addNode(*Edge.Target, Depth + 1);
        PreviousEdge = &Edge;
      }
    }
  }

  const IndexSnapshot &Snapshot;
  const VirtualCallMode Mode;
  Graph Result;
  std::set<Symbol> AssignedBaseMethods;
};

} // namespace

Graph buildGraph(const IndexSnapshot &Snapshot, RelationKind EdgeKind,
                 ArrayRef<GraphNode> Roots, unsigned MaxDepth,
                 VirtualCallMode Mode) {
  return GraphBuilder(Snapshot, EdgeKind, Mode).build(Roots, MaxDepth);
}

} // namespace xref::query
