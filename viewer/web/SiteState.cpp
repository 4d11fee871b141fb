//===- SiteState.cpp - The state shared by all requests to one index ------===//

#include "viewer/web/SiteState.h"

#include "llvm/Support/Path.h"

#include <utility>

namespace xref::web {

static std::string deriveProjectName(llvm::StringRef SourceRoot) {
  if (SourceRoot.empty() || SourceRoot == "/")
    return "xref";
  return llvm::sys::path::filename(SourceRoot).str();
}

SiteState::SiteState(std::shared_ptr<const query::IndexSnapshot> Index)
    : Snapshot(std::move(Index)),
      ProjectName(deriveProjectName(Snapshot->getRoot())), Cache(*Snapshot) {}

} // namespace xref::web
