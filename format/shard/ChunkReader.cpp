//===- ChunkReader.cpp - Validate and decode one chunk of a shard ---------===//

#include "format/shard/ChunkReader.h"

#include "format/shard/MessageDecoding.h"
#include "shard.pb.h"
#include "support/Error.h"
#include "support/Hash.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace xref::shard {
namespace {

namespace role = format::role;
using format::SymbolKind;

bool decodeSymbols(const proto::Chunk &Message, size_t FileCount, Chunk &Out) {
  ColumnReader OwningFiles(Message.symbol_owning_files()),
      Parents(Message.symbol_parents()), LocalOffsets(Message.local_offsets());
  ColumnReader Keys(Message.symbol_keys());
  Out.NameStorage = std::make_unique<std::string>(Message.symbol_names());
  StringRef Names = *Out.NameStorage;
  const size_t SymbolCount = Message.symbol_kinds_size();
  // Each symbol has a key or a name, which bounds the allocation below.
  if (SymbolCount > Message.symbol_keys_size() + Names.size())
    return false;
  Out.Symbols.reserve(SymbolCount + 1);
  Out.Symbols.emplace_back();
  for (const uint32_t Kind : Message.symbol_kinds()) {
    const uint32_t OwningFileCode = OwningFiles.readNext();
    if (Kind > std::to_underlying(SymbolKind::Last) ||
        OwningFileCode > FileCount)
      return false;
    Chunk::Symbol &Symbol = Out.Symbols.emplace_back();
    Symbol.Kind = static_cast<SymbolKind>(Kind);
    const bool IsLocal = format::isLocal(Symbol.Kind);
    if (OwningFileCode)
      Symbol.OwningFile = OwningFileCode - 1;
    else if (IsLocal || Symbol.Kind == SymbolKind::File)
      return false;
    if (IsLocal)
      Symbol.LocalDeclOffset = LocalOffsets.readNext();
    else
      Symbol.Key = Keys.readNext();
    if (Symbol.Kind == SymbolKind::Unknown)
      continue;
    const std::optional<StringRef> Name = consumeCString(Names);
    Symbol.Parent = IsLocal ? 0 : Parents.readNext();
    if (!Name || Symbol.Parent > SymbolCount)
      return false;
    Symbol.Name = *Name;
  }
  return OwningFiles.isFullyRead() && Parents.isFullyRead() &&
         LocalOffsets.isFullyRead() && Keys.isFullyRead() && Names.empty();
}

bool isValidOccurrence(const Chunk::Occurrence &Row, const Chunk &Owner) {
  return std::max(Row.Symbol, Row.Container) < Owner.Symbols.size() &&
         Row.Roles <= role::All && Row.BytesBefore <= Row.Offset &&
         (Row.Symbol == 0) == (Row.Roles == role::Skipped) &&
         !format::isLocal(Owner.Symbols[Row.Container].Kind);
}

bool decodeOccurrences(const proto::Chunk &Message, size_t FileCount,
                       Chunk &Out) {
  ColumnReader RunLengths(Message.run_lengths()),
      OffsetDeltas(Message.offset_deltas()), Symbols(Message.symbols()),
      Roles(Message.roles()), Containers(Message.containers()),
      Extents(Message.extents());
  const size_t OccurrenceCount = Message.offset_deltas_size();
  Out.Occurrences.reserve(OccurrenceCount);
  for (const uint32_t File : Message.run_files()) {
    const uint32_t RunLength = RunLengths.readNext();
    if (File >= FileCount ||
        RunLength > OccurrenceCount - Out.Occurrences.size())
      return false;
    for (uint32_t I = 0, Offset = 0; I < RunLength; ++I) {
      Offset += OffsetDeltas.readNext();
      Chunk::Occurrence Row{File, Offset, Symbols.readNext(),
                            Containers.readNext(), Roles.readNext()};
      if (format::hasExtent(Row.Roles)) {
        Row.BytesBefore = Extents.readNext();
        Row.BytesAfter = Extents.readNext();
      }
      if (!isValidOccurrence(Row, Out))
        return false;
      Out.Occurrences.push_back(Row);
    }
  }
  return OffsetDeltas.isFullyRead() && Symbols.isFullyRead() &&
         Roles.isFullyRead() && Containers.isFullyRead() &&
         Extents.isFullyRead();
}

bool decodeAnnotations(const proto::Chunk &Message, size_t FileCount,
                       Chunk &Out) {
  ColumnReader Files(Message.annotation_files()),
      OffsetDeltas(Message.annotation_offset_deltas()),
      SymbolCounts(Message.annotation_symbol_counts()),
      PayloadSizes(Message.annotation_payload_sizes());
  llvm::ArrayRef Symbols(Message.annotation_symbols().data(),
                         Message.annotation_symbols_size());
  StringRef Payloads = Message.annotation_payloads();
  if (Message.annotation_kinds_size() != Message.annotation_files_size() ||
      llvm::any_of(Symbols, [&](uint32_t Symbol) {
        return Symbol == 0 || Symbol >= Out.Symbols.size();
      }))
    return false;
  uint32_t PreviousFile = 0, Offset = 0;
  for (const uint32_t Kind : Message.annotation_kinds()) {
    const uint32_t File = Files.readNext();
    if (std::exchange(PreviousFile, File) != File)
      Offset = 0;
    Offset += OffsetDeltas.readNext();
    const uint32_t SymbolCount = SymbolCounts.readNext();
    const uint32_t PayloadSize = PayloadSizes.readNext();
    if (File >= FileCount || SymbolCount > Symbols.size() ||
        PayloadSize > Payloads.size())
      return false;
    Out.Annotations.push_back({format::AnnotationKind{Kind}, File, Offset,
                               Symbols.take_front(SymbolCount),
                               Payloads.take_front(PayloadSize).str()});
    Symbols = Symbols.drop_front(SymbolCount);
    Payloads = Payloads.drop_front(PayloadSize);
  }
  return OffsetDeltas.isFullyRead() && SymbolCounts.isFullyRead() &&
         PayloadSizes.isFullyRead() && Symbols.empty() && Payloads.empty();
}

} // namespace

llvm::Expected<Chunk> decodeChunk(StringRef Frame, uint64_t Hash,
                                  size_t FileCount) {
  const std::optional<std::string> Bytes = decompressMessage(Frame);
  proto::Chunk Message;
  Chunk Result;
  if (!Bytes || support::hashBytes(*Bytes) != Hash ||
      !Message.ParseFromString(*Bytes) ||
      !decodeSymbols(Message, FileCount, Result) ||
      !decodeOccurrences(Message, FileCount, Result) ||
      !decodeAnnotations(Message, FileCount, Result))
    return support::makeError("has a corrupt chunk");
  return Result;
}

} // namespace xref::shard
