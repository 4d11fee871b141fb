//===- FieldSearch.cpp - Run a query that has fields or operators ---------===//

#include "viewer/search/FieldSearch.h"

#include "support/Parallel.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

#include <algorithm>
#include <cassert>
#include <tuple>

namespace xref::search {

using index::FileIdx;
using query::IndexSnapshot;

namespace {

/// Matches a group of clauses, as Lucene's BooleanQuery does.
class BooleanMatcher final : public Matcher {
public:
  void addOperand(ClauseRequirement Requirement,
                  std::unique_ptr<Matcher> Operand) {
    if (Requirement == ClauseRequirement::Required)
      RequiredOperands.push_back(std::move(Operand));
    else if (Requirement == ClauseRequirement::Optional)
      OptionalOperands.push_back(std::move(Operand));
    else
      ExcludedOperands.push_back(std::move(Operand));
  }

  bool mayMatchFile(FileIdx File) const override {
    const auto MayMatchOperand = [&](const std::unique_ptr<Matcher> &Operand) {
      return Operand->mayMatchFile(File);
    };
    return isDisjunction() ? llvm::any_of(OptionalOperands, MayMatchOperand)
                           : llvm::all_of(RequiredOperands, MayMatchOperand);
  }

  bool findMatches(BlockScanner &Scanner,
                   std::vector<Match> &Matches) const override {
    const size_t PreviousCount = Matches.size();
    if (evaluateOperands(Scanner, Matches))
      return true;
    Matches.resize(PreviousCount);
    return false;
  }

private:
  /// Returns whether at least one optional operand must match.
  bool isDisjunction() const {
    return RequiredOperands.empty() && !OptionalOperands.empty();
  }

  /// Like findMatches, but may append to \p Matches when it returns false.
  bool evaluateOperands(BlockScanner &Scanner,
                        std::vector<Match> &Matches) const {
    const auto MatchOperand = [&](const std::unique_ptr<Matcher> &Operand) {
      return Operand->mayMatchFile(Scanner.getFile()) &&
             Operand->findMatches(Scanner, Matches);
    };
    if (llvm::any_of(ExcludedOperands, MatchOperand))
      return false;
    // The caller's mayMatchFile has already checked the required operands.
    for (const std::unique_ptr<Matcher> &Operand : RequiredOperands)
      if (!Operand->findMatches(Scanner, Matches))
        return false;
    // No short circuit: every optional operand adds its matches to the result.
    const bool HasOptionalMatch =
        llvm::count_if(OptionalOperands, MatchOperand) > 0;
    return HasOptionalMatch || !isDisjunction();
  }

  std::vector<std::unique_ptr<Matcher>> RequiredOperands, OptionalOperands,
      ExcludedOperands;
};

llvm::Expected<std::unique_ptr<Matcher>>
compileClause(const IndexSnapshot &Snapshot, const Clause &QueryClause,
              const Deadline &SearchDeadline) {
  // Compiling a term can search the symbol table or run git.
  if (llvm::Error Err = SearchDeadline.checkTimeout())
    return Err;
  if (QueryClause.LeafTerm)
    return createMatcher(Snapshot, *QueryClause.LeafTerm);
  auto GroupMatcher = std::make_unique<BooleanMatcher>();
  for (const Clause &Subclause : QueryClause.Subclauses) {
    llvm::Expected<std::unique_ptr<Matcher>> Operand =
        compileClause(Snapshot, Subclause, SearchDeadline);
    if (!Operand)
      return Operand.takeError();
    GroupMatcher->addOperand(Subclause.Requirement, std::move(*Operand));
  }
  return GroupMatcher;
}

/// Returns 0 if \p File is not in the source tree.
int64_t getModificationTime(const IndexSnapshot &Snapshot, FileIdx File) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Snapshot.getAbsolutePath(File), Status))
    return 0;
  return Status.getLastModificationTime().time_since_epoch().count();
}

struct ScoredFile {
  FileIdx File{};
  int64_t Score = 0;
};

} // namespace

llvm::Expected<FieldSearch>
FieldSearch::create(const IndexSnapshot &Snapshot,
                    llvm::ArrayRef<QueryInput> Inputs,
                    Deadline SearchDeadline) {
  llvm::Expected<Clause> RootClause = parseQuery(Inputs);
  if (!RootClause)
    return RootClause.takeError();
  FieldSearch Search(Snapshot, SearchDeadline);
  if (llvm::Error Err = compileClause(Snapshot, *RootClause, SearchDeadline)
                            .moveInto(Search.RootMatcher))
    return Err;
  Search.collectPositiveTerms(*RootClause);
  return Search;
}

void FieldSearch::collectPositiveTerms(const Clause &QueryClause) {
  if (QueryClause.Requirement == ClauseRequirement::Excluded)
    return;
  for (const Clause &Subclause : QueryClause.Subclauses)
    collectPositiveTerms(Subclause);
  if (!QueryClause.LeafTerm)
    return;
  const Term &QueryTerm = *QueryClause.LeafTerm;
  HasPositiveTerm = true;
  if (QueryTerm.Kind == TermKind::Word &&
      (QueryTerm.Field == SearchField::Full || isSymbolField(QueryTerm.Field)))
    LiteralTerms.push_back(QueryTerm.Qualifier + QueryTerm.Text);
}

