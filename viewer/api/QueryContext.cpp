//===- QueryContext.cpp - The steps that all queries share ----------------===//

#include "viewer/api/QueryContext.h"

#include "format/index/UnitTable.h"
#include "support/Algorithm.h"
#include "support/Error.h"
#include "support/Parallel.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Relations.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cassert>
#include <format>

namespace xref::api {

using index::FileIdx;
using query::IndexSnapshot;
using query::Occurrence;
using query::Occurrences;
using query::TargetResolution;

namespace {

bool endsInIdentifier(llvm::StringRef Text) {
  return !Text.empty() && (llvm::isAlnum(Text.back()) || Text.back() == '_' ||
                           !llvm::isASCII(Text.back()));
}

/// Returns the #include directives whose header name contains \p Cursor, which
/// is on \p Line.
Occurrences findIncludesAtCursor(const IndexSnapshot &Snapshot,
                                 const FilePosition &Cursor,
                                 const source::SourceLine &Line) {
  Occurrences Includes = query::findIncludes(Snapshot, Cursor.File);
  std::erase_if(Includes, [&](const Occurrence &Include) {
    if (Include.Offset < Line.Offset || Cursor.Offset < Include.Offset)
      return true;
    const uint32_t NameLength = source::measureNameLength(
        Line.Text.substr(Include.Offset - Line.Offset), /*IsInclude=*/true);
    return Cursor.Offset - Include.Offset >= NameLength;
  });
  return Includes;
}

Occurrences findRefsAtPosition(const IndexSnapshot &Snapshot,
                               const FilePosition &Position) {
  const uint32_t Offset = Position.Offset;
  Occurrences Refs = query::findRefsAtOffset(Snapshot, Position.File, Offset);
  // A name that ends at a cursor is preferred to implicit references that start
  // there.
  const auto IsImplicitAtCursor = [&](const Occurrence &Ref) {
    return Ref.Offset == Offset && (Ref.Roles & format::role::Implicit);
  };
  if (!Position.IsCursor || !llvm::all_of(Refs, IsImplicitAtCursor))
    return Refs;

  source::LineReader Lines(Snapshot.getReader(), Position.File);
  const source::SourceLine Line = Lines.getLineAtOffset(Offset);
  if (endsInIdentifier(Line.Text.take_front(Offset - Line.Offset))) {
    Occurrences PrecedingRefs =
        query::findRefsAtOffset(Snapshot, Position.File, Offset - 1);
    if (!PrecedingRefs.empty())
      return PrecedingRefs;
  }
  if (Refs.empty())
    return findIncludesAtCursor(Snapshot, Position, Line);
  return Refs;
}

TargetResolution resolvePosition(const IndexSnapshot &Snapshot,
                                 const FilePosition &Position) {
  TargetResolution Resolution{.RefsAtPosition =
                                  findRefsAtPosition(Snapshot, Position),
                              .File = Position.File};
  Resolution.Symbols =
      query::selectDeclaredSymbols(Snapshot, Resolution.RefsAtPosition);
  if (Resolution.Symbols.empty())
    Resolution.Hint = "no symbol at that position";
  return Resolution;
}

} // namespace

std::vector<FileIdx> findModifiedFiles(const IndexSnapshot &Snapshot,
                                       llvm::ArrayRef<FileIdx> Files) {
  // Not vector<bool>, whose elements cannot be written concurrently.
  std::vector<char> IsModified(Files.size());
  support::parallelFor(
      Files.size(),
      [&](size_t I) { IsModified[I] = Snapshot.isModifiedOnDisk(Files[I]); },
      support::MinQueryParallelCount);
  std::vector<FileIdx> ModifiedFiles;
  for (size_t I = 0; I < Files.size(); ++I)
    if (IsModified[I])
      ModifiedFiles.push_back(Files[I]);
  return ModifiedFiles;
}

llvm::Expected<TargetResolution>
QueryContext::resolveSymbols(const QueryTarget &Target) {
  TargetResolution Resolution;
  if (const auto *Text = std::get_if<std::string>(&Target)) {
    if (llvm::Error Err =
            query::resolveTarget(Snapshot, *Text).moveInto(Resolution))
      return Err;
  } else if (const auto *Position = std::get_if<FilePosition>(&Target)) {
    Resolution = resolvePosition(Snapshot, *Position);
  } else {
    Resolution = std::get<TargetResolution>(Target);
  }
  // The hint for a position with no symbol already mentions a modified file.
  if (Resolution.Symbols.empty())
    setEmptyReason(Resolution.Hint);
  else if (Resolution.File)
    addListedFile(*Resolution.File);
  return Resolution;
}

llvm::Expected<FileIdx> QueryContext::resolveFile(const QueryTarget &Target) {
  std::optional<FileIdx> File;
  if (const auto *Path = std::get_if<std::string>(&Target)) {
    if (llvm::Error Err = query::resolveFile(Snapshot, *Path).moveInto(File))
      return Err;
  } else if (const auto *Position = std::get_if<FilePosition>(&Target)) {
    File = Position->File;
  } else {
    File = std::get<TargetResolution>(Target).File;
  }
  if (!File)
    return support::makeError("the target of this query must be a file");
  addListedFile(*File);
  return *File;
}

bool QueryContext::matchesFile(FileIdx File) {
  if (std::exchange(LastTestedFile, File) != File)
    IsLastFileMatch = Options.ResultFilter.matchesFile(Snapshot, File);
  HasFilteredItems |= !IsLastFileMatch;
  return IsLastFileMatch;
}

bool QueryContext::matchesRef(const Occurrence &Ref) {
  const bool IsMatch = matchesFile(Ref.File) &&
                       Options.ResultFilter.matchesRoleAndKind(Snapshot, Ref);
  HasFilteredItems |= !IsMatch;
  return IsMatch;
}

bool QueryContext::matchesText(FileIdx File,
                               const std::optional<Occurrence> &Ref) {
  if (Ref)
    return matchesRef(*Ref);
  const bool IsMatch = Options.ResultFilter.isPathOnly() && matchesFile(File);
  HasFilteredItems |= !IsMatch;
  return IsMatch;
}

bool QueryContext::selectItem() {
  if (++MatchCount <= Options.Start)
    return false;
  if (isLimitReached()) {
    Info.IsTruncated = true;
    return false;
  }
  ++Info.ItemCount;
  return true;
}

bool QueryContext::selectItem(FileIdx File) {
  if (!selectItem())
    return false;
  addListedFile(File);
  return true;
}

void QueryContext::addListedFile(FileIdx File) {
  if (Options.ShouldCheckFiles &&
      (ListedFiles.empty() || ListedFiles.back() != File))
    ListedFiles.push_back(File);
}

void QueryContext::addWarning(std::string Message) {
  Info.Warnings.push_back({WarningKind::Query, std::move(Message)});
}

void QueryContext::requireAnnotationKind(format::AnnotationKind Kind,
                                         llvm::StringRef Description) {
  assert(Kind != format::AnnotationKind::None && "no plugin records None");
  const index::IndexReader &Reader = Snapshot.getReader();
  if (const uint32_t Count =
          index::countUnitsLackingAnnotationKind(Reader, Kind))
    addWarning(std::format("{} are not recorded for {} of {} units, which an "
                           "older plugin compiled; recompile them",
                           std::string_view(Description), Count,
                           Reader.getUnitCount()));
}

void QueryContext::setEmptyReason(std::string Reason) {
  if (Info.EmptyReason.empty())
    Info.EmptyReason = std::move(Reason);
}

llvm::Expected<ResultInfo> QueryContext::finishQuery(llvm::Error QueryError) {
  support::sortAndUnique(ListedFiles);
  std::vector<FileIdx> ModifiedFiles = findModifiedFiles(Snapshot, ListedFiles);
  if (!ModifiedFiles.empty())
    Info.Warnings.push_back(
        makeModifiedFilesWarning(Snapshot, std::move(ModifiedFiles)));
  llvm::append_range(Info.Warnings, getIndexWarnings(Snapshot));

  // A corrupt index can cause any other error, so it takes precedence.
  if (llvm::Error IntegrityError = Snapshot.getReader().checkIntegrity()) {
    llvm::consumeError(std::move(QueryError));
    return IntegrityError;
  }
  if (QueryError)
    return QueryError;

  if (!HasStoppedAtLimit)
    Info.TotalCount = MatchCount;
  if (Info.ItemCount > 0)
    Info.EmptyReason.clear();
  else if (MatchCount == 0 && HasFilteredItems && !Info.IsTruncated)
    setEmptyReason("the role, kind and path filters exclude every result");
  return std::move(Info);
}

} // namespace xref::api
