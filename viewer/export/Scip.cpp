//===- Scip.cpp - Write the index in Sourcegraph's SCIP format ------------===//
// Concatenating serialized protobuf messages merges them. Each document is
// therefore written as a separate Index message, and only a few are in memory
// at a time.

#include "viewer/export/Scip.h"

#include "format/index/UnitTable.h"
#include "scip.pb.h"
#include "support/Parallel.h"
#include "support/Varint.h"
#include "support/encoding/Markdown.h"
#include "support/encoding/Unicode.h"
#include "support/encoding/Uri.h"
#include "viewer/analysis/Declarations.h"
#include "viewer/export/ScipNames.h"
#include "viewer/export/ScipSymbols.h"
#include "viewer/query/Refs.h"
#include "viewer/query/Symbols.h"
#include "viewer/source/Lexer.h"
#include "viewer/source/LineTable.h"

#include "llvm/Support/JSON.h"

#include <algorithm>
#include <cassert>
#include <utility>

using google::protobuf::MessageLite;
using llvm::StringRef;

namespace xref::exporter {

namespace role = format::role;
using encoding::convertToUtf8;
using format::SymbolKind;
using index::FileIdx;
using index::IndexReader;
using query::IndexSnapshot;
using query::Occurrence;
using query::Symbol;
using scip::SymbolInformation;
using source::ByteRange;
using source::SourceLine;

namespace {

SymbolInformation::Kind toScipKind(SymbolKind Kind) {
  switch (Kind) {
  case SymbolKind::Namespace:
    return SymbolInformation::Namespace;
  case SymbolKind::Class:
    return SymbolInformation::Class;
  case SymbolKind::Struct:
    return SymbolInformation::Struct;
  case SymbolKind::Union:
    return SymbolInformation::Union;
  case SymbolKind::Enum:
    return SymbolInformation::Enum;
  case SymbolKind::Enumerator:
    return SymbolInformation::EnumMember;
  case SymbolKind::Typedef:
    return SymbolInformation::TypeAlias;
  case SymbolKind::Concept:
    return SymbolInformation::Interface;
  case SymbolKind::Function:
    return SymbolInformation::Function;
  case SymbolKind::Method:
  case SymbolKind::Destructor:
    return SymbolInformation::Method;
  case SymbolKind::Constructor:
    return SymbolInformation::Constructor;
  case SymbolKind::Field:
    return SymbolInformation::Field;
  case SymbolKind::Variable:
  case SymbolKind::Local:
    return SymbolInformation::Variable;
  case SymbolKind::Macro:
    return SymbolInformation::Macro;
  case SymbolKind::File:
    return SymbolInformation::File;
  case SymbolKind::Parameter:
    return SymbolInformation::Parameter;
  case SymbolKind::TemplateParameter:
    return SymbolInformation::TypeParameter;
  case SymbolKind::Unknown:
  case SymbolKind::Label:
    break;
  }
  return SymbolInformation::UnspecifiedKind;
}

/// Returns a mask of scip::SymbolRole for an occurrence that is not exported as
/// a definition.
int32_t toScipReferenceRoles(format::RoleSet Roles) {
  int32_t Mask = 0;
  if (Roles & role::DeclarationOrDefinition)
    Mask |= scip::ForwardDefinition;
  if (Roles & role::Include)
    Mask |= scip::Import;
  if (Roles & role::Write)
    Mask |= scip::WriteAccess;
  if (Roles & role::Read)
    Mask |= scip::ReadAccess;
  return Mask;
}

/// SCIP allows only UTF-8 paths below the project root.
bool isDocument(const IndexReader &Reader, FileIdx File) {
  const StringRef Path = Reader.getPath(File);
  return Reader.isIndexed(File) && !Path.starts_with("/") &&
         !Path.starts_with("../") && llvm::json::isUTF8(Path);
}

bool hasCppUnit(const IndexReader &Reader) {
  for (uint32_t I = 0; I < Reader.getUnitCount(); ++I)
    if (index::readUnit(Reader, index::UnitIdx{I}).Language != "c")
      return true;
  return false;
}

/// Appends the tag and length of a length-delimited protobuf field.
void appendFieldHeader(std::string &Out, unsigned FieldNumber,
                       size_t ByteCount) {
  constexpr unsigned WireTypeBits = 3, LengthDelimitedWireType = 2;
  support::appendVarint(Out,
                        FieldNumber << WireTypeBits | LengthDelimitedWireType);
  support::appendVarint(Out, ByteCount);
}

void appendMessageField(std::string &Out, unsigned FieldNumber,
                        const MessageLite &Message) {
  appendFieldHeader(Out, FieldNumber, Message.ByteSizeLong());
  Message.AppendToString(&Out);
}

/// The read-only state that all documents share.
struct ExportContext {
  const IndexSnapshot &Snapshot;
  ScipNames Names;
  ScipSymbolTable SymbolTable;
  bool HasCppUnit;
};

void fillSymbolInformation(const ExportContext &Context,
                           const ScipSymbol &Entry, const std::string &Name,
                           SymbolInformation &Info) {
  Info.set_symbol(Name);
  Info.set_kind(toScipKind(query::getSymbolKind(Context.Snapshot, Entry.Sym)));
  Info.set_display_name(
      convertToUtf8(query::getSymbolName(Context.Snapshot, Entry.Sym)));
  // The signature goes in `documentation` because older clients do not read
  // `signature_documentation`.
  if (!Entry.Text.Signature.empty())
    Info.add_documentation(
        encoding::formatCodeBlock(convertToUtf8(Entry.Text.Signature)));
  if (!Entry.Text.DocComment.empty())
    Info.add_documentation(
        encoding::escapeMarkdown(convertToUtf8(Entry.Text.DocComment)));
  for (const ScipSymbol::Relation &Relation : Entry.Relations) {
    scip::Relationship &Message = *Info.add_relationships();
    Message.set_symbol(Context.Names.getSymbolName(Relation.Target));
    Message.set_is_implementation(true);
    Message.set_is_reference(Relation.Roles & role::Override);
  }
}

/// Serializes the scip.Document of one file. Each element is serialized as soon
/// as it is complete, so one message object is reused for all of them.
class DocumentEncoder {
public:
  DocumentEncoder(const ExportContext &Context, FileIdx File)
      : Context(Context), Snapshot(Context.Snapshot), File(File),
        Path(Snapshot.getReader().getPath(File)),
        Lines(Snapshot.getReader(), File) {}

