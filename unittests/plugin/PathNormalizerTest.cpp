//===- PathNormalizerTest.cpp - Test the paths that a shard records -------===//

#include "plugin/source/PathNormalizer.h"

#include "unittests/ScopedWorkingDirectory.h"

#include <gtest/gtest.h>

#include <filesystem>

namespace xref::plugin::source {
namespace {

namespace fs = std::filesystem;

/// Runs in ROOT/project/build. ROOT/link is a symbolic link to ROOT/project.
class PathNormalizerTest : public testing::Test {
protected:
  PathNormalizerTest() {
    for (const char *Path : {"project/build", "project/src", "sysroot"})
      fs::create_directories(Path);
    fs::create_directory_symlink("project", "link");
    fs::current_path("project/build");
  }

  /// Replaces a leading "ROOT" by the temporary directory.
  std::string expandRoot(llvm::StringRef Path) const {
    return Path.consume_front("ROOT") ? RootDirectory.getPath() + Path.str()
                                      : Path.str();
  }

  unittest::ScopedWorkingDirectory RootDirectory;
};

TEST_F(PathNormalizerTest, NormalizesPaths) {
  const struct {
    const char *SpelledPath;
    bool IsSystem;
    const char *ExpectedPath;
  } Cases[] = {
      // A relative path keeps its ".." components and symbolic links.
      {"a.h", false, "a.h"},
      {"./gen/./a.h", false, "gen/a.h"},
      {"../src/../src/a.h", false, "../src/../src/a.h"},
      {"../../link/src/a.h", false, "../../link/src/a.h"},
      {"../../sysroot/a.h", true, "../../sysroot/a.h"},
      // An absolute path is resolved and made relative.
      {"ROOT/project/build/a.h", false, "a.h"},
      {"ROOT/project/build/missing/a.h", false, "missing/a.h"},
      {"ROOT/project/src/a.h", false, "../src/a.h"},
      {"ROOT/project/build/../src/a.h", false, "../src/a.h"},
      {"ROOT/project/build2/a.h", false, "../build2/a.h"},
      {"ROOT/link/src/a.h", false, "../src/a.h"},
      {"ROOT/sysroot/a.h", false, "../../sysroot/a.h"},
      // A system header is made relative only inside the source tree.
      {"ROOT/project/vendor/a.h", true, "../vendor/a.h"},
      {"ROOT/sysroot/a.h", true, "ROOT/sysroot/a.h"},
      {"ROOT/project2/a.h", true, "ROOT/project2/a.h"},
      // The path shares only the root with the working directory.
      {"/xref-missing/a.h", false, "/xref-missing/a.h"},
  };
  for (const char *MainSourcePath : {"../src/a.c", "ROOT/link/src/a.c"}) {
    const PathNormalizer Normalizer(expandRoot(MainSourcePath));
    for (const auto &Case : Cases)
      EXPECT_EQ(
          Normalizer.normalizePath(expandRoot(Case.SpelledPath), Case.IsSystem),
          expandRoot(Case.ExpectedPath))
          << Case.SpelledPath << " in " << MainSourcePath;
  }
}

TEST_F(PathNormalizerTest, DerivesTheSourceTreeFromTheMainSource) {
  const struct {
    const char *MainSourcePath, *SystemHeaderPath, *ExpectedPath;
  } Cases[] = {
      {"a.c", "ROOT/project/build/a.h", "a.h"},
      {"a.c", "ROOT/project/src/a.h", "ROOT/project/src/a.h"},
      {"../../sysroot/a.c", "ROOT/sysroot/a.h", "../../sysroot/a.h"},
      {"/xref-missing/a.c", "ROOT/project/build/a.h", "a.h"},
      {"/xref-missing/a.c", "ROOT/project/src/a.h", "ROOT/project/src/a.h"},
  };
  for (const auto &Case : Cases)
    EXPECT_EQ(PathNormalizer(Case.MainSourcePath)
                  .normalizePath(expandRoot(Case.SystemHeaderPath),
                                 /*IsSystem=*/true),
              expandRoot(Case.ExpectedPath))
        << Case.SystemHeaderPath << " in " << Case.MainSourcePath;
}

TEST_F(PathNormalizerTest, UsesTheKnownRealPath) {
  EXPECT_EQ(PathNormalizer("a.c").normalizePath(
                "/xref-missing/a.h", /*IsSystem=*/false,
                expandRoot("ROOT/project/src/b.h")),
            "../src/b.h");
}

TEST_F(PathNormalizerTest, KeepsAbsolutePathsWithoutAWorkingDirectory) {
  fs::remove(expandRoot("ROOT/project/build"));
  const std::string Path = expandRoot("ROOT/link/src/a.h");
  EXPECT_EQ(PathNormalizer("a.c").normalizePath(Path), Path);
}

} // namespace
} // namespace xref::plugin::source
