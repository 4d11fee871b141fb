//===- UnitSelector.cpp - Choose the units to link ------------------------===//

#include "merger/select/UnitSelector.h"

#include "format/shard/ShardLayout.h"
#include "merger/input/BazelPaths.h"
#include "merger/select/BaseUnits.h"
#include "merger/select/MissingShards.h"

#include "llvm/Support/TimeProfiler.h"

using llvm::StringRef;

namespace xref::merger::select {

using context::Unit;
using context::UnitOrigin;
using context::VersionId;
using index::Diagnostic;
using index::DiagnosticCode;
using index::FileIdx;
using index::UnitIdx;
using input::FileState;

namespace {

/// Combines the units that have equal digests, keeping all their outputs.
void deduplicateUnits(std::vector<Unit> &Units) {
  llvm::DenseMap<uint64_t, size_t> IndexByDigest;
  std::vector<Unit> UniqueUnits;
  UniqueUnits.reserve(Units.size());
  for (Unit &TU : Units) {
    const auto [It, IsNew] = IndexByDigest.try_emplace(
        context::makeDenseMapKey(TU.Digest), UniqueUnits.size());
    if (IsNew)
      UniqueUnits.push_back(std::move(TU));
    else
      llvm::append_range(UniqueUnits[It->second].OutputPaths, TU.OutputPaths);
  }
  Units = std::move(UniqueUnits);
}

class UnitSelector {
public:
  explicit UnitSelector(const SelectionContext &SelectionCtx)
      : SelectionCtx(SelectionCtx), Ctx(SelectionCtx.Ctx) {
    Selection.OutsideSourceTreeMask.resize(Ctx.Versions.size());
  }

  void addShardInput(input::LoadedInput Input);
  void addIndexInput(UnitIndexInput Input);
  /// Call it once, after all inputs are added.
  SelectionResult finishSelection();

private:
  void addDiagnostic(Diagnostic Diag) {
    Selection.Diagnostics.push_back(std::move(Diag));
  }
  bool isMissingFile(VersionId Version) const {
    return SelectionCtx.Staleness.getFileState(Version) == FileState::Missing;
  }
  bool isMissingFileAllowed(const Unit &TU, VersionId Version) const;
  std::optional<VersionId> findChangedFile(const Unit &TU) const;

  void dropShadowedUnits();
  void markFilesOutsideSourceTree();
  void appendIndexUnits();
  void diagnoseOrphanedUnit(DiagnosticCode Code, const Unit &TU);
  void diagnoseStaleUnit(const Unit &TU);

