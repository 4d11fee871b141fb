//===- Result.cpp - What every query result reports about its completeness ===//

#include "viewer/api/Result.h"

#include "support/Error.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

#include <cassert>

namespace xref::api {

using query::IndexSnapshot;

llvm::StringRef getWarningKindName(WarningKind Kind) {
  switch (Kind) {
  case WarningKind::IncompleteIndex:
    return "incomplete-index";
  case WarningKind::ModifiedFiles:
    return "modified-files";
  case WarningKind::Query:
    return "query";
  }
  llvm_unreachable("invalid WarningKind");
}

std::vector<Warning> getIndexWarnings(const IndexSnapshot &Snapshot) {
  std::string Message = Snapshot.getIncompleteIndexWarning();
  if (Message.empty())
    return {};
  return {Warning{WarningKind::IncompleteIndex, std::move(Message)}};
}

Warning makeModifiedFilesWarning(const IndexSnapshot &Snapshot,
                                 std::vector<index::FileIdx> Files) {
  assert(!Files.empty() && llvm::is_sorted(Files) &&
         "Files is sorted and not empty");
  std::vector<std::string> Paths;
  Paths.reserve(Files.size());
  for (const index::FileIdx File : Files)
    Paths.push_back(Snapshot.getReader().getPath(File).str());
  return {WarningKind::ModifiedFiles, formatModifiedFilesMessage(Paths),
          std::move(Files)};
}

std::string formatModifiedFilesMessage(llvm::ArrayRef<std::string> Paths) {
  constexpr size_t MaxListedPaths = 10;
  std::string Message = llvm::join(Paths.take_front(MaxListedPaths), ", ");
  if (Paths.size() > MaxListedPaths)
    Message +=
        " and " + std::to_string(Paths.size() - MaxListedPaths) + " more";
  Message += Paths.size() == 1 ? " has" : " have";
  return Message + " changed since the merge; rebuild and run 'xref merge'";
}

void QueryLog::addWarnings(llvm::ArrayRef<Warning> NewWarnings) {
  for (const Warning &NewWarning : NewWarnings)
    if (!llvm::is_contained(Warnings, NewWarning))
      Warnings.push_back(NewWarning);
}

void QueryLog::addError(llvm::Error Err) {
  std::string Message = llvm::toString(std::move(Err));
  if (!FirstErrorMessage)
    FirstErrorMessage = std::move(Message);
}

llvm::Error QueryLog::checkForErrors(const IndexSnapshot &Snapshot) const {
  if (FirstErrorMessage)
    return support::makeError(*FirstErrorMessage);
  return Snapshot.getReader().checkIntegrity();
}

} // namespace xref::api
