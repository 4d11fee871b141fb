//===- SymbolInfo.h - Queries that describe a symbol and its relations ----===//

#ifndef XREF_VIEWER_API_SYMBOLINFO_H
#define XREF_VIEWER_API_SYMBOLINFO_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/api/UsageCache.h"
#include "viewer/query/DeclText.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace xref::api {

/// In the order of a result. The sections from BaseClasses to Specializations
/// list the definitions of related symbols. Base classes and specializations
/// are the direct ones; the other relations are transitive.
enum class SectionKind : uint8_t {
  Definitions,
  BaseClasses,
  DerivedClasses,
  Overrides,
  OverriddenBy,
  Specializations,
  Declarations,
  References
};

/// Returns a title such as "Derived Classes".
llvm::StringRef getSectionTitle(SectionKind Kind);

/// A result omits the sections that have no selected occurrence.
struct Section {
  SectionKind Kind;
  query::Occurrences Refs;
  /// The size of Refs regardless of Start and Limit.
  size_t TotalCount = 0;
};

struct SymbolInfoRequest {
  QueryTarget Target;
  QueryOptions Options;
  /// If false, the result has only the symbols' text, and its items are
  /// symbols.
  bool ShouldListOccurrences = true;
  /// Sets SymbolInfo::IsUnreferenced and SymbolInfo::UnitsByDefinition.
  bool ShouldFindUsage = false;
  /// Sets SymbolInfo::RefCount and SymbolInfo::RoleCounts.
  bool ShouldCountRoles = false;
  /// Optional.
  const UsageCache *Cache = nullptr;
};

struct RoleCount {
  std::string_view RoleName;
  size_t Count;
};

struct SymbolInfo {
  query::Symbol Sym;
  query::DeclText Text;
  /// Set if the symbol is deprecated. The message can be empty.
  std::optional<std::string> DeprecationMessage;
  std::vector<Section> Sections;
  bool IsUnreferenced = false;
  /// If the symbol has alternative definitions, the units that contain each
  /// element of its Definitions section. Otherwise empty.
  std::vector<std::vector<index::UnitIdx>> UnitsByDefinition;
  /// The symbol's own occurrences that match the path filter, in total and for
  /// each public role.
  size_t RefCount = 0;
  std::vector<RoleCount> RoleCounts;
};

/// Returns "deprecated" or "deprecated: MESSAGE", or an empty string.
std::string formatDeprecation(const SymbolInfo &Info);

struct SymbolInfoResult {
  ResultInfo Info;
  std::vector<SymbolInfo> Symbols;
};

/// A name can denote many locals, or several types. For a target given as text,
/// the result has each such symbol that has an occurrence matching the filter,
/// those with a definition first. Symbol handles are described as given.
llvm::Expected<SymbolInfoResult>
getSymbolInfo(const query::IndexSnapshot &Snapshot,
              const SymbolInfoRequest &Request);

struct OverridesRequest {
  QueryTarget Target;
  QueryOptions Options;
};

struct OverridesResult {
  ResultInfo Info;
  /// Overrides and OverriddenBy.
  std::vector<Section> Sections;
};

llvm::Expected<OverridesResult>
findOverrides(const query::IndexSnapshot &Snapshot,
              const OverridesRequest &Request);

struct ImplementationsRequest {
  QueryTarget Target;
  QueryOptions Options;
};

/// Returns the sections DerivedClasses, OverriddenBy and Specializations as one
/// sorted list.
llvm::Expected<RefsResult>
findImplementations(const query::IndexSnapshot &Snapshot,
                    const ImplementationsRequest &Request);

} // namespace xref::api

#endif
