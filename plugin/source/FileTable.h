//===- FileTable.h - The files that a translation unit has read -----------===//
// Also decides which of them are indexed.

#ifndef XREF_PLUGIN_SOURCE_FILETABLE_H
#define XREF_PLUGIN_SOURCE_FILETABLE_H

#include "plugin/model/Records.h"
#include "plugin/source/PathNormalizer.h"

#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/MemoryBuffer.h"

#include <algorithm>
#include <cassert>
#include <memory>
#include <string>
#include <vector>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace xref::plugin::source {

/// Selects the files to index.
struct FileFilter {
  bool ShouldIndexSystemHeaders = false;
  /// Valid glob patterns. A matching file is treated like a system header: the
  /// shard lists it, but has no chunk for it.
  std::vector<std::string> ExcludeGlobs;
};

/// A 64-bit Bloom filter of the offsets at which a line splice (a backslash and
/// a newline) directly precedes a token. It lets most location lookups avoid
/// reading the file's text.
class SpliceFilter {
public:
  /// Reports a possible splice at every offset.
  SpliceFilter() = default;
  explicit SpliceFilter(llvm::StringRef Text);

  bool mayHaveSplice(uint32_t Offset) const {
    return RegionMask & getRegionBit(Offset);
  }

private:
  static uint64_t getRegionBit(uint32_t Offset) {
    constexpr uint32_t RegionBytes = 512;
    return uint64_t{1} << (Offset / RegionBytes % 64);
  }

  uint64_t RegionMask = ~uint64_t{0};
};

class FileTable {
public:
  struct FileRecord {
    /// As returned by PathNormalizer.
    std::string Path;
    /// Its data is null until the file is loaded; use FileTable::getText().
    llvm::StringRef Text;
    /// 0 for a file that has not been lexed.
    uint64_t ContentHash = 0;
    SpliceFilter Splices;
    bool IsSystem = false;
    /// The FileFilter selects the file.
    bool IsInProject = false;
    /// How often the lexer has entered the file. It is 0 for a file that is
    /// known only through a precompiled header or a module.
    uint32_t LexCount = 0;
    /// The number of exitFile() calls before the first one for this file.
    uint32_t FirstExitOrder = ~0U;

    bool isIndexed() const { return IsInProject && LexCount; }
  };

  FileTable(clang::CompilerInstance &Compiler, const FileFilter &Filter);

  /// Called when the preprocessor begins to lex a file. Returns None for a
  /// buffer that is not on disk.
  model::FileIdx enterFile(const clang::SrcMgr::FileInfo &Info);
  /// Called when the preprocessor reaches the end of \p File.
  void exitFile(model::FileIdx File) {
    uint32_t &Order = Files[model::toUnderlying(File)].FirstExitOrder;
    Order = std::min(Order, ExitCount++);
  }

  /// Returns None for a buffer that is not on disk, such as the predefines.
  model::FileIdx getOrAddFile(const clang::SrcMgr::FileInfo &Info);
  model::FileIdx getOrAddFile(const clang::FileEntry *Entry,
                              llvm::StringRef SpelledPath);
  /// Adds the project's input files of precompiled headers and modules.
  void addImportedFiles();

  /// Sorted by FirstExitOrder, which approximates their declarations' order.
  std::vector<model::FileIdx> getIndexedHeaders() const;

  const FileRecord &operator[](model::FileIdx File) const {
    assert(model::toUnderlying(File) < size() && "file index is in range");
    return Files[model::toUnderlying(File)];
  }
  size_t size() const { return Files.size(); }
  bool isIndexed(model::FileIdx File) const {
    return File != model::FileIdx::None && (*this)[File].isIndexed();
  }
  bool isInProject(model::FileIdx File) const {
    return File != model::FileIdx::None && (*this)[File].IsInProject;
  }

  /// Returns NUL-terminated text, which is empty if the file cannot be read.
  llvm::StringRef getText(model::FileIdx File) {
    assert(model::toUnderlying(File) < size() && "file index is in range");
    FileRecord &Record = Files[model::toUnderlying(File)];
    return Record.Text.data() ? Record.Text : loadText(Record);
  }
  uint64_t getContentHash(model::FileIdx File);
  const PathNormalizer &getPathNormalizer() const { return Normalizer; }

private:
  model::FileIdx addFile(const clang::FileEntry *Entry,
                         llvm::StringRef SpelledPath, bool WasOpened);
  bool isSystemFile(const clang::FileEntry *Entry,
                    llvm::StringRef SpelledPath) const;
  bool isExcluded(llvm::StringRef Path) const;
  llvm::StringRef loadText(FileRecord &Record);

  clang::CompilerInstance &Compiler;
  /// Must outlive the table: the patterns refer to its strings.
  const FileFilter &Filter;
  std::vector<llvm::GlobPattern> ExcludePatterns;
  PathNormalizer Normalizer;
  std::vector<FileRecord> Files;
  uint32_t ExitCount = 0;
  llvm::DenseMap<const clang::FileEntry *, model::FileIdx> IndexByFileEntry;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> OwnedBuffers;
};

} // namespace xref::plugin::source

#endif
