//===- QueryContext.h - The steps that all queries share ------------------===//
// Private to viewer/api. A query's function calls runQuery() with a callback
// that resolves the target, computes the items, and passes them in their final
// order to one of the select functions.

#ifndef XREF_VIEWER_API_QUERYCONTEXT_H
#define XREF_VIEWER_API_QUERYCONTEXT_H

#include "format/AnnotationKind.h"
#include "viewer/api/Request.h"
#include "viewer/api/Result.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace xref::api {

/// The state of one running query. Not thread-safe.
class QueryContext {
public:
  QueryContext(const query::IndexSnapshot &Snapshot,
               const QueryOptions &Options)
      : Snapshot(Snapshot), Options(Options) {}

  /// A target that matches no symbol is not an error; it sets the empty reason.
  llvm::Expected<query::TargetResolution>
  resolveSymbols(const QueryTarget &Target);
  llvm::Expected<index::FileIdx> resolveFile(const QueryTarget &Target);

  // These apply the filter only.
  bool matchesFile(index::FileIdx File);
  bool matchesRef(const query::Occurrence &Ref);
  /// \p Ref is nullopt for a text match, which has no role or kind.
  bool matchesText(index::FileIdx File,
                   const std::optional<query::Occurrence> &Ref);

  /// Counts an item that matches the filter. Returns whether it is in the range
  /// of Start and Limit.
  bool selectItem();
  /// The same, for an item that lists \p File.
  bool selectItem(index::FileIdx File);

  /// Erases the \p Items that the filter, Start or Limit excludes. \p GetRef
  /// returns the occurrence of an item.
  template <class Item, class Projection = std::identity>
  void selectItems(std::vector<Item> &Items, Projection GetRef = {}) {
    std::erase_if(Items, [&](const Item &Candidate) {
      const query::Occurrence &Ref = std::invoke(GetRef, Candidate);
      return !matchesRef(Ref) || !selectItem(Ref.File);
    });
  }

  /// Returns whether no further item will be selected.
  bool isLimitReached() const { return Info.ItemCount == Options.Limit; }
  /// Returns whether an item has exceeded the limit.
  bool isTruncated() const { return Info.IsTruncated; }
  /// Records that the query stops at the limit without counting the remaining
  /// items, of which there is at least one.
  void markStoppedAtLimit() { Info.IsTruncated = HasStoppedAtLimit = true; }

  /// Makes the result warn if \p File has changed on disk.
  void addListedFile(index::FileIdx File);
  void addWarning(std::string Message);
  /// Warns if some units were compiled by a plugin that does not record
  /// \p Kind. \p Description is a plural noun, such as "deprecations".
  void requireAnnotationKind(format::AnnotationKind Kind,
                             llvm::StringRef Description);
  /// Ignored if the result has items or a reason is already set.
  void setEmptyReason(std::string Reason);

  /// Returns the summary of the result, or an error if the index is corrupt or
  /// \p QueryError is set.
  llvm::Expected<ResultInfo> finishQuery(llvm::Error QueryError);

  const query::IndexSnapshot &Snapshot;
  const QueryOptions &Options;

private:
  ResultInfo Info;
  size_t MatchCount = 0;
  bool HasFilteredItems = false, HasStoppedAtLimit = false;
  std::vector<index::FileIdx> ListedFiles;
  /// Items are mostly grouped by file, so the last path test is cached.
  std::optional<index::FileIdx> LastTestedFile;
  bool IsLastFileMatch = false;
};

/// Calls \p ComputeResult, which may return an llvm::Error, with a context and
/// the result to fill. Every query returns through this function, so none can
/// return data from a corrupt index or omit a warning.
template <class ResultType, class Callback>
llvm::Expected<ResultType> runQuery(const query::IndexSnapshot &Snapshot,
                                    const QueryOptions &Options,
                                    Callback ComputeResult) {
  QueryContext Ctx(Snapshot, Options);
  ResultType Result;
  const auto RunCallback = [&]() -> llvm::Error {
    if constexpr (std::is_void_v<decltype(ComputeResult(Ctx, Result))>) {
      ComputeResult(Ctx, Result);
      return llvm::Error::success();
    } else {
      return ComputeResult(Ctx, Result);
    }
  };
  if (llvm::Error Err = Ctx.finishQuery(RunCallback()).moveInto(Result.Info))
    return Err;
  return Result;
}

/// Like runQuery(), and also passes the resolution of the request's target.
template <class ResultType, class RequestType, class Callback>
llvm::Expected<ResultType> runSymbolQuery(const query::IndexSnapshot &Snapshot,
                                          const RequestType &Request,
                                          Callback ComputeResult) {
  return runQuery<ResultType>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, ResultType &Result) -> llvm::Error {
        llvm::Expected<query::TargetResolution> Resolution =
            Ctx.resolveSymbols(Request.Target);
        if (!Resolution)
          return Resolution.takeError();
        ComputeResult(Ctx, *Resolution, Result);
        return llvm::Error::success();
      });
}

/// Like runQuery(), and also passes the file that is the request's target.
template <class ResultType, class RequestType, class Callback>
llvm::Expected<ResultType> runFileQuery(const query::IndexSnapshot &Snapshot,
                                        const RequestType &Request,
                                        Callback ComputeResult) {
  return runQuery<ResultType>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, ResultType &Result) -> llvm::Error {
        llvm::Expected<index::FileIdx> File = Ctx.resolveFile(Request.Target);
        if (!File)
          return File.takeError();
        ComputeResult(Ctx, *File, Result);
        return llvm::Error::success();
      });
}

/// Returns the elements of \p Files that are modified on disk, in order.
std::vector<index::FileIdx>
findModifiedFiles(const query::IndexSnapshot &Snapshot,
                  llvm::ArrayRef<index::FileIdx> Files);

} // namespace xref::api

#endif