  /// Returns a serialized scip.Index that contains only this document.
  std::string encodeDocument() {
    addFileDefinition();
    const query::RefFilter NamesAndIncludes{
        .ExcludedRoles = role::NonNameRoles & ~format::RoleSet{role::Include}};
    query::Occurrences Refs =
        query::findFileRefs(Snapshot, File, NamesAndIncludes);
    query::mergeRefsAcrossContainers(Refs);
    for (const Occurrence &Ref : Refs)
      addOccurrence(Ref);
    return joinFields();
  }

private:
  struct SymbolState {
    std::string Name;
    bool HasSymbolInformation = false;
  };

  /// Defines the symbol that an #include of this file refers to, at 0:0.
  void addFileDefinition() {
    const std::string Name = ScipNames::getFileSymbolName(Path);
    InfoMessage.set_symbol(Name);
    InfoMessage.set_kind(SymbolInformation::File);
    InfoMessage.set_display_name(Path);
    emitSymbolInformation();
    OccurrenceMessage.mutable_range()->Resize(3, 0);
    OccurrenceMessage.set_symbol(Name);
    OccurrenceMessage.set_symbol_roles(scip::Definition);
    emitOccurrence();
  }

  void addOccurrence(const Occurrence &Ref) {
    // A macro body can refer to a local that another file declares, but a SCIP
    // local is scoped to one document.
    const bool IsLocal = analysis::isLocal(Ref.Target);
    if (IsLocal && Ref.Target.OwningFile != File)
      return;
    SymbolState &State = SymbolStates[Ref.Target];
    if (State.Name.empty())
      State.Name = IsLocal ? "local " + std::to_string(SymbolStates.size())
                           : Context.Names.getSymbolName(Ref.Target);

    const bool IsDeclaration = Ref.Roles & role::DeclarationOrDefinition;
    const ScipSymbol *TableEntry =
        IsDeclaration && !IsLocal ? Context.SymbolTable.findSymbol(Ref.Target)
                                  : nullptr;
    const bool IsPrimaryDeclaration = TableEntry && TableEntry->File == File &&
                                      TableEntry->Offset == Ref.Offset;
    const bool IsDefinition = (Ref.Roles & role::Definition) ||
                              (IsLocal && IsDeclaration) ||
                              IsPrimaryDeclaration;

    const ByteRange NameRange = getNameRange(Ref);
    fillRange(NameRange, *OccurrenceMessage.mutable_range());
    OccurrenceMessage.set_symbol(State.Name);
    OccurrenceMessage.set_symbol_roles(IsDefinition
                                           ? int32_t{scip::Definition}
                                           : toScipReferenceRoles(Ref.Roles));
    if (IsDefinition && TableEntry)
      fillRange(getEnclosingRange(Ref, NameRange),
                *OccurrenceMessage.mutable_enclosing_range());
    emitOccurrence();

    if (!IsDefinition || std::exchange(State.HasSymbolInformation, true))
      return;
    if (TableEntry)
      fillSymbolInformation(Context, *TableEntry, State.Name, InfoMessage);
    else
      fillSymbolInformation(Context, makeLocalSymbol(Ref), State.Name,
                            InfoMessage);
    emitSymbolInformation();
  }

