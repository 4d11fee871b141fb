//===- SearchParameters.cpp - Parse OpenGrok's search parameters ----------===//

#include "viewer/web/SearchParameters.h"

#include <chrono>

using llvm::StringRef;

namespace xref::web {

using search::SearchField;

const SortOption &getSortOption(const RequestContext &Ctx) {
  for (const SortOption &Option : SortOptions)
    if (Option.ParameterValue == Ctx.getParameter("sort"))
      return Option;
  return SortOptions[0];
}

std::vector<search::QueryInput> getQueryInputs(const RequestContext &Ctx) {
  // OpenGrok's pages and its REST API name some fields differently.
  constexpr struct {
    StringRef Name;
    SearchField Field;
  } FieldParameters[] = {
      {"full", SearchField::Full}, {"q", SearchField::Full},
      {"defs", SearchField::Defs}, {"def", SearchField::Defs},
      {"refs", SearchField::Refs}, {"symbol", SearchField::Refs},
      {"path", SearchField::Path}, {"hist", SearchField::Hist},
      {"type", SearchField::Type}};
  std::vector<search::QueryInput> Inputs;
  for (const auto &[Name, Field] : FieldParameters)
    if (const StringRef Text = Ctx.getParameter(Name).trim(); !Text.empty())
      Inputs.push_back({Field, Text.str()});
  return Inputs;
}

search::Deadline makeSearchDeadline() {
  return search::Deadline(std::chrono::seconds(5));
}

} // namespace xref::web
