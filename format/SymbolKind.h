//===- SymbolKind.h - The kinds of symbols --------------------------------===//
// The numeric values are stored in shards and indexes.

#ifndef XREF_FORMAT_SYMBOLKIND_H
#define XREF_FORMAT_SYMBOLKIND_H

#include <cstdint>
#include <optional>
#include <string_view>

namespace xref::format {

/// A template has the kind of its instantiations.
enum class SymbolKind : uint8_t {
  Unknown = 0,
  Namespace = 1,
  /// Units may disagree on the class key, so shards use Class for a struct too,
  /// and the merger distinguishes them by role::StructKeyword.
  Class = 2,
  Struct = 3,
  Union = 4,
  Enum = 5,
  Enumerator = 6,
  Typedef = 7,
  Concept = 8,
  Function = 9,
  Method = 10,
  Constructor = 11,
  Destructor = 12,
  Field = 13,
  Variable = 14,
  Macro = 15,
  /// The target of an #include.
  File = 16,

  Local = 17,
  /// A parameter of a function or a macro.
  Parameter = 18,
  TemplateParameter = 19,
  Label = 20,
  Last = Label,
};

/// Returns whether symbols of \p Kind are identified by the position of their
/// declaration instead of by a key.
constexpr bool isLocal(SymbolKind Kind) { return Kind >= SymbolKind::Local; }

constexpr bool isCallable(SymbolKind Kind) {
  return Kind >= SymbolKind::Function && Kind <= SymbolKind::Destructor;
}

constexpr bool isRecord(SymbolKind Kind) {
  return Kind >= SymbolKind::Class && Kind <= SymbolKind::Union;
}

constexpr bool isType(SymbolKind Kind) {
  return isRecord(Kind) || Kind == SymbolKind::Enum ||
         Kind == SymbolKind::Typedef;
}

std::string_view getKindName(SymbolKind Kind);
std::optional<SymbolKind> parseKind(std::string_view Name);

} // namespace xref::format

#endif
