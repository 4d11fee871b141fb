//===- Analysis.cpp - Queries for unused symbols, impact and diffs --------===//

#include "viewer/api/Analysis.h"

#include "support/encoding/Unicode.h"
#include "viewer/analysis/ChangeSet.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/api/QueryContext.h"
#include "viewer/query/Symbols.h"

#include <utility>

using llvm::Error;
using llvm::Expected;

namespace xref::api {

using analysis::UnusedSymbol;
using query::IndexSnapshot;

namespace {

void eraseBaselineFindings(const IndexSnapshot &Snapshot,
                           std::multiset<FindingKey> Baseline,
                           std::vector<UnusedSymbol> &Findings) {
  std::erase_if(Findings, [&](const UnusedSymbol &Finding) {
    // extract() removes one of the equal keys, where erase() would remove all.
    return !Baseline.empty() &&
           !Baseline.extract(getFindingKey(Snapshot, Finding)).empty();
  });
}

Expected<analysis::ChangeSet> computeChangeSet(const IndexSnapshot &Snapshot,
                                               const ImpactRequest &Request) {
  if (const auto *Target = std::get_if<std::string>(&Request.Change))
    return analysis::computeTargetChangeSet(Snapshot, *Target);
  return analysis::computePatchChangeSet(
      Snapshot, std::get<std::vector<analysis::FilePatch>>(Request.Change));
}

} // namespace

FindingKey getFindingKey(const IndexSnapshot &Snapshot,
                         const UnusedSymbol &Finding) {
  const query::Occurrence &Declaration = Finding.Declaration;
  const format::SymbolKind Kind =
      query::getSymbolKind(Snapshot, Declaration.Target);
  return {.Path = encoding::convertToUtf8(
              Snapshot.getReader().getPath(Declaration.File)),
          .SymbolName = encoding::convertToUtf8(
              query::getQualifiedName(Snapshot, Declaration.Target)),
          .KindName = std::string(format::getKindName(Kind)),
          .RuleId = getUnusedRule(Finding).Id};
}

Expected<UnusedResult> findUnused(const IndexSnapshot &Snapshot,
                                  const UnusedRequest &Request) {
  return runQuery<UnusedResult>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, UnusedResult &Result) -> Error {
        Expected<std::vector<index::FileIdx>> Files =
            analysis::findIndexedFiles(Snapshot, Request.Paths);
        if (!Files)
          return Files.takeError();
        Result.Findings =
            analysis::UnusedFinder(Snapshot).findUnusedSymbols(*Files);
        eraseBaselineFindings(Snapshot, Request.Baseline, Result.Findings);
        Ctx.selectItems(Result.Findings, &UnusedSymbol::Declaration);
        return Error::success();
      });
}

Expected<ImpactResult> findImpact(const IndexSnapshot &Snapshot,
                                  const ImpactRequest &Request) {
  return runQuery<ImpactResult>(
      Snapshot, Request.Options,
      [&](QueryContext &Ctx, ImpactResult &Result) -> Error {
        Expected<analysis::ChangeSet> Changes =
            computeChangeSet(Snapshot, Request);
        if (!Changes)
          return Changes.takeError();
        Ctx.setEmptyReason(Changes->EmptyReason);
        for (const std::string &Message : Changes->Warnings)
          Ctx.addWarning(Message);
        Result.Units = analysis::findAffectedUnits(Snapshot, *Changes);
        Result.Functions = analysis::findAffectedFunctions(Snapshot, *Changes);
        Ctx.selectItems(Result.Functions, &analysis::AffectedFunction::Site);
        return Error::success();
      });
}

Expected<DiffResult> diffIndexes(const IndexSnapshot &NewSnapshot,
                                 const DiffRequest &Request) {
  const IndexSnapshot &OldSnapshot = Request.OldSnapshot;
  Expected<DiffResult> Result = runQuery<DiffResult>(
      NewSnapshot, {}, [&](QueryContext &Ctx, DiffResult &NewResult) {
        for (analysis::SymbolDiff &Diff :
             analysis::diffSymbols(OldSnapshot, NewSnapshot))
          if (Ctx.selectItem())
            NewResult.Diffs.push_back(std::move(Diff));
        return OldSnapshot.getReader().checkIntegrity();
      });
  if (!Result)
    return Result;

  std::vector<Warning> NamedWarnings;
  const auto AddWarnings = [&](const IndexSnapshot &Snapshot,
                               llvm::ArrayRef<Warning> Warnings) {
    for (const Warning &Entry : Warnings)
      NamedWarnings.push_back(
          {Entry.Kind,
           Snapshot.getReader().getName().str() + ": " + Entry.Message});
  };
  AddWarnings(OldSnapshot, getIndexWarnings(OldSnapshot));
  AddWarnings(NewSnapshot, Result->Info.Warnings);
  Result->Info.Warnings = std::move(NamedWarnings);
  return Result;
}

} // namespace xref::api
