//===- SymbolItem.h - A declaration in a symbol list or a hierarchy -------===//

#ifndef XREF_VIEWER_LSP_SYMBOLITEM_H
#define XREF_VIEWER_LSP_SYMBOLITEM_H

#include "viewer/lsp/DocumentView.h"
#include "viewer/lsp/Protocol.h"

#include "llvm/Support/JSON.h"

#include <optional>
#include <string>

namespace xref::lsp {

/// A declaration and its ranges in the current text.
struct SymbolItem {
  query::Occurrence Declaration;
  std::string Uri;
  Range NameRange, FullRange;
};

/// Returns nullopt if the line of the declaration's name has been edited.
std::optional<SymbolItem> makeSymbolItem(DocumentView &View,
                                         const query::Occurrence &Declaration);

/// Writes the members that DocumentSymbol, CallHierarchyItem and
/// TypeHierarchyItem have in common into the current object.
void writeCommonItemMembers(const query::IndexSnapshot &Snapshot,
                            const SymbolItem &Item, llvm::json::OStream &Out);

/// Writes a SymbolInformation object whose location is Item.FullRange.
void writeSymbolInformation(const query::IndexSnapshot &Snapshot,
                            const SymbolItem &Item, llvm::json::OStream &Out);

} // namespace xref::lsp

#endif
