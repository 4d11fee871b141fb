//===- Handlers.h - One handler per language server request ---------------===//
// Each handler writes exactly one JSON value, the result of the response.
// Occurrences on lines that were edited since indexing are omitted.

#ifndef XREF_VIEWER_LSP_HANDLERS_H
#define XREF_VIEWER_LSP_HANDLERS_H

#include "viewer/api/Request.h"
#include "viewer/api/Result.h"
#include "viewer/lsp/DocumentStore.h"
#include "viewer/lsp/Protocol.h"

#include "llvm/Support/JSON.h"

#include <optional>
#include <string>

namespace xref::lsp {

/// The parameters of a request, validated and resolved against the index.
struct RequestContext {
  DocumentStore &Documents;
  const query::IndexSnapshot &Snapshot;
  ClientCapabilities Capabilities;
  /// Handlers pass every query result through it.
  api::QueryLog &Log;
  /// Documents finds the modified files itself, with a cache.
  api::QueryOptions Options{.ShouldCheckFiles = false};
  /// Unset if the request has no document, or one that is not in the index.
  std::optional<index::FileIdx> File;
  /// The name at the request's position, or the symbol of its hierarchy item.
  /// If it has RefsAtPosition, File is set.
  query::TargetResolution Target;
  /// ReferenceContext.includeDeclaration.
  bool ShouldIncludeDeclarations = true;
  /// WorkspaceSymbolParams.query.
  std::string Query;
};

using JsonStream = llvm::json::OStream;

// Defined in Navigation.cpp.
void handleDefinition(const RequestContext &Request, JsonStream &Out);
void handleDeclaration(const RequestContext &Request, JsonStream &Out);
void handleReferences(const RequestContext &Request, JsonStream &Out);
void handleImplementation(const RequestContext &Request, JsonStream &Out);
void handleDocumentHighlight(const RequestContext &Request, JsonStream &Out);
void handleHover(const RequestContext &Request, JsonStream &Out);

// Defined in Symbols.cpp.
void handleDocumentSymbol(const RequestContext &Request, JsonStream &Out);
void handleWorkspaceSymbol(const RequestContext &Request, JsonStream &Out);

// Defined in Hierarchy.cpp.
void handlePrepareCallHierarchy(const RequestContext &Request, JsonStream &Out);
void handleIncomingCalls(const RequestContext &Request, JsonStream &Out);
void handleOutgoingCalls(const RequestContext &Request, JsonStream &Out);
void handlePrepareTypeHierarchy(const RequestContext &Request, JsonStream &Out);
void handleSupertypes(const RequestContext &Request, JsonStream &Out);
void handleSubtypes(const RequestContext &Request, JsonStream &Out);

} // namespace xref::lsp

#endif
