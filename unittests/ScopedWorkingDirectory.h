//===- ScopedWorkingDirectory.h - Run a test in an empty directory --------===//

#ifndef XREF_UNITTESTS_SCOPEDWORKINGDIRECTORY_H
#define XREF_UNITTESTS_SCOPEDWORKINGDIRECTORY_H

#include <cstdlib>
#include <filesystem>
#include <string>
#include <system_error>

namespace xref::unittest {

/// Creates a temporary directory and makes it the process's working directory.
/// The destructor restores the previous one and removes the directory.
class ScopedWorkingDirectory {
public:
  ScopedWorkingDirectory() {
    std::string Template =
        std::filesystem::temp_directory_path() / "xref-test-XXXXXX";
    if (!mkdtemp(Template.data()))
      throw std::system_error(errno, std::generic_category(), Template);
    Path = std::filesystem::canonical(Template);
    std::filesystem::current_path(Path);
  }
  ScopedWorkingDirectory(const ScopedWorkingDirectory &) = delete;
  ~ScopedWorkingDirectory() {
    std::error_code IgnoredError;
    std::filesystem::current_path(PreviousPath, IgnoredError);
    std::filesystem::remove_all(Path, IgnoredError);
  }

  /// Absolute, with no symbolic links.
  std::string getPath() const { return Path; }

private:
  const std::filesystem::path PreviousPath = std::filesystem::current_path();
  std::filesystem::path Path;
};

} // namespace xref::unittest

#endif
