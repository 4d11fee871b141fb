//===- StatCache.cpp - The header of the .stamps file beside an index -----===//

#include "format/index/StatCache.h"

#include "support/Path.h"

namespace xref::index {

static constexpr llvm::StringLiteral StatCacheMagic = "xrefstamps1";

std::string getStatCachePath(llvm::StringRef IndexPath) {
  return support::getHiddenSiblingPath(IndexPath, ".stamps");
}

void writeFileStatus(std::string &Out, const support::FileStatus &Status) {
  support::appendVarint(Out, Status.Inode);
  support::appendVarint(Out, Status.Size);
  support::appendVarint(Out, Status.ChangeTimeNanos);
}

support::FileStatus readFileStatus(ByteReader &Reader) {
  return {Reader.readVarint(), Reader.readVarint(),
          static_cast<int64_t>(Reader.readVarint())};
}

std::string encodeStatCacheHeader(const StatCacheHeader &Header) {
  std::string Bytes = StatCacheMagic.str();
  writeFileStatus(Bytes, Header.IndexStatus);
  support::appendVarint(Bytes, Header.CheckTimeNanos);
  writeString(Bytes, Header.Root);
  return Bytes;
}

std::optional<StatCacheHeader> consumeStatCacheHeader(llvm::StringRef &Bytes) {
  if (!Bytes.consume_front(StatCacheMagic))
    return std::nullopt;
  ByteReader Reader(nullptr, Bytes);
  StatCacheHeader Header{readFileStatus(Reader),
                         static_cast<int64_t>(Reader.readVarint()),
                         Reader.readString().str()};
  Bytes = Reader.readRemainingBytes();
  return Reader.hasError() ? std::nullopt : std::optional(Header);
}

} // namespace xref::index
