//===- Server.cpp - The server's lifecycle and message dispatch -----------===//

#include "viewer/lsp/Server.h"

#include "support/encoding/Json.h"
#include "support/encoding/Uri.h"
#include "viewer/api/Navigation.h"
#include "viewer/lsp/Handlers.h"
#include "viewer/lsp/JSONTransport.h"
#include "viewer/query/Symbols.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <cassert>
#include <initializer_list>
#include <utility>

using llvm::StringRef;
namespace json = llvm::json;

namespace xref::lsp {
namespace {

/// Returns the nested member of \p Root at \p KeyPath, or nullopt if it is
/// missing or is not a \p T.
template <class T>
std::optional<T> getMember(const json::Value &Root,
                           std::initializer_list<StringRef> KeyPath) {
  const json::Value *Member = &Root;
  for (const StringRef Key : KeyPath) {
    const json::Object *Members = Member->getAsObject();
    Member = Members ? Members->get(Key) : nullptr;
    if (!Member)
      return std::nullopt;
  }
  json::Path::Root ErrorRoot;
  T Result{};
  if (!fromJSON(*Member, Result, ErrorRoot))
    return std::nullopt;
  return Result;
}

/// The parameters that a request requires.
enum class ParamsKind { TextDocumentPosition, TextDocument, Item, Query };

struct RequestHandler {
  llvm::StringLiteral Method;
  ParamsKind RequiredParams;
  void (*WriteResult)(const RequestContext &, JsonStream &);
  /// The member of ServerCapabilities that advertises the method. Empty if the
  /// capability of the corresponding "prepare" request covers it.
  llvm::StringLiteral Capability = "";
};

constexpr RequestHandler RequestHandlers[] = {
    {"textDocument/definition", ParamsKind::TextDocumentPosition,
     handleDefinition, "definitionProvider"},
    {"textDocument/declaration", ParamsKind::TextDocumentPosition,
     handleDeclaration, "declarationProvider"},
    {"textDocument/references", ParamsKind::TextDocumentPosition,
     handleReferences, "referencesProvider"},
    {"textDocument/implementation", ParamsKind::TextDocumentPosition,
     handleImplementation, "implementationProvider"},
    {"textDocument/hover", ParamsKind::TextDocumentPosition, handleHover,
     "hoverProvider"},
    {"textDocument/documentHighlight", ParamsKind::TextDocumentPosition,
     handleDocumentHighlight, "documentHighlightProvider"},
    {"textDocument/documentSymbol", ParamsKind::TextDocument,
     handleDocumentSymbol, "documentSymbolProvider"},
    {"workspace/symbol", ParamsKind::Query, handleWorkspaceSymbol,
     "workspaceSymbolProvider"},
    {"textDocument/prepareCallHierarchy", ParamsKind::TextDocumentPosition,
     handlePrepareCallHierarchy, "callHierarchyProvider"},
    {"callHierarchy/incomingCalls", ParamsKind::Item, handleIncomingCalls},
    {"callHierarchy/outgoingCalls", ParamsKind::Item, handleOutgoingCalls},
    {"textDocument/prepareTypeHierarchy", ParamsKind::TextDocumentPosition,
     handlePrepareTypeHierarchy, "typeHierarchyProvider"},
    {"typeHierarchy/supertypes", ParamsKind::Item, handleSupertypes},
    {"typeHierarchy/subtypes", ParamsKind::Item, handleSubtypes},
};

const RequestHandler *findRequestHandler(StringRef Method) {
  for (const RequestHandler &Handler : RequestHandlers)
    if (Handler.Method == Method)
      return &Handler;
  return nullptr;
}

/// Tries rootUri, then the first workspaceFolders element, then rootPath.
std::optional<std::string> parseWorkspaceRoot(const json::Value &Params) {
  std::optional<std::string> Uri = getMember<std::string>(Params, {"rootUri"});
  const json::Object *Members = Params.getAsObject();
  const json::Array *WorkspaceFolders =
      Members ? Members->getArray("workspaceFolders") : nullptr;
  if (!Uri && WorkspaceFolders && !WorkspaceFolders->empty())
    Uri = getMember<std::string>(WorkspaceFolders->front(), {"uri"});
  if (Uri)
    return encoding::parseFileUri(*Uri);
  return getMember<std::string>(Params, {"rootPath"});
}

ClientCapabilities parseClientCapabilities(const json::Value &Params) {
  const auto HoverFormats = getMember<std::vector<std::string>>(
      Params, {"capabilities", "textDocument", "hover", "contentFormat"});
  ClientCapabilities Capabilities;
  Capabilities.SupportsMarkdownHover =
      HoverFormats && llvm::is_contained(*HoverFormats, "markdown");
  Capabilities.SupportsHierarchicalSymbols =
      getMember<bool>(Params, {"capabilities", "textDocument", "documentSymbol",
                               "hierarchicalDocumentSymbolSupport"})
          .value_or(false);
  return Capabilities;
}

json::Value makeInitializeResult() {
  constexpr int TextDocumentSyncFull = 1;
  json::Object Capabilities{
      {"positionEncoding", "utf-16"},
      {"textDocumentSync",
       json::Object{{"openClose", true}, {"change", TextDocumentSyncFull}}}};
  for (const RequestHandler &Handler : RequestHandlers)
    if (!Handler.Capability.empty())
      Capabilities[Handler.Capability] = true;
  return json::Object{{"capabilities", std::move(Capabilities)},
                      {"serverInfo", json::Object{{"name", "xref"},
                                                  {"version", XREF_VERSION}}}};
}

query::TargetResolution resolveCursor(const RequestContext &Request,
                                      index::FileIdx File, Position Cursor) {
  const std::optional<uint32_t> Offset =
      Request.Documents.mapToIndexedOffset(File, Cursor);
  if (!Offset)
    return {};
  const api::FilePosition Target{File, *Offset, /*IsCursor=*/true};
  return Request.Log
      .takeResult(
          api::resolveTarget(Request.Snapshot, {Target, Request.Options}))
      .Resolution;
}

/// Fills \p Request from \p Params. Returns false if a parameter that \p Kind
/// requires is missing or has the wrong type.
bool resolveParams(ParamsKind Kind, const json::Value &Params,
                   RequestContext &Request) {
  if (Kind == ParamsKind::Query) {
    const auto Query = getMember<std::string>(Params, {"query"});
    Request.Query = Query.value_or("");
    return Query.has_value();
  }
  const bool IsItem = Kind == ParamsKind::Item;
  const auto Uri =
      getMember<std::string>(Params, {IsItem ? "item" : "textDocument", "uri"});
  const auto Cursor =
      IsItem ? getMember<Position>(Params, {"item", "selectionRange", "start"})
             : getMember<Position>(Params, {"position"});
  if (!Uri || (!Cursor && Kind != ParamsKind::TextDocument))
    return false;
  Request.File = Request.Documents.findFile(*Uri);
  Request.ShouldIncludeDeclarations =
      getMember<bool>(Params, {"context", "includeDeclaration"}).value_or(true);

  // An item without "data" is resolved by its position.
  const auto EncodedSymbol = getMember<std::string>(Params, {"item", "data"});
  if (IsItem && EncodedSymbol) {
    if (const std::optional<query::Symbol> Sym =
            query::decodeSymbol(Request.Snapshot, *EncodedSymbol))
      Request.Target.Symbols = {*Sym};
  } else if (Request.File && Cursor) {
    Request.Target = resolveCursor(Request, *Request.File, *Cursor);
  }
  return true;
}

/// Returns the serialized result of \p Request.
std::string runHandler(const RequestHandler &Handler,
                       const RequestContext &Request) {
  std::string ResultJson;
  llvm::raw_string_ostream Stream(ResultJson);
  // A large result consists of many small writes.
  Stream.SetBuffered();
  JsonStream Out(Stream);
  Handler.WriteResult(Request, Out);
  Stream.flush();
  return ResultJson;
}

class Server {
public:
  Server(std::string IndexPath, std::string SourceRoot)
      : Documents(std::move(IndexPath), std::move(SourceRoot)) {}

