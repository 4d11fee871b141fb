//===- Outline.cpp - List a file's declarations with their depth ----------===//

#include "viewer/query/Outline.h"

#include "viewer/query/Symbols.h"

namespace xref::query {

/// The two declarations in `int A, B;` share their first token, so neither
/// encloses the other.
static bool isNestedIn(const Occurrence &InnerDecl,
                       const Occurrence &OuterDecl) {
  return OuterDecl.Offset < InnerDecl.Offset &&
         InnerDecl.Offset <= OuterDecl.LastTokenOffset &&
         OuterDecl.FirstTokenOffset < InnerDecl.FirstTokenOffset;
}

std::vector<OutlineItem> buildOutline(const IndexSnapshot &Snapshot,
                                      index::FileIdx File) {
  Occurrences Declarations =
      findFileRefs(Snapshot, File,
                   RefFilter::matchRoles(format::role::DeclarationOrDefinition)
                       .excludeLocals());
  mergeRefsAcrossContainers(Declarations);

  std::vector<OutlineItem> Items;
  Occurrences ScopeStack;
  for (const Occurrence &Declaration : Declarations) {
    if (format::isLocal(getSymbolKind(Snapshot, Declaration.Target)))
      continue;
    while (!ScopeStack.empty() && !isNestedIn(Declaration, ScopeStack.back()))
      ScopeStack.pop_back();
    Items.push_back({Declaration, static_cast<unsigned>(ScopeStack.size())});
    ScopeStack.push_back(Declaration);
  }
  return Items;
}

} // namespace xref::query
