//===- TestFiles.h - Create the input files of a test ---------------------===//

#ifndef XREF_UNITTESTS_MERGER_TESTFILES_H
#define XREF_UNITTESTS_MERGER_TESTFILES_H

#include <filesystem>
#include <fstream>
#include <string_view>

namespace xref::unittest {

/// Creates the parent directories of \p Path if they do not exist.
inline void writeTestFile(const std::filesystem::path &Path,
                          std::string_view Text) {
  if (Path.has_parent_path())
    std::filesystem::create_directories(Path.parent_path());
  std::ofstream(Path) << Text;
}

} // namespace xref::unittest

#endif
