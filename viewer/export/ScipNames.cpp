//===- ScipNames.cpp - Format symbol names in SCIP's grammar --------------===//

#include "viewer/export/ScipNames.h"

#include "format/index/SymbolTable.h"
#include "support/encoding/Unicode.h"

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <utility>

using llvm::StringRef;

namespace xref::exporter {

using format::SymbolKind;
using index::SymbolIdx;

namespace {

/// The scheme, followed by an empty package manager, package name and version.
constexpr llvm::StringLiteral NamePrefix = "xref . . . ";
constexpr llvm::StringLiteral MethodSuffix = "().";

bool isSimpleIdentifierByte(char Byte) {
  return llvm::isAlnum(Byte) || StringRef("_+-$").contains(Byte);
}

std::string escapeIdentifier(StringRef Name) {
  if (Name.empty())
    return "$anonymous";
  if (llvm::all_of(Name, isSimpleIdentifierByte))
    return Name.str();
  const std::string Utf8Name = encoding::convertToUtf8(Name);
  return '`' + llvm::join(llvm::split(Utf8Name, '`'), "``") + '`';
}

StringRef getDescriptorSuffix(SymbolKind Kind) {
  if (Kind == SymbolKind::Namespace || Kind == SymbolKind::File)
    return "/";
  if (format::isType(Kind) || Kind == SymbolKind::Concept)
    return "#";
  if (format::isCallable(Kind))
    return MethodSuffix;
  return Kind == SymbolKind::Macro ? "!" : ".";
}

std::string makeDescriptor(StringRef Name, SymbolKind Kind) {
  return escapeIdentifier(Name).append(getDescriptorSuffix(Kind));
}

/// The grammar allows a disambiguator only in a method descriptor: "f(ID).".
/// Any other descriptor is preceded by a meta descriptor: "ID:n.".
void addDisambiguator(std::string &Descriptor, uint64_t SymbolId) {
  const std::string Id =
      llvm::utohexstr(SymbolId, /*LowerCase=*/true, /*Width=*/16);
  if (StringRef(Descriptor).ends_with(MethodSuffix))
    Descriptor.insert(Descriptor.rfind(')'), Id);
  else
    Descriptor.insert(0, Id + ':');
}

} // namespace

ScipNames::ScipNames(const index::IndexReader &Reader)
    : Reader(Reader), Components(Reader.getSymbolCount()) {
  index::forEachSymbolRecord(
      Reader, [&](SymbolIdx Idx, const index::SymbolRecord &Record) {
        if (!format::isLocal(Record.Kind))
          Components[std::to_underlying(Idx)] = {
              makeDescriptor(Record.Name, Record.Kind), Record.Parent};
      });
  const std::vector<bool> IsAmbiguous = findAmbiguousComponents();
  for (uint32_t I = 0; I < Components.size(); ++I)
    if (IsAmbiguous[I])
      addDisambiguator(Components[I].Descriptor,
                       index::getSymbolId(Reader, SymbolIdx{I}));
}

/// Returns, for each component, whether another one has the same parent and
/// descriptor.
std::vector<bool> ScipNames::findAmbiguousComponents() const {
  // The first element is the parent's index plus 1, or 0 for no parent.
  using ScopedDescriptor = std::pair<uint32_t, llvm::CachedHashStringRef>;
  llvm::DenseMap<ScopedDescriptor, uint32_t> FirstIndexes(Components.size());
  std::vector<bool> IsAmbiguous(Components.size());
  for (uint32_t I = 0; I < Components.size(); ++I) {
    const auto &[Descriptor, Parent] = Components[I];
    if (Descriptor.empty())
      continue;
    const ScopedDescriptor Key(Parent ? std::to_underlying(*Parent) + 1 : 0,
                               llvm::CachedHashStringRef(Descriptor));
    const auto [It, IsNew] = FirstIndexes.try_emplace(Key, I);
    if (!IsNew)
      IsAmbiguous[It->second] = IsAmbiguous[I] = true;
  }
  return IsAmbiguous;
}

std::string ScipNames::getSymbolName(query::Symbol Sym) const {
  // In a corrupt index, a parent may be out of range or part of a cycle.
  llvm::SmallVector<StringRef> Descriptors;
  std::optional<SymbolIdx> Idx = Sym.Idx;
  while (Idx && std::to_underlying(*Idx) < Components.size() &&
         Descriptors.size() < index::MaxNestingDepth) {
    const NameComponent &Component = Components[std::to_underlying(*Idx)];
    Descriptors.push_back(Component.Descriptor);
    Idx = Component.Parent;
  }
  std::string Name = Sym.OwningFile
                         ? getFileSymbolName(Reader.getPath(*Sym.OwningFile))
                         : NamePrefix.str();
  for (const StringRef Descriptor : llvm::reverse(Descriptors))
    Name += Descriptor;
  return Name;
}

std::string ScipNames::getFileSymbolName(StringRef Path) {
  return NamePrefix.str() + makeDescriptor(Path, SymbolKind::File);
}

} // namespace xref::exporter