  /// Returns whether the client sent "shutdown".
  llvm::Expected<bool> runMessageLoop() {
    while (true) {
      std::optional<Message> NextMessage;
      if (llvm::Error Err = Transport.readMessage().moveInto(NextMessage))
        return Err;
      if (!NextMessage || NextMessage->Method == "exit")
        return State == ServerState::ShutDown;
      if (NextMessage->Id)
        handleRequest(*NextMessage);
      else if (State == ServerState::Running)
        handleNotification(*NextMessage);
    }
  }

private:
  enum class ServerState { Uninitialized, Running, ShutDown };

  void handleRequest(const Message &Call) {
    assert(Call.Id && "a request has an id");
    const json::Value &Id = *Call.Id;
    if (State == ServerState::Uninitialized) {
      if (Call.Method == "initialize")
        return handleInitialize(Call);
      return Transport.replyError(Id, ErrorCode::ServerNotInitialized,
                                  "the first request must be 'initialize'");
    }
    if (State == ServerState::ShutDown)
      return Transport.replyError(Id, ErrorCode::InvalidRequest,
                                  "the server has shut down");
    if (Call.Method == "initialize")
      return Transport.replyError(Id, ErrorCode::InvalidRequest,
                                  "the server is already initialized");
    if (Call.Method == "shutdown") {
      State = ServerState::ShutDown;
      return Transport.replyResult(Id, "null");
    }
    handleQuery(Call);
  }

