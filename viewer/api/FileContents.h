//===- FileContents.h - Queries for the names in one file -----------------===//

#ifndef XREF_VIEWER_API_FILECONTENTS_H
#define XREF_VIEWER_API_FILECONTENTS_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/api/UsageCache.h"
#include "viewer/query/Outline.h"
#include "viewer/source/ByteRange.h"

#include "llvm/Support/Error.h"

#include <vector>

namespace xref::api {

struct OutlineRequest {
  QueryTarget Target;
  QueryOptions Options;
};

struct OutlineResult {
  ResultInfo Info;
  /// The non-local declarations, in source order.
  std::vector<query::OutlineItem> Items;
};

llvm::Expected<OutlineResult> getOutline(const query::IndexSnapshot &Snapshot,
                                         const OutlineRequest &Request);

struct FileRefsRequest {
  QueryTarget Target;
  QueryOptions Options;
};

struct FileRefsResult {
  ResultInfo Info;
  /// Every name and #include directive, sorted by offset. A name that has
  /// several containers is repeated for each.
  query::Occurrences Refs;
  /// What the preprocessor skipped in every unit, sorted.
  std::vector<source::ByteRange> SkippedRanges;
};

llvm::Expected<FileRefsResult>
findFileRefs(const query::IndexSnapshot &Snapshot,
             const FileRefsRequest &Request);

struct UnreferencedSymbolsRequest {
  index::FileIdx File;
  const UsageCache &Cache;
};

struct UnreferencedSymbolsResult {
  ResultInfo Info;
  SharedSymbolList Symbols;
};

/// Returns the symbols of the file that SymbolInfo::IsUnreferenced is true for.
llvm::Expected<UnreferencedSymbolsResult>
findUnreferencedSymbols(const query::IndexSnapshot &Snapshot,
                        const UnreferencedSymbolsRequest &Request);

} // namespace xref::api

#endif
