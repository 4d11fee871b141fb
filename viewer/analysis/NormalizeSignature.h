//===- NormalizeSignature.h - Make signatures comparable ------------------===//

#ifndef XREF_VIEWER_ANALYSIS_NORMALIZESIGNATURE_H
#define XREF_VIEWER_ANALYSIS_NORMALIZESIGNATURE_H

#include "viewer/query/Model.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::analysis {

/// Returns the tokens of the signature of \p Declaration without the parts that
/// do not affect callers: formatting, parameter names, and the keywords
/// `inline`, `extern` and `friend`.
///
/// \p LocalRefs are the sorted, explicit occurrences in \p FileText of the
/// locals that it declares.
std::string normalizeSignature(llvm::StringRef FileText,
                               const query::Occurrence &Declaration,
                               format::SymbolKind Kind,
                               llvm::ArrayRef<query::Occurrence> LocalRefs);

} // namespace xref::analysis

#endif
