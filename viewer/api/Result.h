//===- Result.h - What every query result reports about its completeness --===//

#ifndef XREF_VIEWER_API_RESULT_H
#define XREF_VIEWER_API_RESULT_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace xref::api {

enum class WarningKind : uint8_t {
  /// The merge stored problems in the index.
  IncompleteIndex,
  /// Files that the result lists have changed on disk.
  ModifiedFiles,
  /// Specific to one query.
  Query
};

/// Returns the name of \p Kind in JSON output, such as "incomplete-index".
llvm::StringRef getWarningKindName(WarningKind Kind);

/// A reason why a result may be incomplete or out of date.
struct Warning {
  WarningKind Kind;
  std::string Message;
  /// The modified files, sorted.
  std::vector<index::FileIdx> Files;

  bool operator==(const Warning &) const = default;
};

/// Returns the warnings that apply to every result from \p Snapshot.
std::vector<Warning> getIndexWarnings(const query::IndexSnapshot &Snapshot);

/// \p Files is sorted and not empty.
Warning makeModifiedFilesWarning(const query::IndexSnapshot &Snapshot,
                                 std::vector<index::FileIdx> Files);

/// Returns the message of that warning, for a front end that spells the
/// \p Paths differently from the index.
std::string formatModifiedFilesMessage(llvm::ArrayRef<std::string> Paths);

/// The member Info of every result struct.
struct ResultInfo {
  /// A front end must show these with the result.
  std::vector<Warning> Warnings;
  /// The number of items in the result.
  size_t ItemCount = 0;
  /// The number of items that match the filter, regardless of Start and Limit.
  /// Nullopt if the query stopped at the limit without counting the others.
  std::optional<size_t> TotalCount;
  /// The limit omitted at least one item.
  bool IsTruncated = false;
  /// Why the result has no items, unless the index simply has none.
  std::string EmptyReason;
};

/// The result of a query that lists occurrences.
struct RefsResult {
  ResultInfo Info;
  query::Occurrences Refs;
};

/// Collects the warnings and the first error of the queries that one response
/// of a server requires. Not thread-safe.
class QueryLog {
public:
  /// Returns an empty result if \p Result is an error.
  template <class ResultType>
  ResultType takeResult(llvm::Expected<ResultType> Result) {
    if (!Result) {
      addError(Result.takeError());
      return {};
    }
    addWarnings(Result->Info.Warnings);
    return std::move(*Result);
  }

  /// Ignores a warning that is already in the log.
  void addWarnings(llvm::ArrayRef<Warning> NewWarnings);
  llvm::ArrayRef<Warning> getWarnings() const { return Warnings; }

  /// Fails if a query failed, or if text that was read after the queries showed
  /// \p Snapshot to be corrupt. The response must then be discarded.
  llvm::Error checkForErrors(const query::IndexSnapshot &Snapshot) const;

private:
  void addError(llvm::Error Err);

  std::vector<Warning> Warnings;
  std::optional<std::string> FirstErrorMessage;
};

} // namespace xref::api

#endif
