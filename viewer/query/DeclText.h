//===- DeclText.h - Extract signatures and doc comments from source text --===//
// In these functions, the offsets in Declaration are relative to FileText.

#ifndef XREF_VIEWER_QUERY_DECLTEXT_H
#define XREF_VIEWER_QUERY_DECLTEXT_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"
#include "viewer/source/ByteRange.h"

#include "llvm/ADT/StringRef.h"

#include <string>

namespace xref::query {

/// Returns the range from the declaration's first token to the end of its last.
source::ByteRange getDeclarationRange(llvm::StringRef FileText,
                                      const Occurrence &Declaration);

/// Returns the declaration on one line, without comments, a body or a
/// variable's initializer. A signature of over 1,000 bytes ends in " ...".
std::string extractSignature(llvm::StringRef FileText,
                             const Occurrence &Declaration,
                             format::SymbolKind Kind);

/// Returns the comment directly above the declaration, or else the one after it
/// on its last line, without comment markers.
std::string extractDocComment(llvm::StringRef FileText,
                              const Occurrence &Declaration);

struct DeclText {
  std::string Signature, DocComment;
};

/// Returns the signature of the most informative declaration of \p Target, and
/// the first doc comment that its declarations have.
DeclText getDeclText(const IndexSnapshot &Snapshot, Symbol Target);

} // namespace xref::query

#endif