  const SelectionContext &SelectionCtx;
  const context::LinkContext &Ctx;
  context::UnitSelection Selection;
  ReindexSet Reindex;
  std::vector<Unit> BaseUnits, JoinedUnits;
  /// The diagnostics of input indexes that may still apply.
  std::vector<Diagnostic> InheritedDiagnostics;
  std::vector<UnindexedObject> UnindexedObjects;
};

void UnitSelector::addShardInput(input::LoadedInput Input) {
  const StringRef ObjectPath = Input.Input.getObjectPath();
  if (!SelectionCtx.IgnorePatterns.empty() &&
      SelectionCtx.isIgnored(SelectionCtx.getDisplayPath(ObjectPath)))
    return;
  const bool IsObsolete =
      SelectionCtx.CompileCommands.isObsoleteObject(ObjectPath);
  if (Input.Failure && !IsObsolete) {
    addDiagnostic(index::makeDiagnostic(
        DiagnosticCode::UnreadableShard,
        SelectionCtx.getDisplayPath(Input.Failure->Path),
        {{"reason", Input.Failure->Reason},
         {"object", SelectionCtx.getDisplayPath(ObjectPath)}}));
    Reindex.ObjectPaths.insert(ObjectPath);
  }
  if (Input.UnindexedSource && !IsObsolete)
    UnindexedObjects.push_back({ObjectPath.str(), *Input.UnindexedSource});

  for (Unit &TU : Input.Units) {
    const StringRef SourcePath = Ctx.getSourcePath(TU);
    if (SelectionCtx.isIgnored(SourcePath))
      continue;

    if (isMissingFile(TU.SourceFile))
      diagnoseOrphanedUnit(DiagnosticCode::DeletedSource, TU);
    else if (IsObsolete)
      diagnoseOrphanedUnit(DiagnosticCode::ObsoleteObject, TU);
    else
      Selection.Units.push_back(std::move(TU));
  }
}

void UnitSelector::addIndexInput(UnitIndexInput Input) {
  const bool IsJoined = Input.Origin == UnitOrigin::JoinedIndex;
  assert((IsJoined || Input.Origin == UnitOrigin::BaseIndex) &&
         "the origin is an index");
  const index::IndexReader &Reader = Ctx.getReader(Input.Id);
  for (const UnitIdx UnitIndex :
       context::makeIndexRange<UnitIdx>(Reader.getUnitCount()))
    if (!SelectionCtx.isIgnored(Reader.getPath(Reader.getMainFile(UnitIndex))))
      (IsJoined ? JoinedUnits : BaseUnits)
          .push_back(Ctx.loadUnit(Input.Id, UnitIndex, Input.Origin));

  const auto &Versions = Ctx.InputIndexes[Input.Id].Versions;
  for (const FileIdx File : Versions.getIndices()) {
    const uint32_t Flags = Reader.getFileRecord(File).Flags;
    if (Flags & index::FileRecord::IsOutsideSourceTree)
      Selection.OutsideSourceTreeMask[Versions[File]] = true;
    if (IsJoined && (Flags & index::FileRecord::IsTracked))
      Selection.TrackedFiles.push_back(Versions[File]);
  }

  // The staleness of a base unit is recomputed from the checkout.
  for (Diagnostic &Diag : index::readDiagnostics(Reader))
    if (Diag.Kind == index::DiagnosticKind::MissingShard ||
        Diag.Kind == index::DiagnosticKind::CorruptShard ||
        (Diag.Kind == index::DiagnosticKind::StaleShard && IsJoined))
      InheritedDiagnostics.push_back(std::move(Diag));
}

/// Drops a unit that is a copy in an archive, or has heuristic paths, if
/// another unit of the same source file is neither.
void UnitSelector::dropShadowedUnits() {
  const auto IsFallback = [](const Unit &TU) {
    return TU.Origin == UnitOrigin::Archive || TU.HasHeuristicPaths;
  };
  if (llvm::none_of(Selection.Units, IsFallback))
    return;
  llvm::StringSet<> ShadowingSources;
  for (const Unit &TU : Selection.Units)
    if (!IsFallback(TU))
      ShadowingSources.insert(Ctx.getSourcePath(TU));
  const auto IsShadowed = [&](const Unit &TU) {
    return IsFallback(TU) && ShadowingSources.contains(Ctx.getSourcePath(TU));
  };
  for (const Unit &TU : Selection.Units)
    if (IsShadowed(TU) && TU.Origin != UnitOrigin::Archive)
      diagnoseOrphanedUnit(DiagnosticCode::MovedSource, TU);
  std::erase_if(Selection.Units, IsShadowed);
}

void UnitSelector::markFilesOutsideSourceTree() {
  llvm::StringSet<> BuildDirectories;
  for (const Unit &TU : Selection.Units)
    if (!TU.BuildDirectory.empty())
      BuildDirectories.insert(TU.BuildDirectory);
  if (BuildDirectories.contains(input::BazelOutputDirectory))
    BuildDirectories.insert("external");

  const auto IsInBuildDirectory = [&](StringRef Path) {
    for (; !Path.empty(); Path = getParentPath(Path))
      if (BuildDirectories.contains(Path))
        return true;
    return false;
  };
  for (const VersionId Version : Ctx.Versions.getIndices()) {
    const StringRef Path = Ctx.Versions[Version].Path;
    if (!context::SourceTree::isInRoot(Path) || IsInBuildDirectory(Path))
      Selection.OutsideSourceTreeMask[Version] = true;
  }
}

bool UnitSelector::isMissingFileAllowed(const Unit &TU,
                                        VersionId Version) const {
  // A join needs no checkout, and --base needs no build directory.
  if (TU.Origin == UnitOrigin::JoinedIndex)
    return true;
  if (TU.Origin == UnitOrigin::BaseIndex)
    return Selection.OutsideSourceTreeMask[Version];
  // A system header of the machine that compiled the unit.
  return Ctx.Versions[Version].Path.starts_with("/");
}

std::optional<VersionId> UnitSelector::findChangedFile(const Unit &TU) const {
  if (TU.IsVerifiedCurrent)
    return std::nullopt;
  return SelectionCtx.Staleness.findChangedFile(
      TU, [&](VersionId Version) { return isMissingFileAllowed(TU, Version); });
}

/// Appends the joined units, and the base units that are still needed.
void UnitSelector::appendIndexUnits() {
  llvm::move(JoinedUnits, std::back_inserter(Selection.Units));
  std::erase_if(BaseUnits, [&](const Unit &TU) {
    return isMissingFile(TU.SourceFile) &&
           !isMissingFileAllowed(TU, TU.SourceFile);
  });
  removeSupersededUnits(Ctx, BaseUnits, Selection.Units, [&](const Unit &TU) {
    return findChangedFile(TU).has_value();
  });
  llvm::move(BaseUnits, std::back_inserter(Selection.Units));
}

void UnitSelector::diagnoseOrphanedUnit(DiagnosticCode Code, const Unit &TU) {
  addDiagnostic(
      index::makeDiagnostic(Code, SelectionCtx.getDisplayPath(TU.InputPath),
                            {{"source", Ctx.getSourcePath(TU).str()}}));
}

void UnitSelector::diagnoseStaleUnit(const Unit &TU) {
  const std::optional<VersionId> ChangedFile = findChangedFile(TU);
  if (!ChangedFile)
    return;
  const StringRef SourcePath = Ctx.getSourcePath(TU);
  index::DiagnosticArguments Arguments{
      {"file", Ctx.Versions[*ChangedFile].Path.str()},
      {"change", isMissingFile(*ChangedFile) ? "deleted" : "modified"}};

  StringRef ObjectPath = TU.InputPath;
  DiagnosticCode Code = DiagnosticCode::StaleIndexUnit;
  if (TU.Origin != UnitOrigin::BaseIndex &&
      TU.Origin != UnitOrigin::JoinedIndex) {
    const bool IsSidecar = ObjectPath.consume_back(shard::ShardSuffix);
    Code = IsSidecar ? DiagnosticCode::StaleSidecarShard
                     : DiagnosticCode::StaleEmbeddedShard;
    Arguments[IsSidecar ? "shard" : "object"] =
        SelectionCtx.getDisplayPath(TU.InputPath);
  }
  addDiagnostic(index::makeDiagnostic(Code, SourcePath, std::move(Arguments)));

  if (TU.Origin == UnitOrigin::Shard)
    Reindex.ObjectPaths.insert(ObjectPath);
  else
    Reindex.SourcePaths.insert(SourcePath);
}

SelectionResult UnitSelector::finishSelection() {
  const bool IsJoin = !JoinedUnits.empty();
  dropShadowedUnits();
  markFilesOutsideSourceTree();
  appendIndexUnits();
  for (const Unit &TU : Selection.Units)
    diagnoseStaleUnit(TU);

  MissingShardChecker Checker(SelectionCtx, Selection, Reindex);
  const std::vector<std::string> DiagnosedObjects =
      Checker.diagnoseObjects(UnindexedObjects);
  Checker.diagnoseCompileCommands();
  Checker.inheritDiagnostics(InheritedDiagnostics, IsJoin);

  deduplicateUnits(Selection.Units);
  std::optional<std::string> IgnoreHint =
      suggestIgnorePatterns(SelectionCtx, Selection.Units, DiagnosedObjects);
  return {std::move(Selection), std::move(Reindex), std::move(IgnoreHint)};
}

} // namespace

SelectionResult selectUnits(const SelectionContext &SelectionCtx,
                            std::vector<input::LoadedInput> Inputs,
                            llvm::ArrayRef<UnitIndexInput> Indexes) {
  const llvm::TimeTraceScope TimeScope("Select units");
  UnitSelector Selector(SelectionCtx);
  for (input::LoadedInput &Input : Inputs)
    Selector.addShardInput(std::move(Input));
  for (const UnitIndexInput Input : Indexes)
    Selector.addIndexInput(Input);
  return Selector.finishSelection();
}

} // namespace xref::merger::select
