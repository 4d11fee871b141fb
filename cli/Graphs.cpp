//===- Graphs.cpp - The commands that traverse a relation -----------------===//
// xref callers, callees, bases, derived, includes and includers.

#include "cli/QueryCommand.h"
#include "viewer/text/GraphPrinter.h"

#include <type_traits>

namespace xref::cli {

using api::EdgeLayout;
using api::RelationKind;

namespace {

template <RelationKind Relation>
class GraphCommand final
    : public std::conditional_t<api::isFileRelation(Relation), FileCommand,
                                SymbolCommand> {
  using BaseCommand = std::conditional_t<api::isFileRelation(Relation),
                                         FileCommand, SymbolCommand>;

  static constexpr bool IsClassHierarchy =
      Relation == RelationKind::Bases || Relation == RelationKind::Derived;

  void addCommandOptions(ArgumentParser &Args) override {
    BaseCommand::addCommandOptions(Args);
    Args.addOption("--depth", "N", MaxDepth,
                   IsClassHierarchy
                       ? "Maximum depth (default: unlimited)"
                       : "Print a tree of depth N, or 0 for unlimited");
    Args.addFlag("--dot", UseDot, "Print a graph in Graphviz's DOT format");
  }

  llvm::Expected<api::ResultInfo> runQuery(const query::IndexSnapshot &Snapshot,
                                           const api::QueryOptions &Options,
                                           text::HitPrinter &Printer) override {
    llvm::Expected<api::RelationsResult> Result = api::findRelations(
        Snapshot, {.Target = this->Target,
                   .Options = Options,
                   .Relation = Relation,
                   .MaxDepth = MaxDepth ? MaxDepth : api::UnlimitedDepth,
                   .Layout = getLayout(Printer.getStyle())});
    if (!Result)
      return Result.takeError();
    // With a reason for the empty result, not even an empty graph is printed.
    if (Result->Info.EmptyReason.empty())
      text::printRelations(Printer, *Result);
    return std::move(Result->Info);
  }

  EdgeLayout getLayout(const text::OutputStyle &Style) const {
    if (UseDot)
      return EdgeLayout::Graph;
    const bool IsTree = IsClassHierarchy
                            ? Style.Format == text::OutputStyle::Heading
                            : MaxDepth != 1 && !this->isLineOutputRequested();
    return IsTree ? EdgeLayout::Tree : EdgeLayout::List;
  }

  /// 0 means unlimited.
  unsigned MaxDepth = api::getDefaultDepth(Relation);
  bool UseDot = false;
};

const CommandRegistration<GraphCommand<RelationKind::Callers>>
    CallersRegistration(
        {"callers", CommandGroup::Query,
         "List the calls to a function, including virtual calls",
         "xref callers Widget::draw --depth 3"});
const CommandRegistration<GraphCommand<RelationKind::Callees>>
    CalleesRegistration({"callees", CommandGroup::Query,
                         "List the calls that a function makes",
                         "xref callees main --depth 2"});
const CommandRegistration<GraphCommand<RelationKind::Bases>> BasesRegistration(
    {"bases", CommandGroup::Query, "List the base classes of a class",
     "xref bases ui::Button"});
const CommandRegistration<GraphCommand<RelationKind::Derived>>
    DerivedRegistration(
        {"derived", CommandGroup::Query,
         "List the classes derived from a class",
         "xref derived ui::Widget --dot | dot -Tsvg > widgets.svg"});
const CommandRegistration<GraphCommand<RelationKind::Includes>>
    IncludesRegistration({"includes", CommandGroup::Query,
                          "List the #include directives in a file",
                          "xref includes src/main.c --depth 2"});
const CommandRegistration<GraphCommand<RelationKind::Includers>>
    IncludersRegistration({"includers", CommandGroup::Query,
                           "List the #include directives that include a file",
                           "xref includers config.h"});

} // namespace
} // namespace xref::cli
