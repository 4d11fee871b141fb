//===- StatCache.h - The header of the .stamps file beside an index -------===//
// An index contains no times, so the merger keeps file statuses in a hidden
// file beside it. The file is only a cache: results are the same without it.

#ifndef XREF_FORMAT_INDEX_STATCACHE_H
#define XREF_FORMAT_INDEX_STATCACHE_H

#include "format/index/ByteStream.h"
#include "support/FileStatus.h"

namespace xref::index {

std::string getStatCachePath(llvm::StringRef IndexPath);

void writeFileStatus(std::string &Out, const support::FileStatus &Status);
support::FileStatus readFileStatus(ByteReader &Reader);

/// The part of the file that queries read. The merger defines the rest.
struct StatCacheHeader {
  /// The cache is valid only for the index file that has this status.
  support::FileStatus IndexStatus;
  /// When the merge began to read source files.
  int64_t CheckTimeNanos = 0;
  std::string Root;
};

std::string encodeStatCacheHeader(const StatCacheHeader &Header);
/// Removes the header from the front of \p Bytes.
std::optional<StatCacheHeader> consumeStatCacheHeader(llvm::StringRef &Bytes);

} // namespace xref::index

#endif
