//===- GraphPrinter.h - Print a call, class or include graph --------------===//

#ifndef XREF_VIEWER_TEXT_GRAPHPRINTER_H
#define XREF_VIEWER_TEXT_GRAPHPRINTER_H

#include "viewer/api/Relations.h"
#include "viewer/text/HitPrinter.h"

namespace xref::text {

/// Prints a tree for EdgeLayout::Tree, the DOT language for EdgeLayout::Graph,
/// and otherwise one hit for each edge.
void printRelations(HitPrinter &Printer, const api::RelationsResult &Result);

} // namespace xref::text

#endif
