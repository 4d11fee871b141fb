//===- RefRemapper.cpp - Translate references to the output's numbering ---===//

#include "merger/link/RefRemapper.h"

namespace xref::merger::link {

using context::InputIndexId;
using index::FileIdx;
using index::RefRecord;
using index::SymbolIdx;

bool RefRemapper::remapSymbolsAndFiles(InputIndexId Input,
                                       index::LocalIdMap &IdMap) const {
  for (SymbolIdx &Symbol : IdMap.Symbols)
    Symbol = toSymbolIdx(Symbols.remapSymbol(Input, Symbol));
  for (FileIdx &DeclFile : IdMap.DeclFiles) {
    const std::optional<FileIdx> OutputFile = remapFile(Input, DeclFile);
    if (!OutputFile)
      return false;
    DeclFile = *OutputFile;
  }
  return true;
}

bool RefRemapper::remapDeclFile(InputIndexId Input,
                                OptionalFileIdx &DeclFile) const {
  if (!DeclFile)
    return true;
  DeclFile = remapFile(Input, *DeclFile);
  return bool(DeclFile);
}

bool RefRemapper::remapRecord(InputIndexId Input, RefRecord &Ref) const {
  for (auto *Symbol : {&Ref.Symbol, &Ref.Container})
    if (*Symbol)
      *Symbol = toSymbolIdx(Symbols.remapSymbol(Input, **Symbol));
  return remapDeclFile(Input, Ref.LocalDeclFile);
}

bool RefRemapper::remapRecord(InputIndexId Input,
                              index::AnnotationRecord &Annotation) const {
  for (index::AnnotationSymbol &Operand : Annotation.Symbols) {
    Operand.Symbol = toSymbolIdx(Symbols.remapSymbol(Input, Operand.Symbol));
    if (!remapDeclFile(Input, Operand.LocalDeclFile))
      return false;
  }
  return true;
}

size_t RefRemapper::forEachAnnotation(
    const RecordRun &Run,
    llvm::function_ref<void(const index::AnnotationRecord &)> Visit) const {
  const context::ShardChunk &Chunk =
      *Ctx.Chunks[Order.Chunks[Run.Chunk]].ShardData;
  size_t UndefinedCount = 0;
  for (const shard::Chunk::Annotation &Input : Run.Annotations) {
    index::AnnotationRecord Record{Input.Kind, Input.Offset, {}, Input.Payload};
    for (const uint32_t ChunkSymbol : Input.Symbols) {
      const auto Symbol = remapShardSymbol(Chunk, ChunkSymbol);
      if (!Symbol) {
        ++UndefinedCount;
        break;
      }
      index::AnnotationSymbol Operand{*Symbol};
      if (!setLocalDecl(Chunk.Symbols[ChunkSymbol], Operand))
        break;
      Record.Symbols.push_back(Operand);
    }
    if (Record.Symbols.size() == Input.Symbols.size())
      Visit(Record);
  }
  return UndefinedCount;
}

} // namespace xref::merger::link
