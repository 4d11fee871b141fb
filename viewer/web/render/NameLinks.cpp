//===- NameLinks.cpp - Choose the link for each name in a source file -----===//

#include "viewer/web/render/NameLinks.h"

#include "support/Algorithm.h"
#include "viewer/api/Navigation.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Relations.h"
#include "viewer/query/SymbolMapInfo.h"
#include "viewer/query/Symbols.h"
#include "viewer/search/Tokenizer.h"
#include "viewer/source/Lexer.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <functional>
#include <optional>
#include <utility>

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::web::render {

namespace role = format::role;
using format::SymbolKind;
using index::FileIdx;
using query::Occurrence;
using query::Symbol;

namespace {

/// A symbol that occurs in the file.
struct LinkTarget {
  /// Its line index in NameLinks::SymbolIds.
  uint32_t IdIndex = 0;
  std::string Id;
  SymbolKind Kind{};
  /// If the symbol has no definition, its first declaration counts as one.
  unsigned DefinitionCount = 0;
  /// The location of the first definition.
  FileIdx DefinitionFile{};
  uint32_t DefinitionOffset = 0;
  /// The entry of NameLinks::Attributes that its references share.
  std::optional<uint32_t> ReferenceAttributeIndex;

  void addDefinition(FileIdx File, uint32_t Offset) {
    if (DefinitionCount++ > 0)
      return;
    DefinitionFile = File;
    DefinitionOffset = Offset;
  }
};

/// Returns an empty string for a kind that has the default color.
StringRef getKindCssClass(SymbolKind Kind) {
  if (format::isCallable(Kind))
    return "function";
  if (format::isType(Kind) || Kind == SymbolKind::Concept ||
      Kind == SymbolKind::TemplateParameter || Kind == SymbolKind::Namespace)
    return "type";
  if (Kind == SymbolKind::Macro || Kind == SymbolKind::Enumerator)
    return "constant";
  return format::isLocal(Kind) ? "" : "variable";
}

Html renderAttributes(StringRef LinkClass, const LinkTarget &Target,
                      StringRef Url) {
  const StringRef KindClass = getKindCssClass(Target.Kind);
  return Html(R"(class="{}{}{}" href="{}" data-symbol="{}")", LinkClass,
              KindClass.empty() ? "" : " ", KindClass, Url, Target.IdIndex);
}

/// Returns whether \p Ref is an implicit call, such as of a destructor or a
/// converting constructor, at a token that a reader would not click.
bool isImplicitRefAtNonName(const Occurrence &Ref, char FirstByte) {
  return (Ref.Roles & role::Implicit) &&
         (StringRef("{}\"';").contains(FirstByte) || llvm::isDigit(FirstByte));
}

class NameLinkBuilder {
public:
  NameLinkBuilder(const RequestContext &Ctx, FileIdx File,
                  const source::LineTable &Lines)
      : Ctx(Ctx), Snapshot(Ctx.Snapshot), File(File), Lines(Lines) {}

  NameLinks buildLinks(
      ArrayRef<Occurrence> Refs,
      llvm::function_ref<api::SharedSymbolList()> GetUnreferencedSymbols) {
    collectTargets(Refs);
    for (const ArrayRef<Occurrence> RefsAtOffset :
         support::groupConsecutive(Refs, std::mem_fn(&Occurrence::Offset))) {
      if (!Result.Links.empty() &&
          RefsAtOffset.front().Offset < Result.Links.back().Range.End)
        continue;
      if (RefsAtOffset.size() == 1)
        addLink(RefsAtOffset);
      else
        addLink(query::selectBestTargets(RefsAtOffset));
    }

    const api::SharedSymbolList UnusedSymbols = GetUnreferencedSymbols();
    for (const auto &[Definition, AttributeIndex] : PendingDefinitions)
      Result.Attributes[AttributeIndex] = renderDefinitionAttributes(
          Definition, UnusedSymbols && llvm::binary_search(*UnusedSymbols,
                                                           Definition.Target));
    return std::move(Result);
  }

private:
  /// A definition whose attributes depend on whether it is referenced.
  struct PendingDefinition {
    Occurrence Definition;
    uint32_t AttributeIndex;
  };

  LinkTarget &getTarget(const Occurrence &Ref) {
    return Targets[TargetIndexes.at(Ref.Target)];
  }

  /// Fills Targets with the symbols of \p Refs and their definitions.
  void collectTargets(ArrayRef<Occurrence> Refs) {
    std::vector<Symbol> Globals;
    for (const Occurrence &Ref : Refs) {
      const Symbol &Sym = Ref.Target;
      const uint32_t TargetIndex = Targets.size();
      if (!TargetIndexes.try_emplace(Sym, TargetIndex).second)
        continue;
      const SymbolKind Kind = query::getSymbolKind(Snapshot, Sym);
      Targets.push_back(
          {TargetIndex, query::encodeSymbol(Snapshot, Sym), Kind});
      Result.SymbolIds += Targets.back().Id;
      Result.SymbolIds += '\n';
      if (format::isLocal(Kind) && Sym.OwningFile)
        Targets.back().addDefinition(*Sym.OwningFile, Sym.DeclOffset);
      else if (Kind != SymbolKind::File && Kind != SymbolKind::Namespace)
        Globals.push_back(Sym);
    }
    const api::RefsResult Definitions = Ctx.Log.takeResult(api::findDefinitions(
        Snapshot, {api::makeSymbolTarget(std::move(Globals)),
                   {.ShouldCheckFiles = false}}));
    for (const Occurrence &Definition : Definitions.Refs) {
      if (!TargetIndexes.contains(Definition.Target))
        continue;
      LinkTarget &Target = getTarget(Definition);
      if (Target.DefinitionCount == 0 || (Definition.Roles & role::Definition))
        Target.addDefinition(Definition.File, Definition.Offset);
    }
  }

  /// Adds at most one link for \p Refs, which are all at one offset.
  void addLink(ArrayRef<Occurrence> Refs) {
    if (Refs.empty())
      return;
    const Occurrence &Ref = Refs.front();
    const StringRef Text = Lines.getText().substr(Ref.Offset);
    if (Text.empty() || isImplicitRefAtNonName(Ref, Text.front()))
      return;
    const bool IsInclude = Ref.Roles & role::Include;
    const std::optional<uint32_t> AttributeIndex =
        IsInclude ? addIncludeAttributes(Ref) : addSymbolAttributes(Refs);
    if (!AttributeIndex)
      return;
    const uint32_t Length = source::measureNameLength(Text, IsInclude);
    Result.Links.push_back(
        {{Ref.Offset, Ref.Offset + Length}, *AttributeIndex});
  }

  /// Returns the index of the new entry in Result.Attributes.
  uint32_t addAttributes(Html Attributes) {
    Result.Attributes.push_back(std::move(Attributes));
    return Result.Attributes.size() - 1;
  }

  std::optional<uint32_t> addIncludeAttributes(const Occurrence &Include) {
    const std::optional<FileIdx> IncludedFile =
        query::findIncludedFile(Snapshot, Include);
    if (!IncludedFile)
      return std::nullopt;
    return addAttributes(Html(R"(class="ref string" href="{}")",
                              Ctx.Urls.getFileUrl(*IncludedFile)));
  }

  uint32_t addSymbolAttributes(ArrayRef<Occurrence> Refs) {
    // A macro argument can define one symbol and refer to others.
    for (const Occurrence &Ref : Refs) {
      if (!isDefinitionSite(Ref))
        continue;
      PendingDefinitions.push_back({Ref, addAttributes({})});
      return PendingDefinitions.back().AttributeIndex;
    }

    LinkTarget &Target = getTarget(Refs.front());
    const bool HasMultipleTargets = Refs.front().Target != Refs.back().Target;
    if (HasMultipleTargets)
      return addAttributes(renderAttributes(
          "ambiguous", Target,
          Ctx.Urls.getDefinitionsUrl(File, Refs.front().Offset)));
    if (!Target.ReferenceAttributeIndex)
      Target.ReferenceAttributeIndex = addAttributes(
          renderAttributes(Target.DefinitionCount > 1 ? "ambiguous" : "ref",
                           Target, getDefinitionUrl(Target)));
    return *Target.ReferenceAttributeIndex;
  }

  /// Also true for the first declaration of a symbol that has no definition.
  bool isDefinitionSite(const Occurrence &Ref) {
    if (!(Ref.Roles & role::DeclarationOrDefinition))
      return false;
    if (Ref.Roles & role::Definition)
      return true;
    const LinkTarget &Target = getTarget(Ref);
    return Target.DefinitionCount > 0 && Target.DefinitionFile == File &&
           Target.DefinitionOffset == Ref.Offset;
  }

  Html renderDefinitionAttributes(const Occurrence &Definition, bool IsUnused) {
    const LinkTarget &Target = getTarget(Definition);
    const bool IsLocal = format::isLocal(Target.Kind);
    // A page for each local would multiply the size of an export.
    const std::string Url = IsLocal && Ctx.isExport()
                                ? findLineUrl(File, Definition.Offset)
                                : Ctx.Urls.getSymbolUrl(Target.Id, "symbol");
    Html Attributes =
        renderAttributes(IsUnused ? "def unused" : "def", Target, Url);
    if (IsLocal)
      return Attributes;

    // OpenGrok's URLs name a definition with the fragment #Name.
    const std::string Name = query::getSymbolName(Snapshot, Definition.Target);
    if (!Name.empty() && llvm::all_of(Name, search::isWordByte) &&
        AnchorNames.insert(Name).second)
      Attributes.appendFormat(R"( id="{}")", Name);
    return Attributes;
  }

  std::string findLineUrl(FileIdx TargetFile, uint32_t Offset) const {
    if (TargetFile == File)
      return "#" + std::to_string(Lines.getLineAtOffset(Offset).Number);
    return Ctx.Urls.findLineUrl(TargetFile, Offset);
  }

  /// Finding a line in another file decompresses its text, so a server links to
  /// a redirect and does that only if the link is followed.
  std::string getDefinitionUrl(const LinkTarget &Target) const {
    if (Target.DefinitionCount == 1 &&
        (Target.DefinitionFile == File || Ctx.isExport()))
      return findLineUrl(Target.DefinitionFile, Target.DefinitionOffset);
    return Ctx.Urls.getSymbolUrl(Target.Id, "def");
  }

  const RequestContext &Ctx;
  const query::IndexSnapshot &Snapshot;
  FileIdx File;
  const source::LineTable &Lines;
  std::vector<LinkTarget> Targets;
  llvm::DenseMap<Symbol, uint32_t> TargetIndexes;
  std::vector<PendingDefinition> PendingDefinitions;
  llvm::StringSet<> AnchorNames;
  NameLinks Result;
};

} // namespace

NameLinks buildNameLinks(
    const RequestContext &Ctx, FileIdx File, const source::LineTable &Lines,
    ArrayRef<Occurrence> Refs,
    llvm::function_ref<api::SharedSymbolList()> GetUnreferencedSymbols) {
  return NameLinkBuilder(Ctx, File, Lines)
      .buildLinks(Refs, GetUnreferencedSymbols);
}

} // namespace xref::web::render
