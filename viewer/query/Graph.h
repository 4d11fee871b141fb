//===- Graph.h - Build call, inheritance and include graphs ---------------===//

#ifndef XREF_VIEWER_QUERY_GRAPH_H
#define XREF_VIEWER_QUERY_GRAPH_H

#include "viewer/query/Relations.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace xref::query {

/// A file in an include graph, and a symbol in any other.
using GraphNode = std::variant<Symbol, index::FileIdx>;

struct GraphEdge {
  /// Nullopt for a call outside any function, and for an included file whose
  /// text is not in the index.
  std::optional<GraphNode> Target;
  /// The call, the #include, or the definition of the class.
  Occurrence Site;
  /// See CallSite::IsViaBaseMethod.
  bool IsViaBaseMethod = false;
};

enum class RelationKind {
  Callers,
  Callees,
  Bases,
  Derived,
  Includes,
  Includers
};

struct Graph {
  struct NodeInfo {
    /// The number of edges from the nearest root.
    unsigned Depth;
    /// Outgoing edges. Empty for a node at the maximum depth.
    std::vector<GraphEdge> Edges;
  };

  RelationKind EdgeKind;
  /// The keys of Nodes in breadth-first order, beginning with the roots.
  std::vector<GraphNode> TraversalOrder;
  std::map<GraphNode, NodeInfo> Nodes;
};

/// How a caller graph represents a virtual call, which can dispatch to
/// thousands of overrides.
enum class VirtualCallMode : uint8_t {
  /// The call is an edge of every override. Trees need this.
  PerOverride,
  /// The call is an edge of the first node only. A list of sites needs no more.
  Deduplicated,
  /// The call is an edge of only the method that it names.
  Omitted,
};

/// Follows \p EdgeKind from \p Roots, breadth first, for up to \p MaxDepth
/// edges.
Graph buildGraph(const IndexSnapshot &Snapshot, RelationKind EdgeKind,
                 llvm::ArrayRef<GraphNode> Roots, unsigned MaxDepth,
                 VirtualCallMode Mode);

} // namespace xref::query

#endif