std::vector<FileIdx> FieldSearch::findCandidateFiles() const {
  constexpr uint32_t FilesPerDeadlineCheck = 64;
  const index::IndexReader &Reader = Snapshot->getReader();
  std::vector<FileIdx> Files;
  for (uint32_t I = 0; I < Reader.getFileCount(); ++I) {
    const FileIdx File{I};
    if (RootMatcher->mayMatchFile(File) && Reader.isPrimaryVersion(File))
      Files.push_back(File);
    // scanFiles reports the timeout.
    if (I % FilesPerDeadlineCheck == 0 && SearchDeadline.hasExpired())
      break;
  }
  return Files;
}

FileResults<Match> FieldSearch::searchFile(BlockScanner &Scanner) const {
  assert(RootMatcher->mayMatchFile(Scanner.getFile()) &&
         "the file is a candidate");
  std::vector<Match> Matches;
  if (!HasPositiveTerm || !RootMatcher->findMatches(Scanner, Matches))
    return std::nullopt;
  // Of the matches at one offset, keep a declaration, or else an identifier.
  std::ranges::stable_sort(Matches, {}, [](const Match &TermMatch) {
    return std::tuple(TermMatch.Offset, !TermMatch.isDeclaration(),
                      !TermMatch.IsIdentifier);
  });
  Matches.erase(std::ranges::unique(Matches, {}, &Match::Offset).begin(),
                Matches.end());
  return Matches;
}

llvm::Error
FieldSearch::forEachMatchingFile(FileResultCallback<ResultLine> OnFileResults,
                                 DetailLevel Detail) const {
  const auto FindLines = [&](BlockScanner &Scanner) -> FileResults<ResultLine> {
    if (const FileResults<Match> Matches = searchFile(Scanner))
      return Scanner.buildResultLines(*Matches, Detail);
    return std::nullopt;
  };
  return scanFiles<ResultLine>(*Snapshot, findCandidateFiles(), SearchDeadline,
                               FindLines, OnFileResults);
}

std::vector<ResultLine> FieldSearch::findResultLines(FileIdx File) const {
  if (!RootMatcher->mayMatchFile(File))
    return {};
  const Deadline NoDeadline;
  BlockScanner Scanner(*Snapshot, File, NoDeadline);
  const FileResults<Match> Matches = searchFile(Scanner);
  if (!Matches)
    return {};
  return Scanner.buildResultLines(*Matches, DetailLevel::Symbols);
}

std::vector<std::vector<ResultLine>>
FieldSearch::findResultLines(llvm::ArrayRef<FileIdx> Files) const {
  std::vector<std::vector<ResultLine>> LinesByFile(Files.size());
  support::parallelFor(
      Files.size(),
      [&](size_t I) { LinesByFile[I] = findResultLines(Files[I]); },
      support::MinQueryParallelCount);
  return LinesByFile;
}

std::vector<FileIdx> FieldSearch::findFilesDefiningTerms() const {
  std::vector<query::Symbol> Symbols;
  for (const std::string &Name : LiteralTerms)
    for (const query::Symbol &Sym : query::findSymbolsByName(*Snapshot, Name))
      if (!format::isLocal(query::getSymbolKind(*Snapshot, Sym)))
        Symbols.push_back(Sym);
  std::vector<FileIdx> Files;
  for (const query::Occurrence &Definition :
       query::findSymbolDefinitions(*Snapshot, Symbols))
    Files.push_back(Definition.File);
  return Files;
}

llvm::Expected<std::vector<FileIdx>>
FieldSearch::findMatchingFiles(FileOrder Order) const {
  std::vector<FileIdx> DefiningFiles;
  if (Order == FileOrder::Relevance)
    DefiningFiles = findFilesDefiningTerms();
  const auto ComputeScore = [&](FileIdx File, int64_t MatchCount) -> int64_t {
    // Exceeds the number of matches in any file.
    constexpr int64_t DefinitionBonus = int64_t{1} << 32;
    if (Order == FileOrder::Path)
      return 0;
    if (Order == FileOrder::Newest)
      return getModificationTime(*Snapshot, File);
    const bool HasDefinition = llvm::binary_search(DefiningFiles, File);
    return MatchCount + (HasDefinition ? DefinitionBonus : 0);
  };

  std::vector<ScoredFile> ScoredFiles;
  if (llvm::Error Err = scanFiles<Match>(
          *Snapshot, findCandidateFiles(), SearchDeadline,
          [&](BlockScanner &Scanner) { return searchFile(Scanner); },
          [&](FileIdx File, const std::vector<Match> &Matches) {
            ScoredFiles.push_back({File, ComputeScore(File, Matches.size())});
            return true;
          }))
    return Err;
  // Files with equal scores stay in path order.
  std::ranges::stable_sort(ScoredFiles, std::ranges::greater(),
                           &ScoredFile::Score);
  std::vector<FileIdx> Files(ScoredFiles.size());
  std::ranges::transform(ScoredFiles, Files.begin(), &ScoredFile::File);
  return Files;
}

} // namespace xref::search
