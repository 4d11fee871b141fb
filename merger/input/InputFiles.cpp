//===- InputFiles.cpp - Expand the PATH arguments into input files --------===//

#include "merger/input/InputFiles.h"

#include "format/index/IndexLayout.h"
#include "format/shard/ShardLayout.h"
#include "format/shard/ShardReader.h"
#include "merger/context/SourceTree.h"
#include "support/Algorithm.h"
#include "support/Error.h"
#include "support/FileTypes.h"
#include "support/Parallel.h"
#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <map>

using llvm::Error;
using llvm::StringRef;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace xref::merger::input {
namespace {

constexpr llvm::StringLiteral DatabaseName = "compile_commands.json";

bool canEmbedShards(StringRef Basename) {
  return support::hasExtension(Basename, {"o", "obj", "lo", "os", "bc", "a",
                                          "lib", "pch", "gch", "pcm"});
}

/// Returns whether CMake or Meson compiles its compiler checks in \p Directory.
bool isProbeDirectory(StringRef Directory) {
  const StringRef CMakeSuffix =
      Directory.substr(Directory.find("/CMakeFiles/"));
  return Directory.contains("/meson-private") ||
         CMakeSuffix.contains("/CompilerId") ||
         CMakeSuffix.contains("/CMakeTmp") ||
         CMakeSuffix.contains("/CMakeScratch");
}

StringRef removeShardSuffix(StringRef Path) {
  Path.consume_back(shard::ShardSuffix);
  return Path;
}

std::string resolveInputPath(StringRef Path) {
  return support::joinPath(support::getRealPath(path::parent_path(Path)),
                           path::filename(Path));
}

/// Returns the distinct \p Paths that exist, sorted.
std::vector<InputFile> statExistingFiles(std::vector<std::string> Paths) {
  support::sortAndUnique(Paths);
  std::vector<InputFile> Files;
  for (const std::string &Path : Paths)
    if (const auto Status = support::statFile(Path))
      Files.push_back({Path, Status});
  return Files;
}

class InputFinder {
public:
  Error addPath(StringRef Path) {
    if (Path.starts_with("@") && !fs::exists(Path))
      return addListFile(Path.drop_front());
    if (fs::is_directory(Path)) {
      addDirectory(support::getRealPath(Path));
      return Error::success();
    }
    if (fs::is_regular_file(Path))
      return addFile(Path);
    return support::makeError(
        Path + (fs::exists(Path) ? " is not a regular file or a directory"
                                 : " does not exist"));
  }

  InputFiles takeInputs() {
    InputFiles Inputs{.Indexes = statExistingFiles(IndexPaths),
                      .Databases = statExistingFiles(DatabasePaths)};
    for (ShardInput &Input : llvm::make_second_range(InputsByObjectPath))
      Inputs.Shards.push_back(std::move(Input));
    support::parallelFor(Inputs.Shards.size(), [&](size_t I) {
      ShardInput &Input = Inputs.Shards[I];
      for (InputFile *File : {&Input.Object, &Input.SidecarShard})
        if (!File->Path.empty())
          File->Status = support::statFile(File->Path);
    });
    std::erase_if(Inputs.Shards, [](const ShardInput &Input) {
      return !Input.Object.Status && !Input.SidecarShard.Status;
    });
    return Inputs;
  }

private:
  /// Classifies the file by its first bytes or by its name, so that a corrupt
  /// shard or index is reported as one.
  Error addFile(StringRef Path) {
    const auto HeaderBuffer =
        llvm::MemoryBuffer::getFileSlice(Path, shard::ShardHeaderBytes, 0);
    if (!HeaderBuffer)
      return llvm::createFileError(Path, HeaderBuffer.getError());
    const StringRef Header = (*HeaderBuffer)->getBuffer();
    const std::string InputPath = resolveInputPath(Path);
    if (Header.starts_with(index::IndexMagic) || Path.ends_with(".idx"))
      IndexPaths.push_back(InputPath);
    else if (path::filename(Path) == DatabaseName)
      DatabasePaths.push_back(InputPath);
    else if (shard::startsWithShard(Header) ||
             Path.ends_with(shard::ShardSuffix))
      addSidecarShard(InputPath);
    else
      addObjectAndSidecarShard(InputPath);
    return Error::success();
  }

  void addSidecarShard(const std::string &Path) {
    InputsByObjectPath[removeShardSuffix(Path).str()].SidecarShard.Path = Path;
  }

  void addObjectAndSidecarShard(const std::string &Path) {
    InputsByObjectPath[Path] = {{Path},
                                {Path + std::string(shard::ShardSuffix)}};
  }

  void addDirectory(const std::string &TopDirectory) {
    DatabasePaths.push_back(support::joinPath(TopDirectory, DatabaseName));
    context::walkDirectory(
        TopDirectory, [&](StringRef Directory, StringRef Basename) {
          if (Basename == "CMakeCache.txt" || Basename == "build.ninja")
            DatabasePaths.push_back(support::joinPath(Directory, DatabaseName));
          const bool IsShard = Basename.ends_with(shard::ShardSuffix);
          if ((!IsShard && !canEmbedShards(Basename)) ||
              isProbeDirectory(Directory))
            return;
          const std::string Path = support::joinPath(Directory, Basename);
          if (IsShard)
            addSidecarShard(Path);
          else
            InputsByObjectPath[Path].Object.Path = Path;
        });
  }

  Error addListFile(StringRef ListPath) {
    const auto Buffer = llvm::MemoryBuffer::getFile(ListPath);
    if (!Buffer)
      return llvm::createFileError(ListPath, Buffer.getError());
    DatabasePaths.push_back(support::joinPath(
        support::getRealPath(path::parent_path(ListPath)), DatabaseName));
    for (llvm::line_iterator Line(**Buffer); !Line.is_at_eof(); ++Line) {
      if (!fs::exists(*Line))
        addObjectAndSidecarShard(resolveInputPath(*Line));
      else if (Error Err = addPath(*Line))
        return Err;
    }
    return Error::success();
  }

  std::map<std::string, ShardInput> InputsByObjectPath;
  std::vector<std::string> IndexPaths, DatabasePaths;
};

} // namespace

StringRef ShardInput::getObjectPath() const {
  return Object.Path.empty() ? removeShardSuffix(SidecarShard.Path)
                             : StringRef(Object.Path);
}

llvm::Expected<InputFiles> findInputs(llvm::ArrayRef<std::string> Paths) {
  InputFinder Finder;
  for (const std::string &Path : Paths)
    if (Error Err = Finder.addPath(Path))
      return Err;
  return Finder.takeInputs();
}

} // namespace xref::merger::input
