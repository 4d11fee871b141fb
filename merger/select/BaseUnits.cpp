//===- BaseUnits.cpp - Decide which units of --base new shards replace ----===//

#include "merger/select/BaseUnits.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <tuple>

using llvm::StringRef;

namespace xref::merger::select {

using context::Unit;

namespace {

using UnitPredicate = llvm::function_ref<bool(const Unit &)>;

struct BaseCompile {
  Unit *BaseUnit;
  /// Empty if the unit has no output path.
  std::string OutputPath;
  bool IsSuperseded = false;
};

/// How a base compile can correspond to a new unit of the same source file,
/// from the most certain.
enum class MatchKind { SameOutput, RelocatedOutput, StaleUnit };

StringRef dropFirstComponent(StringRef Path) {
  return Path.contains('/') ? Path.split('/').second : Path;
}

/// True for any two of "a.o", "build/a.o" and "new/a.o".
bool differOnlyInTopDirectory(StringRef Left, StringRef Right) {
  return dropFirstComponent(Left) == Right ||
         Left == dropFirstComponent(Right) ||
         dropFirstComponent(Left) == dropFirstComponent(Right);
}

size_t countSharedChunks(const Unit &Left, const Unit &Right) {
  const llvm::DenseSet<context::ChunkId> LeftChunks(Left.Chunks.begin(),
                                                    Left.Chunks.end());
  return llvm::count_if(Right.Chunks, [&](context::ChunkId Chunk) {
    return LeftChunks.contains(Chunk);
  });
}

bool isMatch(const BaseCompile &Compile, const Unit &NewUnit, MatchKind Kind,
             UnitPredicate IsStale) {
  if (Kind == MatchKind::StaleUnit)
    return IsStale(*Compile.BaseUnit);
  const StringRef NewOutputPath =
      NewUnit.OutputPaths.empty() ? StringRef() : NewUnit.OutputPaths.front();
  const bool IsOutputMatch =
      Kind == MatchKind::SameOutput
          ? Compile.OutputPath == NewOutputPath
          : differOnlyInTopDirectory(Compile.OutputPath, NewOutputPath);
  // An up-to-date unit for another target is another configuration.
  return IsOutputMatch && (Compile.BaseUnit->Target == NewUnit.Target ||
                           IsStale(*Compile.BaseUnit));
}

/// Returns the match that is most similar to \p NewUnit, or null.
BaseCompile *findBestMatch(llvm::MutableArrayRef<BaseCompile> Compiles,
                           const Unit &NewUnit, MatchKind Kind,
                           UnitPredicate IsStale) {
  const auto ComputeSimilarity = [&](const BaseCompile &Compile) {
    const Unit &BaseUnit = *Compile.BaseUnit;
    return std::tuple(BaseUnit.Digest == NewUnit.Digest,
                      BaseUnit.Target == NewUnit.Target, IsStale(BaseUnit),
                      countSharedChunks(BaseUnit, NewUnit));
  };
  BaseCompile *BestMatch = nullptr;
  for (BaseCompile &Compile : Compiles)
    if (!Compile.IsSuperseded && isMatch(Compile, NewUnit, Kind, IsStale) &&
        (!BestMatch ||
         ComputeSimilarity(Compile) > ComputeSimilarity(*BestMatch)))
      BestMatch = &Compile;
  return BestMatch;
}

} // namespace

void removeSupersededUnits(const context::LinkContext &Ctx,
                           std::vector<Unit> &BaseUnits,
                           llvm::ArrayRef<Unit> NewUnits,
                           UnitPredicate IsStale) {
  if (BaseUnits.empty())
    return;
  llvm::DenseMap<StringRef, std::vector<BaseCompile>> CompilesBySource;
  for (Unit &BaseUnit : BaseUnits) {
    std::vector<BaseCompile> &Compiles =
        CompilesBySource[Ctx.getSourcePath(BaseUnit)];
    if (BaseUnit.OutputPaths.empty())
      Compiles.push_back({&BaseUnit});
    for (std::string &OutputPath : std::exchange(BaseUnit.OutputPaths, {}))
      Compiles.push_back({&BaseUnit, std::move(OutputPath)});
  }

  // Every new unit tries one kind before any tries the next, so that a weak
  // match never takes the compile that another unit matches exactly.
  std::vector<bool> HasMatch(NewUnits.size());
  for (const MatchKind Kind :
       {MatchKind::SameOutput, MatchKind::RelocatedOutput,
        MatchKind::StaleUnit})
    for (const auto &[I, NewUnit] : llvm::enumerate(NewUnits)) {
      if (HasMatch[I])
        continue;
      if (BaseCompile *Match =
              findBestMatch(CompilesBySource[Ctx.getSourcePath(NewUnit)],
                            NewUnit, Kind, IsStale)) {
        Match->IsSuperseded = true;
        HasMatch[I] = true;
      }
    }

  llvm::DenseSet<const Unit *> RemainingUnits;
  for (auto &[SourcePath, Compiles] : CompilesBySource)
    for (BaseCompile &Compile : Compiles) {
      if (Compile.IsSuperseded)
        continue;
      RemainingUnits.insert(Compile.BaseUnit);
      if (!Compile.OutputPath.empty())
        Compile.BaseUnit->OutputPaths.push_back(std::move(Compile.OutputPath));
    }
  std::erase_if(BaseUnits, [&](const Unit &BaseUnit) {
    return !RemainingUnits.contains(&BaseUnit);
  });
}

} // namespace xref::merger::select
