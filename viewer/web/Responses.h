//===- Responses.h - Make a response for each content type ----------------===//

#ifndef XREF_VIEWER_WEB_RESPONSES_H
#define XREF_VIEWER_WEB_RESPONSES_H

#include "viewer/web/HttpMessage.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/JSON.h"

#include <string>

namespace xref::web {

/// Forbids inline scripts and styles, and every resource of another origin.
constexpr llvm::StringLiteral ContentSecurityPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'";

/// The charset is Latin-1 if \p Body is not valid UTF-8.
Response makeTextResponse(std::string Body, HttpStatus Status = HttpStatus::Ok);

Response makeHtmlResponse(std::string Body, HttpStatus Status = HttpStatus::Ok);

Response makeJsonResponse(const llvm::json::Value &Body,
                          HttpStatus Status = HttpStatus::Ok);

/// Returns a JSON object whose members are in the order that \p WriteMembers
/// writes them; an llvm::json::Object would sort them.
Response makeJsonObjectResponse(
    llvm::function_ref<void(llvm::json::OStream &)> WriteMembers);

/// Returns {"error": Message}.
Response makeJsonError(HttpStatus Status, const llvm::Twine &Message);
Response makeJsonError(HttpStatus Status, llvm::Error Err);

Response makeRedirect(std::string Url);

} // namespace xref::web

#endif
