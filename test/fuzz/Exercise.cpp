//===- Exercise.cpp - Run merges and queries on a fuzzer input ------------===//

#include "test/fuzz/Exercise.h"

#include "format/index/StatCache.h"
#include "merger/Driver.h"
#include "viewer/api/Navigation.h"
#include "viewer/api/Status.h"
#include "viewer/export/Scip.h"
#include "viewer/export/Tags.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/query/Units.h"
#include "viewer/text/Dump.h"
#include "viewer/text/GraphPrinter.h"
#include "viewer/text/ImpactReport.h"
#include "viewer/text/SymbolReport.h"
#include "viewer/web/routing/Router.h"

#include "llvm/Support/Parallel.h"

#include <array>
#include <cstdio>
#include <fstream>
#include <random>

using llvm::StringRef;

namespace xref::fuzz {

using api::RelationKind;
using query::IndexSnapshot;
using text::OutputStyle;

namespace {

/// The index of the seed project, which the harness does not mutate.
constexpr const char *ValidIndex = "index/all.idx";

/// Comparing files with the disk would only slow the fuzzer down.
const api::QueryOptions &getQueryOptions() {
  static const api::QueryOptions Options{.ShouldCheckFiles = false};
  return Options;
}

class RandomQueryRunner {
public:
  RandomQueryRunner(const std::shared_ptr<const IndexSnapshot> &Index,
                    uint64_t Seed)
      : Site(Index), Snapshot(*Index), Reader(Snapshot.getReader()),
        Generator(Seed),
        Printer(Snapshot, {chooseValue(OutputStyle::Plain, OutputStyle::Heading,
                                       OutputStyle::Json),
                           chooseValue(false, true)}) {}

  void runQueries() {
    Log.takeResult(api::getStatus(Snapshot, {getQueryOptions()}));
    const std::vector<index::FileIdx> Files = Reader.getPrimaryFiles();
    if (!Files.empty())
      runFileQueries(Files[Generator() % Files.size()]);
    constexpr unsigned NameCount = 3;
    for (unsigned I = 0; I < NameCount && Reader.getSymbolCount() > 0; ++I) {
      const auto Idx =
          static_cast<index::SymbolIdx>(Generator() % Reader.getSymbolCount());
      runNameQueries(query::getQualifiedName(Snapshot, {Idx}));
    }
    runWholeIndexQuery();
  }

private:
  template <class T, class... Types> T chooseValue(T Value, Types... Values) {
    return std::array{Value, Values...}[Generator() % (1 + sizeof...(Values))];
  }

  template <class ResultType>
  void printResult(llvm::Expected<ResultType> Result) {
    Printer.printHitList(
        hits::makeHits(Snapshot, Log.takeResult(std::move(Result))));
  }

  void runRelationQuery(RelationKind Relation, const api::QueryTarget &Target) {
    const api::RelationsRequest Request{
        .Target = Target,
        .Options = getQueryOptions(),
        .Relation = Relation,
        .MaxDepth = 4,
        .Layout = chooseValue(api::EdgeLayout::List, api::EdgeLayout::Groups,
                              api::EdgeLayout::Tree, api::EdgeLayout::Graph)};
    text::printRelations(Printer,
                         Log.takeResult(api::findRelations(Snapshot, Request)));
  }

  void requestPage(const std::string &Path,
                   web::QueryParameters Parameters = {}) {
    web::routing::handleRequest(Site, {Path, std::move(Parameters)});
  }

  void runWholeIndexQuery() {
    switch (Generator() % 6) {
    case 0:
      return llvm::consumeError(text::dumpIndex(Snapshot, llvm::nulls()));
    case 1:
      return printResult(
          api::findUnused(Snapshot, {.Options = getQueryOptions()}));
    case 2:
      return exporter::writeScip(Snapshot, llvm::nulls());
    case 3:
      return exporter::writeTags(Snapshot, Snapshot.getRoot(), llvm::nulls());
    case 4:
      Log.takeResult(api::diffIndexes(
          Snapshot, {*llvm::cantFail(IndexSnapshot::open(ValidIndex, "."))}));
      return;
    default:
      return requestPage(chooseValue("/", "/api/search"),
                         {{"q", chooseValue("", "r.+t")}});
    }
  }

