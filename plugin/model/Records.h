//===- Records.h - The symbols and occurrences of one translation unit ----===//
// The macro recorder and the AST walker produce them, and the chunk builder
// encodes them.

#ifndef XREF_PLUGIN_MODEL_RECORDS_H
#define XREF_PLUGIN_MODEL_RECORDS_H

#include "format/AnnotationKind.h"
#include "format/Roles.h"
#include "format/SymbolKind.h"
#include "plugin/adt/MmapVector.h"
#include "support/Hash.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <cassert>
#include <string>
#include <vector>

namespace xref::plugin::model {

/// Index into the unit's FileTable.
enum class FileIdx : uint32_t { MainFile = 0, None = ~0U };
/// Index into the unit's SymbolTable.
enum class SymbolIdx : uint32_t { None = 0 };

/// The container of a macro reference until the AST walk has found the function
/// or class that encloses it.
constexpr auto PendingContainer = static_cast<SymbolIdx>(~0U);

/// std::to_underlying, which the C++20 build for Clang 14 lacks.
template <class EnumType> constexpr uint32_t toUnderlying(EnumType Value) {
  return static_cast<uint32_t>(Value);
}

/// A byte offset in a file on disk.
struct Position {
  FileIdx File = FileIdx::None;
  uint32_t Offset = 0;

  explicit operator bool() const { return File != FileIdx::None; }
  bool operator==(const Position &) const = default;
};

struct Occurrence {
  Position Pos;
  SymbolIdx Symbol = SymbolIdx::None, Container = SymbolIdx::None;
  format::RoleSet Roles = 0;
  /// The extent of the declaration or skipped range, relative to Pos.
  uint32_t BytesBefore = 0, BytesAfter = 0;
};

using OccurrenceLog = adt::MmapVector<Occurrence>;

/// See AnnotationKind.h. No element of Symbols is SymbolIdx::None.
struct Annotation {
  format::AnnotationKind Kind;
  Position Pos;
  std::vector<SymbolIdx> Symbols;
  std::string Payload;
};

using AnnotationLog = std::vector<Annotation>;

/// shard.proto specifies how the key, kind and owning file identify a symbol.
/// The bit-fields keep the size at 32 bytes, half a cache line.
class Symbol {
public:
  Symbol() : Symbol(0, "", format::SymbolKind::Unknown, FileIdx::None) {}
  /// \p Name is not copied.
  Symbol(uint64_t Key, llvm::StringRef Name, format::SymbolKind Kind,
         FileIdx OwningFile)
      : Key(Key), OwningFile(OwningFile), Kind(Kind), IsExternal(false),
        HasExternalDecl(false), IsReferenced(false), IsDefinedInUnit(false),
        NameSize(std::min<size_t>(Name.size(), (1U << NameSizeBits) - 1)),
        NameData(Name.data()) {}

  llvm::StringRef getName() const { return {NameData, NameSize}; }

  /// For a local symbol, the offset of its declaration.
  uint64_t Key;
  FileIdx OwningFile;
  SymbolIdx Parent = SymbolIdx::None;
  /// Belongs to ChunkBuilder; see ChunkBuilder::FirstSerial.
  uint32_t Serial = 0;
  format::SymbolKind Kind;
  /// No indexed file is guaranteed to declare the symbol, so every chunk that
  /// uses it also defines it, that is, stores its name and kind.
  bool IsExternal : 1;
  /// SymbolTable::getExternalDecl() returns its declaration.
  bool HasExternalDecl : 1;
  /// The unit has recorded a reference to the symbol.
  bool IsReferenced : 1;
  /// A chunk of the unit stores its name and kind.
  bool IsDefinedInUnit : 1;

private:
  static constexpr unsigned NameSizeBits = 20;
  uint32_t NameSize : NameSizeBits;
  const char *NameData;
};

class SymbolTable {
public:
  SymbolTable() { Symbols.reserve(1U << 17); }

  SymbolIdx addSymbol(const Symbol &NewSymbol) {
    Symbols.push_back(NewSymbol);
    return static_cast<SymbolIdx>(Symbols.size() - 1);
  }

  /// Adds a symbol that only the current chunk refers to. The result is valid
  /// until clearLocalSymbols().
  SymbolIdx addLocalSymbol(const Symbol &NewSymbol) {
    if (LocalCount == LocalSlots.size())
      LocalSlots.push_back(addSymbol(NewSymbol));
    const SymbolIdx Slot = LocalSlots[LocalCount++];
    (*this)[Slot] = NewSymbol;
    return Slot;
  }
  /// The next chunk reuses the slots, which are still in the CPU cache.
  void clearLocalSymbols() { LocalCount = 0; }

  Symbol &operator[](SymbolIdx Index) {
    assert(toUnderlying(Index) < Symbols.size() && "symbol index is in range");
    return Symbols[toUnderlying(Index)];
  }
  size_t size() const { return Symbols.size(); }

  /// Registers \p Declaration, which is in a file that has no chunk. It is
  /// copied into every chunk that uses its symbol.
  void addExternalDecl(const Occurrence &Declaration) {
    ExternalDecls[toUnderlying(Declaration.Symbol)] = Declaration;
    (*this)[Declaration.Symbol].IsExternal = true;
    (*this)[Declaration.Symbol].HasExternalDecl = true;
  }
  const Occurrence &getExternalDecl(SymbolIdx Index) {
    assert((*this)[Index].HasExternalDecl && "addExternalDecl() was called");
    return ExternalDecls[toUnderlying(Index)];
  }

private:
  /// Element 0 is SymbolIdx::None.
  adt::MmapVector<Symbol> Symbols{1};
  /// The first LocalCount are in use.
  std::vector<SymbolIdx> LocalSlots;
  size_t LocalCount = 0;
  llvm::DenseMap<uint32_t, Occurrence> ExternalDecls;
};

/// Symbol keys are built with these, so their results are part of the format.
inline uint64_t hashCombine(uint64_t Hash, uint64_t Value) {
  return support::hashPair(Hash, Value);
}
inline uint64_t hashCombine(uint64_t Hash, llvm::StringRef Text) {
  return hashCombine(Hash, support::hashBytes(Text));
}

} // namespace xref::plugin::model

#endif
