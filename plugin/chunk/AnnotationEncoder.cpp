//===- AnnotationEncoder.cpp - Encode the annotations of a chunk ----------===//

#include "plugin/chunk/AnnotationEncoder.h"

#include "shard.pb.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace xref::plugin::chunk {

using model::Annotation;
using model::toUnderlying;

static void sortAndDeduplicate(model::AnnotationLog &Annotations) {
  const auto GetKey = [](const Annotation &Record) {
    return std::tie(Record.Pos.File, Record.Pos.Offset, Record.Kind,
                    Record.Symbols, Record.Payload);
  };
  std::ranges::sort(Annotations, {}, GetKey);
  Annotations.erase(std::ranges::unique(Annotations, {}, GetKey).begin(),
                    Annotations.end());
}

void encodeAnnotations(model::AnnotationLog &Annotations,
                       ChunkEncoder &Encoder) {
  if (Annotations.empty())
    return;
  sortAndDeduplicate(Annotations);
  // Enough for any one column.
  size_t MaxBytes = 0;
  for (const Annotation &Record : Annotations)
    MaxBytes += (1 + Record.Symbols.size()) * support::MaxVarint32Bytes +
                Record.Payload.size();
  const auto EncodeColumn = [&](unsigned FieldNumber, auto WriteValues) {
    ColumnWriter Column = Encoder.beginField(FieldNumber, MaxBytes);
    for (const Annotation &Record : Annotations)
      WriteValues(Column, Record);
    Encoder.endField(FieldNumber, Column);
  };
  const auto EncodeVarints = [&](unsigned FieldNumber, auto GetValue) {
    EncodeColumn(FieldNumber, [&](ColumnWriter &Out, const Annotation &Record) {
      Out.writeVarint(GetValue(Record));
    });
  };

  using proto::Chunk;
  EncodeVarints(Chunk::kAnnotationKindsFieldNumber,
                [](const auto &Record) { return toUnderlying(Record.Kind); });
  EncodeVarints(Chunk::kAnnotationFilesFieldNumber, [](const auto &Record) {
    return toUnderlying(Record.Pos.File);
  });
  model::Position PreviousPos;
  EncodeVarints(
      Chunk::kAnnotationOffsetDeltasFieldNumber, [&](const auto &Record) {
        const auto [File, Offset] = std::exchange(PreviousPos, Record.Pos);
        return Record.Pos.Offset - (File == Record.Pos.File ? Offset : 0);
      });
  EncodeVarints(Chunk::kAnnotationSymbolCountsFieldNumber,
                [](const auto &Record) { return Record.Symbols.size(); });
  EncodeColumn(Chunk::kAnnotationSymbolsFieldNumber,
               [](ColumnWriter &Out, const Annotation &Record) {
                 for (const model::SymbolIdx Index : Record.Symbols)
                   Out.writeVarint(toUnderlying(Index));
               });
  EncodeVarints(Chunk::kAnnotationPayloadSizesFieldNumber,
                [](const auto &Record) { return Record.Payload.size(); });
  EncodeColumn(Chunk::kAnnotationPayloadsFieldNumber,
               [](ColumnWriter &Out, const Annotation &Record) {
                 Out.writeBytes(Record.Payload);
               });
}

} // namespace xref::plugin::chunk
