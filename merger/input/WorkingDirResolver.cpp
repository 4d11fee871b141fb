//===- WorkingDirResolver.cpp - Infer the working directory of a compile --===//

#include "merger/input/WorkingDirResolver.h"

#include "format/shard/ShardLayout.h"
#include "merger/input/BazelPaths.h"
#include "support/Path.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace xref::merger::input {

using context::SourceTree;
using shard::Shard;

namespace {

class WorkingDirResolver {
public:
  WorkingDirResolver(const Shard &UnitShard, StringRef InputPath,
                     SourceTree &Tree)
      : UnitShard(UnitShard), Source(UnitShard.Files.front()),
        InputPath(InputPath), Tree(Tree), Candidates(listCandidates()) {}

  /// Tries the heuristics in order of decreasing reliability.
  PathMapping inferMapping() const {
    const std::optional<PathMapping> OutputMapping = inferFromOutputPath();
    const std::optional<PathMapping> DirectMapping =
        OutputMapping && hasSource(*OutputMapping) ? OutputMapping
                                                   : findMatchingCandidate();
    if (DirectMapping &&
        SourceTree::isInRoot(DirectMapping->getIndexPath(Tree, Source.Path)))
      return *DirectMapping;

    // The shard may come from another checkout, or have been copied.
    const std::optional<PathMapping> RelocatedMapping = relocateToThisCheckout(
        OutputMapping.value_or(Candidates.front()).WorkingDirectory);
    if (RelocatedMapping && (!DirectMapping || hasMostFiles(*RelocatedMapping)))
      return *RelocatedMapping;
    if (DirectMapping)
      return *DirectMapping;

    // The source file has been deleted, edited or moved.
    if (OutputMapping)
      return *OutputMapping;
    for (const PathMapping &Candidate : Candidates)
      if (hasSource(Candidate))
        return Candidate;
    return findByBasename().value_or(Candidates.front());
  }

private:
  /// Returns the ancestors of InputPath from the innermost, then the root, then
  /// the current directory.
  std::vector<PathMapping> listCandidates() const {
    std::vector<PathMapping> Mappings;
    for (StringRef Directory = path::parent_path(InputPath); !Directory.empty();
         Directory = path::parent_path(Directory))
      Mappings.push_back({Directory.str()});
    Mappings.push_back({Tree.getRoot()});
    Mappings.push_back({support::getRealPath(".")});
    return Mappings;
  }

  std::optional<uint64_t> getSourceHash(const PathMapping &Mapping) const {
    return Tree.getFileHash(Mapping.getIndexPath(Tree, Source.Path));
  }
  bool hasSource(const PathMapping &Mapping) const {
    return getSourceHash(Mapping).has_value();
  }
  bool hasUnchangedSource(const PathMapping &Mapping) const {
    return getSourceHash(Mapping) == Source.Hash;
  }

  /// If a sidecar shard has not been moved, its path is the working directory
  /// followed by the recorded output path.
  std::optional<PathMapping> inferFromOutputPath() const {
    StringRef Directory = InputPath;
    if (UnitShard.Output.empty() ||
        !Directory.consume_back(shard::ShardSuffix) ||
        !Directory.consume_back("/" + support::joinPath("", UnitShard.Output)))
      return std::nullopt;
    return PathMapping{Directory.empty() ? "/" : Directory.str()};
  }

  /// Returns the first candidate that has the unchanged source file, preferring
  /// one that also resolves the other paths.
  std::optional<PathMapping> findMatchingCandidate() const {
    std::optional<PathMapping> FirstMatch;
    for (const PathMapping &Candidate : Candidates) {
      if (!hasUnchangedSource(Candidate))
        continue;
      if (resolvesAllPaths(Candidate))
        return Candidate;
      if (!FirstMatch)
        FirstMatch = Candidate;
    }
    return FirstMatch;
  }

  /// "../src/a.c" resolves from src/ as well as from build/, but "gen/config.h"
  /// does not. Checks the store, and one such path for each directory.
  bool resolvesAllPaths(const PathMapping &Mapping) const {
    llvm::StringSet<> CheckedDirectories;
    for (const Shard::File &File : UnitShard.Files) {
      if (File.Path.starts_with("../") || path::is_absolute(File.Path) ||
          !CheckedDirectories.insert(path::parent_path(File.Path)).second)
        continue;
      if (!support::statFile(
              Tree.getAbsolutePath(Mapping.getIndexPath(Tree, File.Path))))
        return false;
    }
    return llvm::sys::fs::is_directory(
        support::joinPath(Mapping.WorkingDirectory, UnitShard.Store));
  }

