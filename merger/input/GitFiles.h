//===- GitFiles.h - List the text files that git tracks, for --all-files --===//

#ifndef XREF_MERGER_INPUT_GITFILES_H
#define XREF_MERGER_INPUT_GITFILES_H

#include "merger/context/LinkContext.h"
#include "merger/context/SourceTree.h"

namespace xref::merger::input {

/// Interns the files that git tracks below the root of \p Tree, and appends
/// them to \p TrackedFiles. Skips binary files, and symbolic links because they
/// can lead to files that must not be published.
llvm::Error addTrackedFiles(context::LinkContext &Ctx,
                            const context::SourceTree &Tree,
                            std::vector<context::VersionId> &TrackedFiles);

} // namespace xref::merger::input

#endif
