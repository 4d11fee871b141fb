//===- Tags.cpp - Write a tags file for Vim -------------------------------===//
// This is the extended format of `:help tags-file-format`, with the kind
// letters of Universal Ctags.

#include "viewer/export/Tags.h"

#include "format/index/SymbolTable.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Parallel.h"

#include <cassert>
#include <functional>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::exporter {

namespace role = format::role;
using format::SymbolKind;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;

namespace {

char getKindLetter(SymbolKind Kind, bool IsDefinition) {
  if (format::isCallable(Kind))
    return IsDefinition ? 'f' : 'p';
  switch (Kind) {
  case SymbolKind::Namespace:
    return 'n';
  case SymbolKind::Class:
    return 'c';
  case SymbolKind::Struct:
    return 's';
  case SymbolKind::Union:
    return 'u';
  case SymbolKind::Enum:
    return 'g';
  case SymbolKind::Enumerator:
    return 'e';
  case SymbolKind::Field:
    return 'm';
  case SymbolKind::Variable:
    return IsDefinition ? 'v' : 'x';
  case SymbolKind::Macro:
    return 'd';
  default:
    return 't';
  }
}

/// Tabs and line breaks are separators, so a field has no control characters.
bool isValidField(StringRef Text) {
  return !Text.empty() &&
         llvm::all_of(Text.bytes(), [](uint8_t Byte) { return Byte >= ' '; });
}

std::string getTagPath(const IndexSnapshot &Snapshot, StringRef OutputDirectory,
                       index::FileIdx File) {
  const StringRef Path = Snapshot.getReader().getPath(File);
  if (Snapshot.getRoot().empty() || Path.starts_with("/"))
    return Path.str();
  return support::getRelativePath(Snapshot.getAbsolutePath(File),
                                  OutputDirectory);
}

/// Returns the occurrences that get a tag, indexed by FileIdx: each symbol's
/// definitions or, if it has none, its declarations.
std::vector<Occurrences> collectTagTargets(const IndexSnapshot &Snapshot) {
  const Occurrences Declarations = analysis::collectDeclarationsBySymbol(
      Snapshot, analysis::getIndexedFiles(Snapshot));
  std::vector<Occurrences> TargetsByFile(Snapshot.getReader().getFileCount());
  for (const ArrayRef<Occurrence> Group :
       analysis::groupBySymbol(Declarations)) {
    const bool HasDefinition =
        analysis::getPreferredDeclaration(Group).Roles & role::Definition;
    const format::RoleSet TagRole =
        HasDefinition ? role::Definition : role::Declaration;
    for (const Occurrence &Declaration : Group)
      if (Declaration.Roles & TagRole)
        TargetsByFile[std::to_underlying(Declaration.File)].push_back(
            Declaration);
  }
  return TargetsByFile;
}

/// Returns the tag lines for \p Targets, which are all in one file.
std::vector<std::string> formatFileTags(const IndexSnapshot &Snapshot,
                                        StringRef OutputDirectory,
                                        Occurrences Targets) {
  if (Targets.empty())
    return {};
  const index::FileIdx File = Targets.front().File;
  const std::string Path = getTagPath(Snapshot, OutputDirectory, File);
  if (!isValidField(Path))
    return {};
  // LineReader is fastest with ascending offsets.
  llvm::sort(Targets);
  assert(Targets.front().File == Targets.back().File &&
         "all targets are in one file");
  source::LineReader Lines(Snapshot.getReader(), File);
  std::vector<std::string> Tags;
  for (const Occurrence &Declaration : Targets) {
    const index::SymbolRecord Record =
        index::readSymbolRecord(Snapshot.getReader(), Declaration.Target.Idx);
    if (!isValidField(Record.Name))
      continue;
    llvm::raw_string_ostream Out(Tags.emplace_back());
    Out << Record.Name << '\t' << Path << '\t'
        << Lines.getLineAtOffset(Declaration.Offset).Number << ";\"\t"
        << getKindLetter(Record.Kind, Declaration.Roles & role::Definition);
    if (!Record.Parent)
      continue;
    const query::Symbol Parent{*Record.Parent};
    const std::string Scope = query::getQualifiedName(Snapshot, Parent);
    if (isValidField(Scope))
      Out << '\t' << format::getKindName(query::getSymbolKind(Snapshot, Parent))
          << ':' << Scope;
  }
  return Tags;
}

} // namespace

void writeTags(const IndexSnapshot &Snapshot, StringRef OutputDirectory,
               llvm::raw_ostream &Out) {
  std::vector<Occurrences> TargetsByFile = collectTagTargets(Snapshot);
  std::vector<std::vector<std::string>> TagsByFile(TargetsByFile.size());
  support::parallelFor(TargetsByFile.size(), [&](size_t I) {
    TagsByFile[I] =
        formatFileTags(Snapshot, OutputDirectory, std::move(TargetsByFile[I]));
  });

  // Vim finds a tag by binary search, so the lines are sorted bytewise.
  std::vector<StringRef> Tags;
  for (const std::vector<std::string> &FileTags : TagsByFile)
    llvm::append_range(Tags, FileTags);
  llvm::parallelSort(Tags, std::less());
  Tags.erase(llvm::unique(Tags), Tags.end());

  Out << "!_TAG_FILE_FORMAT\t2\t//\n"
         "!_TAG_FILE_SORTED\t1\t//\n"
         "!_TAG_PROGRAM_NAME\txref\t//\n";
  for (const StringRef Tag : Tags)
    Out << Tag << '\n';
}

} // namespace xref::exporter
