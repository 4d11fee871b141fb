//===- IndexSnapshotTest.cpp - Test the search for an index file ----------===//

#include "viewer/query/IndexSnapshot.h"

#include "unittests/ScopedWorkingDirectory.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace xref::query {
namespace {

TEST(IndexSnapshotTest, FindsIndexFromStartDirectory) {
  const unittest::ScopedWorkingDirectory Directory;
  unsetenv("XREF_INDEX");
  for (const char *Path : {"a/build", "a/src/lib", "b/build", "c"})
    std::filesystem::create_directories(Path);
  for (const char *Path :
       {"xref.idx", "a/build/xref.idx", "b/xref.idx", "b/build/xref.idx"})
    ASSERT_TRUE(std::ofstream(Path).is_open());

  const struct {
    const char *StartDirectory, *ExpectedPath;
  } TestCases[] = {
      {".", "xref.idx"},
      {"a/src/lib", "a/build/xref.idx"},
      {"b", "b/xref.idx"},
      {"c", "xref.idx"},
  };
  for (const auto &[StartDirectory, ExpectedPath] : TestCases)
    EXPECT_EQ(llvm::cantFail(IndexSnapshot::findIndexPath("", StartDirectory)),
              Directory.getPath() + "/" + ExpectedPath)
        << StartDirectory;
  EXPECT_EQ(llvm::cantFail(IndexSnapshot::findIndexPath("other.idx", "b")),
            "other.idx");
}

} // namespace
} // namespace xref::query