  void handleInitialize(const Message &Call) {
    if (const std::optional<std::string> Root = parseWorkspaceRoot(Call.Params))
      Documents.setWorkspaceRoot(*Root);
    Capabilities = parseClientCapabilities(Call.Params);
    Transport.replyResult(*Call.Id,
                          llvm::formatv("{0}", makeInitializeResult()).str());
    State = ServerState::Running;
  }

  void handleQuery(const Message &Call) {
    const json::Value &Id = *Call.Id;
    const RequestHandler *Handler = findRequestHandler(Call.Method);
    if (!Handler)
      return Transport.replyError(Id, ErrorCode::MethodNotFound,
                                  "unsupported method '" + Call.Method + "'");
    if (Call.IsCancelled)
      return Transport.replyError(Id, ErrorCode::RequestCancelled,
                                  "the request was cancelled");
    // A missing index gives a null result and one warning. Editors send
    // requests without user action, and would display an error response for
    // each.
    if (!updateIndex())
      return Transport.replyResult(Id, "null");

    api::QueryLog Log;
    RequestContext Request{Documents, Documents.getSnapshot(), Capabilities,
                           Log};
    if (!resolveParams(Handler->RequiredParams, Call.Params, Request))
      return Transport.replyError(Id, ErrorCode::InvalidParams,
                                  "invalid parameters for '" + Call.Method +
                                      "'");
    const std::string ResultJson = runHandler(*Handler, Request);
    std::vector<index::FileIdx> ModifiedFiles = Documents.takeModifiedFiles();
    if (!ModifiedFiles.empty())
      Log.addWarnings(api::makeModifiedFilesWarning(Request.Snapshot,
                                                    std::move(ModifiedFiles)));
    if (llvm::Error Err = Log.checkForErrors(Request.Snapshot))
      return Transport.replyError(Id, ErrorCode::RequestFailed,
                                  llvm::toString(std::move(Err)));
    reportWarnings(Log.getWarnings());
    Transport.replyResult(Id, ResultJson);
  }

  void handleNotification(const Message &Notification) {
    const json::Value &Params = Notification.Params;
    const std::string Uri =
        getMember<std::string>(Params, {"textDocument", "uri"}).value_or("");
    if (Notification.Method == "initialized") {
      updateIndex();
    } else if (Notification.Method == "textDocument/didOpen") {
      if (auto Text = getMember<std::string>(Params, {"textDocument", "text"}))
        Documents.openDocument(Uri, std::move(*Text));
    } else if (Notification.Method == "textDocument/didChange") {
      // After a malformed change the document's text is unknown. It is replaced
      // with empty text, so that no position maps to it.
      using ChangeList = std::vector<TextDocumentContentChangeEvent>;
      Documents.changeDocument(
          Uri, getMember<ChangeList>(Params, {"contentChanges"})
                   .value_or(ChangeList{TextDocumentContentChangeEvent()}));
    } else if (Notification.Method == "textDocument/didClose") {
      Documents.closeDocument(Uri);
    }
  }

  /// Switches to the latest index, and warns if it is missing or incomplete.
  /// Returns whether an index is open.
  bool updateIndex() {
    llvm::Expected<bool> HasChanged = Documents.updateSnapshot();
    if (!HasChanged) {
      showWarning(llvm::toString(HasChanged.takeError()));
      return false;
    }
    if (*HasChanged) {
      const std::vector<api::Warning> Warnings =
          api::getIndexWarnings(Documents.getSnapshot());
      if (Warnings.empty())
        PreviousWarning.clear();
      reportWarnings(Warnings);
    }
    return true;
  }

  /// Editors send requests without user action, so a warning that is specific
  /// to one result goes to the editor's log instead of interrupting the user.
  void reportWarnings(llvm::ArrayRef<api::Warning> Warnings) {
    for (const api::Warning &Entry : Warnings) {
      if (Entry.Kind == api::WarningKind::IncompleteIndex)
        showWarning(Entry.Message);
      else
        sendWarning("window/logMessage", Entry.Message);
    }
  }

  /// Sends nothing if \p Warning equals the previous argument.
  void showWarning(const std::string &Warning) {
    if (std::exchange(PreviousWarning, Warning) != Warning)
      sendWarning("window/showMessage", Warning);
  }

  void sendWarning(StringRef Method, const std::string &Warning) {
    constexpr int MessageTypeWarning = 2;
    Transport.sendNotification(
        Method, json::Object{
                    {"type", MessageTypeWarning},
                    {"message", encoding::makeJsonString("xref: " + Warning)}});
  }

  JSONTransport Transport;
  DocumentStore Documents;
  ClientCapabilities Capabilities;
  ServerState State = ServerState::Uninitialized;
  std::string PreviousWarning;
};

} // namespace

llvm::Expected<bool> runServer(std::string IndexPath, std::string SourceRoot) {
  return Server(std::move(IndexPath), std::move(SourceRoot)).runMessageLoop();
}

} // namespace xref::lsp
