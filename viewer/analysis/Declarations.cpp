//===- Declarations.cpp - Enumerate indexed files and their declarations --===//

#include "viewer/analysis/Declarations.h"

#include "support/Algorithm.h"
#include "support/FileTypes.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "viewer/query/Targets.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <cassert>
#include <functional>
#include <tuple>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::analysis {

using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;

/// Returns the \p Files that are \p Path or below it. \p Path is relative to
/// the current directory or, if that matches nothing, to the root.
static std::vector<FileIdx> selectFilesUnderPath(const IndexSnapshot &Snapshot,
                                                 ArrayRef<FileIdx> Files,
                                                 StringRef Path) {
  const std::string Root = Snapshot.getRoot().empty()
                               ? support::getRealPath(".")
                               : Snapshot.getRoot();
  std::vector<FileIdx> Matches;
  for (const std::string &AbsolutePath :
       {support::getRealPath(Path), support::joinPath(Root, Path)}) {
    for (const FileIdx File : Files)
      if (support::isWithinDirectory(Snapshot.getAbsolutePath(File),
                                     AbsolutePath))
        Matches.push_back(File);
    if (!Matches.empty())
      break;
  }
  return Matches;
}

std::vector<FileIdx> getIndexedFiles(const IndexSnapshot &Snapshot) {
  const index::IndexReader &Reader = Snapshot.getReader();
  std::vector<FileIdx> Files = Reader.getPrimaryFiles();
  llvm::erase_if(Files, [&](FileIdx File) { return !Reader.isIndexed(File); });
  return Files;
}

llvm::Expected<std::vector<FileIdx>>
findIndexedFiles(const IndexSnapshot &Snapshot, ArrayRef<std::string> Paths) {
  std::vector<FileIdx> IndexedFiles = getIndexedFiles(Snapshot);
  if (Paths.empty())
    return IndexedFiles;
  std::vector<FileIdx> SelectedFiles;
  for (const std::string &Path : Paths) {
    std::vector<FileIdx> Matches =
        selectFilesUnderPath(Snapshot, IndexedFiles, Path);
    if (Matches.empty())
      if (llvm::Error Err = query::resolveFile(Snapshot, Path)
                                .moveInto(Matches.emplace_back()))
        return Err;
    llvm::append_range(SelectedFiles, Matches);
  }
  support::sortAndUnique(SelectedFiles);
  return SelectedFiles;
}

bool isHeaderPath(StringRef Path) {
  return !llvm::sys::path::has_extension(Path) ||
         support::hasHeaderExtension(Path.lower());
}

Occurrences collectDeclarationsBySymbol(const IndexSnapshot &Snapshot,
                                        ArrayRef<FileIdx> Files) {
  const query::RefFilter DeclFilter =
      query::RefFilter{format::role::DeclarationOrDefinition}.excludeLocals();
  std::vector<Occurrences> DeclarationsByFile(Files.size());
  support::parallelFor(
      Files.size(),
      [&](size_t I) {
        Occurrences &FileDeclarations = DeclarationsByFile[I];
        FileDeclarations = query::findFileRefs(Snapshot, Files[I], DeclFilter);
        query::mergeRefsAcrossContainers(FileDeclarations);
        FileDeclarations.shrink_to_fit();
      },
      support::MinQueryParallelCount);

  // Free each file's list once it is copied, to limit peak memory.
  Occurrences Declarations;
  for (Occurrences &FileDeclarations : DeclarationsByFile)
    llvm::append_range(Declarations, std::exchange(FileDeclarations, {}));
  llvm::sort(Declarations, [](const Occurrence &Left, const Occurrence &Right) {
    return std::tie(Left.Target, Left) < std::tie(Right.Target, Right);
  });
  return Declarations;
}

std::vector<ArrayRef<Occurrence>>
groupBySymbol(ArrayRef<Occurrence> Declarations) {
  assert(std::ranges::is_sorted(Declarations, {}, &Occurrence::Target) &&
         "Declarations are sorted by symbol");
  return support::groupConsecutive(Declarations,
                                   std::mem_fn(&Occurrence::Target));
}

const Occurrence &getPreferredDeclaration(ArrayRef<Occurrence> Declarations) {
  assert(!Declarations.empty() && "the symbol has a declaration");
  for (const Occurrence &Ref : Declarations)
    if (Ref.Roles & format::role::Definition)
      return Ref;
  return Declarations.front();
}

} // namespace xref::analysis
