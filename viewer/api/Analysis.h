//===- Analysis.h - Queries for unused symbols, impact and diffs ----------===//

#ifndef XREF_VIEWER_API_ANALYSIS_H
#define XREF_VIEWER_API_ANALYSIS_H

#include "viewer/analysis/Impact.h"
#include "viewer/analysis/IndexDiff.h"
#include "viewer/analysis/UnifiedDiff.h"
#include "viewer/analysis/Unused.h"
#include "viewer/api/Request.h"
#include "viewer/api/Result.h"

#include "llvm/Support/Error.h"

#include <compare>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace xref::api {

/// A category of unused symbol.
struct UnusedRule {
  /// The "finding" member in JSON and the "ruleId" in SARIF.
  const char *Id;
  /// Follows the symbol's name in a message.
  const char *MessageSuffix;
  const char *Description;
};

inline constexpr UnusedRule UnreferencedRule{
    "unreferenced", "is never used",
    "Nothing in any configuration refers to the symbol."};
inline constexpr UnusedRule WriteOnlyRule{
    "only-written", "is written but never read",
    "The field or global is assigned but never read."};

inline const UnusedRule &getUnusedRule(const analysis::UnusedSymbol &Finding) {
  return Finding.IsWriteOnly ? WriteOnlyRule : UnreferencedRule;
}

/// Identifies a finding without its position, so that it is stable when the
/// declaration moves within its file. Overloads have equal keys. All members
/// are UTF-8.
struct FindingKey {
  std::string Path, SymbolName, KindName, RuleId;

  auto operator<=>(const FindingKey &) const = default;
};

FindingKey getFindingKey(const query::IndexSnapshot &Snapshot,
                         const analysis::UnusedSymbol &Finding);

struct UnusedRequest {
  /// The files and directories whose declarations are reported, or all if
  /// empty. Uses in any file count.
  std::vector<std::string> Paths;
  QueryOptions Options;
  /// Each key suppresses at most one finding.
  std::multiset<FindingKey> Baseline;
};

struct UnusedResult {
  ResultInfo Info;
  /// Sorted by path and offset.
  std::vector<analysis::UnusedSymbol> Findings;
};

llvm::Expected<UnusedResult> findUnused(const query::IndexSnapshot &Snapshot,
                                        const UnusedRequest &Request);

struct ImpactRequest {
  /// A symbol or a file as the user typed it, or a parsed patch.
  std::variant<std::string, std::vector<analysis::FilePatch>> Change;
  /// The items are the functions. All units are returned.
  QueryOptions Options;
};

struct ImpactResult {
  ResultInfo Info;
  std::vector<analysis::AffectedUnit> Units;
  /// Nearest first.
  std::vector<analysis::AffectedFunction> Functions;
};

llvm::Expected<ImpactResult> findImpact(const query::IndexSnapshot &Snapshot,
                                        const ImpactRequest &Request);

struct DiffRequest {
  const query::IndexSnapshot &OldSnapshot;
};

struct DiffResult {
  /// Each warning begins with the name of the index that it applies to.
  ResultInfo Info;
  /// Sorted by kind and then by position.
  std::vector<analysis::SymbolDiff> Diffs;
};

llvm::Expected<DiffResult> diffIndexes(const query::IndexSnapshot &NewSnapshot,
                                       const DiffRequest &Request);

} // namespace xref::api

#endif
