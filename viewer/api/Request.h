//===- Request.h - The parameters that all query requests share -----------===//

#ifndef XREF_VIEWER_API_REQUEST_H
#define XREF_VIEWER_API_REQUEST_H

#include "viewer/query/Filter.h"
#include "viewer/query/Model.h"
#include "viewer/query/Targets.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace xref::api {

/// A position in the indexed text of a file.
struct FilePosition {
  index::FileIdx File{};
  uint32_t Offset = 0;
  /// Offset is an editor's cursor, which lies between two bytes. It also
  /// selects the name that ends there, and the header name of an #include.
  bool IsCursor = false;
};

/// The subject of a query: text as the user typed it (a name, FILE:LINE:COL or
/// a path), a position, or handles from an earlier result.
using QueryTarget =
    std::variant<std::string, FilePosition, query::TargetResolution>;

inline QueryTarget makeSymbolTarget(std::vector<query::Symbol> Symbols) {
  return query::TargetResolution{.Symbols = std::move(Symbols)};
}

inline QueryTarget makeSymbolTarget(query::Symbol Sym) {
  return makeSymbolTarget(std::vector{Sym});
}

inline QueryTarget makeFileTarget(index::FileIdx File) {
  return query::TargetResolution{.File = File};
}

constexpr size_t NoLimit = SIZE_MAX;

/// Selects the items of a result. Unless the request specifies otherwise, an
/// item is an occurrence.
struct QueryOptions {
  query::Filter ResultFilter;
  /// Of the items that match ResultFilter, the first Start are skipped and at
  /// most Limit are returned.
  size_t Start = 0, Limit = NoLimit;
  /// Compare the files that the result lists with those on disk, and warn about
  /// any that differ.
  bool ShouldCheckFiles = true;
};

} // namespace xref::api

#endif
