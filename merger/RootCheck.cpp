//===- RootCheck.cpp - Reject a merge that has no unit below the root -----===//

#include "merger/RootCheck.h"

#include "support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"

namespace xref::merger {

using index::Diagnostic;
using support::makeError;

llvm::Error checkRootHasUnits(const MergeOptions &Options,
                              const context::LinkContext &Ctx,
                              const context::SourceTree &Tree,
                              const context::UnitSelection &Selection,
                              llvm::ArrayRef<RefreshFailure> RefreshFailures) {
  const llvm::TimeTraceScope TimeScope("Check root");
  if (llvm::any_of(Selection.Units, [&](const context::Unit &TU) {
        return TU.Origin == context::UnitOrigin::JoinedIndex ||
               context::SourceTree::isInRoot(Ctx.getSourcePath(TU));
      }))
    return llvm::Error::success();

  if (!Selection.Units.empty())
    return makeError(
        "no compiled source is under the root " + Tree.getRoot() +
        "; pass --root with the directory that contains " +
        Tree.getAbsolutePath(Ctx.getSourcePath(Selection.Units.front())) +
        " and the rest of the project");
  if (!Options.BaseIndexPath.empty())
    return makeError("no source of " + Options.BaseIndexPath +
                     " is under the root " + Tree.getRoot() +
                     "; pass the checkout's directory to --root");

  const std::string InputList = llvm::join(Options.InputPaths, ", ");
  for (const Diagnostic &Diag : Selection.Diagnostics) {
    if (Diag.Kind == index::DiagnosticKind::MissingShard)
      continue;
    // With the wrong root, every source file appears to be deleted.
    const char *Separator = Diag.Kind == index::DiagnosticKind::OrphanedShard
                                ? " (is --root right?); "
                                : "; ";
    return makeError("no usable shards in " + InputList + Separator +
                     Diag.formatMessage());
  }
  if (!RefreshFailures.empty())
    return makeError("no shards in " + InputList + "; " +
                     RefreshFailures.front().formatMessage());
  return makeError("no shards in " + InputList +
                   "; build with the flags from 'xref flags', or run "
                   "'xref scan' on a compile_commands.json");
}

} // namespace xref::merger
