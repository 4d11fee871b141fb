//===- JSONTransport.cpp - Read and write framed JSON-RPC messages --------===//

#include "viewer/lsp/JSONTransport.h"

#include "support/Error.h"
#include "support/encoding/Json.h"
#include "support/encoding/Unicode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <poll.h>
#include <unistd.h>
#include <utility>

using llvm::StringRef;
namespace json = llvm::json;

namespace xref::lsp {
namespace {

constexpr size_t MaxHeaderBytes = 8 << 10;
constexpr size_t MaxBodyBytes = size_t{512} << 20;
constexpr size_t MaxQueuedMessages = 256;

/// Returns whether a read from standard input would not block.
bool pollInput(bool ShouldBlock) {
  pollfd Descriptor{STDIN_FILENO, POLLIN, 0};
  const int TimeoutMillis = ShouldBlock ? -1 : 0;
  return llvm::sys::RetryAfterSignal(-1, poll, &Descriptor, 1, TimeoutMillis) !=
         0;
}

std::optional<size_t> parseContentLength(StringRef Header) {
  for (const StringRef Field : llvm::split(Header, "\r\n")) {
    const auto [Name, Value] = Field.split(':');
    size_t Length = 0;
    if (Name.equals_insensitive("Content-Length") &&
        llvm::to_integer(Value.trim(), Length, 10))
      return Length;
  }
  return std::nullopt;
}

} // namespace

llvm::Expected<std::optional<Message>> JSONTransport::readMessage() {
  while (!IsAtEndOfInput && !FramingError && Queue.size() < MaxQueuedMessages &&
         pollInput(/*ShouldBlock=*/Queue.empty())) {
    IsAtEndOfInput = !readInput();
    parseFrames();
  }
  if (!Queue.empty()) {
    Message NextMessage = std::move(Queue.front());
    Queue.pop_front();
    return NextMessage;
  }
  if (FramingError)
    return support::makeError(*FramingError +
                              "; run 'xref lsp' from an LSP client");
  return std::nullopt;
}

bool JSONTransport::readInput() {
  char Buffer[1 << 16];
  const ssize_t ByteCount = llvm::sys::RetryAfterSignal(
      -1, read, STDIN_FILENO, std::data(Buffer), sizeof Buffer);
  if (ByteCount <= 0)
    return false;
  InputBuffer.append(Buffer, ByteCount);
  return true;
}

void JSONTransport::parseFrames() {
  constexpr llvm::StringLiteral HeaderTerminator = "\r\n\r\n";
  StringRef Input = InputBuffer;
  while (true) {
    const size_t HeaderSize =
        Input.take_front(MaxHeaderBytes).find(HeaderTerminator);
    const bool HasHeader = HeaderSize != StringRef::npos;
    if (!HasHeader && Input.size() < MaxHeaderBytes)
      break;
    const std::optional<size_t> BodySize =
        HasHeader ? parseContentLength(Input.take_front(HeaderSize))
                  : std::nullopt;
    if (!BodySize) {
      FramingError = "a message on standard input has no Content-Length header";
      break;
    }
    if (*BodySize > MaxBodyBytes) {
      FramingError =
          llvm::formatv("Content-Length {0} exceeds the limit of {1} bytes",
                        *BodySize, MaxBodyBytes)
              .str();
      break;
    }
    const size_t BodyOffset = HeaderSize + HeaderTerminator.size();
    if (Input.size() - BodyOffset < *BodySize)
      break;
    parseBody(Input.substr(BodyOffset, *BodySize));
    Input = Input.drop_front(BodyOffset + *BodySize);
  }
  InputBuffer.erase(0, InputBuffer.size() - Input.size());
}

void JSONTransport::parseBody(StringRef Body) {
  llvm::Expected<json::Value> Json =
      encoding::parseJson(encoding::convertToUtf8(Body));
  if (!Json)
    return replyError(nullptr, ErrorCode::ParseError,
                      llvm::toString(Json.takeError()));
  json::Object *Members = Json->getAsObject();
  if (!Members)
    return replyError(nullptr, ErrorCode::InvalidRequest,
                      "the message is not a JSON object");

  Message NewMessage;
  if (const json::Value *Id = Members->get("id"))
    NewMessage.Id = *Id;
  const std::optional<StringRef> Method = Members->getString("method");
  if (!Method) {
    // This server sends no requests, so it ignores responses.
    const bool IsResponse = Members->get("result") || Members->get("error");
    if (!IsResponse)
      replyError(NewMessage.Id.value_or(nullptr), ErrorCode::InvalidRequest,
                 "the message has no 'method' string");
    return;
  }
  NewMessage.Method = *Method;
  if (json::Value *Params = Members->get("params"))
    NewMessage.Params = std::move(*Params);

  if (NewMessage.Method == "$/cancelRequest" && !NewMessage.Id)
    cancelRequest(NewMessage.Params);
  else
    Queue.push_back(std::move(NewMessage));
}

void JSONTransport::cancelRequest(const json::Value &CancelParams) {
  const json::Object *Members = CancelParams.getAsObject();
  const json::Value *Id = Members ? Members->get("id") : nullptr;
  if (!Id)
    return;
  for (Message &QueuedMessage : Queue)
    if (QueuedMessage.Id && *QueuedMessage.Id == *Id)
      QueuedMessage.IsCancelled = true;
}

void JSONTransport::sendMessage(
    llvm::function_ref<void(json::OStream &)> WriteMembers) {
  std::string Body;
  llvm::raw_string_ostream Stream(Body);
  json::OStream Out(Stream);
  Out.object([&] {
    Out.attribute("jsonrpc", "2.0");
    WriteMembers(Out);
  });
  llvm::outs() << "Content-Length: " << Body.size() << "\r\n\r\n" << Body;
  llvm::outs().flush();
}

void JSONTransport::replyResult(const json::Value &Id, StringRef ResultJson) {
  sendMessage([&](json::OStream &Out) {
    Out.attribute("id", Id);
    Out.attributeBegin("result");
    Out.rawValue(ResultJson);
    Out.attributeEnd();
  });
}

void JSONTransport::replyError(const json::Value &Id, ErrorCode Code,
                               const llvm::Twine &ErrorMessage) {
  sendMessage([&](json::OStream &Out) {
    Out.attribute("id", Id);
    Out.attributeObject("error", [&] {
      Out.attribute("code", std::to_underlying(Code));
      Out.attribute("message", encoding::makeJsonString(ErrorMessage.str()));
    });
  });
}

void JSONTransport::sendNotification(StringRef Method,
                                     const json::Value &Params) {
  sendMessage([&](json::OStream &Out) {
    Out.attribute("method", Method);
    Out.attribute("params", Params);
  });
}

} // namespace xref::lsp
