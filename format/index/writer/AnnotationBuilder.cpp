//===- AnnotationBuilder.cpp - Merge and encode the annotations of a file -===//

#include "format/index/writer/AnnotationBuilder.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <ranges>

namespace xref::index::writer {

using support::appendVarint;

static void writeSymbol(std::string &Out, const AnnotationSymbol &Symbol,
                        const LocalIdMap &IdMap, FileIdx File) {
  const auto It = llvm::lower_bound(IdMap.Symbols, Symbol.Symbol);
  assert(It != IdMap.Symbols.end() && *It == Symbol.Symbol &&
         "the id map lists the symbol");
  const uint64_t LocalIndex = It - IdMap.Symbols.begin();
  appendVarint(Out, LocalIndex << 1 | (Symbol.LocalDeclFile ? 1 : 0));
  if (Symbol.LocalDeclFile) {
    IdMap.writeDeclFile(Out, *Symbol.LocalDeclFile, File);
    appendVarint(Out, Symbol.LocalDeclOffset);
  }
}

/// \p Group has the entries of AnnotationBuilder::Annotations for one kind.
static std::string encodeGroup(const auto &Group, ChunkSetTable &ChunkSets,
                               const LocalIdMap &IdMap, FileIdx File) {
  llvm::MapVector<llvm::StringRef, uint32_t> PayloadIndices;
  std::string Records;
  uint32_t PreviousOffset = 0;
  for (const auto &[Annotation, Chunks] : Group) {
    appendVarint(Records, Annotation.Offset - PreviousOffset);
    PreviousOffset = Annotation.Offset;
    appendVarint(Records, ChunkSets.internUnion(Chunks));
    const uint32_t NextPayloadIndex = PayloadIndices.size();
    appendVarint(Records, PayloadIndices
                              .try_emplace(llvm::StringRef(Annotation.Payload),
                                           NextPayloadIndex)
                              .first->second);
    appendVarint(Records, Annotation.Symbols.size());
    for (const AnnotationSymbol &Symbol : Annotation.Symbols)
      writeSymbol(Records, Symbol, IdMap, File);
  }
  std::string Bytes;
  appendVarint(Bytes, PayloadIndices.size());
  for (const llvm::StringRef Payload : PayloadIndices.keys())
    writeString(Bytes, Payload);
  return Bytes + Records;
}

void AnnotationBuilder::addAnnotation(AnnotationRecord Annotation,
                                      ChunkSetTable::InputSetId ChunkSet) {
  if (ChunkSets.isEmpty(ChunkSet))
    return;
  Annotation.Payload = Payloads.insert(Annotation.Payload).first->getKey();
  ChunkSetTable::UnionId &Chunks = Annotations[std::move(Annotation)];
  Chunks = ChunkSets.extendUnion(Chunks, ChunkSet);
}

void AnnotationBuilder::forEachSymbol(
    llvm::function_ref<void(const AnnotationSymbol &)> Visit) const {
  for (const AnnotationRecord &Annotation : std::views::keys(Annotations))
    llvm::for_each(Annotation.Symbols, Visit);
}

std::string AnnotationBuilder::encodeBlock(FileIdx File,
                                           const LocalIdMap &IdMap) {
  if (Annotations.empty())
    return "";
  const auto HaveSameKind = [](const auto &Left, const auto &Right) {
    return Left.first.Kind == Right.first.Kind;
  };
  std::string Groups;
  for (const auto Group : Annotations | std::views::chunk_by(HaveSameKind)) {
    appendVarint(Groups, std::to_underlying(Group.front().first.Kind));
    writeString(Groups, encodeGroup(Group, ChunkSets, IdMap, File));
  }
  std::string Block;
  appendVarint(Block, ChunkSets.getSetCount());
  return Block + Groups;
}

} // namespace xref::index::writer
