//===- IndexReader.h - Read the sections and records of an index ----------===//

#ifndef XREF_FORMAT_INDEX_INDEXREADER_H
#define XREF_FORMAT_INDEX_INDEXREADER_H

#include "format/index/PagedBuffer.h"

#include <array>
#include <optional>

namespace xref::index {

/// Reads the current version of the format; migration::openIndex reads any
/// released one. Thread-safe.
///
/// An out-of-range index marks the reader corrupt and yields a zeroed record;
/// see PagedBuffer.
class IndexReader : public PagedBuffer {
public:
  static llvm::Expected<std::unique_ptr<IndexReader>>
  open(std::unique_ptr<llvm::MemoryBuffer> Buffer);

  const Span &getSectionSpan(Section Tag) const {
    return Sections[std::to_underlying(Tag)];
  }
  using PagedBuffer::getBytes;
  llvm::StringRef getBytes(Section Tag) const {
    return getBytes(getSectionSpan(Tag));
  }
  /// \p Offset is relative to the start of the section.
  llvm::StringRef getBytes(Section Tag, uint64_t Offset, uint64_t Size) const {
    const Span &Range = getSectionSpan(Tag);
    if (Offset <= Range.Size && Size <= Range.Size - Offset)
      return getBytes(Range.Offset + Offset, Size);
    markCorrupt();
    return "";
  }

  template <class T> uint32_t getRecordCount(Section Tag) const {
    return getSectionSpan(Tag).Size / sizeof(T);
  }
  template <class T> const T &getRecord(Section Tag, uint64_t Index) const {
    static const T ZeroRecord{};
    const llvm::StringRef Bytes = getBytes(Tag, Index * sizeof(T), sizeof(T));
    return Bytes.empty() ? ZeroRecord
                         : *reinterpret_cast<const T *>(Bytes.data());
  }

  uint32_t getFileCount() const {
    return getRecordCount<FileRecord>(Section::Files);
  }
  uint32_t getChunkCount() const {
    return getRecordCount<ChunkRecord>(Section::Chunks);
  }
  uint32_t getUnitCount() const {
    return getRecordCount<UnitRecord>(Section::Units);
  }
  uint32_t getSymbolCount() const {
    return getRecordCount<ulittle64_t>(Section::SymbolIds);
  }

  const FileRecord &getFileRecord(FileIdx File) const {
    return getRecord<FileRecord>(Section::Files, std::to_underlying(File));
  }
  const ChunkRecord &getChunkRecord(ChunkIdx Chunk) const {
    return getRecord<ChunkRecord>(Section::Chunks, std::to_underlying(Chunk));
  }
  const UnitRecord &getUnitRecord(UnitIdx Unit) const {
    return getRecord<UnitRecord>(Section::Units, std::to_underlying(Unit));
  }

  FileIdx getOwningFile(ChunkIdx Chunk) const {
    return FileIdx{uint32_t{getChunkRecord(Chunk).OwningFile}};
  }
  FileIdx getMainFile(UnitIdx Unit) const {
    return FileIdx{uint32_t{getUnitRecord(Unit).MainFile}};
  }
  llvm::StringRef getPath(FileIdx File) const {
    return getBytes(getFileRecord(File).Path);
  }
  bool isPrimaryVersion(FileIdx File) const {
    return getFileRecord(File).Flags & FileRecord::IsPrimary;
  }
  bool isIndexed(FileIdx File) const {
    return getFileRecord(File).Flags & FileRecord::IsIndexed;
  }

  /// Returns the primary version of each path that has one, sorted by path.
  std::vector<FileIdx> getPrimaryFiles() const;
  /// Returns those whose path contains \p Substring, ignoring ASCII case.
  std::vector<FileIdx>
  findPrimaryFilesBySubstring(llvm::StringRef Substring) const;
  /// Returns every version of \p Path that a unit read, primary or not.
  std::vector<FileIdx> findFileVersions(llvm::StringRef Path) const;
  std::optional<FileIdx> findPrimaryVersion(llvm::StringRef Path) const;

private:
  explicit IndexReader(std::unique_ptr<llvm::MemoryBuffer> Contents);

  std::array<Span, std::to_underlying(Section::Count)> Sections{};
};

} // namespace xref::index

#endif
