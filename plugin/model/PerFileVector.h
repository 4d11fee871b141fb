//===- PerFileVector.h - A list of items for each source file -------------===//
// Consecutive items usually come from one file. All items therefore share one
// array, and each file has a linked list of its runs in that array.

#ifndef XREF_PLUGIN_MODEL_PERFILEVECTOR_H
#define XREF_PLUGIN_MODEL_PERFILEVECTOR_H

#include "plugin/adt/MmapVector.h"
#include "plugin/model/Records.h"

#include "llvm/ADT/ArrayRef.h"

#include <cassert>
#include <vector>

namespace xref::plugin::model {

template <class T> class PerFileVector {
public:
  explicit PerFileVector(size_t Capacity) { Items.reserve(Capacity); }

  void addItem(FileIdx File, const T &Item) {
    assert(File != FileIdx::None && "every item belongs to a file");
    if (File != CurrentFile)
      beginRun(File);
    Items.push_back(Item);
  }

  /// Returns the items of \p File in insertion order. The next call of
  /// addItem() or getFileItems() invalidates the result.
  llvm::ArrayRef<T> getFileItems(FileIdx File) {
    if (toUnderlying(File) >= RunsByFile.size())
      return {};
    uint32_t RunIndex = RunsByFile[toUnderlying(File)].FirstRun;
    if (RunIndex == NoRun)
      return {};
    if (Runs[RunIndex].NextRun == NoRun)
      return getRunItems(RunIndex);
    ConcatBuffer.clear();
    for (; RunIndex != NoRun; RunIndex = Runs[RunIndex].NextRun) {
      const llvm::ArrayRef<T> RunItems = getRunItems(RunIndex);
      ConcatBuffer.insert(ConcatBuffer.end(), RunItems.begin(), RunItems.end());
    }
    return {ConcatBuffer.data(), ConcatBuffer.size()};
  }

  llvm::ArrayRef<T> getAllItems() const { return {Items.data(), Items.size()}; }

private:
  static constexpr uint32_t NoRun = ~0U;

  struct Run {
    /// Index into Items. The run ends where the next element of Runs begins.
    uint32_t BeginIndex = 0;
    /// Index into Runs of the same file's next run.
    uint32_t NextRun = NoRun;
  };
  struct RunList {
    uint32_t FirstRun = NoRun, LastRun = NoRun;
  };

  void beginRun(FileIdx File) {
    CurrentFile = File;
    if (toUnderlying(File) >= RunsByFile.size())
      RunsByFile.resize(toUnderlying(File) + 1);
    RunList &FileRuns = RunsByFile[toUnderlying(File)];
    if (FileRuns.FirstRun == NoRun)
      FileRuns.FirstRun = Runs.size();
    else
      Runs[FileRuns.LastRun].NextRun = Runs.size();
    FileRuns.LastRun = Runs.size();
    Runs.push_back({static_cast<uint32_t>(Items.size())});
  }

  llvm::ArrayRef<T> getRunItems(uint32_t RunIndex) const {
    const size_t EndIndex = RunIndex + 1 < Runs.size()
                                ? Runs[RunIndex + 1].BeginIndex
                                : Items.size();
    return getAllItems().take_front(EndIndex).drop_front(
        Runs[RunIndex].BeginIndex);
  }

  adt::MmapVector<T> Items;
  /// Holds the result of getFileItems() for a file that has several runs.
  adt::MmapVector<T> ConcatBuffer;
  std::vector<Run> Runs;
  std::vector<RunList> RunsByFile;
  FileIdx CurrentFile = FileIdx::None;
};

} // namespace xref::plugin::model

#endif
