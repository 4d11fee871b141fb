//===- Refs.h - Find occurrences by symbol, file, position or container ---===//
// Every result is sorted and covers all units. The records that have the same
// symbol, position and container become one occurrence with all their roles.

#ifndef XREF_VIEWER_QUERY_REFS_H
#define XREF_VIEWER_QUERY_REFS_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"
#include "viewer/source/ByteRange.h"

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>
#include <vector>

namespace xref::query {

Occurrences findFileRefs(const IndexSnapshot &Snapshot, index::FileIdx File,
                         RefFilter RecordFilter = {});
/// Returns the names in \p File that begin in \p Range.
Occurrences findRefsInRange(const IndexSnapshot &Snapshot, index::FileIdx File,
                            source::ByteRange Range);
/// Returns the occurrences of \p Symbols in all files.
Occurrences findRefs(const IndexSnapshot &Snapshot,
                     llvm::ArrayRef<Symbol> Symbols,
                     RefFilter RecordFilter = {});
/// Returns the occurrences directly in \p Container that have one of \p Roles.
Occurrences findContainedRefs(const IndexSnapshot &Snapshot, Symbol Container,
                              format::RoleSet Roles);

/// Returns declarations and definitions. It reads only the files that have any.
Occurrences findSymbolDeclarations(const IndexSnapshot &Snapshot,
                                   llvm::ArrayRef<Symbol> Symbols);
/// Returns the definitions of each symbol or, if it has none, its declarations.
Occurrences findSymbolDefinitions(const IndexSnapshot &Snapshot,
                                  llvm::ArrayRef<Symbol> Symbols);

/// Of \p Candidates, the occurrences at a position that the user selected,
/// returns the explicit ones or, if there are none, the implicit ones.
Occurrences selectBestTargets(llvm::ArrayRef<Occurrence> Candidates);
/// Returns the best targets of the name that contains the byte at \p Offset.
Occurrences findRefsAtOffset(const IndexSnapshot &Snapshot, index::FileIdx File,
                             uint32_t Offset);

/// Returns the distinct targets of \p Refs, in order of first appearance.
std::vector<Symbol> getUniqueTargets(llvm::ArrayRef<Occurrence> Refs);
/// Merges adjacent elements of \p Refs that have the same position and target,
/// and keeps the first container that they have.
void mergeRefsAcrossContainers(Occurrences &Refs);

/// Returns the sorted ranges that the preprocessor skipped in every unit.
std::vector<source::ByteRange> getSkippedRanges(const IndexSnapshot &Snapshot,
                                                index::FileIdx File);

} // namespace xref::query

#endif
