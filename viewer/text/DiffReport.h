//===- DiffReport.h - Render the result of `xref diff` --------------------===//

#ifndef XREF_VIEWER_TEXT_DIFFREPORT_H
#define XREF_VIEWER_TEXT_DIFFREPORT_H

#include "viewer/analysis/IndexDiff.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace xref::text {

enum class DiffFormat { Text, Json, Markdown };

/// \p Diffs is the result of diffSymbols(), so it is grouped by kind.
std::string renderDiff(const query::IndexSnapshot &OldSnapshot,
                       const query::IndexSnapshot &NewSnapshot,
                       llvm::ArrayRef<analysis::SymbolDiff> Diffs,
                       DiffFormat Format);

} // namespace xref::text

#endif