  void runFileQueries(index::FileIdx File) {
    const std::string Path = Reader.getPath(File).str();
    const api::QueryTarget Target = api::makeFileTarget(File);
    // No query lists the records that are not names, so read them directly.
    const api::RefsResult AllRefs{
        .Refs =
            query::findFileRefs(Snapshot, File, query::RefFilter::matchAll())};
    Printer.printHitList(hits::makeHits(Snapshot, AllRefs));
    printResult(api::getOutline(Snapshot, {Target, getQueryOptions()}));
    requestPage("/xref/" + Path);
    runRelationQuery(
        chooseValue(RelationKind::Includes, RelationKind::Includers), Target);
    if (isContainedPath(Path))
      text::printImpact(Printer, Log.takeResult(api::findImpact(
                                     Snapshot, {Path, getQueryOptions()})));
    if (!AllRefs.Refs.empty())
      runPositionQueries(AllRefs.Refs[Generator() % AllRefs.Refs.size()]);
  }

  void runPositionQueries(const query::Occurrence &Ref) {
    const api::FilePosition Position{Ref.File, Ref.Offset,
                                     chooseValue(false, true)};
    printResult(api::findDeclarations(Snapshot, {Position, getQueryOptions()}));
    runSymbolQueries(Ref.Target);

    const source::LineTable Lines(Reader, Ref.File);
    query::getDeclarationRange(Lines.getText(), Ref);
    const std::string Path = Reader.getPath(Ref.File).str();
    const uint32_t LineNumber = Lines.getLineAtOffset(Ref.Offset).Number;
    if (isContainedPath(Path))
      printResult(api::findDefinitions(
          Snapshot,
          {Path + ":" + std::to_string(LineNumber), getQueryOptions()}));
  }

  void runNameQueries(const std::string &Name) {
    const std::vector<query::Symbol> Symbols =
        query::findSymbolsByName(Snapshot, Name);
    if (!Symbols.empty())
      runSymbolQueries(Symbols[Generator() % Symbols.size()]);
    if (Generator() % 4 != 0)
      return;
    query::suggestCorrections(Snapshot, Name + "x");
    printResult(api::findWorkspaceSymbols(Snapshot, {Name, getQueryOptions()}));
    requestPage(chooseValue("/", "/search", "/api/suggest"),
                {{"q", Name}, {chooseValue("full", "refs", "defs"), Name}});
  }

  void runSymbolQueries(const query::Symbol &Sym) {
    const api::QueryTarget Target = api::makeSymbolTarget(Sym);
    text::printSymbolReports(
        Printer, Log.takeResult(
                     api::getSymbolInfo(Snapshot, {.Target = Target,
                                                   .Options = getQueryOptions(),
                                                   .ShouldFindUsage = true})));
    query::findUnitsContainingRefs(Snapshot,
                                   query::findSymbolDefinitions(Snapshot, Sym));
    requestPage(
        chooseValue("/symbol/", "/about/", "/def/", "/callers/", "/derived/") +
        query::encodeSymbol(Snapshot, Sym));
    runRelationQuery(chooseValue(RelationKind::Callers, RelationKind::Callees,
                                 RelationKind::Bases, RelationKind::Derived),
                     Target);
  }

  const web::SiteState Site;
  const IndexSnapshot &Snapshot;
  const index::IndexReader &Reader;
  std::minstd_rand Generator;
  /// Never flushed.
  text::HitPrinter Printer;
  /// Turns a failed query into an empty result.
  api::QueryLog Log;
};

} // namespace

void writeFile(StringRef Path, StringRef Bytes) {
  std::ofstream(Path.str(), std::ios::binary) << std::string_view(Bytes);
}

bool isContainedPath(StringRef Path) {
  return !Path.starts_with("/") && !Path.contains("..");
}

bool runFullAndIncrementalMerge(StringRef Input) {
  const merger::MergeOptions Options{{Input.str()}, MergedIndex};
  std::remove(MergedIndex);
  return isSuccess(merger::mergeInputs(Options).takeError()) &&
         std::remove(index::getStatCachePath(MergedIndex).c_str()) == 0 &&
         isSuccess(merger::mergeInputs(Options).takeError());
}

llvm::Error runRandomQueries(StringRef IndexPath, uint64_t Seed) {
  auto Snapshot = IndexSnapshot::open(IndexPath, ".");
  if (!Snapshot)
    return Snapshot.takeError();
  RandomQueryRunner(*Snapshot, Seed).runQueries();
  return (*Snapshot)->getReader().checkIntegrity();
}

} // namespace xref::fuzz

/// One thread makes a run repeatable.
extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  llvm::parallel::strategy = llvm::hardware_concurrency(1);
  return 0;
}