  /// Tries each directory prefix of the source path as the root of the checkout
  /// in which the compiler ran in \p OldDirectory.
  std::optional<PathMapping>
  relocateToThisCheckout(StringRef OldDirectory) const {
    const StringRef Path = Source.Path;
    if (!Path.starts_with("../") && !Path.starts_with("/"))
      return std::nullopt;
    for (size_t SlashOffset = Path.find('/'); SlashOffset != StringRef::npos;
         SlashOffset = Path.find('/', SlashOffset + 1)) {
      const StringRef Prefix = Path.take_front(SlashOffset + 1);
      if (Path.drop_front(Prefix.size()).starts_with("../"))
        continue;
      // The build directory keeps its name. It is inside the root if Prefix is
      // only "../" components, and otherwise is assumed to be beside the root.
      const bool IsInsideRoot = Prefix.count("../") * 3 == Prefix.size();
      const std::string OldParent =
          support::joinPath(OldDirectory, IsInsideRoot ? Prefix : "..");
      const std::string NewParent =
          IsInsideRoot ? Tree.getRoot()
                       : support::joinPath(Tree.getRoot(), "..");
      PathMapping Mapping{
          .WorkingDirectory = support::joinPath(
              NewParent, support::getRelativePath(OldDirectory, OldParent)),
          .OriginalRoot = Prefix.str(),
          .IsHeuristic = !IsInsideRoot};
      if (hasUnchangedSource(Mapping))
        return Mapping;
    }
    return std::nullopt;
  }

  /// Returns whether this checkout has more than half of the files that the
  /// shard spells with Mapping.OriginalRoot.
  bool hasMostFiles(const PathMapping &Mapping) const {
    size_t FileCount = 0, ExistingCount = 0;
    for (const Shard::File &File : UnitShard.Files) {
      if (!File.Path.starts_with(Mapping.OriginalRoot))
        continue;
      ++FileCount;
      if (Tree.getFileHash(Mapping.getIndexPath(Tree, File.Path)))
        ++ExistingCount;
    }
    return 2 * ExistingCount > FileCount;
  }

  /// Searches the checkout for the source file. After `cd sub && cc -c a.c -o
  /// ../out/a.o`, no path in the shard leads back to sub.
  std::optional<PathMapping> findByBasename() const {
    const std::string NormalPath = support::joinPath("", Source.Path);
    // Each leading "../" leaves a directory whose name is unknown.
    StringRef PathSuffix = NormalPath;
    std::string PlaceholderComponents;
    while (PathSuffix.consume_front("../"))
      PlaceholderComponents += "/_";
    for (const std::string &IndexPath :
         Tree.findFilesByBasename(path::filename(PathSuffix))) {
      const std::string AbsolutePath = Tree.getAbsolutePath(IndexPath);
      StringRef Directory = AbsolutePath;
      if (Directory.consume_back(("/" + PathSuffix).str()) &&
          Tree.getFileHash(IndexPath) == Source.Hash)
        return PathMapping{.WorkingDirectory =
                               Directory.str() + PlaceholderComponents,
                           .IsHeuristic = true};
    }
    return std::nullopt;
  }

  const Shard &UnitShard;
  const Shard::File &Source;
  const StringRef InputPath;
  SourceTree &Tree;
  const std::vector<PathMapping> Candidates;
};

} // namespace

std::string PathMapping::getIndexPath(SourceTree &Tree,
                                      StringRef SpelledPath) const {
  if (IsBazelExecutionRoot && !SpelledPath.starts_with("/"))
    return getBazelIndexPath(SpelledPath, Tree);
  // System headers are below "/" too, so with that root only the files that
  // this checkout has are relocated.
  if (StringRef Suffix = SpelledPath;
      !OriginalRoot.empty() && Suffix.consume_front(OriginalRoot) &&
      (OriginalRoot != "/" || support::statFile(Tree.getAbsolutePath(Suffix))))
    return Tree.getIndexPath(Tree.getRoot(), Suffix);
  return Tree.getIndexPath(WorkingDirectory, SpelledPath);
}

PathMapping inferPathMapping(const Shard &UnitShard, StringRef InputPath,
                             SourceTree &Tree) {
  assert(!UnitShard.Files.empty() && "a shard lists its source file");
  if (std::optional<std::string> ExecutionRoot =
          findBazelExecutionRoot(InputPath, Tree))
    return {.WorkingDirectory = std::move(*ExecutionRoot),
            .IsBazelExecutionRoot = true};
  return WorkingDirResolver(UnitShard, InputPath, Tree).inferMapping();
}

} // namespace xref::merger::input
