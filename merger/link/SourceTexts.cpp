//===- SourceTexts.cpp - Store the source text of the output's files ------===//

#include "merger/link/SourceTexts.h"

#include "support/Algorithm.h"
#include "support/Hash.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/TimeProfiler.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace xref::merger::link {

using index::Diagnostic;
using index::DiagnosticCode;
using index::FileIdx;
using index::FileRecord;

namespace {

/// Threads may store different paths at once.
struct TextCollector {
  const context::LinkContext &Ctx;
  const OutputOrder &Order;
  context::SourceTree &Tree;
  OutputFiles &Files;
  FileTable<index::EncodedText> &Texts;

  bool copyTextFromIndex(FileIdx File) {
    for (const InputFileRef InputFile : Order.InputFileRefs[File]) {
      const index::IndexReader &Reader = Ctx.getReader(InputFile.Input);
      if (!Reader.isPrimaryVersion(InputFile.File))
        continue;
      const FileRecord &Record = Reader.getFileRecord(InputFile.File);
      Files[File].TextBytes = Record.TextBytes;
      Files[File].Text = Reader.getBytes(Record.Text);
      Files[File].BloomFilters = {&Reader, InputFile.File};
      return true;
    }
    return false;
  }

  /// Returns false if the file has changed since it was hashed.
  bool readTextFromDisk(FileIdx File) {
    const std::optional<std::string> Text = Tree.readFile(Files[File].Path);
    if (!Text || support::hashBytes(*Text) != Files[File].Hash)
      return false;
    Texts[File] = index::encodeText(*Text);
    Files[File].TextBytes = Text->size();
    Files[File].Text = Texts[File].Text;
    Files[File].BloomFilters.NewFilters = Texts[File].BloomFilters;
    return true;
  }

  /// Stores the text of one of the \p Versions of a path: the one on disk, or
  /// else the first that an input index has.
  std::vector<Diagnostic> storePrimaryVersion(ArrayRef<FileIdx> Versions) {
    const StringRef Path = Files[Versions.front()].Path;
    const std::optional<uint64_t> DiskHash = Tree.getFileHash(Path);
    std::vector<Diagnostic> Diagnostics;
    const FileIdx *PrimaryIt = llvm::find_if(Versions, [&](FileIdx File) {
      return Files[File].Hash == DiskHash &&
             (copyTextFromIndex(File) || readTextFromDisk(File));
    });
    if (PrimaryIt == Versions.end()) {
      PrimaryIt = llvm::find_if(
          Versions, [&](FileIdx File) { return copyTextFromIndex(File); });
      if (PrimaryIt != Versions.end() && DiskHash) {
        Files[*PrimaryIt].Flags |= FileRecord::IsSourceModified;
        Diagnostics.push_back(
            index::makeDiagnostic(DiagnosticCode::ModifiedSource, Path));
      }
    }

    const bool HasPrimaryVersion = PrimaryIt != Versions.end();
    for (const FileIdx File : Versions) {
      if (HasPrimaryVersion && File == *PrimaryIt)
        Files[File].Flags |= FileRecord::IsPrimary;
      else if (Files[File].OccurrenceCount)
        Diagnostics.push_back(index::makeDiagnostic(
            HasPrimaryVersion ? DiagnosticCode::OmittedVersion
                              : DiagnosticCode::UnavailableSource,
            Path));
    }
    return Diagnostics;
  }
};

} // namespace

FileTable<index::EncodedText>
storeSourceTexts(const context::LinkContext &Ctx, const OutputOrder &Order,
                 const FileTable<LinkedRefBlock> &Blocks,
                 ArrayRef<uint64_t> IncludedPathHashes,
                 context::SourceTree &Tree, OutputFiles &Files,
                 std::vector<Diagnostic> &Diagnostics,
                 context::ProgressReporter &Progress) {
  const llvm::TimeTraceScope TimeScope("Store source texts");
  llvm::DenseSet<uint64_t> IncludedPathKeys(IncludedPathHashes.size());
  for (const uint64_t PathHash : IncludedPathHashes)
    IncludedPathKeys.insert(context::makeDenseMapKey(PathHash));
  std::vector<FileIdx> FilesNeedingText;
  for (const FileIdx File : Files.getIndices()) {
    const uint64_t PathHash = Ctx.Versions[Order.Files[File]].PathHash;
    if (!Blocks[File].IdMap.Chunks.empty() ||
        (Files[File].Flags & FileRecord::IsTracked) ||
        IncludedPathKeys.contains(context::makeDenseMapKey(PathHash)))
      FilesNeedingText.push_back(File);
  }
  const std::vector<ArrayRef<FileIdx>> VersionGroups =
      support::groupConsecutive(ArrayRef(FilesNeedingText),
                                [&](FileIdx File) { return Files[File].Path; });

  FileTable<index::EncodedText> Texts(Files.size());
  TextCollector Collector{Ctx, Order, Tree, Files, Texts};
  std::vector<std::vector<Diagnostic>> GroupDiagnostics(VersionGroups.size());
  Progress.runParallelLoop("storing text", VersionGroups.size(), [&](size_t I) {
    GroupDiagnostics[I] = Collector.storePrimaryVersion(VersionGroups[I]);
  });
  for (const std::vector<Diagnostic> &PathDiagnostics : GroupDiagnostics)
    llvm::append_range(Diagnostics, PathDiagnostics);
  return Texts;
}

} // namespace xref::merger::link
