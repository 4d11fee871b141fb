//===- Relations.h - The query for call, class and include graphs ---------===//

#ifndef XREF_VIEWER_API_RELATIONS_H
#define XREF_VIEWER_API_RELATIONS_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/query/Graph.h"

#include "llvm/Support/Error.h"

#include <climits>
#include <cstdint>
#include <optional>
#include <vector>

namespace xref::api {

using query::RelationKind;

constexpr unsigned UnlimitedDepth = UINT_MAX;

/// Class hierarchies are followed to the end, and other relations for one edge.
constexpr unsigned getDefaultDepth(RelationKind Relation) {
  return Relation == RelationKind::Bases || Relation == RelationKind::Derived
             ? UnlimitedDepth
             : 1;
}

/// Returns whether the nodes of \p Relation, and so its target, are files.
constexpr bool isFileRelation(RelationKind Relation) {
  return Relation == RelationKind::Includes ||
         Relation == RelationKind::Includers;
}

/// Which edges a result has, and in what order.
enum class EdgeLayout : uint8_t {
  /// One edge for each site, at its least depth, sorted by position.
  List,
  /// The edges of List, grouped by destination in the order of each group's
  /// first edge. An item is a group.
  Groups,
  /// A tree for each root, in preorder. A node is expanded once, at its least
  /// depth. A virtual call is under each override that it can dispatch to.
  Tree,
  /// One direct and one virtual edge at most between two nodes, breadth first.
  /// Edges with no destination are omitted.
  Graph
};

struct RelationsRequest {
  QueryTarget Target;
  QueryOptions Options;
  RelationKind Relation = RelationKind::Callers;
  /// The default is getDefaultDepth().
  std::optional<unsigned> MaxDepth;
  EdgeLayout Layout = EdgeLayout::List;
  /// For Callers. If false, the virtual calls of overridden methods are omitted
  /// and the result has BaseMethods instead.
  bool ShouldIncludeVirtualCalls = true;
};

/// Why a tree does not continue at a node that has edges.
enum class Repetition : uint8_t { None, Recursive, ExpandedElsewhere };

struct RelationEdge {
  /// The end that is closer to a root.
  query::GraphNode Source;
  /// Nullopt for a call outside any function, and for an included file whose
  /// text is not in the index.
  std::optional<query::GraphNode> Destination;
  /// The call, the #include, or the definition of the class.
  query::Occurrence Site;
  /// 1 if Source is a root.
  unsigned Depth = 1;
  /// Site is a virtual call of a method that Source overrides.
  bool IsViaBaseMethod = false;
  /// These two are set only in a tree.
  bool IsLastSibling = false;
  Repetition DestinationRepetition = Repetition::None;
};

struct RelationsResult {
  ResultInfo Info;
  RelationKind Relation = RelationKind::Callers;
  EdgeLayout Layout = EdgeLayout::List;
  std::vector<RelationEdge> Edges;
  /// See RelationsRequest::ShouldIncludeVirtualCalls.
  std::vector<query::Symbol> BaseMethods;
};

/// Finds callers, callees, bases, derived classes, includes or includers. The
/// filter applies to the sites; in a tree it also removes their subtrees.
llvm::Expected<RelationsResult>
findRelations(const query::IndexSnapshot &Snapshot,
              const RelationsRequest &Request);

} // namespace xref::api

#endif
