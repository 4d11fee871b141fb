//===- SymbolReport.cpp - Print the result of xref show -------------------===//

#include "viewer/text/SymbolReport.h"

#include "viewer/hits/ResultHits.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/StringExtras.h"

namespace xref::text {

static void printHeader(HitPrinter &Printer, const api::SymbolInfo &Info) {
  const query::IndexSnapshot &Snapshot = Printer.getSnapshot();
  const format::SymbolKind Kind = query::getSymbolKind(Snapshot, Info.Sym);
  Printer.printTitle(std::string(format::getKindName(Kind)) + " " +
                     query::getQualifiedName(Snapshot, Info.Sym) +
                     (Info.IsUnreferenced ? "  unreferenced" : ""));
  Printer.printLine("  " + Info.Text.Signature);
  if (Info.DeprecationMessage)
    Printer.printLine("  " + api::formatDeprecation(Info));
  if (Info.Text.DocComment.empty())
    return;
  for (const llvm::StringRef Line : llvm::split(Info.Text.DocComment, '\n'))
    Printer.printLine("  | " + Line.str());
}

void printSymbolReports(HitPrinter &Printer,
                        const api::SymbolInfoResult &Result) {
  for (const api::SymbolInfo &Info : Result.Symbols) {
    if (Printer.getStyle().Format != OutputStyle::Json)
      printHeader(Printer, Info);
    Printer.printHitList(hits::makeHits(Printer.getSnapshot(), Info),
                         /*ShouldAlwaysPrintTitles=*/true);
  }
}

} // namespace xref::text
