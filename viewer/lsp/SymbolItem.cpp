//===- SymbolItem.cpp - A declaration in a symbol list or a hierarchy -----===//

#include "viewer/lsp/SymbolItem.h"

#include "support/encoding/Json.h"
#include "viewer/query/Symbols.h"

#include <utility>

namespace xref::lsp {

using encoding::makeJsonString;
using format::SymbolKind;
using query::IndexSnapshot;
using query::Symbol;

namespace {

/// The values of the protocol's SymbolKind that this server uses.
enum class LspSymbolKind {
  File = 1,
  Namespace = 3,
  Class = 5,
  Method = 6,
  Field = 8,
  Constructor = 9,
  Enum = 10,
  Interface = 11,
  Function = 12,
  Variable = 13,
  Constant = 14,
  Key = 20,
  EnumMember = 22,
  Struct = 23,
  TypeParameter = 26,
};

LspSymbolKind toLspKind(SymbolKind Kind) {
  switch (Kind) {
  case SymbolKind::Namespace:
    return LspSymbolKind::Namespace;
  case SymbolKind::Class:
  case SymbolKind::Typedef:
    return LspSymbolKind::Class;
  case SymbolKind::Struct:
  case SymbolKind::Union:
    return LspSymbolKind::Struct;
  case SymbolKind::Enum:
    return LspSymbolKind::Enum;
  case SymbolKind::Enumerator:
    return LspSymbolKind::EnumMember;
  case SymbolKind::Concept:
    return LspSymbolKind::Interface;
  case SymbolKind::Function:
    return LspSymbolKind::Function;
  case SymbolKind::Method:
  case SymbolKind::Destructor:
    return LspSymbolKind::Method;
  case SymbolKind::Constructor:
    return LspSymbolKind::Constructor;
  case SymbolKind::Field:
    return LspSymbolKind::Field;
  case SymbolKind::Macro:
    return LspSymbolKind::Constant;
  case SymbolKind::File:
    return LspSymbolKind::File;
  case SymbolKind::TemplateParameter:
    return LspSymbolKind::TypeParameter;
  case SymbolKind::Label:
    return LspSymbolKind::Key;
  case SymbolKind::Unknown:
  case SymbolKind::Variable:
  case SymbolKind::Local:
  case SymbolKind::Parameter:
    break;
  }
  return LspSymbolKind::Variable;
}

void writeNameAndKind(const IndexSnapshot &Snapshot, Symbol Sym,
                      llvm::json::OStream &Out) {
  const LspSymbolKind Kind = toLspKind(query::getSymbolKind(Snapshot, Sym));
  Out.attribute("name", makeJsonString(query::getSymbolName(Snapshot, Sym)));
  Out.attribute("kind", std::to_underlying(Kind));
}

} // namespace

std::optional<SymbolItem> makeSymbolItem(DocumentView &View,
                                         const query::Occurrence &Declaration) {
  const std::optional<Range> FullRange = View.getDeclarationRange(Declaration);
  if (!FullRange)
    return std::nullopt;
  return SymbolItem{Declaration, View.getUri(), *View.getNameRange(Declaration),
                    *FullRange};
}

void writeCommonItemMembers(const IndexSnapshot &Snapshot,
                            const SymbolItem &Item, llvm::json::OStream &Out) {
  const Symbol Sym = Item.Declaration.Target;
  writeNameAndKind(Snapshot, Sym, Out);
  Out.attribute("detail",
                makeJsonString(query::getQualifiedName(Snapshot, Sym)));
  writeRangeMember(Out, "range", Item.FullRange);
  writeRangeMember(Out, "selectionRange", Item.NameRange);
}

void writeSymbolInformation(const IndexSnapshot &Snapshot,
                            const SymbolItem &Item, llvm::json::OStream &Out) {
  const Symbol Sym = Item.Declaration.Target;
  Out.object([&] {
    writeNameAndKind(Snapshot, Sym, Out);
    if (const std::optional<Symbol> Parent =
            query::getParentSymbol(Snapshot, Sym))
      Out.attribute("containerName",
                    makeJsonString(query::getQualifiedName(Snapshot, *Parent)));
    Out.attributeObject("location", [&] {
      writeLocationMembers(Out, Item.Uri, Item.FullRange);
    });
  });
}

} // namespace xref::lsp
