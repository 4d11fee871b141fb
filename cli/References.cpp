//===- References.cpp - xref def, refs, show and overrides ----------------===//

#include "cli/QueryCommand.h"
#include "viewer/api/Navigation.h"
#include "viewer/api/SymbolInfo.h"
#include "viewer/text/SymbolReport.h"

namespace xref::cli {

namespace {

class ShowCommand final : public SymbolCommand {
  llvm::Expected<api::ResultInfo> runQuery(const query::IndexSnapshot &Snapshot,
                                           const api::QueryOptions &Options,
                                           text::HitPrinter &Printer) override {
    llvm::Expected<api::SymbolInfoResult> Result = api::getSymbolInfo(
        Snapshot,
        {.Target = Target, .Options = Options, .ShouldFindUsage = true});
    if (!Result)
      return Result.takeError();
    text::printSymbolReports(Printer, *Result);
    return std::move(Result->Info);
  }
};

const CommandRegistration<ListCommand<SymbolCommand, api::findDefinitions>>
    DefRegistration({"def", CommandGroup::Query,
                     "List the definitions of a symbol",
                     "xref def src/main.c:12:5"});
const CommandRegistration<ListCommand<SymbolCommand, api::findReferences>>
    RefsRegistration(
        {"refs", CommandGroup::Query,
         "List the references, declarations and definitions of a symbol",
         "xref refs Widget::draw\n"
         "  xref refs counter --role write --path src"});
const CommandRegistration<ShowCommand> ShowRegistration(
    {"show", CommandGroup::Query,
     "Show a symbol's signature, comment, related symbols and references",
     "xref show ui::Widget"});
const CommandRegistration<ListCommand<SymbolCommand, api::findOverrides>>
    OverridesRegistration(
        {"overrides", CommandGroup::Query,
         "List the methods that a method overrides or is overridden by",
         "xref overrides Widget::draw"});

} // namespace

} // namespace xref::cli
