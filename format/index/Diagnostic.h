//===- Diagnostic.h - The problems that a merge stores in its index -------===//
// A diagnostic is stored as data, and formatMessage turns it into English. The
// section is a sequence of:
//
//   kind, path, code name, argument count, (name, value) for each argument
//
// Codes are stored by name, so an unknown one still prints and survives a join.

#ifndef XREF_FORMAT_INDEX_DIAGNOSTIC_H
#define XREF_FORMAT_INDEX_DIAGNOSTIC_H

#include "format/index/IndexReader.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>
#include <string>

namespace xref::index {

/// The documented categories. The numeric values are stored.
enum class DiagnosticKind : uint8_t {
  /// A compiled source file has no shard.
  MissingShard,
  /// A unit was compiled from text that differs from the files on disk.
  StaleShard,
  /// A shard could not be read.
  CorruptShard,
  /// A file's occurrences are omitted because their text is unavailable.
  SourceUnavailable,
  /// A file's stored text is from an input index and differs from the disk's.
  SourceModified,
  /// A shard is omitted because its source file is deleted or no longer built.
  OrphanedShard,
  Last = OrphanedShard,
};

/// Returns the documented label, such as "missing" or "old text".
llvm::StringRef getDiagnosticLabel(DiagnosticKind Kind);

/// docs/merging.md lists the name, the path and the arguments of each.
enum class DiagnosticCode : uint8_t {
  ObjectWithoutShard,
  UnknownObjectWithoutShard,
  SourceWithoutShard,
  CommandWithoutShard,
  UndefinedSymbols,
  StaleIndexUnit,
  StaleSidecarShard,
  StaleEmbeddedShard,
  UnreadableShard,
  UnavailableSource,
  OmittedVersion,
  ModifiedSource,
  DeletedSource,
  ObsoleteObject,
  MovedSource,
  Last = MovedSource,
};

using DiagnosticArguments = std::map<std::string, std::string, std::less<>>;

struct Diagnostic {
  DiagnosticKind Kind{};
  /// The source file, shard or object, relative to the root. May be empty.
  std::string Path;
  /// The name of a DiagnosticCode, unless another version of xref wrote it.
  std::string Code;
  DiagnosticArguments Arguments;

  /// Returns whether query results may be incomplete or out of date.
  bool affectsQueryResults() const {
    return Kind != DiagnosticKind::OrphanedShard;
  }
  /// Returns "LABEL: PATH", the cause and the fix.
  std::string formatMessage() const;
  auto operator<=>(const Diagnostic &) const = default;
};

Diagnostic makeDiagnostic(DiagnosticCode Code, llvm::StringRef Path,
                          DiagnosticArguments Arguments = {});
/// Returns a diagnostic whose message after the path is \p Text.
Diagnostic makeUnstructuredDiagnostic(DiagnosticKind Kind, llvm::StringRef Path,
                                      llvm::StringRef Text);

std::string encodeDiagnostics(llvm::ArrayRef<Diagnostic> Diagnostics);
std::vector<Diagnostic> readDiagnostics(const IndexReader &Index);

} // namespace xref::index

#endif
