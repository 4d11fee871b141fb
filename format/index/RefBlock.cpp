//===- RefBlock.cpp - Read the occurrences that are positioned in one file ===//

#include "format/index/RefBlock.h"

#include "format/index/AnnotationBlock.h"
#include "support/Compression.h"
#include "support/InputFile.h"

#include "llvm/ADT/STLExtras.h"

namespace xref::index {

namespace role = format::role;

RefBlockReader::RefBlockReader(const IndexReader &Index, FileIdx File)
    : Index(Index), File(File),
      IdMap(readLocalIdMapWithoutChunks(Index, File, EncodedChunks)) {
  ByteReader Reader(&Index, Index.getBytes(Index.getFileRecord(File).RefBlock));
  if (Reader.isAtEnd())
    return;
  const uint64_t RunCount = IdMap.Symbols.size() + 1;
  EncodedSkippedRanges = Reader.readString();

  Abbrevs.resize(Reader.readCount());
  for (RefAbbrev &Abbrev : Abbrevs)
    Abbrev = {Reader.readBounded(role::All + 1),
              Reader.readBounded(Abbrevs.size()),
              Reader.readBounded(RunCount + 1),
              RefAbbrev::LocalEncoding{
                  Reader.readBounded(RefAbbrev::ExplicitLocation + 1)}};

  Scopes.resize(Reader.readCount());
  uint32_t Offset = 0;
  for (Scope &Entry : Scopes) {
    Offset += Reader.readBounded(uint64_t{UINT32_MAX} + 1 - Offset);
    Entry = {Offset,
             OptionalLocalSymbol::fromCode(Reader.readBounded(RunCount))};
  }

  RunEndOffsets.resize(RunCount);
  uint32_t TotalSize = 0;
  for (uint32_t &EndOffset : RunEndOffsets) {
    TotalSize += Reader.readBounded(UINT32_MAX - TotalSize);
    EndOffset = TotalSize;
  }
  EncodedRuns = Reader.readBytes(TotalSize);
}

RefBlockReader::OptionalLocalSymbol
RefBlockReader::findContainer(const RefAbbrev &Abbrev, uint32_t Offset) const {
  if (Abbrev.ExplicitContainer)
    return OptionalLocalSymbol::fromCode(Abbrev.ExplicitContainer - 1);
  const auto NextScope =
      std::ranges::upper_bound(Scopes, Offset, {}, &Scope::Offset);
  return NextScope == Scopes.begin() ? OptionalLocalSymbol()
                                     : std::prev(NextScope)->Container;
}

void RefBlockReader::readSymbolRun(OptionalLocalSymbol Symbol,
                                   RefPredicate ShouldVisit,
                                   RefVisitor Visit) const {
  const uint32_t RunIndex = Symbol.getCode();
  assert(RunIndex < RunEndOffsets.size() && "the block has this run");
  ByteReader Reader(
      &Index, EncodedRuns.slice(RunIndex ? RunEndOffsets[RunIndex - 1] : 0,
                                RunEndOffsets[RunIndex]));
  RefRecord Ref{IdMap.getGlobalSymbol(Symbol)};
  while (!Reader.isAtEnd()) {
    const uint64_t Code = Reader.readVarint();
    uint64_t AbbrevIndex = Code & RefAbbrev::EscapeCode;
    if (AbbrevIndex == RefAbbrev::EscapeCode)
      AbbrevIndex += Reader.readBounded(Abbrevs.size());
    if (AbbrevIndex >= Abbrevs.size())
      return Index.markCorrupt();
    const RefAbbrev &Abbrev = Abbrevs[AbbrevIndex];
    Ref.Offset += Code >> RefAbbrev::InlineBits;
    Ref.Roles = Abbrev.Roles;
    if (Abbrev.Encoding == RefAbbrev::DeclaredAtRefOffset) {
      Ref.LocalDeclFile = File;
      Ref.LocalDeclOffset = Ref.Offset;
    } else if (Abbrev.Encoding == RefAbbrev::ExplicitLocation) {
      Ref.LocalDeclFile = IdMap.readDeclFile(Reader, File);
      Ref.LocalDeclOffset = Reader.readVarint();
    }
    const bool HasExtent = format::hasExtent(Ref.Roles);
    Ref.BytesBefore =
        HasExtent ? Reader.readBounded(uint64_t{Ref.Offset} + 1) : 0;
    Ref.BytesAfter = HasExtent ? Reader.readVarint() : 0;
    if (!Symbol != (Ref.Roles == role::Skipped))
      Reader.setError();
    if (Reader.hasError() || (ShouldVisit && !ShouldVisit(Ref)))
      continue;
    Ref.Container = IdMap.getGlobalSymbol(findContainer(Abbrev, Ref.Offset));
    Visit(Ref, Abbrev.ChunkSetIndex);
  }
}

void RefBlockReader::forEachRef(RefPredicate ShouldVisit,
                                RefVisitor Visit) const {
  for (uint32_t RunIndex = 0; RunIndex < RunEndOffsets.size(); ++RunIndex)
    readSymbolRun(OptionalLocalSymbol::fromCode(RunIndex), ShouldVisit, Visit);
}

void RefBlockReader::forEachRefWithoutContainer(
    llvm::function_ref<void(const RefRecord &)> Visit) const {
  const auto VisitAndReject = [&](const RefRecord &Ref) {
    Visit(Ref);
    return false;
  };
  forEachRef(VisitAndReject, nullptr);
}

void RefBlockReader::forEachSymbolRef(SymbolIdx Symbol,
                                      RefVisitor Visit) const {
  const auto It = llvm::lower_bound(IdMap.Symbols, Symbol);
  if (It != IdMap.Symbols.end() && *It == Symbol && !RunEndOffsets.empty())
    readSymbolRun(static_cast<LocalSymbolIdx>(It - IdMap.Symbols.begin()),
                  nullptr, Visit);
}

std::vector<std::vector<ChunkIdx>> RefBlockReader::readChunkSets() const {
  const std::vector<ChunkIdx> Chunks = readChunkList(Index, EncodedChunks);
  const llvm::StringRef Frame =
      Index.getBytes(Index.getFileRecord(File).Provenance);
  // Every set is used, which bounds what a forged frame can expand to.
  const size_t MinSetCount = readAnnotationChunkSetLimit(Index, File);
  const size_t MaxSetCount = std::max(Abbrevs.size(), MinSetCount);
  const size_t MaxBytes =
      std::min(support::MaxSourceBytes,
               MaxSetCount * (Chunks.size() + 1) * support::MaxVarint32Bytes);

  std::vector<std::vector<ChunkIdx>> Sets;
  if (Frame.empty()) {
    Sets.push_back(Chunks);
  } else if (const auto Bytes = support::decompressFrame(Frame, MaxBytes)) {
    ByteReader Reader(&Index, *Bytes);
    while (!Reader.isAtEnd() && Sets.size() < MaxSetCount) {
      Sets.push_back(Reader.readDeltaList<ChunkIdx>(Chunks.size()));
      for (ChunkIdx &Chunk : Sets.back())
        Chunk = Chunks[std::to_underlying(Chunk)];
    }
  }
  if (Sets.size() < MinSetCount ||
      llvm::any_of(Abbrevs, [&](const RefAbbrev &Abbrev) {
        return Abbrev.ChunkSetIndex >= Sets.size();
      })) {
    Index.markCorrupt();
    Sets.resize(MaxSetCount);
  }
  return Sets;
}

std::vector<std::pair<uint32_t, uint32_t>>
RefBlockReader::readSkippedRanges() const {
  std::vector<std::pair<uint32_t, uint32_t>> Ranges;
  uint32_t End = 0;
  for (ByteReader Reader(&Index, EncodedSkippedRanges); !Reader.isAtEnd();) {
    const uint32_t Begin = End + Reader.readBounded(UINT32_MAX - End);
    End = Begin + Reader.readBounded(UINT32_MAX - Begin);
    Ranges.emplace_back(Begin, End);
  }
  return Ranges;
}

} // namespace xref::index
