//===- Relations.h - Query calls, inheritance, overrides and includes -----===//

#ifndef XREF_VIEWER_QUERY_RELATIONS_H
#define XREF_VIEWER_QUERY_RELATIONS_H

#include "viewer/query/Refs.h"

#include "llvm/ADT/ArrayRef.h"

#include <compare>
#include <optional>
#include <vector>

namespace xref::query {

struct CallSite {
  /// Its container is the caller and its target is the callee. A call in a
  /// macro's body is located at the expansion.
  Occurrence Ref;
  /// Ref is a virtual call of a method that the queried function overrides.
  bool IsViaBaseMethod = false;

  auto operator<=>(const CallSite &) const = default;
};

/// Returns the methods that \p Callee overrides directly or indirectly. A
/// virtual call of any of them can dispatch to \p Callee.
std::vector<Symbol> findVirtualBaseMethods(const IndexSnapshot &Snapshot,
                                           Symbol Callee);
/// Returns the calls of \p Callee and the virtual calls of \p BaseMethods,
/// sorted.
std::vector<CallSite> findCallers(const IndexSnapshot &Snapshot, Symbol Callee,
                                  llvm::ArrayRef<Symbol> BaseMethods);
std::vector<CallSite> findCallees(const IndexSnapshot &Snapshot, Symbol Caller);

// The next five functions return only the directly related symbols.
std::vector<Symbol> findBaseClasses(const IndexSnapshot &Snapshot,
                                    Symbol Class);
std::vector<Symbol> findDerivedClasses(const IndexSnapshot &Snapshot,
                                       Symbol Class);
/// Returns the methods that \p Method overrides.
std::vector<Symbol> findOverriddenMethods(const IndexSnapshot &Snapshot,
                                          Symbol Method);
/// Returns the methods that override \p Method.
std::vector<Symbol> findOverridingMethods(const IndexSnapshot &Snapshot,
                                          Symbol Method);
std::vector<Symbol> findSpecializations(const IndexSnapshot &Snapshot,
                                        Symbol Template);

using RelationQuery = std::vector<Symbol> (*)(const IndexSnapshot &, Symbol);
/// Returns the symbols that are reachable from \p Root through
/// \p FindNeighbors, in breadth-first order and without \p Root.
std::vector<Symbol> computeTransitiveClosure(const IndexSnapshot &Snapshot,
                                             Symbol Root,
                                             RelationQuery FindNeighbors);

/// Returns the #include directives in \p File. Their targets are symbols of
/// kind File.
Occurrences findIncludes(const IndexSnapshot &Snapshot, index::FileIdx File);
/// Returns the #include directives that include \p File.
Occurrences findIncluders(const IndexSnapshot &Snapshot, index::FileIdx File);
/// Returns the file that \p Directive includes, or nullopt if the index does
/// not have its text.
std::optional<index::FileIdx> findIncludedFile(const IndexSnapshot &Snapshot,
                                               const Occurrence &Directive);

} // namespace xref::query

#endif
