//===- StaticSite.h - Export the code browser as static pages -------------===//

#ifndef XREF_VIEWER_WEB_STATIC_SITE_STATICSITE_H
#define XREF_VIEWER_WEB_STATIC_SITE_STATICSITE_H

#include "viewer/query/IndexSnapshot.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace xref::web::static_site {

/// Writes the site to \p OutputDirectory, which is created if it is missing.
/// The front page is index.html. Obsolete pages of earlier exports are removed.
llvm::Error exportHtml(std::shared_ptr<const query::IndexSnapshot> Snapshot,
                       llvm::StringRef OutputDirectory);

} // namespace xref::web::static_site

#endif
