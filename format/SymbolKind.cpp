//===- SymbolKind.cpp - The kinds of symbols ------------------------------===//

#include "format/SymbolKind.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace xref::format {

static constexpr std::string_view KindNames[] = {
    "unknown", "namespace",   "class",      "struct",    "union",
    "enum",    "enumerator",  "typedef",    "concept",   "function",
    "method",  "constructor", "destructor", "field",     "variable",
    "macro",   "file",        "local",      "parameter", "template-parameter",
    "label"};
static_assert(std::size(KindNames) == std::to_underlying(SymbolKind::Last) + 1);

std::string_view getKindName(SymbolKind Kind) {
  return KindNames[std::to_underlying(Kind)];
}

std::optional<SymbolKind> parseKind(std::string_view Name) {
  const auto *It =
      std::find(std::begin(KindNames) + 1, std::end(KindNames), Name);
  if (It == std::end(KindNames))
    return std::nullopt;
  return static_cast<SymbolKind>(It - std::begin(KindNames));
}

} // namespace xref::format
