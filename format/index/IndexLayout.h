//===- IndexLayout.h - The fixed-size records of an index file ------------===//
// An index file is:
//
//   IndexHeader
//   data            blobs, sections and the section table, in any order, each
//                   located by a Span
//   page checksums  32 bits for every PageBytes of the header and the data
//
// Of a file's blobs, only the small id map contains index-wide numbers, so a
// merge copies the other blobs of an unchanged file verbatim.

#ifndef XREF_FORMAT_INDEX_INDEXLAYOUT_H
#define XREF_FORMAT_INDEX_INDEXLAYOUT_H

#include "llvm/Support/Endian.h"

#include <string_view>
#include <utility>

namespace xref::index {

/// One version of one path.
enum class FileIdx : uint32_t {};
/// A row of the symbol table. All locals of one name and kind share a row.
enum class SymbolIdx : uint32_t {};
enum class ChunkIdx : uint32_t {};
enum class UnitIdx : uint32_t {};

constexpr std::string_view IndexMagic = "xrefindx";
constexpr uint32_t IndexVersion = 3;
constexpr size_t PageBytes = 4096;

using llvm::support::ulittle32_t;
using llvm::support::ulittle64_t;

struct Span {
  ulittle64_t Offset; // Bytes from the start of the index.
  ulittle64_t Size;   // Bytes, not records.
};

/// The tag of a section. Values are stored, so a new one is added at the end.
/// A reader skips unknown tags, and treats an absent section as empty.
enum class Section : uint32_t {
  Files,                // FileRecord, sorted by path and then hash.
  Chunks,               // ChunkRecord, sorted by owning file and then key.
  Units,                // UnitRecord, sorted by main file and then digest.
  SymbolIds,            // ulittle64_t for each row of the symbol table.
  SymbolBlockOffsets,   // ulittle64_t offsets into SymbolRecords.
  SymbolRecords,        // See SymbolTable.h.
  NameBloomIndex,       // See NameBloomIndex.h.
  MultiplyDefinedTypes, // Sorted ulittle32_t; see hasMultipleDefinitions.
  Diagnostics,          // See Diagnostic.h.
  FirstBlockIndices,    // See TextBloomIndex.h.
  TextBloomIndex,       // See TextBloomIndex.h.
  AnnotationCoverage,   // AnnotationCoverageRecord, sorted by kind.

  Count
};

struct SectionEntry {
  ulittle32_t Tag; // A Section.
  Span Contents;
};

/// The fields before SectionTable have these offsets in every version.
struct IndexHeader {
  char Magic[8];
  ulittle32_t Version;
  ulittle32_t DiagnosticCount; // Those that affect query results.
  ulittle64_t DataBytes;       // The offset of the page checksums.
  ulittle64_t OccurrenceCount; // In primary versions of files.
  Span SectionTable;           // SectionEntry, with distinct tags.
};

struct FileRecord {
  enum : uint32_t {
    /// The version of its path that has text and that queries use.
    IsPrimary = 1,
    /// A unit has a chunk for it, so it is not a system or excluded header.
    IsIndexed = 2,
    /// It is in a build directory or outside the root, so it may be absent.
    IsOutsideSourceTree = 4,
    /// It was added by --all-files.
    IsTracked = 8,
    /// The file on disk already had different contents during the merge.
    IsSourceModified = 16,
  };

  ulittle64_t Hash; // XXH3-64 of the text.
  ulittle32_t Flags;
  ulittle32_t TextBytes;
  ulittle32_t OccurrenceCount;
  // Relative to the root, or absolute. Paths are contiguous and in file order.
  Span Path;
  Span Text;        // See TextBlocks.h.
  Span Annotations; // See AnnotationBlock.h.
  Span IdMap;       // See LocalIdMap.h.
  Span RefBlock;    // See RefBlock.h.
  Span Provenance;  // See RefBlock.h.
};

struct ChunkRecord {
  ulittle32_t OwningFile; // A FileIdx.
  ulittle64_t Key;        // A hash of the chunk and the files in its list.
};

/// Summarizes UnitDetails::AnnotationKinds over all units.
struct AnnotationCoverageRecord {
  ulittle32_t Kind;      // A format::AnnotationKind.
  ulittle32_t UnitCount; // The units whose plugin records this kind.
};

struct UnitRecord {
  ulittle32_t MainFile; // A FileIdx.
  ulittle64_t Digest;   // A hash of the unit's files and chunks.
  Span Details;         // See UnitTable.h.
};

static_assert(sizeof(IndexHeader) == 48 && sizeof(SectionEntry) == 20 &&
                  sizeof(FileRecord) == 116 && sizeof(ChunkRecord) == 12 &&
                  sizeof(UnitRecord) == 28,
              "a new layout needs a new IndexVersion and a migration");
static_assert(alignof(IndexHeader) == 1 && alignof(SectionEntry) == 1 &&
                  alignof(FileRecord) == 1,
              "records are read in place");

} // namespace xref::index

#endif
