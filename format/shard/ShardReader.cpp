//===- ShardReader.cpp - Validate and decode shards from untrusted bytes --===//

#include "format/shard/ShardReader.h"

#include "format/shard/MessageDecoding.h"
#include "format/shard/WireFormat.h"
#include "shard.pb.h"
#include "support/Algorithm.h"
#include "support/Error.h"
#include "support/Hash.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Endian.h"

#include <google/protobuf/io/coded_stream.h>

using llvm::Expected;
using llvm::StringRef;

namespace xref::shard {
namespace {

using support::makeError;

/// The fields of a Shard message after its header.
struct ShardFrames {
  StringRef Unit;
  std::vector<StringRef> Chunks;
};

/// Returns references into \p Body. Parsing a Shard message would copy every
/// chunk, though the merger decodes only those that it has not seen.
std::optional<ShardFrames> findFrames(StringRef Body) {
  using enum WireType;
  ShardFrames Frames;
  google::protobuf::io::CodedInputStream Stream(Body.bytes_begin(),
                                                Body.size());
  while (const uint32_t Tag = Stream.ReadTag()) {
    const WireType Type = getWireType(Tag);
    uint64_t Size = Type == Fixed64 ? 8 : 4;
    if (Type != Fixed64 && Type != Fixed32 &&
        ((Type != Varint && Type != LengthDelimited) ||
         !Stream.ReadVarint64(&Size)))
      return std::nullopt;
    if (Type == Varint)
      continue;
    const StringRef Value = Body.substr(Stream.CurrentPosition(), Size);
    if (Value.size() != Size || !Stream.Skip(static_cast<int>(Size)))
      return std::nullopt;
    if (Tag == makeFieldTag(proto::Shard::kUnitFieldNumber, LengthDelimited))
      Frames.Unit = Value;
    if (Tag == makeFieldTag(proto::Shard::kChunksFieldNumber, LengthDelimited))
      Frames.Chunks.push_back(Value);
  }
  return Stream.ConsumedEntireMessage() ? std::optional(std::move(Frames))
                                        : std::nullopt;
}

bool decodeFiles(const proto::Unit &Unit, Shard &Out) {
  StringRef Paths = Unit.file_paths();
  for (const uint64_t Hash : Unit.file_hashes()) {
    const std::optional<StringRef> Path = consumeCString(Paths);
    if (!Path || Path->empty())
      return false;
    Out.Files.push_back({Path->str(), Hash});
  }
  return !Out.Files.empty();
}

bool decodeChunkRefs(const proto::Unit &Unit, llvm::ArrayRef<StringRef> Frames,
                     Shard &Out) {
  if (Frames.size() != static_cast<size_t>(Unit.chunk_hashes_size()) ||
      llvm::any_of(Unit.chunk_files(),
                   [&](uint32_t File) { return File >= Out.Files.size(); }))
    return false;
  ColumnReader FileCounts(Unit.chunk_file_counts());
  llvm::ArrayRef FileLists(Unit.chunk_files().data(), Unit.chunk_files_size());
  for (auto [Hash, Frame] : llvm::zip(Unit.chunk_hashes(), Frames)) {
    const uint32_t FileCount = FileCounts.readNext();
    if (FileCount == 0 || FileCount > FileLists.size())
      return false;
    Out.Chunks.push_back({Hash, FileLists.take_front(FileCount), Frame});
    FileLists = FileLists.drop_front(FileCount);
  }
  return true;
}

std::optional<Shard> decodeBody(StringRef Body) {
  const std::optional<ShardFrames> Frames = findFrames(Body);
  if (!Frames)
    return std::nullopt;
  const std::optional<std::string> UnitBytes = decompressMessage(Frames->Unit);
  proto::Unit Unit;
  if (!UnitBytes || !Unit.ParseFromString(*UnitBytes))
    return std::nullopt;
  Shard Result{Unit.language(), Unit.target(), Unit.compiler(), Unit.output(),
               Unit.store()};
  for (const uint32_t Kind : Unit.annotation_kinds())
    Result.AnnotationKinds.push_back(format::AnnotationKind{Kind});
  support::sortAndUnique(Result.AnnotationKinds);
  // An index stores the kinds as a delta list, which excludes this value.
  if (llvm::is_contained(Unit.annotation_kinds(), UINT32_MAX) ||
      !decodeFiles(Unit, Result) ||
      !decodeChunkRefs(Unit, Frames->Chunks, Result))
    return std::nullopt;
  return Result;
}

/// Removes the first shard from \p Bytes.
Expected<Shard> consumeShard(StringRef &Bytes) {
  if (!startsWithShard(Bytes))
    return makeError(Bytes.empty() ? "is empty" : "is not a shard");
  if (Bytes.size() < ShardHeaderBytes)
    return makeError("is truncated");
  proto::Shard Header;
  if (!Header.ParseFromArray(Bytes.data(), ShardHeaderBytes) ||
      Header.version() == 0)
    return makeError("is corrupt");
  if (Header.version() > ShardVersion)
    return makeError("is from a newer xref (format " +
                     llvm::Twine(Header.version()) + ")");
  const StringRef Body = Bytes.substr(ShardHeaderBytes, Header.size());
  if (Body.size() < Header.size())
    return makeError("is truncated");
  if (Body.size() > INT_MAX)
    return makeError("is over the limit of 2 GiB");
  Bytes = Bytes.drop_front(ShardHeaderBytes + Body.size());
  if (support::hashBytes(Body) == Header.checksum())
    if (std::optional<Shard> Result = decodeBody(Body))
      return std::move(*Result);
  return makeError("is corrupt");
}

} // namespace

bool startsWithShard(StringRef Bytes) {
  // The magic number follows its one-byte protobuf tag.
  return Bytes.size() > sizeof ShardMagic &&
         llvm::support::endian::read64le(Bytes.data() + 1) == ShardMagic;
}

Expected<std::vector<Shard>> decodeShards(StringRef Bytes) {
  std::vector<Shard> Shards;
  do {
    if (llvm::Error Err = consumeShard(Bytes).moveInto(Shards.emplace_back()))
      return Err;
    Bytes = Bytes.ltrim('\0');
  } while (!Bytes.empty());
  return Shards;
}

} // namespace xref::shard