  ScipSymbol makeLocalSymbol(const Occurrence &Declaration) const {
    ScipSymbol Entry;
    Entry.Sym = Declaration.Target;
    Entry.Text.Signature = query::extractSignature(
        Lines.getText(), Declaration,
        query::getSymbolKind(Snapshot, Declaration.Target));
    return Entry;
  }

  ByteRange getNameRange(const Occurrence &Ref) const {
    const uint32_t Length = source::measureNameLength(
        Lines.getText().substr(Ref.Offset), Ref.Roles & role::Include);
    return {Ref.Offset, Ref.Offset + Length};
  }

  /// Returns the range of \p Declaration, extended to contain \p NameRange.
  ByteRange getEnclosingRange(const Occurrence &Declaration,
                              ByteRange NameRange) const {
    const ByteRange Extent =
        query::getDeclarationRange(Lines.getText(), Declaration);
    return {std::min(Extent.Begin, NameRange.Begin),
            std::max(Extent.End, NameRange.End)};
  }

  /// Converts \p Bytes to the format of Occurrence.range in scip.proto. Columns
  /// are in bytes, not counting a byte order mark.
  void fillRange(ByteRange Bytes,
                 google::protobuf::RepeatedField<int32_t> &Out) {
    assert(Out.empty() && "the range is filled once");
    for (const uint32_t Offset : {Bytes.Begin, Bytes.End}) {
      // Most offsets are on the same line as the previous one.
      if (Offset - CurrentLine.Offset >= CurrentLine.Text.size())
        CurrentLine = Lines.getLineAtOffset(Offset);
      const auto LineIndex = static_cast<int32_t>(CurrentLine.Number - 1);
      const bool HasBom =
          LineIndex == 0 && CurrentLine.Text.starts_with(source::ByteOrderMark);
      const uint32_t BomBytes = HasBom ? source::ByteOrderMark.size() : 0;
      if (Out.empty() || Out[0] != LineIndex)
        Out.Add(LineIndex);
      Out.Add(std::max(Offset - CurrentLine.Offset, BomBytes) - BomBytes);
    }
  }

  void emitOccurrence() {
    appendMessageField(OccurrenceBytes, scip::Document::kOccurrencesFieldNumber,
                       OccurrenceMessage);
    OccurrenceMessage.Clear();
  }

