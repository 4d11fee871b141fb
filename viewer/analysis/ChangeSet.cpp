//===- ChangeSet.cpp - Find the files and symbols that an edit changes ----===//

#include "viewer/analysis/ChangeSet.h"

#include "support/Algorithm.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/query/Targets.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

#include <cassert>
#include <optional>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::analysis {

namespace role = format::role;
using format::SymbolKind;
using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;
using query::Symbol;

namespace {

/// Returns the declarations in \p File that an edit can change a non-local
/// symbol through. Any file can reopen a namespace or repeat `class Widget;`
/// without affecting it.
Occurrences findSignificantDeclarations(const IndexSnapshot &Snapshot,
                                        FileIdx File) {
  Occurrences Declarations =
      query::findFileRefs(Snapshot, File, {role::DeclarationOrDefinition});
  llvm::erase_if(Declarations, [&](const Occurrence &Ref) {
    if (isLocal(Ref.Target))
      return true;
    const SymbolKind Kind = query::getSymbolKind(Snapshot, Ref.Target);
    return Kind == SymbolKind::Namespace ||
           (format::isRecord(Kind) && !(Ref.Roles & role::Definition));
  });
  return Declarations;
}

void addWholeFile(const IndexSnapshot &Snapshot, FileIdx File,
                  ChangeSet &Changes) {
  llvm::append_range(
      Changes.Symbols,
      query::getUniqueTargets(findSignificantDeclarations(Snapshot, File)));
  Changes.WholeFiles.push_back(File);
}

bool isPathInIndex(const IndexSnapshot &Snapshot, StringRef IndexPath) {
  return !Snapshot.getReader().findFileVersions(IndexPath).empty();
}

/// Returns the index path for \p Path, which is relative to the index's root,
/// the current directory or an ancestor of the root.
std::optional<std::string> resolveRelativePath(const IndexSnapshot &Snapshot,
                                               StringRef Path) {
  if (Path.empty())
    return std::nullopt;
  if (isPathInIndex(Snapshot, Path))
    return Path.str();
  std::string IndexPath = query::convertToIndexPath(Snapshot, Path);
  if (isPathInIndex(Snapshot, IndexPath))
    return IndexPath;
  for (size_t SlashOffset = Path.find('/'); SlashOffset != StringRef::npos;
       SlashOffset = Path.find('/', SlashOffset + 1)) {
    const StringRef Directory = Path.take_front(SlashOffset);
    const StringRef Suffix = Path.substr(SlashOffset + 1);
    if (Snapshot.getRoot().ends_with("/" + Directory.str()) &&
        isPathInIndex(Snapshot, Suffix))
      return Suffix.str();
  }
  return std::nullopt;
}

/// Returns the index path for \p PatchPath, or nullopt if no unit read it.
std::optional<std::string> resolvePatchPath(const IndexSnapshot &Snapshot,
                                            StringRef PatchPath) {
  // The first component is usually git's a/ or b/, or the name of a copy of the
  // source tree, so try the path both with and without it.
  StringRef PreferredPath = PatchPath;
  StringRef FallbackPath = PatchPath.split('/').second;
  if (PatchPath.starts_with("a/") || PatchPath.starts_with("b/"))
    std::swap(PreferredPath, FallbackPath);
  return resolveRelativePath(Snapshot, PreferredPath).or_else([&] {
    return resolveRelativePath(Snapshot, FallbackPath);
  });
}

/// Returns the sorted offsets of the tokens on the changed lines of \p Side,
/// which matches \p Lines. An insertion point is represented by the preceding
/// line terminator, which is inside exactly the declarations that enclose it.
std::vector<uint32_t> findChangedOffsets(const source::LineTable &Lines,
                                         const PatchSide &Side) {
  assert(Side.matchesText(Lines) && "Side's line numbers are in range");
  std::vector<bool> IsLineChanged(Lines.getLineCount() + 1);
  for (const PatchSide::HunkLine &Line : Side.Lines)
    IsLineChanged[Line.LineNumber] = Line.IsChanged;

  std::vector<uint32_t> Offsets;
  source::Lexer TokenStream(Lines.getText());
  while (const std::optional<source::Token> Tok = TokenStream.lexToken()) {
    // A semicolon is outside the extent of the declaration that it ends.
    if (Tok->Kind == source::TokenKind::Comment || Tok->Text == ";")
      continue;
    const uint32_t FirstLine = Lines.getLineAtOffset(Tok->Offset).Number;
    const uint32_t LastLine =
        Lines.getLineAtOffset(Tok->getEndOffset() - 1).Number;
    for (uint32_t LineNumber = FirstLine; LineNumber <= LastLine; ++LineNumber)
      if (IsLineChanged[LineNumber])
        Offsets.push_back(Tok->Offset);
  }
  for (const uint32_t LineNumber : Side.InsertionPoints)
    if (LineNumber > 1 && LineNumber <= Lines.getLineCount())
      Offsets.push_back(Lines.getLine(LineNumber).Offset - 1);
  support::sortAndUnique(Offsets);
  return Offsets;
}

/// Returns whether \p Side changes a directive other than #define. One such as
/// #if or #include can affect any line of the file.
bool changesDirective(const PatchSide &Side) {
  return llvm::any_of(Side.Lines, [](const PatchSide::HunkLine &Line) {
    StringRef Text = Line.Text.ltrim();
    return Line.IsChanged && Text.consume_front("#") &&
           !Text.ltrim().starts_with("define");
  });
}

/// Adds the symbols whose declarations in \p File contain any of \p Offsets.
void addEnclosingSymbols(const IndexSnapshot &Snapshot, FileIdx File,
                         ArrayRef<uint32_t> Offsets, ChangeSet &Changes) {
  assert(llvm::is_sorted(Offsets) && "Offsets are sorted");
  struct ChangedDecl {
    Symbol Target;
    SymbolKind Kind;
    /// The declaration contains Offsets[BeginIndex, EndIndex).
    unsigned BeginIndex, EndIndex;
  };
  std::vector<ChangedDecl> ChangedDecls;
  llvm::BitVector IsInFunction(Offsets.size());
  for (const Occurrence &Ref : findSignificantDeclarations(Snapshot, File)) {
    const unsigned BeginIndex =
        llvm::lower_bound(Offsets, Ref.FirstTokenOffset) - Offsets.begin();
    const unsigned EndIndex =
        llvm::upper_bound(Offsets, Ref.LastTokenOffset) - Offsets.begin();
    if (BeginIndex >= EndIndex)
      continue;
    const SymbolKind Kind = query::getSymbolKind(Snapshot, Ref.Target);
    ChangedDecls.push_back({Ref.Target, Kind, BeginIndex, EndIndex});
    if (format::isCallable(Kind))
      IsInFunction.set(BeginIndex, EndIndex);
  }

  // Editing a field changes its class, but editing a method does not.
  for (const ChangedDecl &Decl : ChangedDecls)
    if (!format::isRecord(Decl.Kind) ||
        IsInFunction.find_first_unset_in(Decl.BeginIndex, Decl.EndIndex) != -1)
      Changes.Symbols.push_back(Decl.Target);
}

/// Returns the side of \p Patch that matches the indexed \p Lines, or null.
const PatchSide *findMatchingSide(const FilePatch &Patch,
                                  const source::LineTable &Lines) {
  const auto &[OldSide, NewSide] = Patch;
  const bool MatchesOld = !OldSide.Path.empty() && OldSide.matchesText(Lines);
  const bool MatchesNew = !NewSide.Path.empty() && NewSide.matchesText(Lines);
  // If lines were only added or only removed, the side without them can match
  // the other side's text too.
  if (MatchesOld && MatchesNew)
    return OldSide.Lines.size() > NewSide.Lines.size() ? &OldSide : &NewSide;
  if (MatchesOld)
    return &OldSide;
  return MatchesNew ? &NewSide : nullptr;
}

void addPatchedFile(const IndexSnapshot &Snapshot, FileIdx File,
                    const FilePatch &Patch, ChangeSet &Changes) {
  const index::IndexReader &Reader = Snapshot.getReader();
  const source::LineTable Lines(Reader, File);
  const PatchSide *Side = findMatchingSide(Patch, Lines);
  if (!Side)
    Changes.Warnings.push_back("the patch does not match the indexed text of " +
                               Reader.getPath(File).str() +
                               ", so the whole file is treated as changed");
  const bool IsDeleted = Patch.NewSide.Path.empty();
  if (!Side || IsDeleted || changesDirective(Patch.OldSide) ||
      changesDirective(Patch.NewSide))
    addWholeFile(Snapshot, File, Changes);
  else
    addEnclosingSymbols(Snapshot, File, findChangedOffsets(Lines, *Side),
                        Changes);
}

void sortAndDeduplicate(ChangeSet &Changes) {
  support::sortAndUnique(Changes.Paths);
  support::sortAndUnique(Changes.Symbols);
}

ChangeSet computeSymbolChangeSet(const IndexSnapshot &Snapshot,
                                 ArrayRef<Symbol> Symbols) {
  ChangeSet Changes;
  Changes.Symbols = Symbols.vec();
  for (const Symbol &Target : Symbols) {
    const SymbolKind Kind = query::getSymbolKind(Snapshot, Target);
    // `class Widget;` is not edited when the class changes.
    const Occurrences Declarations =
        format::isRecord(Kind)
            ? query::findSymbolDefinitions(Snapshot, Target)
            : query::findSymbolDeclarations(Snapshot, Target);
    for (const Occurrence &Ref : Declarations) {
      Changes.Paths.push_back(Snapshot.getReader().getPath(Ref.File).str());
      if (isLocal(Target) && Ref.Container)
        Changes.Symbols.push_back(*Ref.Container);
    }
    // Code can use the members of a type without naming the type.
    if (format::isType(Kind)) {
      const Occurrences Members = query::findContainedRefs(
          Snapshot, Target, role::DeclarationOrDefinition);
      llvm::append_range(Changes.Symbols, query::getUniqueTargets(Members));
    }
  }
  sortAndDeduplicate(Changes);
  return Changes;
}

ChangeSet computeFileChangeSet(const IndexSnapshot &Snapshot,
                               StringRef IndexPath) {
  ChangeSet Changes;
  Changes.Paths.push_back(IndexPath.str());
  if (const std::optional<FileIdx> File =
          Snapshot.getReader().findPrimaryVersion(IndexPath))
    addWholeFile(Snapshot, *File, Changes);
  return Changes;
}

} // namespace

