//===- ResultHits.h - Convert each query's result to a list of hits -------===//
// Each function keeps the order of the result, and adds the notes and the JSON
// members that are specific to the query.

#ifndef XREF_VIEWER_HITS_RESULTHITS_H
#define XREF_VIEWER_HITS_RESULTHITS_H

#include "viewer/api/Analysis.h"
#include "viewer/api/FileContents.h"
#include "viewer/api/Relations.h"
#include "viewer/api/Search.h"
#include "viewer/api/SymbolInfo.h"
#include "viewer/hits/Hit.h"

#include <string>
#include <vector>

namespace xref::hits {

using HitList = std::vector<Hit>;

HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::RefsResult &Result);
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::OverridesResult &Result);
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::SymbolInfo &Info);
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::SymbolInfoResult &Result);
/// Returns one hit for each edge.
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::RelationsResult &Result);
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::OutlineResult &Result);
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::UnusedResult &Result);
/// Returns the functions. A unit is not a hit.
HitList makeHits(const query::IndexSnapshot &Snapshot,
                 const api::ImpactResult &Result);

/// Appends a hit for each match of \p Batch or, for SearchItemKind::Line, for
/// the primary match of each line. The hits point into the batch's lines.
///
/// If \p ShouldNoteScope, the note of a text match has the enclosing function.
void appendSearchHits(const query::IndexSnapshot &Snapshot,
                      const api::SearchBatch &Batch,
                      api::SearchItemKind ItemKind, bool ShouldNoteScope,
                      HitList &Hits);

/// Returns, for example, "function 'ui::draw' is never used".
std::string formatFindingMessage(const query::IndexSnapshot &Snapshot,
                                 const analysis::UnusedSymbol &Finding);

/// Returns the main file and the object files of \p Unit: "src/a.c (a.o)".
std::string formatUnitLabel(const query::IndexSnapshot &Snapshot,
                            index::UnitIdx Unit);

} // namespace xref::hits

#endif
