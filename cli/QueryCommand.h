//===- QueryCommand.h - The base classes of the query commands ------------===//

#ifndef XREF_CLI_QUERYCOMMAND_H
#define XREF_CLI_QUERYCOMMAND_H

#include "cli/Command.h"
#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/text/HitPrinter.h"

#include <climits>
#include <utility>

namespace xref::cli {

/// The options --index and --root.
struct IndexOptions {
  std::string IndexPath, SourceRoot;

  void addOptions(ArgumentParser &Args);
  llvm::Expected<std::shared_ptr<const query::IndexSnapshot>> openIndex() const;
};

/// A subcommand that prints a list of hits. It accepts --index, --root, --role,
/// --kind, --path, --limit, --json, --heading, --no-heading and --color.
class QueryCommand : public Command {
public:
  void addOptions(ArgumentParser &Args) final;
  llvm::Expected<ExitCode> run() final;

protected:
  /// Adds the options that are specific to the subcommand.
  virtual void addCommandOptions(ArgumentParser &Args) = 0;
  /// Calls the query and passes its result to \p Printer.
  virtual llvm::Expected<api::ResultInfo>
  runQuery(const query::IndexSnapshot &Snapshot,
           const api::QueryOptions &Options, text::HitPrinter &Printer) = 0;
  /// Returns true for exit status 0 and false for 1. Called after runQuery().
  virtual bool isSuccessful(const api::ResultInfo &Info) const {
    return Info.ItemCount > 0;
  }

  /// Returns whether --json or --no-heading was given.
  bool isLineOutputRequested() const { return UseJson || UseHeadings == false; }

private:
  text::OutputStyle getOutputStyle() const;

  IndexOptions IndexOpts;
  std::vector<std::string> RoleFilters, KindFilters, PathFilters;
  unsigned MaxResults = UINT_MAX;
  bool UseJson = false;
  std::optional<bool> UseHeadings;
  std::string ColorMode = "auto";
};

/// A query on the symbols that the TARGET argument resolves to.
class SymbolCommand : public QueryCommand {
protected:
  void addCommandOptions(ArgumentParser &Args) override;

  std::string Target;
};

/// A query on the file that the FILE argument resolves to.
class FileCommand : public QueryCommand {
protected:
  void addCommandOptions(ArgumentParser &Args) override;

  std::string Target;
};

/// A command that prints the hits of \p QueryFunction, whose request needs only
/// a target and options. \p BaseCommand is SymbolCommand or FileCommand.
template <class BaseCommand, auto QueryFunction>
class ListCommand final : public BaseCommand {
  llvm::Expected<api::ResultInfo> runQuery(const query::IndexSnapshot &Snapshot,
                                           const api::QueryOptions &Options,
                                           text::HitPrinter &Printer) override {
    auto Result =
        QueryFunction(Snapshot, {.Target = this->Target, .Options = Options});
    if (!Result)
      return Result.takeError();
    Printer.printHitList(hits::makeHits(Snapshot, *Result));
    return std::move(Result->Info);
  }
};

} // namespace xref::cli

#endif
