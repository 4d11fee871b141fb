//===- NameLinks.h - Choose the link for each name in a source file -------===//

#ifndef XREF_VIEWER_WEB_RENDER_NAMELINKS_H
#define XREF_VIEWER_WEB_RENDER_NAMELINKS_H

#include "viewer/source/ByteRange.h"
#include "viewer/source/LineTable.h"
#include "viewer/web/RequestContext.h"
#include "viewer/web/render/Html.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>
#include <vector>

namespace xref::web::render {

struct NameLink {
  source::ByteRange Range;
  /// An index into NameLinks::Attributes.
  uint32_t AttributeIndex;
};

struct NameLinks {
  /// Sorted by offset and non-overlapping.
  std::vector<NameLink> Links;
  /// The attributes of <a> elements. References to one symbol share an entry.
  std::vector<Html> Attributes;
  /// One query::encodeSymbol result per line. A link's data-symbol attribute is
  /// a zero-based line index.
  std::string SymbolIds;
};

/// Links a reference to its definition, a definition to its references, and a
/// name with several definitions to a list of them, as the page's legend says.
/// \p Refs is the result of api::findFileRefs(). \p GetUnreferencedSymbols may
/// block, so it is called last. It returns null if its query failed.
NameLinks buildNameLinks(
    const RequestContext &Ctx, index::FileIdx File,
    const source::LineTable &Lines, llvm::ArrayRef<query::Occurrence> Refs,
    llvm::function_ref<api::SharedSymbolList()> GetUnreferencedSymbols);

} // namespace xref::web::render

#endif
