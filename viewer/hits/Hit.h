//===- Hit.h - A position in a query result, and its JSON schema ----------===//

#ifndef XREF_VIEWER_HITS_HIT_H
#define XREF_VIEWER_HITS_HIT_H

#include "viewer/query/IndexSnapshot.h"
#include "viewer/query/Model.h"
#include "viewer/source/LineTable.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace xref::hits {

/// A source position in a query result. It is printed as one line.
struct Hit {
  index::FileIdx File{};
  uint32_t Offset = 0;
  /// Unset for a text match that is not a reference to a symbol.
  std::optional<query::Occurrence> ResolvedRef;
  /// The number of bytes to highlight, or 0 to highlight the name at Offset.
  uint32_t Length = 0;
  /// Printed after the source line, such as "(recursive)". Not in JSON output.
  std::string Note;
  /// The title of the hit's section, if the result has sections.
  llvm::StringRef SectionTitle;
  /// Query-specific members of the JSON object.
  std::map<llvm::StringRef, llvm::json::Value> ExtraJsonFields;
  /// The nesting level in an outline.
  unsigned IndentLevel = 0;
  /// The line that contains Offset, if the query has already read it.
  std::optional<source::SourceLine> CachedLine;

  static Hit createFromOccurrence(const query::Occurrence &Ref) {
    return {Ref.File, Ref.Offset, Ref};
  }

  /// \p Lines reads File. The result is valid until its next use.
  source::SourceLine readLine(source::LineReader &Lines) const {
    return CachedLine ? *CachedLine : Lines.getLineAtOffset(Offset);
  }
};

/// A source line split around the name of a hit.
struct Excerpt {
  /// \p Result is on \p Line.
  Excerpt(const source::SourceLine &Line, const Hit &Result);

  Excerpt &trimWhitespace() {
    Prefix = Prefix.ltrim();
    Suffix = Suffix.rtrim();
    return *this;
  }

  llvm::StringRef Prefix, Name, Suffix;
  /// "..." if the prefix or suffix was truncated, else empty.
  llvm::StringRef LeadingEllipsis, TrailingEllipsis;
};

/// Writes the object that docs/commands.md specifies for \p Result, which is on
/// \p Line.
void writeHitJson(llvm::json::OStream &Json,
                  const query::IndexSnapshot &Snapshot,
                  const source::SourceLine &Line, const Hit &Result);

} // namespace xref::hits

#endif
