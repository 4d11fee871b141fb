//===- TypeVariants.cpp - Distinguish types that have the same name -------===//

#include "viewer/query/TypeVariants.h"

#include "format/index/RefBlock.h"
#include "format/index/SymbolTable.h"
#include "format/index/UnitTable.h"
#include "support/FileTypes.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <optional>
#include <utility>

using llvm::ArrayRef;
using llvm::SmallBitVector;

namespace xref::query {

namespace role = format::role;
using index::ChunkIdx;
using index::FileIdx;
using index::IndexReader;
using index::SymbolIdx;
using index::UnitIdx;

namespace {

constexpr uint32_t UnitsPerGroup = 64;

/// The chunks that recorded a type's declarations in one file.
struct DeclChunks {
  std::vector<ChunkIdx> DefinitionChunks, ForwardDeclChunks;
};

DeclChunks findDeclChunks(const IndexReader &Reader, FileIdx File,
                          SymbolIdx Type) {
  const index::RefBlockReader BlockReader(Reader, File);
  const auto ChunkSets = BlockReader.readChunkSets();
  DeclChunks Result;
  BlockReader.forEachSymbolRef(Type, [&](const index::RefRecord &Record,
                                         uint32_t ChunkSetIndex) {
    if (Record.Roles & role::Definition)
      llvm::append_range(Result.DefinitionChunks, ChunkSets[ChunkSetIndex]);
    else if (Record.Roles & role::Declaration)
      llvm::append_range(Result.ForwardDeclChunks, ChunkSets[ChunkSetIndex]);
  });
  return Result;
}

/// A file that defines a type, and the units that compiled the definition.
struct TypeDefinition {
  FileIdx File;
  std::vector<UnitIdx> Units;
};

/// Maps each index into \p Definitions to a variant number. Two definitions are
/// one variant if a unit sees both, or if they are in identical headers, such
/// as a header and its installed copy.
llvm::IntEqClasses groupDefinitions(const IndexReader &Reader,
                                    ArrayRef<TypeDefinition> Definitions) {
  llvm::IntEqClasses Classes(Definitions.size());
  std::map<UnitIdx, unsigned> FirstDefinitionByUnit;
  std::map<uint64_t, unsigned> FirstDefinitionByFileHash;
  for (unsigned I = 0; I < Definitions.size(); ++I) {
    const auto &[File, Units] = Definitions[I];
    if (!support::hasSourceExtension(Reader.getPath(File))) {
      const uint64_t Hash = Reader.getFileRecord(File).Hash;
      Classes.join(
          I, FirstDefinitionByFileHash.try_emplace(Hash, I).first->second);
    }
    for (const UnitIdx Unit : Units)
      Classes.join(I, FirstDefinitionByUnit.try_emplace(Unit, I).first->second);
  }
  Classes.compress();
  return Classes;
}

/// Returns the union of \p VariantsByUnit over \p Units.
SmallBitVector collectVariants(ArrayRef<UnitIdx> Units,
                               ArrayRef<SmallBitVector> VariantsByUnit) {
  SmallBitVector Variants;
  for (const UnitIdx Unit : Units)
    Variants |= VariantsByUnit[std::to_underlying(Unit)];
  return Variants;
}

/// Returns the outermost enclosing type of \p Idx that has multiple
/// definitions, or \p Idx itself if its parent has only one.
SymbolIdx findOutermostType(const IndexReader &Reader, SymbolIdx Idx) {
  for (unsigned Depth = 0; Depth < index::MaxNestingDepth; ++Depth) {
    const std::optional<SymbolIdx> Parent =
        index::readSymbolRecord(Reader, Idx).Parent;
    if (!Parent || !index::hasMultipleDefinitions(Reader, *Parent))
      break;
    Idx = *Parent;
  }
  return Idx;
}

} // namespace

TypeVariantResolver::TypeVariantResolver(const IndexReader &Reader)
    : Reader(Reader) {
  const uint32_t UnitCount = Reader.getUnitCount();
  // Both are cleared after each group.
  std::vector<uint64_t> UnitMaskByChunk(Reader.getChunkCount());
  llvm::BitVector GroupChunks(Reader.getChunkCount());
  for (uint32_t FirstUnit = 0; FirstUnit < UnitCount;
       FirstUnit += UnitsPerGroup) {
    const uint32_t GroupSize = std::min(UnitsPerGroup, UnitCount - FirstUnit);
    for (uint32_t I = 0; I < GroupSize; ++I) {
      const index::UnitDetails Details =
          index::readUnit(Reader, UnitIdx{FirstUnit + I});
      for (const ChunkIdx Chunk : Details.Chunks) {
        GroupChunks.set(std::to_underlying(Chunk));
        UnitMaskByChunk[std::to_underlying(Chunk)] |= uint64_t{1} << I;
      }
    }
    std::vector<ChunkUnits> &Group = UnitGroups.emplace_back();
    Group.reserve(GroupChunks.count());
    for (const unsigned Chunk : GroupChunks.set_bits())
      Group.push_back(
          {ChunkIdx{Chunk}, std::exchange(UnitMaskByChunk[Chunk], 0)});
    GroupChunks.reset();
  }
}

std::vector<UnitIdx> TypeVariantResolver::findUnitsContainingChunks(
    ArrayRef<ChunkIdx> Chunks) const {
  std::vector<UnitIdx> Units;
  for (const auto &[GroupIndex, Group] : llvm::enumerate(UnitGroups)) {
    uint64_t UnitMask = 0;
    for (const ChunkIdx Chunk : Chunks) {
      const auto It =
          std::ranges::lower_bound(Group, Chunk, {}, &ChunkUnits::Chunk);
      if (It != Group.end() && It->Chunk == Chunk)
        UnitMask |= It->UnitMask;
    }
    for (; UnitMask; UnitMask &= UnitMask - 1)
      Units.push_back(static_cast<UnitIdx>(GroupIndex * UnitsPerGroup +
                                           std::countr_zero(UnitMask)));
  }
  return Units;
}

TypeVariantResolver::TypeVariants
TypeVariantResolver::computeVariants(SymbolIdx Type) const {
  std::vector<TypeDefinition> Definitions;
  std::vector<std::vector<UnitIdx>> ForwardDeclUnitsByFile;
  for (const index::Posting &Entry :
       index::readPostings(Reader, index::readSymbolRecord(Reader, Type))) {
    if (!Entry.DeclaresOrContains)
      continue;
    const DeclChunks Chunks = findDeclChunks(Reader, Entry.File, Type);
    if (!Chunks.DefinitionChunks.empty())
      Definitions.push_back(
          {Entry.File, findUnitsContainingChunks(Chunks.DefinitionChunks)});
    if (!Chunks.ForwardDeclChunks.empty())
      ForwardDeclUnitsByFile.push_back(
          findUnitsContainingChunks(Chunks.ForwardDeclChunks));
  }

  TypeVariants Result;
  const llvm::IntEqClasses Classes = groupDefinitions(Reader, Definitions);
  std::vector<SmallBitVector> DefinedVariantsByUnit(Reader.getUnitCount());
  for (const auto &[I, Definition] : llvm::enumerate(Definitions)) {
    const unsigned Variant = Classes[I];
    assert(Variant <= Result.DefiningFiles.size() &&
           "variants are numbered in order of their first definition");
    if (Variant == Result.DefiningFiles.size())
      Result.DefiningFiles.push_back(Definition.File);
    for (const UnitIdx Unit : Definition.Units) {
      SmallBitVector &Variants =
          DefinedVariantsByUnit[std::to_underlying(Unit)];
      Variants.resize(Classes.getNumClasses());
      Variants.set(Variant);
    }
  }

  // A unit that sees only a header's `struct node;` refers to the variants that
  // the other units which include that header define.
  Result.VariantsByUnit = DefinedVariantsByUnit;
  for (const std::vector<UnitIdx> &Units : ForwardDeclUnitsByFile) {
    const SmallBitVector Variants =
        collectVariants(Units, DefinedVariantsByUnit);
    for (const UnitIdx Unit : Units)
      if (DefinedVariantsByUnit[std::to_underlying(Unit)].empty())
        Result.VariantsByUnit[std::to_underlying(Unit)] |= Variants;
  }
  return Result;
}

std::shared_ptr<const TypeVariantResolver::TypeVariants>
TypeVariantResolver::getVariants(SymbolIdx Idx) const {
  const SymbolIdx Type = *OutermostTypes.getOrCompute(
      Idx, [&] { return findOutermostType(Reader, Idx); });
  return VariantsByType.getOrCompute(Type,
                                     [&] { return computeVariants(Type); });
}

std::vector<FileIdx>
TypeVariantResolver::resolveDefiningFiles(SymbolIdx Idx,
                                          ArrayRef<ChunkIdx> Chunks) const {
  const std::shared_ptr<const TypeVariants> Variants = getVariants(Idx);
  if (Variants->DefiningFiles.size() < 2)
    return {};
  const SmallBitVector VisibleVariants = collectVariants(
      findUnitsContainingChunks(Chunks), Variants->VariantsByUnit);
  if (VisibleVariants.none())
    return Variants->DefiningFiles;
  std::vector<FileIdx> Files;
  for (const unsigned Variant : VisibleVariants.set_bits())
    Files.push_back(Variants->DefiningFiles[Variant]);
  return Files;
}

} // namespace xref::query
