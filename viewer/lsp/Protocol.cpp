//===- Protocol.cpp - Convert protocol types from and to JSON -------------===//

#include "viewer/lsp/Protocol.h"

#include "llvm/Support/raw_ostream.h"

#include <algorithm>

namespace json = llvm::json;

namespace xref::lsp {

bool fromJSON(const json::Value &Json, Position &Result, json::Path ErrorPath) {
  int64_t Line = -1, Character = -1;
  json::ObjectMapper Mapper(Json, ErrorPath);
  if (!Mapper || !Mapper.map("line", Line) ||
      !Mapper.map("character", Character) || Line < 0 || Character < 0)
    return false;
  // Clamping preserves the meaning of a position past the end of the text.
  Result.Line = std::min<int64_t>(Line, INT32_MAX);
  Result.Character = std::min<int64_t>(Character, INT32_MAX);
  return true;
}

bool fromJSON(const json::Value &Json, Range &Result, json::Path ErrorPath) {
  json::ObjectMapper Mapper(Json, ErrorPath);
  return Mapper && Mapper.map("start", Result.Start) &&
         Mapper.map("end", Result.End);
}

bool fromJSON(const json::Value &Json, TextDocumentContentChangeEvent &Result,
              json::Path ErrorPath) {
  json::ObjectMapper Mapper(Json, ErrorPath);
  return Mapper && Mapper.map("range", Result.ReplacedRange) &&
         Mapper.map("text", Result.Text);
}

void writeRange(json::OStream &Out, const Range &Value) {
  // One response can have thousands of ranges, and writing raw text is several
  // times faster than writing nested objects.
  Out.rawValue([&](llvm::raw_ostream &Stream) {
    Stream << R"({"start":{"line":)" << Value.Start.Line << R"(,"character":)"
           << Value.Start.Character << R"(},"end":{"line":)" << Value.End.Line
           << R"(,"character":)" << Value.End.Character << "}}";
  });
}

void writeRangeMember(json::OStream &Out, llvm::StringRef Key,
                      const Range &Value) {
  Out.attributeBegin(Key);
  writeRange(Out, Value);
  Out.attributeEnd();
}

void writeLocationMembers(json::OStream &Out, llvm::StringRef Uri,
                          const Range &Value) {
  Out.attribute("uri", Uri);
  writeRangeMember(Out, "range", Value);
}

} // namespace xref::lsp
