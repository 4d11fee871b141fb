//===- Protocol.h - Types of the Language Server Protocol -----------------===//

#ifndef XREF_VIEWER_LSP_PROTOCOL_H
#define XREF_VIEWER_LSP_PROTOCOL_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace xref::lsp {

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

/// Both members are 0-based. Character counts UTF-16 code units.
struct Position {
  uint32_t Line = 0, Character = 0;

  auto operator<=>(const Position &) const = default;
};

/// End is exclusive.
struct Range {
  Position Start, End;

  auto operator<=>(const Range &) const = default;
};

struct TextDocumentContentChangeEvent {
  /// If unset, Text replaces the whole document.
  std::optional<Range> ReplacedRange;
  std::string Text;
};

/// The client capabilities that affect this server's responses.
struct ClientCapabilities {
  bool SupportsMarkdownHover = false;
  bool SupportsHierarchicalSymbols = false;
};

// llvm::json finds these by argument-dependent lookup.
bool fromJSON(const llvm::json::Value &Json, Position &Result,
              llvm::json::Path ErrorPath);
bool fromJSON(const llvm::json::Value &Json, Range &Result,
              llvm::json::Path ErrorPath);
bool fromJSON(const llvm::json::Value &Json,
              TextDocumentContentChangeEvent &Result,
              llvm::json::Path ErrorPath);

/// Writes \p Value as an array element.
void writeRange(llvm::json::OStream &Out, const Range &Value);
/// Writes \p Value as the member \p Key of the current object.
void writeRangeMember(llvm::json::OStream &Out, llvm::StringRef Key,
                      const Range &Value);
/// Writes the members of a Location into the current object.
void writeLocationMembers(llvm::json::OStream &Out, llvm::StringRef Uri,
                          const Range &Value);

} // namespace xref::lsp

#endif
