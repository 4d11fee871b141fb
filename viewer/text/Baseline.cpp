//===- Baseline.cpp - Write and apply a baseline of accepted findings -----===//

#include "viewer/text/Baseline.h"

#include "support/Error.h"
#include "support/encoding/Json.h"
#include "support/encoding/Unicode.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

using llvm::StringRef;

namespace xref::text {

using analysis::UnusedSymbol;
using api::FindingKey;
using query::IndexSnapshot;

namespace {

struct KeyField {
  const char *JsonName;
  std::string FindingKey::*Member;
};

constexpr KeyField KeyFields[] = {{"path", &FindingKey::Path},
                                  {"symbol", &FindingKey::SymbolName},
                                  {"kind", &FindingKey::KindName},
                                  {"finding", &FindingKey::RuleId}};

/// Returns nullopt unless \p Line is a JSON object with all of KeyFields.
std::optional<FindingKey> parseFindingKey(StringRef Line) {
  const std::optional<llvm::json::Value> Json = llvm::expectedToOptional(
      encoding::parseJson(encoding::convertToUtf8(Line)));
  const llvm::json::Object *Members = Json ? Json->getAsObject() : nullptr;
  if (!Members)
    return std::nullopt;
  FindingKey Key;
  for (const KeyField &Field : KeyFields) {
    const std::optional<StringRef> Value = Members->getString(Field.JsonName);
    if (!Value)
      return std::nullopt;
    Key.*Field.Member = *Value;
  }
  return Key;
}

} // namespace

llvm::Expected<std::multiset<FindingKey>> parseBaseline(StringRef Text) {
  Text.consume_front(source::ByteOrderMark);
  std::multiset<FindingKey> Keys;
  size_t LineNumber = 0;
  for (const StringRef Line : llvm::split(Text, '\n')) {
    ++LineNumber;
    if (Line.trim().empty() || Line.starts_with("#"))
      continue;
    std::optional<FindingKey> Key = parseFindingKey(Line);
    if (!Key)
      return support::makeError("line " + llvm::Twine(LineNumber) +
                                " is not a valid baseline entry; regenerate "
                                "the file with --write-baseline");
    Keys.insert(std::move(*Key));
  }
  return Keys;
}

std::string renderBaseline(const IndexSnapshot &Snapshot,
                           llvm::ArrayRef<UnusedSymbol> Findings) {
  std::vector<FindingKey> Keys;
  for (const UnusedSymbol &Finding : Findings)
    Keys.push_back(api::getFindingKey(Snapshot, Finding));
  std::ranges::sort(Keys);
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const FindingKey &Key : Keys) {
    llvm::json::OStream Json(Out);
    Json.object([&] {
      for (const KeyField &Field : KeyFields)
        Json.attribute(Field.JsonName, Key.*Field.Member);
    });
    Out << '\n';
  }
  return Text;
}

} // namespace xref::text
