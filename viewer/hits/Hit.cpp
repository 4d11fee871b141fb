//===- Hit.cpp - A position in a query result, and its JSON schema --------===//

#include "viewer/hits/Hit.h"

#include "support/encoding/Json.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/Twine.h"

#include <ranges>

using llvm::StringRef;

namespace xref::hits {

namespace role = format::role;
using encoding::makeJsonString;
using query::IndexSnapshot;

Excerpt::Excerpt(const source::SourceLine &Line, const Hit &Result) {
  // A generated line may contain thousands of hits, so a long line is truncated
  // to the context of each.
  constexpr size_t MaxLineBytes = 4096, ContextBytes = 200;
  Prefix = Line.Text.take_front(Result.Offset - Line.Offset);
  Suffix = Line.Text.drop_front(Prefix.size());
  const bool IsInclude =
      Result.ResolvedRef && (Result.ResolvedRef->Roles & role::Include);
  const uint32_t NameLength =
      Result.Length ? Result.Length
                    : source::measureNameLength(Suffix.take_front(MaxLineBytes),
                                                IsInclude);
  Name = Suffix.take_front(NameLength);
  Suffix = Suffix.drop_front(Name.size());
  if (Line.Offset == 0)
    Prefix.consume_front(source::ByteOrderMark);
  if (Line.Text.size() <= MaxLineBytes)
    return;
  if (Prefix.size() > ContextBytes) {
    Prefix = Prefix.take_back(ContextBytes);
    LeadingEllipsis = "...";
  }
  if (Suffix.size() > ContextBytes) {
    Suffix = Suffix.take_front(ContextBytes);
    TrailingEllipsis = "...";
  }
}

static std::string joinExcerpt(const Excerpt &Parts) {
  return (Parts.LeadingEllipsis + Parts.Prefix + Parts.Name + Parts.Suffix +
          Parts.TrailingEllipsis)
      .str();
}

/// Writes the members "roles", "symbol", "kind" and "container", which are
/// empty or null if \p Ref is unset.
static void writeRefMembers(llvm::json::OStream &Json,
                            const IndexSnapshot &Snapshot,
                            const std::optional<query::Occurrence> &Ref) {
  Json.attributeArray("roles", [&] {
    for (const StringRef RoleName :
         format::getPublicRoleNames(Ref ? Ref->getPublicRoles() : 0))
      Json.value(RoleName);
  });
  if (!Ref) {
    for (const StringRef Key : {"symbol", "kind", "container"})
      Json.attribute(Key, nullptr);
    return;
  }
  const auto GetName = [&](const query::Symbol &Sym) {
    return makeJsonString(query::getQualifiedName(Snapshot, Sym));
  };
  const format::SymbolKind Kind = query::getSymbolKind(Snapshot, Ref->Target);
  Json.attribute("symbol", GetName(Ref->Target));
  Json.attribute("kind", makeJsonString(format::getKindName(Kind)));
  Json.attribute("container",
                 Ref->Container ? GetName(*Ref->Container) : nullptr);
}

/// Writes ExtraJsonFields and "section", sorted by key.
static void writeExtraMembers(llvm::json::OStream &Json, const Hit &Result) {
  const auto &Fields = Result.ExtraJsonFields;
  const auto SectionIt = Fields.lower_bound("section");
  for (const auto &[Key, Value] :
       std::ranges::subrange(Fields.begin(), SectionIt))
    Json.attribute(Key, Value);
  if (!Result.SectionTitle.empty())
    Json.attribute("section", Result.SectionTitle.lower());
  for (const auto &[Key, Value] :
       std::ranges::subrange(SectionIt, Fields.end()))
    Json.attribute(Key, Value);
}

void writeHitJson(llvm::json::OStream &Json, const IndexSnapshot &Snapshot,
                  const source::SourceLine &Line, const Hit &Result) {
  Json.object([&] {
    Json.attribute("path",
                   makeJsonString(Snapshot.getReader().getPath(Result.File)));
    Json.attribute("line", Line.Number);
    Json.attribute("column", Line.getColumn(Result.Offset));
    Json.attribute("text", makeJsonString(joinExcerpt(Excerpt(Line, Result))));
    writeRefMembers(Json, Snapshot, Result.ResolvedRef);
    writeExtraMembers(Json, Result);
  });
}

} // namespace xref::hits
