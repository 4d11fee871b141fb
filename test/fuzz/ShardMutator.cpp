//===- ShardMutator.cpp - Structure-aware mutation of a shard -------------===//
// Recomputes checksums and recompresses frames, so that mutations reach the
// decoders behind those checks.

#include "format/shard/ShardLayout.h"
#include "format/shard/ShardWriter.h"
#include "support/Compression.h"
#include "support/Hash.h"
#include "test/fuzz/Mutation.h"

#include <array>
#include <optional>

using namespace xref;
using namespace xref::fuzz;

namespace {

std::string decompressOrEmpty(const std::string &Frame) {
  return support::decompressFrame(Frame, shard::MaxShardPartBytes).value_or("");
}

/// Sets one element to another element's value, a nearby value or an extreme.
template <class T>
void mutateColumn(google::protobuf::RepeatedField<T> &Column,
                  RandomEngine &Rng) {
  if (Column.empty())
    return;
  T &Value = Column[Rng() % Column.size()];
  const T Candidates[] = {Column[Rng() % Column.size()], Value + 1,
                          Value ^ (T{1} << (Rng() % 32)), T(Rng() % 32),
                          T(-1 - Rng() % 4)};
  Value = Candidates[Rng() % std::size(Candidates)];
}

std::string mutateChunk(const std::string &Bytes, RandomEngine &Rng) {
  proto::Chunk Chunk;
  if (isOneIn(4, Rng) || !Chunk.ParseFromString(Bytes))
    return mutateBytes(Bytes);
  const std::array Columns{Chunk.mutable_symbol_kinds(),
                           Chunk.mutable_symbol_owning_files(),
                           Chunk.mutable_symbol_parents(),
                           Chunk.mutable_local_offsets(),
                           Chunk.mutable_run_files(),
                           Chunk.mutable_offset_deltas(),
                           Chunk.mutable_symbols(),
                           Chunk.mutable_roles(),
                           Chunk.mutable_containers(),
                           Chunk.mutable_extents(),
                           Chunk.mutable_annotation_kinds(),
                           Chunk.mutable_annotation_files(),
                           Chunk.mutable_annotation_offset_deltas(),
                           Chunk.mutable_annotation_symbol_counts(),
                           Chunk.mutable_annotation_symbols(),
                           Chunk.mutable_annotation_payload_sizes()};
  // symbol_keys has a different element type, so it is not in Columns.
  const size_t ColumnIndex = Rng() % (Columns.size() + 1);
  if (ColumnIndex < Columns.size())
    mutateColumn(*Columns[ColumnIndex], Rng);
  else
    mutateColumn(*Chunk.mutable_symbol_keys(), Rng);
  return Chunk.SerializeAsString();
}

/// Mutates one chunk or the unit record. Returns std::nullopt if \p Bytes is
/// not a shard, or if the mutated unit record does not parse.
std::optional<std::string> mutateShard(const std::string &Bytes,
                                       RandomEngine &Rng) {
  proto::Shard Shard;
  shard::RecordedUnit Result;
  if (!Shard.ParseFromString(Bytes) || Shard.magic() != shard::ShardMagic ||
      !Result.Unit.ParseFromString(decompressOrEmpty(Shard.unit())))
    return std::nullopt;
  const size_t ChunkCount =
      std::min(Shard.chunks_size(), Result.Unit.chunk_hashes_size());
  if (ChunkCount && !isOneIn(4, Rng)) {
    const size_t ChunkIndex = Rng() % ChunkCount;
    const std::string Chunk =
        mutateChunk(decompressOrEmpty(Shard.chunks(ChunkIndex)), Rng);
    Shard.set_chunks(ChunkIndex, support::compressFrame(Chunk, 1));
    Result.Unit.set_chunk_hashes(ChunkIndex, support::hashBytes(Chunk));
  } else if (isOneIn(4, Rng)) {
    mutateColumn(*Result.Unit.mutable_chunk_files(), Rng);
  } else if (!Result.Unit.ParseFromString(
                 mutateBytes(Result.Unit.SerializeAsString()))) {
    return std::nullopt;
  }
  for (const std::string &Frame : Shard.chunks())
    Result.addChunk(Frame);
  return shard::encodeShard(std::move(Result));
}

/// Mutates the encoded bytes after the header, and writes a matching header.
std::string mutateFraming(const std::string &Bytes) {
  const std::string Body = mutateBytes(Bytes.substr(shard::ShardHeaderBytes));
  proto::Shard Header;
  Header.set_magic(shard::ShardMagic);
  Header.set_version(shard::ShardVersion);
  Header.set_size(Body.size());
  Header.set_checksum(support::hashBytes(Body));
  return Header.SerializeAsString() + Body;
}

} // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  RandomEngine Rng(Seed);
  if (isOneIn(16, Rng))
    return LLVMFuzzerMutate(Data, Size, MaxSize);
  std::string Bytes(Data, Data + Size);
  const std::optional<std::string> MutatedShard = mutateShard(Bytes, Rng);
  if (!MutatedShard)
    mutateInPlace(Bytes, Rng);
  else if (isOneIn(16, Rng) && Size > shard::ShardHeaderBytes)
    Bytes = mutateFraming(Bytes);
  else if (isOneIn(32, Rng))
    Bytes += *MutatedShard; // Tests linking two units that conflict.
  else
    Bytes = *MutatedShard;
  return replaceInput(Bytes, Data, Size, MaxSize);
}
