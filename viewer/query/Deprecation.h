//===- Deprecation.h - Find the deprecated attribute of a symbol ----------===//

#ifndef XREF_VIEWER_QUERY_DEPRECATION_H
#define XREF_VIEWER_QUERY_DEPRECATION_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"

#include <optional>
#include <string>

namespace xref::query {

/// Returns nullopt unless some unit saw a declaration of \p Sym with the
/// `deprecated` attribute. Otherwise returns the first message that such an
/// attribute has, or an empty string if none has one.
std::optional<std::string> findDeprecationMessage(const IndexSnapshot &Snapshot,
                                                  Symbol Sym);

} // namespace xref::query

#endif
