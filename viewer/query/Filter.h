//===- Filter.h - Filter query results by role, kind and path -------------===//

#ifndef XREF_VIEWER_QUERY_FILTER_H
#define XREF_VIEWER_QUERY_FILTER_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace xref::query {

/// A result matches if it has one of the roles, one of the kinds and one of the
/// paths. An empty list matches every result.
class Filter {
public:
  /// Each element of \p RoleLists and \p KindLists is a comma-separated list of
  /// names. Each of \p PathPatterns is a file, a directory, consecutive path
  /// components, or a glob for the whole path or the file name.
  static llvm::Expected<Filter> parse(llvm::ArrayRef<std::string> RoleLists,
                                      llvm::ArrayRef<std::string> KindLists,
                                      llvm::ArrayRef<std::string> PathPatterns);

  bool matchesPath(llvm::StringRef Path) const;
  bool matchesFile(const IndexSnapshot &Snapshot, index::FileIdx File) const;
  bool matchesRoleAndKind(const IndexSnapshot &Snapshot,
                          const Occurrence &Ref) const;
  /// Returns whether the filter restricts neither roles nor kinds.
  bool isPathOnly() const { return !Roles && Kinds.none(); }

private:
  llvm::Error addRole(llvm::StringRef Name);
  llvm::Error addKind(llvm::StringRef Name);
  llvm::Error addPathPattern(llvm::StringRef Pattern);

  format::RoleSet Roles = 0;
  std::bitset<static_cast<size_t>(format::SymbolKind::Last) + 1> Kinds;
  /// Shared, because Globs point into the strings and a Filter can be copied.
  std::vector<std::shared_ptr<const std::string>> Patterns;
  std::vector<llvm::GlobPattern> Globs;
};

} // namespace xref::query

#endif
