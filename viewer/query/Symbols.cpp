//===- Symbols.cpp - Get the name, labels and URL encoding of a symbol ----===//

#include "viewer/query/Symbols.h"

#include "format/index/SymbolTable.h"
#include "support/Algorithm.h"
#include "support/Hash.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <utility>

using llvm::StringRef;

namespace xref::query {

namespace role = format::role;
using format::SymbolKind;
using index::FileIdx;
using index::IndexReader;
using index::SymbolIdx;
using index::SymbolRecord;

namespace {

std::string formatHex(uint64_t Value) {
  return llvm::utohexstr(Value, /*LowerCase=*/true);
}

std::optional<SymbolIdx> findSymbolById(const IndexReader &Reader,
                                        StringRef Name, uint64_t Id) {
  // The symbol table is sorted by name and then by id.
  const uint32_t BeginRow = index::findLowerBoundByName(Reader, Name);
  const uint32_t EndRow = std::max(
      BeginRow, index::findLowerBoundByName(Reader, Name.str() + '\0'));
  const uint32_t Row =
      BeginRow +
      support::findPartitionPoint(EndRow - BeginRow, [&](uint32_t I) {
        return index::getSymbolId(Reader, SymbolIdx{BeginRow + I}) < Id;
      });
  if (Row == EndRow || index::getSymbolId(Reader, SymbolIdx{Row}) != Id)
    return std::nullopt;
  return SymbolIdx{Row};
}

std::optional<FileIdx> findFileByPathHash(const IndexReader &Reader,
                                          uint64_t PathHash) {
  for (const FileIdx File : Reader.getPrimaryFiles())
    if (support::hashBytes(Reader.getPath(File)) == PathHash)
      return File;
  return std::nullopt;
}

} // namespace

SymbolKind getSymbolKind(const IndexSnapshot &Snapshot, Symbol Target) {
  // Unlike readSymbolRecord(), a cursor does not allocate the name.
  index::SymbolCursor Cursor(Snapshot.getReader());
  Cursor.seekToRow(std::to_underlying(Target.Idx));
  return Cursor.getKind();
}

std::string getSymbolName(const SymbolRecord &Record) {
  if (!Record.Name.empty())
    return Record.Name;
  return "(anonymous " + std::string(format::getKindName(Record.Kind)) + ")";
}

std::string getSymbolName(const IndexSnapshot &Snapshot, Symbol Target) {
  return getSymbolName(
      index::readSymbolRecord(Snapshot.getReader(), Target.Idx));
}

std::string getQualifiedName(const IndexSnapshot &Snapshot, Symbol Target) {
  const IndexReader &Reader = Snapshot.getReader();
  SymbolRecord Record = index::readSymbolRecord(Reader, Target.Idx);
  std::string Name = getSymbolName(Record);
  for (unsigned Depth = 0; Record.Parent && Depth < index::MaxNestingDepth;
       ++Depth) {
    Record = index::readSymbolRecord(Reader, *Record.Parent);
    // An unnamed union or enum does not qualify its members.
    if (!Record.Name.empty() || Record.Kind == SymbolKind::Namespace)
      Name.insert(0, getSymbolName(Record) + "::");
  }
  return Name;
}

std::optional<Symbol> getParentSymbol(const IndexSnapshot &Snapshot,
                                      Symbol Target) {
  const IndexReader &Reader = Snapshot.getReader();
  const std::optional<SymbolIdx> ParentIdx =
      index::readSymbolRecord(Reader, Target.Idx).Parent;
  if (!ParentIdx)
    return std::nullopt;
  Symbol Parent{*ParentIdx};
  if (index::hasMultipleDefinitions(Reader, *ParentIdx))
    Parent.OwningFile = Target.OwningFile;
  return Parent;
}

std::string getScopeLabel(const IndexSnapshot &Snapshot,
                          const Occurrence &Ref) {
  if (!Ref.Container)
    return "";
  const IndexReader &Reader = Snapshot.getReader();
  const SymbolRecord Container =
      index::readSymbolRecord(Reader, Ref.Container->Idx);
  if (format::isCallable(Container.Kind))
    return getSymbolName(Container) + "()";
  const bool IsMemberDeclaration =
      (Ref.Roles & role::DeclarationOrDefinition) &&
      index::readSymbolRecord(Reader, Ref.Target.Idx).Parent ==
          Ref.Container->Idx;
  return IsMemberDeclaration ? "" : getSymbolName(Container);
}

std::string getDeclarationLabel(const IndexSnapshot &Snapshot,
                                const Occurrence &Ref) {
  if (!(Ref.Roles & role::DeclarationOrDefinition))
    return "";
  const SymbolRecord Record =
      index::readSymbolRecord(Snapshot.getReader(), Ref.Target.Idx);
  std::string Label(Record.Kind == SymbolKind::Parameter
                        ? "argument"
                        : format::getKindName(Record.Kind));
  if (Record.Parent &&
      format::isType(getSymbolKind(Snapshot, {*Record.Parent})))
    Label += " in " + getQualifiedName(Snapshot, {*Record.Parent});
  return Label;
}

std::string encodeSymbol(const IndexSnapshot &Snapshot, Symbol Target) {
  const IndexReader &Reader = Snapshot.getReader();
  std::string Encoding = formatHex(index::getSymbolId(Reader, Target.Idx));
  if (Target.OwningFile) {
    const uint64_t PathHash =
        support::hashBytes(Reader.getPath(*Target.OwningFile));
    Encoding += "-" + formatHex(PathHash) + "-" + formatHex(Target.DeclOffset);
  }
  return Encoding + "." + index::readSymbolRecord(Reader, Target.Idx).Name;
}

std::optional<Symbol> decodeSymbol(const IndexSnapshot &Snapshot,
                                   StringRef Encoding) {
  const auto [FieldList, Name] = Encoding.split('.');
  llvm::SmallVector<StringRef, 3> Fields;
  FieldList.split(Fields, '-');
  const bool HasOwningFile = Fields.size() == 3;
  uint64_t Id = 0, PathHash = 0;
  uint32_t DeclOffset = 0;
  if ((Fields.size() != 1 && !HasOwningFile) ||
      !llvm::to_integer(Fields[0], Id, 16))
    return std::nullopt;
  if (HasOwningFile && (!llvm::to_integer(Fields[1], PathHash, 16) ||
                        !llvm::to_integer(Fields[2], DeclOffset, 16)))
    return std::nullopt;

  const IndexReader &Reader = Snapshot.getReader();
  const std::optional<SymbolIdx> Idx = findSymbolById(Reader, Name, Id);
  if (!Idx)
    return std::nullopt;
  // A type may have had several definitions in an earlier index only.
  const bool NeedsOwningFile =
      HasOwningFile && (format::isLocal(getSymbolKind(Snapshot, {*Idx})) ||
                        index::hasMultipleDefinitions(Reader, *Idx));
  if (!NeedsOwningFile)
    return Symbol{*Idx};
  const std::optional<FileIdx> OwningFile =
      findFileByPathHash(Reader, PathHash);
  if (!OwningFile)
    return std::nullopt;
  return Symbol{*Idx, OwningFile, DeclOffset};
}

} // namespace xref::query
