//===- ImpactReport.cpp - Print the result of xref impact -----------------===//

#include "viewer/text/ImpactReport.h"

#include "support/encoding/Json.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/query/Units.h"

#include "llvm/Support/FormatVariadic.h"

#include <algorithm>

using llvm::ArrayRef;

namespace xref::text {

using analysis::AffectedUnit;
using encoding::makeJsonString;
using query::IndexSnapshot;

namespace {

std::string renderUnitJson(const IndexSnapshot &Snapshot,
                           const AffectedUnit &Entry) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::json::OStream Json(Out);
  Json.object([&] {
    Json.attribute("impact", "unit");
    Json.attribute(
        "path", makeJsonString(query::getMainFilePath(Snapshot, Entry.Unit)));
    Json.attributeArray("outputs", [&] {
      for (const std::string &OutputPath :
           query::getOutputPaths(Snapshot, Entry.Unit))
        Json.value(makeJsonString(OutputPath));
    });
    Json.attribute("uses", Entry.UsesChangedSymbol);
  });
  return Text;
}

void printUnits(HitPrinter &Printer, ArrayRef<AffectedUnit> Units) {
  const OutputStyle::FormatKind Format = Printer.getStyle().Format;
  if (Format == OutputStyle::Heading && !Units.empty()) {
    const size_t UserCount =
        std::ranges::count_if(Units, &AffectedUnit::UsesChangedSymbol);
    Printer.printTitle(
        llvm::formatv(
            "Units that recompile: {0}; of those, using the change: {1}",
            Units.size(), UserCount)
            .str());
  }
  for (const AffectedUnit &Entry : Units) {
    if (Format == OutputStyle::Json) {
      Printer.printJson(renderUnitJson(Printer.getSnapshot(), Entry));
      continue;
    }
    const char *Label =
        Entry.UsesChangedSymbol ? "recompiles and uses: " : "recompiles: ";
    Printer.printLine(Label +
                      hits::formatUnitLabel(Printer.getSnapshot(), Entry.Unit));
  }
}

} // namespace

void printImpact(HitPrinter &Printer, const api::ImpactResult &Result) {
  printUnits(Printer, Result.Units);
  if (Printer.getStyle().Format == OutputStyle::Heading &&
      !Result.Functions.empty())
    Printer.printTitle("Functions that reach it, nearest first: " +
                       std::to_string(Result.Info.TotalCount.value_or(0)));
  Printer.printHitList(hits::makeHits(Printer.getSnapshot(), Result));
}

} // namespace xref::text
