//===- Search.cpp - xref search -------------------------------------------===//

#include "viewer/api/Search.h"
#include "cli/QueryCommand.h"
#include "viewer/hits/ResultHits.h"

#include "llvm/ADT/StringExtras.h"

namespace xref::cli {

using text::OutputStyle;

namespace {

/// Renders search results in batches as they arrive, so that the memory of one
/// batch is reused for the next.
class SearchResultPrinter {
public:
  SearchResultPrinter(text::HitPrinter &Printer, api::SearchItemKind ItemKind)
      : Printer(Printer), ItemKind(ItemKind) {}

  void addBatch(api::SearchBatch Batch) {
    // Hits are flushed only between files, or a heading would be repeated.
    if (PendingHits.size() >= MinFlushCount &&
        PendingHits.back().File != Batch.File)
      flushHits();
    const bool ShouldNoteScope =
        Printer.getStyle().Format == OutputStyle::Heading;
    hits::appendSearchHits(Printer.getSnapshot(),
                           PendingBatches.emplace_back(std::move(Batch)),
                           ItemKind, ShouldNoteScope, PendingHits);
  }

  void flushHits() {
    Printer.printHits(PendingHits);
    PendingHits.clear();
    PendingBatches.clear();
  }

private:
  static constexpr size_t MinFlushCount = 4096;

  text::HitPrinter &Printer;
  const api::SearchItemKind ItemKind;
  hits::HitList PendingHits;
  /// Owns the line text that PendingHits point into.
  std::vector<api::SearchBatch> PendingBatches;
};

class SearchCommand final : public QueryCommand {
  void addCommandOptions(ArgumentParser &Args) override {
    Args.addVariadicPositional(
        "QUERY", QueryArgs,
        "Text, a regular expression, or a query with the fields refs:, defs:, "
        "full:, path:, type: and hist: and the operators AND, OR and NOT");
  }

  llvm::Expected<api::ResultInfo> runQuery(const query::IndexSnapshot &Snapshot,
                                           const api::QueryOptions &Options,
                                           text::HitPrinter &Printer) override {
    const OutputStyle::FormatKind Format = Printer.getStyle().Format;
    const api::SearchRequest Request{
        .Query = llvm::join(QueryArgs, " "),
        .Options = Options,
        .ItemKind = Format == OutputStyle::Json ? api::SearchItemKind::Match
                                                : api::SearchItemKind::Line,
        .ShouldResolveMatches = Format != OutputStyle::Plain};
    SearchResultPrinter BatchPrinter(Printer, Request.ItemKind);
    llvm::Expected<api::SearchResult> Result =
        api::runSearch(Snapshot, Request, [&](api::SearchBatch Batch) {
          BatchPrinter.addBatch(std::move(Batch));
        });
    if (!Result)
      return Result.takeError();
    BatchPrinter.flushHits();
    return std::move(Result->Info);
  }

  std::vector<std::string> QueryArgs;
};

const CommandRegistration<SearchCommand>
    Registration({"search", CommandGroup::Query,
                  "Search definitions, file paths and source text",
                  "xref search drawAll\n"
                  "  xref search 'refs:draw path:ui -type:c'"});

} // namespace
} // namespace xref::cli
