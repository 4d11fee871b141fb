//===- SearchParameters.h - Parse OpenGrok's search parameters ------------===//

#ifndef XREF_VIEWER_WEB_SEARCHPARAMETERS_H
#define XREF_VIEWER_WEB_SEARCHPARAMETERS_H

#include "viewer/search/FieldSearch.h"
#include "viewer/web/RequestContext.h"

#include <vector>

namespace xref::web {

struct SortOption {
  search::FileOrder Order;
  /// The value of the "sort" parameter, and the text on a page.
  llvm::StringRef ParameterValue, Label;
};

/// The first is the default.
inline constexpr SortOption SortOptions[] = {
    {search::FileOrder::Relevance, "relevancy", "relevance"},
    {search::FileOrder::Newest, "lastmodtime", "last modified time"},
    {search::FileOrder::Path, "fullpath", "path"}};

const SortOption &getSortOption(const RequestContext &Ctx);

/// Returns the non-empty search fields, in the order of search::SearchField.
std::vector<search::QueryInput> getQueryInputs(const RequestContext &Ctx);

/// Returns the deadline for a search that starts at the time of the call.
search::Deadline makeSearchDeadline();

} // namespace xref::web

#endif
