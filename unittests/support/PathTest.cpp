//===- PathTest.cpp - Table-driven tests of path and extension functions --===//

#include "support/Path.h"

#include "support/FileTypes.h"
#include "unittests/ScopedWorkingDirectory.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace xref::support {
namespace {

struct PathCase {
  const char *Directory, *Path, *ExpectedPath;
};

TEST(PathTest, JoinsAndNormalizesPaths) {
  const PathCase Cases[] = {
      {"/a", "b", "/a/b"},       {"/a/", "b/", "/a/b"},
      {"/a", "/b", "/b"},        {"/a", "", "/a"},
      {"/a", ".", "/a"},         {"/a/b", "../c/./d", "/a/c/d"},
      {"/a", "b//c", "/a/b/c"},  {"/a", "../../b", "/b"},
      {"/", "a", "/a"},          {"/", "", "/"},
      {"/a", ".git", "/a/.git"}, {"", "./a", "a"},
      {"a", "../../b", "../b"},
  };
  for (const auto &[Directory, Path, ExpectedPath] : Cases)
    EXPECT_EQ(joinPath(Directory, Path), ExpectedPath)
        << Directory << " and " << Path;
}

TEST(PathTest, ComputesRelativePaths) {
  const PathCase Cases[] = {
      {"/a", "/a/b/c", "b/c"},   {"/", "/a", "a"},
      {"/a", "/a", ""},          {"/a/b", "/a/c", "../c"},
      {"/a/b", "/c", "../../c"}, {"/a/b", "/a/bc", "../bc"},
  };
  for (const auto &[Directory, Path, ExpectedPath] : Cases)
    EXPECT_EQ(getRelativePath(Path, Directory), ExpectedPath)
        << Path << " from " << Directory;
}

TEST(PathTest, ComparesWholeComponentsForContainment) {
  EXPECT_TRUE(isWithinDirectory("/a", "/a"));
  EXPECT_TRUE(isWithinDirectory("/a/b", "/a"));
  EXPECT_TRUE(isWithinDirectory("/a/b", "/a/"));
  EXPECT_TRUE(isWithinDirectory("/a", "/"));
  EXPECT_FALSE(isWithinDirectory("/ab", "/a"));
  EXPECT_FALSE(isWithinDirectory("/a", "/a/b"));
  EXPECT_FALSE(isWithinDirectory("a", "/"));
}

TEST(PathTest, BuildsHiddenSiblingPaths) {
  EXPECT_EQ(getHiddenSiblingPath("a/b.idx", ".stamps"), "a/.b.idx.stamps");
  EXPECT_EQ(getHiddenSiblingPath("b", "-1"), ".b-1");
  EXPECT_EQ(getHiddenSiblingPath("/b", ""), "/.b");
}

TEST(PathTest, ResolvesSymbolicLinksInExistingPrefix) {
  const unittest::ScopedWorkingDirectory Directory;
  const std::string Root = Directory.getPath();
  std::filesystem::create_directories("target/sub");
  std::filesystem::create_directory_symlink("target/sub", "link");
  EXPECT_EQ(getRealPath(""), Root);
  EXPECT_EQ(getRealPath("link"), Root + "/target/sub");
  EXPECT_EQ(getRealPath("link/.."), Root + "/target");
  EXPECT_EQ(getRealPath("link/missing/a.c"), Root + "/target/sub/missing/a.c");
  EXPECT_EQ(getRealPath("missing/../a.c"), Root + "/a.c");
  EXPECT_EQ(getRealPath("/" + Root + "/link"), Root + "/target/sub");
}

TEST(FileTypesTest, ClassifiesByExtension) {
  enum class FileKind { Source, Header, Assembly, Other };
  struct FileCase {
    const char *Path;
    FileKind ExpectedKind;
  };
  const FileCase Cases[] = {
      {"a.c", FileKind::Source},        {"dir.h/a.cpp", FileKind::Source},
      {"a.pb.cc", FileKind::Source},    {"a.C", FileKind::Source},
      {"a.cppm", FileKind::Source},     {"a.mm", FileKind::Source},
      {"a.h", FileKind::Header},        {"a.tcc", FileKind::Header},
      {"a.S", FileKind::Assembly},      {"a.asm", FileKind::Assembly},
      {"a.c.o", FileKind::Other},       {"a.Cpp", FileKind::Other},
      {"llama.cpp/a", FileKind::Other}, {"c", FileKind::Other},
      {"a.", FileKind::Other},          {"", FileKind::Other},
  };
  for (const auto &[Path, ExpectedKind] : Cases) {
    SCOPED_TRACE(Path);
    EXPECT_EQ(hasSourceExtension(Path), ExpectedKind == FileKind::Source);
    EXPECT_EQ(hasHeaderExtension(Path), ExpectedKind == FileKind::Header);
    EXPECT_EQ(hasAssemblyExtension(Path), ExpectedKind == FileKind::Assembly);
  }
}

} // namespace
} // namespace xref::support
