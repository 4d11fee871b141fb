//===- BazelPaths.cpp - Compute index paths for a Bazel build -------------===//

#include "merger/input/BazelPaths.h"

#include "support/Path.h"

#include "llvm/Support/Path.h"

#include <array>

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace xref::merger::input {

using context::SourceTree;

/// strip_include_prefix and include_prefix make a header available as
/// bazel-out/CONFIG/bin/PACKAGE/_virtual_includes/TARGET/NEW_NAME.
static constexpr llvm::StringLiteral VirtualIncludes = "/_virtual_includes/";

/// Returns the directories that may contain the original of a virtual header,
/// most likely first: its package, the package's outputs, and its repository.
static std::array<StringRef, 3> getCandidateDirectories(StringRef VirtualPath) {
  constexpr llvm::StringLiteral ExternalPrefix = "external/";
  const StringRef OutputDirectory = VirtualPath.split(VirtualIncludes).first;
  const StringRef Package = OutputDirectory.split("/bin/").second;
  const size_t RepositoryLength = Package.starts_with(ExternalPrefix)
                                      ? Package.find('/', ExternalPrefix.size())
                                      : 0;
  return {Package, OutputDirectory, Package.substr(0, RepositoryLength)};
}

/// Finds the original of a virtual header that is a symbolic link to it.
static std::optional<std::string>
findOriginalByLinkTarget(StringRef VirtualPath, const SourceTree &Tree) {
  const std::string RealPath =
      support::getRealPath(Tree.getAbsolutePath(VirtualPath));
  if (StringRef(RealPath).contains(VirtualIncludes))
    return std::nullopt;
  for (const StringRef Directory : getCandidateDirectories(VirtualPath))
    for (size_t SlashOffset = RealPath.rfind('/'); SlashOffset > 0;
         SlashOffset = RealPath.rfind('/', SlashOffset - 1)) {
      std::string Candidate =
          support::joinPath(Directory, RealPath.substr(SlashOffset + 1));
      if (support::getRealPath(Tree.getAbsolutePath(Candidate)) == RealPath)
        return Candidate;
    }
  return std::nullopt;
}

/// Finds the original of a virtual header that is a copy of it, as under remote
/// execution and in the hermetic sandbox.
static std::optional<std::string> findOriginalByContent(StringRef VirtualPath,
                                                        SourceTree &Tree) {
  for (const StringRef Directory : getCandidateDirectories(VirtualPath))
    for (const std::string &Candidate :
         Tree.findFilesByBasename(path::filename(VirtualPath)))
      if ((Directory.empty() ||
           support::isWithinDirectory(Candidate, Directory)) &&
          !StringRef(Candidate).contains(VirtualIncludes) &&
          Tree.getFileHash(Candidate) == Tree.getFileHash(VirtualPath))
        return Candidate;
  return std::nullopt;
}

std::optional<std::string> findBazelExecutionRoot(StringRef InputPath,
                                                  const SourceTree &Tree) {
  if (!InputPath.contains(BazelOutputDirectory))
    return std::nullopt;
  const std::string OutputDirectory =
      support::getRealPath(Tree.getAbsolutePath(BazelOutputDirectory));
  if (!support::isWithinDirectory(InputPath, OutputDirectory))
    return std::nullopt;
  return path::parent_path(OutputDirectory).str();
}

std::string getBazelIndexPath(StringRef SpelledPath, SourceTree &Tree) {
  std::string Path = support::joinPath("", SpelledPath);
  // --experimental_sibling_repository_layout spells external/x as ../x.
  if (StringRef Suffix = Path; Suffix.consume_front("../"))
    return support::joinPath("external", Suffix);
  if (!StringRef(Path).contains(VirtualIncludes))
    return Path;
  if (std::optional<std::string> OriginalPath =
          findOriginalByLinkTarget(Path, Tree))
    return *OriginalPath;
  return findOriginalByContent(Path, Tree).value_or(Path);
}

} // namespace xref::merger::input
