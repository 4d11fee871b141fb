//===- ImpactReport.h - Print the result of xref impact -------------------===//

#ifndef XREF_VIEWER_TEXT_IMPACTREPORT_H
#define XREF_VIEWER_TEXT_IMPACTREPORT_H

#include "viewer/api/Analysis.h"
#include "viewer/text/HitPrinter.h"

namespace xref::text {

/// Prints one line per unit and then one hit per function.
void printImpact(HitPrinter &Printer, const api::ImpactResult &Result);

} // namespace xref::text

#endif
