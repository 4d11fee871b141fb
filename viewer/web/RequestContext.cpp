//===- RequestContext.cpp - The inputs of a request handler ---------------===//

#include "viewer/web/RequestContext.h"

#include "format/index/TextBlocks.h"
#include "viewer/history/GitHistory.h"

#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <utility>

using llvm::StringRef;

namespace xref::web {

RequestContext::RequestContext(const SiteState &Site,
                               const Request &HttpRequest,
                               std::vector<std::string> *LinkedRoutes)
    : Site(Site), Snapshot(Site.getSnapshot()),
      Parameters(HttpRequest.Parameters),
      Route(StringRef(HttpRequest.Path).substr(1)),
      View(Route.split('/').first), Resource(Route.split('/').second),
      Urls(Snapshot, Route, LinkedRoutes) {}

StringRef RequestContext::getParameter(StringRef Name) const {
  const auto It = Parameters.find(Name.str());
  return It == Parameters.end() ? StringRef() : It->second;
}

std::vector<std::string>
RequestContext::getParameterValues(StringRef Name) const {
  std::vector<std::string> Values;
  for (const auto &[Key, Value] : Parameters)
    if (Key == Name && !Value.empty())
      Values.push_back(Value);
  return Values;
}

size_t RequestContext::getIntegerParameter(StringRef Name,
                                           size_t DefaultValue) const {
  uint32_t Value = 0;
  return llvm::to_integer(getParameter(Name), Value, 10) ? Value : DefaultValue;
}

std::string
RequestContext::getUrlWithParameters(const QueryParameters &Overrides) const {
  QueryParameters NewParameters = Parameters;
  for (const auto &[Name, Value] : Overrides) {
    NewParameters.erase(Name);
    NewParameters.emplace(Name, Value);
  }
  return Urls.getRouteUrl(Route, NewParameters);
}

api::QueryOptions
RequestContext::makePageOptions(size_t PageSize,
                                query::Filter ResultFilter) const {
  if (isExport())
    return {.ResultFilter = std::move(ResultFilter), .ShouldCheckFiles = false};
  return {.ResultFilter = std::move(ResultFilter),
          .Start = getIntegerParameter("start", 0),
          .Limit = PageSize};
}

PageRange RequestContext::getPageRange(const api::ResultInfo &Info,
                                       size_t PageSize) const {
  const size_t TotalCount = Info.TotalCount.value_or(0);
  const size_t Begin = std::min(getIntegerParameter("start", 0), TotalCount);
  return {Begin, Begin + Info.ItemCount, TotalCount, PageSize};
}

llvm::Expected<std::string>
RequestContext::readRequestedText(index::FileIdx File) const {
  const StringRef Revision = getParameter("r");
  if (Revision.empty())
    return index::readText(Snapshot.getReader(), File);
  return history::readFileAtRevision(Snapshot, File, Revision);
}

} // namespace xref::web
