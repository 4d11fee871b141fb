//===- HttpMessage.h - An HTTP request and its response -------------------===//
// Included by the transport module, so it does not use LLVM.

#ifndef XREF_VIEWER_WEB_HTTPMESSAGE_H
#define XREF_VIEWER_WEB_HTTPMESSAGE_H

#include <map>
#include <string>
#include <vector>

namespace xref::web {

/// The decoded names and values of a query string.
using QueryParameters = std::multimap<std::string, std::string>;

struct Request {
  /// Percent-decoded, with its leading slash.
  std::string Path;
  QueryParameters Parameters;
  /// The value of the Host header.
  std::string Host;
};

enum class HttpStatus {
  Ok = 200,
  Redirect = 302,
  BadRequest = 400,
  Forbidden = 403,
  NotFound = 404,
  InternalError = 500,
};

struct HttpHeader {
  std::string Name, Value;
};

struct Response {
  HttpStatus Status = HttpStatus::Ok;
  std::string ContentType, Body;
  std::vector<HttpHeader> Headers;
};

} // namespace xref::web

#endif
