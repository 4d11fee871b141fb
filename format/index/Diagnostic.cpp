//===- Diagnostic.cpp - The problems that a merge stores in its index -----===//

#include "format/index/Diagnostic.h"

#include "format/index/ByteStream.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace xref::index {
namespace {

struct CodeInfo {
  StringRef Name;
  DiagnosticKind Kind;
  /// The message after the path. "{x}" is replaced by the argument x.
  StringRef Template;
};

constexpr StringRef UnstructuredCode = "unstructured";

/// Indexed by DiagnosticCode.
constexpr CodeInfo CodeTable[] = {
    {"object-without-shard", DiagnosticKind::MissingShard,
     "({source}) has no shard; compile it with the flags from 'xref flags', or "
     "exclude it with --ignore"},
    {"unknown-object-without-shard", DiagnosticKind::MissingShard,
     "has no shard; compile it with the flags from 'xref flags', or exclude it "
     "with --ignore"},
    {"source-without-shard", DiagnosticKind::MissingShard,
     "has no shard for {object}; compile it with the flags from 'xref flags', "
     "or merge with --refresh"},
    {"command-without-shard", DiagnosticKind::MissingShard,
     "is in compile_commands.json but has no shard; compile it with the flags "
     "from 'xref flags', or merge with --refresh"},
    {"undefined-symbols", DiagnosticKind::MissingShard,
     "no shard declares the symbols of {count} occurrences; rebuild "
     "precompiled headers and modules with the plugin"},
    {"stale-index-unit", DiagnosticKind::StaleShard,
     "is out of date in an input index, because {file} was {change}; recompile "
     "it and pass its shard, or merge with --refresh"},
    {"stale-shard", DiagnosticKind::StaleShard,
     "is out of date in {shard}, because {file} was {change}; recompile it, or "
     "merge with --refresh"},
    {"stale-embedded-shard", DiagnosticKind::StaleShard,
     "is out of date in {object}, because {file} was {change}; recompile it "
     "(with CCACHE_RECACHE=1 or SCCACHE_RECACHE=1 under a compiler cache), or "
     "merge with --refresh"},
    {"unreadable-shard", DiagnosticKind::CorruptShard,
     "{reason}; rebuild {object}, or merge with --refresh"},
    {"unavailable-source", DiagnosticKind::SourceUnavailable,
     "is omitted, because the text that was compiled is not on disk"},
    {"omitted-version", DiagnosticKind::SourceUnavailable,
     "has several compiled versions; the references in all but one are "
     "omitted"},
    {"modified-source", DiagnosticKind::SourceModified,
     "is shown as it was compiled, not as it is on disk"},
    {"deleted-source", DiagnosticKind::OrphanedShard,
     "was compiled from {source}, which does not exist; delete it and its "
     "object, or rebuild it if it is an archive"},
    {"obsolete-object", DiagnosticKind::OrphanedShard,
     "was compiled from {source}, which is no longer built; delete it and its "
     "object, or rebuild it if it is an archive"},
    {"moved-source", DiagnosticKind::OrphanedShard,
     "was compiled from a former path of {source}; delete it and its object"},
};
static_assert(std::size(CodeTable) ==
              std::to_underlying(DiagnosticCode::Last) + 1);

/// Returns nullopt if \p Arguments lacks one that \p Template uses.
std::optional<std::string>
expandTemplate(StringRef Template, const DiagnosticArguments &Arguments) {
  std::string Text;
  while (Template.contains('{')) {
    const auto [Literal, Remainder] = Template.split('{');
    const auto [Name, Tail] = Remainder.split('}');
    const auto It = Arguments.find(std::string_view(Name));
    if (It == Arguments.end())
      return std::nullopt;
    Text.append(Literal).append(It->second);
    Template = Tail;
  }
  return Text.append(Template);
}

std::string formatDetail(const Diagnostic &Diag) {
  const auto *Info = std::ranges::find(CodeTable, Diag.Code, &CodeInfo::Name);
  std::optional<std::string> Text;
  if (Info != std::end(CodeTable))
    Text = expandTemplate(Info->Template, Diag.Arguments);
  else if (Diag.Code == UnstructuredCode)
    Text = expandTemplate("{text}", Diag.Arguments);
  if (Text)
    return *Text;
  std::string GenericText = "has the problem " + Diag.Code;
  for (const auto &[Name, Value] : Diag.Arguments)
    GenericText.append(", ").append(Name).append("=").append(Value);
  return GenericText;
}

} // namespace

StringRef getDiagnosticLabel(DiagnosticKind Kind) {
  static constexpr StringRef Labels[] = {"missing",  "stale",    "damaged",
                                         "withheld", "old text", "leftover"};
  static_assert(std::size(Labels) ==
                std::to_underlying(DiagnosticKind::Last) + 1);
  return Labels[std::to_underlying(Kind)];
}

std::string Diagnostic::formatMessage() const {
  return getDiagnosticLabel(Kind).str() + ": " + Path +
         (Path.empty() ? "" : " ") + formatDetail(*this);
}

Diagnostic makeDiagnostic(DiagnosticCode Code, StringRef Path,
                          DiagnosticArguments Arguments) {
  const CodeInfo &Info = CodeTable[std::to_underlying(Code)];
  assert(expandTemplate(Info.Template, Arguments) &&
         "every argument of the message is given");
  return {Info.Kind, Path.str(), Info.Name.str(), std::move(Arguments)};
}

Diagnostic makeUnstructuredDiagnostic(DiagnosticKind Kind, StringRef Path,
                                      StringRef Text) {
  return {Kind, Path.str(), UnstructuredCode.str(), {{"text", Text.str()}}};
}

std::string encodeDiagnostics(llvm::ArrayRef<Diagnostic> Diagnostics) {
  std::string Bytes;
  for (const Diagnostic &Diag : Diagnostics) {
    support::appendVarint(Bytes, std::to_underlying(Diag.Kind));
    writeString(Bytes, Diag.Path);
    writeString(Bytes, Diag.Code);
    support::appendVarint(Bytes, Diag.Arguments.size());
    for (const auto &[Name, Value] : Diag.Arguments) {
      writeString(Bytes, Name);
      writeString(Bytes, Value);
    }
  }
  return Bytes;
}

std::vector<Diagnostic> readDiagnostics(const IndexReader &Index) {
  std::vector<Diagnostic> Diagnostics;
  ByteReader Reader(&Index, Index.getBytes(Section::Diagnostics));
  while (!Reader.isAtEnd()) {
    Diagnostic &Diag = Diagnostics.emplace_back();
    Diag.Kind = static_cast<DiagnosticKind>(
        Reader.readBounded(std::to_underlying(DiagnosticKind::Last) + 1));
    Diag.Path = Reader.readString();
    Diag.Code = Reader.readString();
    for (uint32_t I = Reader.readCount(); I; --I) {
      const StringRef Name = Reader.readString();
      Diag.Arguments.emplace(Name, Reader.readString());
    }
  }
  return Diagnostics;
}

} // namespace xref::index
