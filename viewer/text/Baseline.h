//===- Baseline.h - Write and apply a baseline of accepted findings -------===//
// A baseline has one JSON object per line. It contains no positions, so editing
// a source file does not invalidate it.

#ifndef XREF_VIEWER_TEXT_BASELINE_H
#define XREF_VIEWER_TEXT_BASELINE_H

#include "viewer/api/Analysis.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <set>
#include <string>

namespace xref::text {

std::string renderBaseline(const query::IndexSnapshot &Snapshot,
                           llvm::ArrayRef<analysis::UnusedSymbol> Findings);

/// Blank lines, lines that start with '#' and unknown members are ignored, so
/// the output of `xref unused --json` is also a baseline. The error does not
/// name the file.
llvm::Expected<std::multiset<api::FindingKey>>
parseBaseline(llvm::StringRef Text);

} // namespace xref::text

#endif