llvm::Expected<ChangeSet> computeTargetChangeSet(const IndexSnapshot &Snapshot,
                                                 StringRef Target) {
  llvm::Expected<query::TargetResolution> Resolution =
      query::resolveTarget(Snapshot, Target);
  if (!Resolution)
    return Resolution.takeError();
  llvm::erase_if(Resolution->Symbols, [&](Symbol Candidate) {
    return query::getSymbolKind(Snapshot, Candidate) == SymbolKind::File;
  });
  if (!Resolution->Symbols.empty())
    return computeSymbolChangeSet(Snapshot, Resolution->Symbols);

  // Unlike resolveFile(), accept a file whose text is not in the index: the
  // units that read it must still be recompiled.
  const std::string IndexPath = query::convertToIndexPath(Snapshot, Target);
  if (isPathInIndex(Snapshot, IndexPath))
    return computeFileChangeSet(Snapshot, IndexPath);

  const bool MayBePath =
      !Resolution->File && Target.find_first_of("./") != StringRef::npos;
  if (!MayBePath)
    return ChangeSet{.EmptyReason = Resolution->Hint};
  llvm::Expected<FileIdx> File = query::resolveFile(Snapshot, Target);
  if (!File)
    return File.takeError();
  return computeFileChangeSet(Snapshot, Snapshot.getReader().getPath(*File));
}

ChangeSet computePatchChangeSet(const IndexSnapshot &Snapshot,
                                ArrayRef<FilePatch> Patches) {
  ChangeSet Changes;
  for (const FilePatch &Patch : Patches) {
    const std::string &OldPath = Patch.OldSide.Path;
    const std::string &NewPath = Patch.NewSide.Path;
    std::optional<std::string> IndexPath = resolvePatchPath(Snapshot, NewPath);
    if (!IndexPath)
      IndexPath = resolvePatchPath(Snapshot, OldPath);
    if (!IndexPath) {
      Changes.Warnings.push_back("no translation unit read " +
                                 (NewPath.empty() ? OldPath : NewPath));
      continue;
    }
    Changes.Paths.push_back(*IndexPath);
    if (const std::optional<FileIdx> File =
            Snapshot.getReader().findPrimaryVersion(*IndexPath))
      addPatchedFile(Snapshot, *File, Patch, Changes);
  }
  sortAndDeduplicate(Changes);
  return Changes;
}

} // namespace xref::analysis
