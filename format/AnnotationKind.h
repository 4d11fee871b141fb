//===- AnnotationKind.h - The kinds of annotations in shards and indexes --===//
// An annotation is a fact at a source position, with a list of symbols and an
// opaque payload. The merger relocates and deduplicates annotations of any
// kind, and readers skip the kinds that they do not know, so adding a kind does
// not change a format version. annotations.proto defines each kind's payload.

#ifndef XREF_FORMAT_ANNOTATIONKIND_H
#define XREF_FORMAT_ANNOTATIONKIND_H

#include <array>
#include <cstdint>

namespace xref::format {

/// The numeric values are stored in shards and indexes, and are never reused.
enum class AnnotationKind : uint32_t { None = 0, Deprecation = 1 };

/// The kinds that this version of the plugin records, sorted. Each unit stores
/// the list, so a query can tell "not recorded" from "none".
constexpr std::array RecordedAnnotationKinds{AnnotationKind::Deprecation};

} // namespace xref::format

#endif
