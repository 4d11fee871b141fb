//===- MissingShards.cpp - Diagnose the compiles that have no shard -------===//

#include "merger/select/MissingShards.h"

#include "format/shard/ShardLayout.h"
#include "support/Algorithm.h"
#include "support/FileTypes.h"

#include "llvm/Support/Path.h"

using llvm::ArrayRef;
using llvm::StringRef;
namespace path = llvm::sys::path;

namespace xref::merger::select {

using context::Unit;
using context::UnitOrigin;
using index::Diagnostic;
using CompileJob = input::CompileCommandSet::CompileJob;

MissingShardChecker::MissingShardChecker(const SelectionContext &SelectionCtx,
                                         context::UnitSelection &Selection,
                                         ReindexSet &Reindex)
    : SelectionCtx(SelectionCtx), Selection(Selection), Reindex(Reindex) {
  for (const Unit &TU : Selection.Units)
    SourcePaths.insert(SelectionCtx.Ctx.getSourcePath(TU));
}

/// \p SourcePath is from a compile command, and \p NamedSource from the
/// object's symbol table. Either may be empty.
static Diagnostic makeMissingShardDiagnostic(StringRef ObjectPath,
                                             StringRef SourcePath,
                                             StringRef NamedSource) {
  using enum index::DiagnosticCode;
  if (!SourcePath.empty())
    return index::makeDiagnostic(SourceWithoutShard, SourcePath,
                                 {{"object", ObjectPath.str()}});
  if (!NamedSource.empty())
    return index::makeDiagnostic(ObjectWithoutShard, ObjectPath,
                                 {{"source", NamedSource.str()}});
  return index::makeDiagnostic(UnknownObjectWithoutShard, ObjectPath);
}

/// -save-temps leaves STEM.i, STEM.bc and STEM.o for a source named STEM.c.
static bool isSavedTemporary(StringRef ObjectPath,
                             const llvm::StringSet<> &SourceStems) {
  const std::string PathPrefix = ObjectPath.rsplit('.').first.str();
  return SourceStems.contains(path::stem(ObjectPath)) &&
         (support::statFile(PathPrefix + ".i") ||
          support::statFile(PathPrefix + ".ii"));
}

std::vector<std::string>
MissingShardChecker::diagnoseObjects(ArrayRef<UnindexedObject> Objects) {
  if (Objects.empty())
    return {};
  llvm::StringSet<> SourceStems, CoveredBasenames;
  for (const Unit &TU : Selection.Units) {
    SourceStems.insert(path::stem(SelectionCtx.Ctx.getSourcePath(TU)));
    // A unit from an archive or an index stands in for its object's shard.
    if (TU.Origin != UnitOrigin::Shard)
      for (const std::string &OutputPath : TU.OutputPaths)
        CoveredBasenames.insert(path::filename(OutputPath));
  }
  llvm::StringMap<StringRef> SourceByObjectPath;
  for (const CompileJob &Job : SelectionCtx.CompileCommands.getJobs())
    SourceByObjectPath[Job.ObjectPath] = Job.SourcePath;

  std::vector<std::string> DisplayPaths;
  for (const UnindexedObject &Object : Objects) {
    // Empty unless a compile command lists the object.
    const StringRef SourcePath = SourceByObjectPath.lookup(Object.Path);
    if (CoveredBasenames.contains(path::filename(Object.Path)) ||
        SelectionCtx.isIgnored(SourcePath) ||
        (SourcePath.empty() && isSavedTemporary(Object.Path, SourceStems)))
      continue;
    Reindex.ObjectPaths.insert(Object.Path);
    const std::string &DisplayPath =
        DisplayPaths.emplace_back(SelectionCtx.getDisplayPath(Object.Path));
    Selection.Diagnostics.push_back(makeMissingShardDiagnostic(
        DisplayPath, SourcePath, Object.NamedSource));
  }
  return DisplayPaths;
}

void MissingShardChecker::diagnoseCompileCommands() {
  for (const CompileJob &Job : SelectionCtx.CompileCommands.getJobs()) {
    if (SourcePaths.contains(Job.SourcePath) ||
        Reindex.ObjectPaths.contains(Job.ObjectPath) ||
        SelectionCtx.isIgnored(Job.SourcePath) ||
        SelectionCtx.isIgnored(SelectionCtx.getDisplayPath(Job.ObjectPath)) ||
        !SelectionCtx.Tree.getFileHash(Job.SourcePath))
      continue;
    Selection.Diagnostics.push_back(index::makeDiagnostic(
        index::DiagnosticCode::CommandWithoutShard, Job.SourcePath));
    Reindex.ObjectPaths.insert(Job.ObjectPath);
  }
}

void MissingShardChecker::inheritDiagnostics(ArrayRef<Diagnostic> Diagnostics,
                                             bool IsJoin) {
  if (Diagnostics.empty())
    return;
  // The sidecar shards and objects that this merge has units for.
  llvm::StringSet<> LoadedPaths;
  for (const Unit &TU : Selection.Units) {
    if (TU.Origin != UnitOrigin::Shard)
      continue;
    StringRef Path = TU.InputPath;
    LoadedPaths.insert(SelectionCtx.getDisplayPath(Path));
    if (Path.consume_back(shard::ShardSuffix))
      LoadedPaths.insert(SelectionCtx.getDisplayPath(Path));
  }

  for (const Diagnostic &Diag : Diagnostics) {
    const bool IsFixed =
        Diag.Kind != index::DiagnosticKind::StaleShard &&
        (SourcePaths.contains(Diag.Path) || LoadedPaths.contains(Diag.Path));
    const bool IsSourceDeleted = !IsJoin &&
                                 support::hasSourceExtension(Diag.Path) &&
                                 !SelectionCtx.Tree.getFileHash(Diag.Path);
    if (!IsFixed && !IsSourceDeleted && !SelectionCtx.isIgnored(Diag.Path))
      Selection.Diagnostics.push_back(Diag);
  }
}

static void insertAncestors(StringRef Path, llvm::StringSet<> &Directories) {
  StringRef Directory = getParentPath(Path);
  while (Directories.insert(Directory).second && !Directory.empty())
    Directory = getParentPath(Directory);
}

/// Returns the topmost ancestor of \p ObjectPath that is not in
/// \p IndexedDirectories, or an empty string.
static StringRef
findUnindexedAncestor(StringRef ObjectPath,
                      const llvm::StringSet<> &IndexedDirectories) {
  StringRef TopDirectory;
  for (StringRef Directory = getParentPath(ObjectPath);
       !Directory.empty() && !Directory.ends_with("..") &&
       !IndexedDirectories.contains(Directory);
       Directory = getParentPath(Directory))
    TopDirectory = Directory;
  return TopDirectory;
}

std::optional<std::string>
suggestIgnorePatterns(const SelectionContext &SelectionCtx,
                      ArrayRef<Unit> Units, ArrayRef<std::string> ObjectPaths) {
  // Fewer diagnostics than this are as quick to read as the suggestion.
  constexpr size_t MinObjectCount = 5;
  if (ObjectPaths.size() < MinObjectCount)
    return std::nullopt;
  llvm::StringSet<> IndexedDirectories;
  for (const Unit &TU : Units) {
    insertAncestors(SelectionCtx.Ctx.getSourcePath(TU), IndexedDirectories);
    insertAncestors(SelectionCtx.getDisplayPath(TU.InputPath),
                    IndexedDirectories);
  }

  std::vector<StringRef> Directories;
  for (const StringRef ObjectPath : ObjectPaths) {
    const StringRef Directory =
        findUnindexedAncestor(ObjectPath, IndexedDirectories);
    const bool NeedsEscaping =
        Directory.find_first_of("'*?[{\\") != StringRef::npos;
    if (!Directory.empty() && !NeedsEscaping)
      Directories.push_back(Directory);
  }
  const size_t ObjectCount = Directories.size();
  if (ObjectCount < MinObjectCount)
    return std::nullopt;
  std::string Message = std::to_string(ObjectCount) +
                        " object files are in directories that contain no "
                        "shards; to exclude them, pass";
  support::sortAndUnique(Directories);
  for (const StringRef Directory : Directories)
    Message += (" --ignore '" + Directory + "/*'").str();
  return Message;
}

} // namespace xref::merger::select
