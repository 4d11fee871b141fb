//===- WorkingDirResolverTest.cpp - Test working directory inference ------===//

#include "merger/input/WorkingDirResolver.h"

#include "support/Hash.h"
#include "support/Path.h"
#include "unittests/ScopedWorkingDirectory.h"
#include "unittests/merger/TestFiles.h"

#include <gtest/gtest.h>

namespace xref::merger::input {
namespace {

constexpr std::string_view CompiledText = "int compiled;\n";

/// Paths on disk are relative to a temporary directory, in which "root" is the
/// root directory.
struct TestCase {
  const char *Description;
  /// Files that contain CompiledText, and files that contain other text.
  std::vector<std::string> UnchangedFiles, EditedFiles;
  std::string InputPath;
  /// As the shard spells them. The source file is first.
  std::vector<std::string> SpelledPaths;
  std::string OutputPath;
  std::string ExpectedWorkingDirectory, ExpectedSourcePath;
  bool IsHeuristicExpected = false;
};

const TestCase TestCases[] = {
    {.Description = "the output path gives the directory",
     .UnchangedFiles = {"root/a.c", "root/build/a.c"},
     .InputPath = "root/build/a.o.xref",
     .SpelledPaths = {"a.c"},
     .OutputPath = "build/a.o",
     .ExpectedWorkingDirectory = "root",
     .ExpectedSourcePath = "a.c"},
    {.Description = "the output path holds after an edit",
     .EditedFiles = {"root/a.c"},
     .InputPath = "root/build/a.o.xref",
     .SpelledPaths = {"../a.c"},
     .OutputPath = "a.o",
     .ExpectedWorkingDirectory = "root/build",
     .ExpectedSourcePath = "a.c"},
    {.Description = "the output path holds after a deletion",
     .InputPath = "root/build/a.o.xref",
     .SpelledPaths = {"a.c"},
     .OutputPath = "build/a.o",
     .ExpectedWorkingDirectory = "root",
     .ExpectedSourcePath = "a.c"},
    {.Description = "an embedded shard uses the ancestor with equal content",
     .UnchangedFiles = {"root/a.c"},
     .EditedFiles = {"root/build/a.c"},
     .InputPath = "root/build/lib/a.o",
     .SpelledPaths = {"a.c"},
     .ExpectedWorkingDirectory = "root",
     .ExpectedSourcePath = "a.c"},
    {.Description = "an embedded shard of an edited source file",
     .EditedFiles = {"root/a.c"},
     .InputPath = "root/build/a.o",
     .SpelledPaths = {"a.c"},
     .ExpectedWorkingDirectory = "root",
     .ExpectedSourcePath = "a.c"},
    {.Description = "a header decides between two directories",
     .UnchangedFiles = {"root/a.c", "root/gen/config.h", "shards/unrelated"},
     .InputPath = "shards/a.o.xref",
     .SpelledPaths = {"../root/a.c", "gen/config.h"},
     .ExpectedWorkingDirectory = "root",
     .ExpectedSourcePath = "a.c"},
    {.Description = "a generated source file outside the root",
     .UnchangedFiles = {"out/gen/g.c"},
     .InputPath = "out/g.o.xref",
     .SpelledPaths = {"gen/g.c"},
     .OutputPath = "g.o",
     .ExpectedWorkingDirectory = "out",
     .ExpectedSourcePath = "../out/gen/g.c"},
    {.Description = "a build directory that was moved out of the checkout",
     .UnchangedFiles = {"root/src/a.c"},
     .InputPath = "artifacts/build/a.o.xref",
     .SpelledPaths = {"../src/a.c"},
     .OutputPath = "a.o",
     .ExpectedWorkingDirectory = "root/build",
     .ExpectedSourcePath = "src/a.c"},
    {.Description = "a shard from a checkout with another name",
     .UnchangedFiles = {"root/src/a.c"},
     .InputPath = "build/a.o.xref",
     .SpelledPaths = {"../other/src/a.c"},
     .OutputPath = "a.o",
     .ExpectedWorkingDirectory = "build",
     .ExpectedSourcePath = "src/a.c",
     .IsHeuristicExpected = true},
    {.Description = "only a search by basename finds the source file",
     .UnchangedFiles = {"root/sub/a.c"},
     .EditedFiles = {"root/lib/a.c"},
     .InputPath = "out/a.o.xref",
     .SpelledPaths = {"a.c"},
     .OutputPath = "../../out/a.o",
     .ExpectedWorkingDirectory = "root/sub",
     .ExpectedSourcePath = "sub/a.c",
     .IsHeuristicExpected = true},
};

TEST(WorkingDirResolver, InfersPathMapping) {
  for (const TestCase &Case : TestCases) {
    SCOPED_TRACE(Case.Description);
    const unittest::ScopedWorkingDirectory TempDirectory;
    const std::string TempPath = TempDirectory.getPath();
    std::filesystem::create_directory("root");
    for (const std::string &Path : Case.UnchangedFiles)
      unittest::writeTestFile(Path, CompiledText);
    for (const std::string &Path : Case.EditedFiles)
      unittest::writeTestFile(Path, "int edited;\n");
    unittest::writeTestFile(Case.InputPath, "");
    shard::Shard UnitShard;
    UnitShard.Output = Case.OutputPath;
    for (const std::string &Path : Case.SpelledPaths)
      UnitShard.Files.push_back({Path, support::hashBytes(CompiledText)});

    const context::FileSnapshotMap NoSnapshots;
    context::SourceTree Tree(TempPath + "/root", NoSnapshots);
    const PathMapping Mapping =
        inferPathMapping(UnitShard, TempPath + "/" + Case.InputPath, Tree);
    EXPECT_EQ(support::getRelativePath(Mapping.WorkingDirectory, TempPath),
              Case.ExpectedWorkingDirectory);
    EXPECT_EQ(Mapping.getIndexPath(Tree, Case.SpelledPaths.front()),
              Case.ExpectedSourcePath);
    EXPECT_EQ(Mapping.IsHeuristic, Case.IsHeuristicExpected);
  }
}

} // namespace
} // namespace xref::merger::input
