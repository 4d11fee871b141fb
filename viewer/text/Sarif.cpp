//===- Sarif.cpp - Render the findings of `xref unused` as a SARIF log ----===//

#include "viewer/text/Sarif.h"

#include "support/Hash.h"
#include "support/encoding/Json.h"
#include "support/encoding/Unicode.h"
#include "support/encoding/Uri.h"
#include "viewer/hits/ResultHits.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>
#include <optional>
#include <utility>

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;

namespace xref::text {

using analysis::UnusedSymbol;
using api::FindingKey;
using query::IndexSnapshot;

namespace {

Object makeMessage(StringRef Text) {
  return Object{{"text", encoding::makeJsonString(Text)}};
}

/// Returns the region of the name at \p Offset, which is on \p Line. Columns
/// are 1-based UTF-16 code units, not counting a byte order mark.
Object makeRegion(const source::SourceLine &Line, uint32_t Offset) {
  StringRef Text = Line.Text;
  const StringRef NameAndSuffix = Text.substr(Offset - Line.Offset);
  if (Line.Number == 1 && Offset >= source::ByteOrderMark.size())
    Text.consume_front(source::ByteOrderMark);
  const size_t NameBegin = Text.size() - NameAndSuffix.size();
  const size_t NameEnd = NameBegin + source::measureNameLength(NameAndSuffix);
  const auto GetColumn = [&](size_t ByteCount) {
    return encoding::countUtf16CodeUnits(Text, Text.take_front(ByteCount)) + 1;
  };
  return Object{{"startLine", Line.Number},
                {"startColumn", GetColumn(NameBegin)},
                {"endColumn", GetColumn(NameEnd)}};
}

Object makeArtifactLocation(StringRef Path) {
  if (Path.starts_with("/"))
    return Object{{"uri", encoding::makeFileUri(Path)}};
  return Object{{"uri", encoding::encodeUriPath(Path)},
                {"uriBaseId", "%SRCROOT%"}};
}

Object makeTool() {
  Array Rules;
  for (const api::UnusedRule &Rule :
       {api::UnreferencedRule, api::WriteOnlyRule})
    Rules.push_back(Object{
        {"id", Rule.Id}, {"shortDescription", makeMessage(Rule.Description)}});
  return Object{
      {"driver", Object{{"name", "xref"}, {"rules", std::move(Rules)}}}};
}

Object makeInvocation(llvm::ArrayRef<api::Warning> Warnings) {
  Array Notifications;
  for (const api::Warning &Entry : Warnings)
    Notifications.push_back(
        Object{{"level", "warning"}, {"message", makeMessage(Entry.Message)}});
  return Object{{"executionSuccessful", true},
                {"toolExecutionNotifications", std::move(Notifications)}};
}

/// Code scanning services track a finding by this hash, so it must not change
/// without a new version in the fingerprint's name.
uint64_t hashFindingKey(const FindingKey &Key) {
  return support::hashBytes(llvm::join_items("\n", Key.Path, Key.SymbolName,
                                             Key.KindName, Key.RuleId));
}

void writeResults(const IndexSnapshot &Snapshot,
                  llvm::ArrayRef<UnusedSymbol> Findings,
                  llvm::json::OStream &Json) {
  const index::IndexReader &Reader = Snapshot.getReader();
  std::optional<index::FileIdx> CurrentFile;
  std::optional<source::LineReader> Lines;
  // Overloads have equal keys, so a fingerprint ends in a sequence number.
  std::map<uint64_t, unsigned> CountsByHash;
  for (const UnusedSymbol &Finding : Findings) {
    const query::Occurrence &Declaration = Finding.Declaration;
    if (std::exchange(CurrentFile, Declaration.File) != Declaration.File)
      Lines.emplace(Reader, Declaration.File);
    Object Location{
        {"artifactLocation",
         makeArtifactLocation(Reader.getPath(Declaration.File))},
        {"region", makeRegion(Lines->getLineAtOffset(Declaration.Offset),
                              Declaration.Offset)}};
    const FindingKey Key = api::getFindingKey(Snapshot, Finding);
    const uint64_t Hash = hashFindingKey(Key);
    const std::string Fingerprint =
        llvm::formatv("{0:x-}:{1}", Hash, ++CountsByHash[Hash]);
    Json.value(Object{
        {"ruleId", Key.RuleId},
        {"level", "warning"},
        {"message", makeMessage(hits::formatFindingMessage(Snapshot, Finding))},
        {"locations", Array{Object{{"physicalLocation", std::move(Location)}}}},
        {"partialFingerprints", Object{{"xrefSymbol/v1", Fingerprint}}}});
  }
}

} // namespace

std::string renderSarif(const IndexSnapshot &Snapshot,
                        const api::UnusedResult &Result) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::json::OStream Json(Out);
  const auto WriteRun = [&] {
    Json.attribute("tool", makeTool());
    Json.attribute("invocations", Array{makeInvocation(Result.Info.Warnings)});
    Json.attribute("columnKind", "utf16CodeUnits");
    Json.attributeArray("results",
                        [&] { writeResults(Snapshot, Result.Findings, Json); });
  };
  Json.object([&] {
    Json.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    Json.attribute("version", "2.1.0");
    Json.attributeArray("runs", [&] { Json.object(WriteRun); });
  });
  return Text;
}

} // namespace xref::text
