//===- OutputPathsTest.cpp - Test where a compile's shard is written ------===//

#include "plugin/output/OutputPaths.h"

#include "unittests/ScopedWorkingDirectory.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <regex>

namespace xref::plugin::output {
namespace {

void createFile(const std::filesystem::path &Path) {
  if (Path.has_parent_path())
    std::filesystem::create_directories(Path.parent_path());
  const std::ofstream File(Path);
}

std::vector<std::string> splitCommand(llvm::StringRef Command) {
  llvm::SmallVector<llvm::StringRef> Args;
  llvm::SplitString(Command, Args);
  return {Args.begin(), Args.end()};
}

/// Replaces a leading "$TMP" by the driver's temporary directory.
std::string expandTempDirectory(llvm::StringRef Path) {
  llvm::SmallString<64> Prefix;
  if (Path.consume_front("$TMP"))
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Prefix);
  return (Prefix + Path).str();
}

class OutputPathsTest : public testing::Test {
protected:
  OutputPathsTest() {
    for (const char *Path : {"a.c", "b.c", "m.cppm", "x/a.c", "y/a.c"})
      createFile(Path);
  }

  unittest::ScopedWorkingDirectory WorkingDirectory;
};

TEST_F(OutputPathsTest, FindsTheDriversObject) {
  enum JobOutputKind { Object, AssemblerInput, Other };
  const struct {
    /// Empty if cc1 runs in the driver's process.
    const char *DriverCommand;
    const char *SourcePath, *JobOutputPath, *ExpectedObjectPath;
    JobOutputKind ExpectedKind;
  } Cases[] = {
      {"", "a.c", "a.o", "a.o", Object},
      {"", "a.c", "out/a.c.o", "out/a.c.o", Object},
      {"", "a.c", "$TMP/a-12ab34.o", "$TMP/a-12ab34.o", Object},
      // There is no output file.
      {"", "a.c", "", "", Other},
      {"", "a.c", "-", "", Other},
      {"", "a.c", "/dev/null", "", Other},
      {"", "a.c", "/dev/stdout", "", Other},
      {"", "a.c", "/dev/fd/7", "", Other},
      {"", "a.c", "/proc/self/fd/7", "", Other},
      {"", "a.c", "x", "", Other},
      // The job writes the driver's final output.
      {"clang -c a.c b.c", "b.c", "b.o", "b.o", Object},
      {"clang -c a.c -o $TMP/a-12ab34.o", "a.c", "$TMP/a-12ab34.o",
       "$TMP/a-12ab34.o", Object},
      // These names do not match the driver's temporary files.
      {"clang -c a.c", "a.c", "$TMP/a-12ab3.o", "$TMP/a-12ab3.o", Object},
      {"clang -c a.c", "a.c", "$TMP/a-backup.o", "$TMP/a-backup.o", Object},
      // The driver also links.
      {"clang a.c", "a.c", "$TMP/a-12ab34.o", "a.out-a.c", Other},
      {"clang a.c b.c -o prog", "b.c", "$TMP/b-12ab34.o", "prog-b.c", Other},
      {"clang a.c -oprog", "a.c", "$TMP/a-12ab34/a.o", "prog-a.c", Other},
      {"clang a.c --output=prog", "a.c", "$TMP/a-12ab34.o", "prog-a.c", Other},
      {"clang a.c -Xlinker -o", "a.c", "$TMP/a-12ab34.o", "a.out-a.c", Other},
      {"clang a.c -o /dev/null", "a.c", "$TMP/a-12ab34.o", "", Other},
      // The driver runs an external assembler.
      {"clang -c x/a.c", "x/a.c", "$TMP/a-12ab34.s", "a.o", AssemblerInput},
      {"clang -c a.c -o z.o", "a.c", "$TMP/a-12ab34.s", "z.o", AssemblerInput},
      // The driver keeps the intermediate files.
      {"clang -save-temps -c a.c", "a.c", "a.bc", "a.o", Other},
      {"clang --save-temps=obj -S a.c", "a.c", "a.bc", "a.s", Other},
      {"clang -save-temps a.c -o prog", "a.c", "a.bc", "prog-a.c", Other},
      // The job writes a module interface.
      {"clang -c m.cppm -fmodule-output", "m.cppm", "m.pcm", "m.o", Other},
      {"clang --precompile m.cppm", "m.cppm", "m.pcm", "m.pcm", Object},
  };
  for (const auto &Case : Cases) {
    SCOPED_TRACE(std::string(Case.DriverCommand) + " => " + Case.JobOutputPath);
    FrontendJob Job{Case.SourcePath, expandTempDirectory(Case.JobOutputPath)};
    Job.WritesModuleInterface = Job.OutputPath.ends_with(".pcm");
    for (const std::string &Arg : splitCommand(Case.DriverCommand))
      Job.DriverArgs.push_back(expandTempDirectory(Arg));
    const OutputPaths Paths = computeOutputPaths(Job, "");
    const std::string ObjectPath = expandTempDirectory(Case.ExpectedObjectPath);
    EXPECT_EQ(Paths.ObjectPath, ObjectPath);
    EXPECT_EQ(Paths.ShardPath, ObjectPath.empty() ? "" : ObjectPath + ".xref");
    EXPECT_EQ(Paths.JobWritesObject, Case.ExpectedKind == Object);
    EXPECT_EQ(Paths.JobOutputIsAssemblerInput,
              Case.ExpectedKind == AssemblerInput);
  }
}

TEST_F(OutputPathsTest, SkipsConfigureProbes) {
  const struct {
    const char *SourcePath;
    /// A file that the build system creates, relative to the working directory.
    const char *MarkerPath;
    bool ShouldHaveShard;
  } Cases[] = {
      {"conftest.c", "confdefs.h", false},
      {"conftest.c", nullptr, true},
      {"main.c", "confdefs.h", true},
      {"CMakeCCompilerId.c", nullptr, false},
      {"CMakeCXXCompilerId.cpp", nullptr, false},
      {"CMakeParser.cpp", nullptr, true},
      {"CompilerId.cpp", nullptr, true},
      {"b/CMakeFiles/CMakeScratch/TryCompile-1/src.c", nullptr, false},
      {"b/CMakeFiles/CMakeTmp/src.c", nullptr, false},
      {"b/CMakeFiles/app.dir/unity_0.c", nullptr, true},
      {"b/meson-private/tmp1/testfile.c", nullptr, false},
      {"sanitycheckc.c", "../meson-private/marker", false},
      {"sanitycheckc.c", nullptr, true},
  };
  for (const auto &Case : Cases) {
    SCOPED_TRACE(Case.SourcePath);
    const unittest::ScopedWorkingDirectory CaseDirectory;
    std::filesystem::create_directory("build");
    std::filesystem::current_path("build");
    createFile(Case.SourcePath);
    if (Case.MarkerPath)
      createFile(Case.MarkerPath);
    EXPECT_EQ(computeOutputPaths({Case.SourcePath, "a.o"}, "").ShardPath,
              Case.ShouldHaveShard ? "a.o.xref" : "");
  }
}

TEST_F(OutputPathsTest, AppliesTheOutOption) {
  const struct {
    const char *SourcePath, *JobOutputPath, *OutOption;
    const char *ExpectedShardRegex, *ExpectedObjectPath;
  } Cases[] = {
      // The option names a file.
      {"a.c", "a.o", "shard", "shard", "a.o"},
      {"a.c", "a.o", "b.o.xref", R"(b\.o\.xref)", "a.o"},
      {"a.c", "", "b.o.xref", R"(b\.o\.xref)", "b.o"},
      {"a.c", "", "shard", "shard", ""},
      {"-", "a.o", "shard", "shard", "a.o"},
      // The option names a directory.
      {"a.c", "a.o", "x", R"(x/unit-a\.o-\d+\.xref)", "a.o"},
      {"a.c", "a.o", "new/", R"(new/+unit-a\.o-\d+\.xref)", "a.o"},
      {"a.c", "", "x", R"(x/unit-a\.c-\d+\.xref)", ""},
      // Standard input is indexed only if the option names a file.
      {"-", "a.o", "x", "", ""},
      {"-", "a.o", "", "", ""},
  };
  for (const auto &Case : Cases) {
    SCOPED_TRACE(std::string(Case.SourcePath) + " out=" + Case.OutOption);
    const OutputPaths Paths = computeOutputPaths(
        {Case.SourcePath, Case.JobOutputPath}, Case.OutOption);
    EXPECT_TRUE(
        std::regex_match(Paths.ShardPath, std::regex(Case.ExpectedShardRegex)))
        << Paths.ShardPath;
    EXPECT_EQ(Paths.ObjectPath, Case.ExpectedObjectPath);
  }
}

TEST_F(OutputPathsTest, DistinguishesUnitsWithTheSameFileName) {
  const auto GetShardPath = [](const FrontendJob &Job, const char *OutOption) {
    return computeOutputPaths(Job, OutOption).ShardPath;
  };
  EXPECT_NE(GetShardPath({"x/a.c", "x/a.o"}, "shards/"),
            GetShardPath({"y/a.c", "y/a.o"}, "shards/"));
  const auto LinkCommand = splitCommand("clang x/a.c y/a.c -o prog");
  const std::string TempPath = expandTempDirectory("$TMP/a-12ab34.o");
  EXPECT_NE(GetShardPath({"x/a.c", TempPath, false, LinkCommand}, ""),
            GetShardPath({"y/a.c", TempPath, false, LinkCommand}, ""));
}

TEST_F(OutputPathsTest, BuildsTheCommandForTheOriginalSource) {
  const struct {
    const char *DriverCommand, *ExpectedPrefix;
  } Cases[] = {
      {"clang -save-temps -c a.c", "clang -c a.c"},
      {"clang --save-temps=obj -O2 a.c -o prog", "clang -O2 a.c -o prog"},
      {"clang -save-temps b.c a.c x/a.c lib.o", "clang a.c lib.o"},
      {"clang -save-temps -include b.c a.c", "clang -include b.c a.c"},
      {"clang -save-temps -DFILE=b.c -D no.c a.c",
       "clang -DFILE=b.c -D no.c a.c"},
  };
  for (const auto &Case : Cases) {
    SCOPED_TRACE(Case.DriverCommand);
    const FrontendJob Job{"a.c", "a.bc", false,
                          splitCommand(Case.DriverCommand)};
    EXPECT_TRUE(hasSaveTempsFlag(Job.DriverArgs));
    EXPECT_EQ(llvm::join(buildOriginalSourceCommand(Job, {"a.o.xref"}), " "),
              std::string(Case.ExpectedPrefix) +
                  " -fsyntax-only -w -Qunused-arguments "
                  "-fplugin-arg-xref-out=a.o.xref");
  }
}

} // namespace
} // namespace xref::plugin::output
