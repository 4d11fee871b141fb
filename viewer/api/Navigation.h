//===- Navigation.h - Queries for the occurrences of symbols --------------===//
// Each result is sorted by path and offset, and has one occurrence for each
// symbol and position.

#ifndef XREF_VIEWER_API_NAVIGATION_H
#define XREF_VIEWER_API_NAVIGATION_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace xref::api {

struct TargetRequest {
  QueryTarget Target;
  /// Only ShouldCheckFiles applies.
  QueryOptions Options;
};

struct TargetResult {
  ResultInfo Info;
  /// As the target of another request, it gives the same result as the original
  /// target without resolving it again.
  query::TargetResolution Resolution;
};

llvm::Expected<TargetResult> resolveTarget(const query::IndexSnapshot &Snapshot,
                                           const TargetRequest &Request);

struct DefinitionsRequest {
  QueryTarget Target;
  QueryOptions Options;
};

/// Returns each symbol's definitions or, if it has none, its declarations. For
/// a position, that includes the symbols that it only refers to: with
/// `#define DECL(n) struct n *n`, both the struct and the variable.
llvm::Expected<RefsResult> findDefinitions(const query::IndexSnapshot &Snapshot,
                                           const DefinitionsRequest &Request);

struct DeclarationsRequest {
  QueryTarget Target;
  QueryOptions Options;
  /// If false, a symbol's definitions are returned only if it has no other
  /// declaration.
  bool ShouldIncludeDefinitions = false;
};

/// The symbols of a position are those of findDefinitions().
llvm::Expected<RefsResult>
findDeclarations(const query::IndexSnapshot &Snapshot,
                 const DeclarationsRequest &Request);

struct ReferencesRequest {
  QueryTarget Target;
  QueryOptions Options;
  bool ShouldIncludeDeclarations = true;
  /// If set, no other file is read.
  std::optional<index::FileIdx> File;
};

/// The references to a file are the #include directives that include it.
llvm::Expected<RefsResult> findReferences(const query::IndexSnapshot &Snapshot,
                                          const ReferencesRequest &Request);

} // namespace xref::api

#endif
