//===- SymbolReport.h - Print the result of xref show ---------------------===//

#ifndef XREF_VIEWER_TEXT_SYMBOLREPORT_H
#define XREF_VIEWER_TEXT_SYMBOLREPORT_H

#include "viewer/api/SymbolInfo.h"
#include "viewer/text/HitPrinter.h"

namespace xref::text {

/// Prints each symbol's signature, doc comment and sections.
void printSymbolReports(HitPrinter &Printer,
                        const api::SymbolInfoResult &Result);

} // namespace xref::text

#endif
