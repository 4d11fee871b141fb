//===- DocumentStore.h - Track the index and the editor's documents -------===//

#ifndef XREF_VIEWER_LSP_DOCUMENTSTORE_H
#define XREF_VIEWER_LSP_DOCUMENTSTORE_H

#include "support/FileStatus.h"
#include "viewer/lsp/DocumentView.h"
#include "viewer/lsp/Protocol.h"
#include "viewer/query/IndexSnapshot.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <cassert>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace xref::lsp {

/// Relates the indexed text of each file to its current text, which is the
/// editor's buffer if the file is open and otherwise the file on disk.
class DocumentStore {
public:
  /// The arguments are the values of --index and --root, and may be empty.
  DocumentStore(std::string IndexPath, std::string SourceRoot)
      : IndexPath(std::move(IndexPath)), SourceRoot(std::move(SourceRoot)) {}

  /// \p Path is spelled as the editor spells it, possibly through a symbolic
  /// link. It is ignored unless it is a directory.
  void setWorkspaceRoot(llvm::StringRef Path);
  /// Opens the index, or reopens it if a merge has replaced it. Returns whether
  /// the snapshot changed.
  llvm::Expected<bool> updateSnapshot();

  void openDocument(llvm::StringRef Uri, std::string Text);
  void changeDocument(llvm::StringRef Uri,
                      llvm::ArrayRef<TextDocumentContentChangeEvent> Changes);
  void closeDocument(llvm::StringRef Uri);

  // The following require that updateSnapshot() has succeeded.

  const query::IndexSnapshot &getSnapshot() const {
    assert(Snapshot && "updateSnapshot() has succeeded");
    return *Snapshot;
  }
  /// Returns nullopt if \p Uri is not a file in the index.
  std::optional<index::FileIdx> findFile(llvm::StringRef Uri) const;
  DocumentView createView(index::FileIdx File);
  /// Returns the offset of \p Cursor in the indexed text, or nullopt if its
  /// line has been edited.
  std::optional<uint32_t> mapToIndexedOffset(index::FileIdx File,
                                             Position Cursor);

  /// Returns the sorted files that were used since the previous call, are not
  /// open, and differ on disk from their indexed text.
  std::vector<index::FileIdx> takeModifiedFiles();

private:
  struct OpenDocument {
    std::string Uri, Text;
    /// Computed on demand, and reset when Text or the index changes.
    std::shared_ptr<const LineMapping> Mapping;
  };
  struct DiskFile {
    /// The status for which Mapping is valid. If unset, it must be recomputed.
    std::optional<support::FileStatus> Status;
    /// Null if the file is unmodified.
    std::shared_ptr<const LineMapping> Mapping;
  };

  llvm::Error openInitialIndex();
  OpenDocument *findOpenDocument(index::FileIdx File);
  /// Returns null if \p File is neither open nor modified on disk.
  std::shared_ptr<const LineMapping> getLineMapping(index::FileIdx File);
  std::shared_ptr<const LineMapping> getDiskLineMapping(index::FileIdx File);
  std::shared_ptr<const LineMapping>
  computeLineMapping(index::FileIdx File, std::string CurrentText) const;

  std::string IndexPath, SourceRoot;
  /// Without a trailing slash. The second has symbolic links resolved.
  std::string WorkspaceRoot, RealWorkspaceRoot;
  std::optional<query::SwapIndex> Index;
  std::shared_ptr<const query::IndexSnapshot> Snapshot;
  /// Keyed by path, because one path can be encoded as several URIs.
  std::map<std::string, OpenDocument> OpenDocuments;
  /// Computed on demand, and reset when a document is opened or closed or the
  /// index changes.
  std::optional<std::map<index::FileIdx, OpenDocument *>> OpenDocumentsByFile;
  std::map<index::FileIdx, DiskFile> DiskFiles;
  std::set<index::FileIdx> ModifiedFiles;
  std::map<index::FileIdx, NameRangeCache> NameRangeCaches;
};

} // namespace xref::lsp

#endif
