//===- JSONTransport.h - Read and write framed JSON-RPC messages ----------===//

#ifndef XREF_VIEWER_LSP_JSONTRANSPORT_H
#define XREF_VIEWER_LSP_JSONTRANSPORT_H

#include "viewer/lsp/Protocol.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

#include <deque>
#include <optional>
#include <string>

namespace xref::lsp {

/// A request or a notification from the client.
struct Message {
  std::string Method;
  /// Unset for a notification.
  std::optional<llvm::json::Value> Id;
  llvm::json::Value Params = nullptr;
  bool IsCancelled = false;
};

/// Reads from standard input and writes to standard output.
class JSONTransport {
public:
  /// Blocks until a message is available. Returns nullopt at the end of input.
  /// A malformed header is an error, because the start of the next message is
  /// then unknown; a malformed body only gets an error response.
  ///
  /// It also reads ahead, without blocking, so that $/cancelRequest can mark
  /// the requests that are still queued.
  llvm::Expected<std::optional<Message>> readMessage();

  /// \p ResultJson is a serialized JSON value.
  void replyResult(const llvm::json::Value &Id, llvm::StringRef ResultJson);
  void replyError(const llvm::json::Value &Id, ErrorCode Code,
                  const llvm::Twine &ErrorMessage);
  void sendNotification(llvm::StringRef Method,
                        const llvm::json::Value &Params);

private:
  /// Appends to InputBuffer. Returns false at the end of input or on an error.
  bool readInput();
  /// Removes and parses the complete messages at the front of InputBuffer.
  void parseFrames();
  void parseBody(llvm::StringRef Body);
  void cancelRequest(const llvm::json::Value &CancelParams);
  void
  sendMessage(llvm::function_ref<void(llvm::json::OStream &)> WriteMembers);

  std::string InputBuffer;
  std::deque<Message> Queue;
  bool IsAtEndOfInput = false;
  /// Set if the header at the front of InputBuffer is malformed. It is reported
  /// after the messages in Queue have been returned.
  std::optional<std::string> FramingError;
};

} // namespace xref::lsp

#endif