  void emitSymbolInformation() {
    appendMessageField(SymbolBytes, scip::Document::kSymbolsFieldNumber,
                       InfoMessage);
    InfoMessage.Clear();
  }

  /// Concatenates the fields of the document in the order of their numbers.
  std::string joinFields() const {
    scip::Document LeadingFields, TrailingFields;
    LeadingFields.set_relative_path(Path);
    const bool IsCpp = Context.HasCppUnit && !Path.ends_with(".c");
    TrailingFields.set_language(IsCpp ? "CPP" : "C");
    TrailingFields.set_position_encoding(scip::UTF8CodeUnitOffsetFromLineStart);

    const size_t ByteCount = LeadingFields.ByteSizeLong() +
                             OccurrenceBytes.size() + SymbolBytes.size() +
                             TrailingFields.ByteSizeLong();
    std::string Out;
    appendFieldHeader(Out, scip::Index::kDocumentsFieldNumber, ByteCount);
    Out.reserve(Out.size() + ByteCount);
    LeadingFields.AppendToString(&Out);
    Out.append(OccurrenceBytes).append(SymbolBytes);
    TrailingFields.AppendToString(&Out);
    return Out;
  }

  const ExportContext &Context;
  const IndexSnapshot &Snapshot;
  const FileIdx File;
  const std::string Path;
  const source::LineTable Lines;
  SourceLine CurrentLine;
  llvm::DenseMap<Symbol, SymbolState> SymbolStates;
  /// The elements being built. Both are empty between calls of addOccurrence().
  scip::Occurrence OccurrenceMessage;
  SymbolInformation InfoMessage;
  /// The serialized fields `occurrences` and `symbols`.
  std::string OccurrenceBytes, SymbolBytes;
};

void writeMetadata(const IndexSnapshot &Snapshot, llvm::raw_ostream &Out) {
  const std::string &Root = Snapshot.getRoot();
  scip::Index Message;
  scip::Metadata &Metadata = *Message.mutable_metadata();
  Metadata.mutable_tool_info()->set_name("xref");
  Metadata.mutable_tool_info()->set_version(XREF_VERSION);
  Metadata.set_project_root(encoding::makeFileUri(Root.empty() ? "/" : Root));
  Metadata.set_text_document_encoding(scip::UTF8);
  Out << Message.SerializeAsString();
}

void writeDocuments(const ExportContext &Context, llvm::ArrayRef<FileIdx> Files,
                    llvm::raw_ostream &Out) {
  constexpr size_t BatchSize = 64;
  while (!Files.empty()) {
    std::vector<std::string> Documents(std::min(Files.size(), BatchSize));
    support::parallelFor(Documents.size(), [&](size_t I) {
      if (isDocument(Context.Snapshot.getReader(), Files[I]))
        Documents[I] = DocumentEncoder(Context, Files[I]).encodeDocument();
    });
    for (const std::string &Document : Documents)
      Out << Document;
    Files = Files.drop_front(Documents.size());
  }
}

/// Writes the symbols whose primary declaration is not in a document.
void writeExternalSymbols(const ExportContext &Context,
                          llvm::raw_ostream &Out) {
  for (const ScipSymbol &Entry : Context.SymbolTable.getSymbols()) {
    if (isDocument(Context.Snapshot.getReader(), Entry.File))
      continue;
    scip::Index Message;
    fillSymbolInformation(Context, Entry,
                          Context.Names.getSymbolName(Entry.Sym),
                          *Message.add_external_symbols());
    Out << Message.SerializeAsString();
  }
}

} // namespace

void writeScip(const IndexSnapshot &Snapshot, llvm::raw_ostream &Out) {
  const IndexReader &Reader = Snapshot.getReader();
  const std::vector<FileIdx> Files = Reader.getPrimaryFiles();
  const ExportContext Context{Snapshot, ScipNames(Reader),
                              ScipSymbolTable(Snapshot, Files),
                              hasCppUnit(Reader)};
  writeMetadata(Snapshot, Out);
  writeDocuments(Context, Files, Out);
  writeExternalSymbols(Context, Out);
}

} // namespace xref::exporter
