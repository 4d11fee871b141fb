//===- Responses.cpp - Make a response for each content type --------------===//

#include "viewer/web/Responses.h"

#include "support/encoding/Json.h"

#include "llvm/Support/raw_ostream.h"

#include <utility>

namespace xref::web {

Response makeTextResponse(std::string Body, HttpStatus Status) {
  const char *ContentType = llvm::json::isUTF8(Body)
                                ? "text/plain; charset=utf-8"
                                : "text/plain; charset=iso-8859-1";
  return {Status, ContentType, std::move(Body)};
}

Response makeHtmlResponse(std::string Body, HttpStatus Status) {
  return {Status, "text/html; charset=utf-8", std::move(Body)};
}

Response makeJsonResponse(const llvm::json::Value &Body, HttpStatus Status) {
  Response Reply{Status, "application/json"};
  llvm::raw_string_ostream(Reply.Body) << Body << '\n';
  return Reply;
}

Response makeJsonObjectResponse(
    llvm::function_ref<void(llvm::json::OStream &)> WriteMembers) {
  Response Reply{HttpStatus::Ok, "application/json"};
  llvm::raw_string_ostream Stream(Reply.Body);
  llvm::json::OStream Out(Stream);
  Out.object([&] { WriteMembers(Out); });
  return Reply;
}

Response makeJsonError(HttpStatus Status, const llvm::Twine &Message) {
  return makeJsonResponse(
      llvm::json::Object{{"error", encoding::makeJsonString(Message.str())}},
      Status);
}

Response makeJsonError(HttpStatus Status, llvm::Error Err) {
  return makeJsonError(Status, llvm::toString(std::move(Err)));
}

Response makeRedirect(std::string Url) {
  return {
      HttpStatus::Redirect, "text/plain", "", {{"Location", std::move(Url)}}};
}

} // namespace xref::web
