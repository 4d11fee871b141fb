//===- InputFiles.h - Expand the PATH arguments into input files ----------===//

#ifndef XREF_MERGER_INPUT_INPUTFILES_H
#define XREF_MERGER_INPUT_INPUTFILES_H

#include "support/FileStatus.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace xref::merger::input {

struct InputFile {
  std::string Path;
  /// Unset if the file does not exist.
  std::optional<support::FileStatus> Status;

  bool operator==(const InputFile &) const = default;
};

/// An object or archive, its sidecar shard OBJECT.xref, or both.
struct ShardInput {
  InputFile Object, SidecarShard;

  /// Returns the path of the object, whether or not it exists.
  llvm::StringRef getObjectPath() const;
  bool operator==(const ShardInput &) const = default;
};

/// Every list is sorted. Every path is absolute, with symbolic links resolved
/// in all but the last component, because a link's name is its object's name.
struct InputFiles {
  std::vector<ShardInput> Shards;
  std::vector<InputFile> Indexes;
  /// The compile_commands.json files.
  std::vector<InputFile> Databases;
};

/// Each of \p Paths is a directory, shard, object, archive, index or
/// compile_commands.json, or is @FILE, where FILE lists one path per line. A
/// listed path that does not exist is taken to be an object that is not built.
llvm::Expected<InputFiles> findInputs(llvm::ArrayRef<std::string> Paths);

} // namespace xref::merger::input

#endif
