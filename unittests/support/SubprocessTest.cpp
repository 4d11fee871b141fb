//===- SubprocessTest.cpp - Tests of runProcess ---------------------------===//

#include "support/Subprocess.h"

#include "unittests/ScopedWorkingDirectory.h"

#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <string>

namespace xref::support {
namespace {

using namespace std::chrono_literals;

ProcessResult runScript(const std::string &Script,
                        const ProcessOptions &Options = {}) {
  llvm::Expected<ProcessResult> Result =
      runProcess({"sh", "-c", Script}, Options);
  if (Result)
    return *Result;
  ADD_FAILURE() << llvm::toString(Result.takeError());
  return {};
}

TEST(SubprocessTest, ReportsExitStatus) {
  EXPECT_TRUE(runScript("exit 0").IsSuccess);
  EXPECT_FALSE(runScript("exit 3").IsSuccess);
  EXPECT_FALSE(runScript("kill -KILL $$").IsSuccess);
}

TEST(SubprocessTest, PassesArgumentsWithoutShellExpansion) {
  const ProcessResult Result =
      llvm::cantFail(runProcess({"printf", "[%s]", "a b", "", "$HOME", "*"}));
  EXPECT_EQ(Result.Output, "[a b][][$HOME][*]");
}

TEST(SubprocessTest, PassesStandardInput) {
  const std::string Input("a\0b\n", 4);
  EXPECT_EQ(runScript("cat", {.StandardInput = Input}).Output, Input);
  EXPECT_EQ(runScript("cat").Output, "");
}

TEST(SubprocessTest, SeparatesOrMergesErrorOutput) {
  const std::string Script = "echo 1; echo 2 >&2; echo 3";
  const ProcessResult SeparateResult = runScript(Script);
  EXPECT_EQ(SeparateResult.Output, "1\n3\n");
  EXPECT_EQ(SeparateResult.ErrorOutput, "2\n");
  const ProcessResult MergedResult =
      runScript(Script, {.MergesErrorOutput = true});
  EXPECT_EQ(MergedResult.Output, "1\n2\n3\n");
  EXPECT_EQ(MergedResult.ErrorOutput, "");
}

TEST(SubprocessTest, TransfersMoreThanThePipeCapacityOnEveryStream) {
  constexpr size_t ByteCount = 3'000'000;
  const std::string Input(ByteCount, 'x');
  const ProcessResult Result =
      runScript("head -c " + std::to_string(ByteCount) + " /dev/zero >&2; cat",
                {.StandardInput = Input});
  EXPECT_TRUE(Result.IsSuccess);
  EXPECT_TRUE(Result.Output == Input);
  EXPECT_EQ(Result.ErrorOutput.size(), ByteCount);
}

TEST(SubprocessTest, SetsWorkingDirectory) {
  const unittest::ScopedWorkingDirectory Directory;
  std::filesystem::create_directory("sub");
  EXPECT_EQ(runScript("pwd -P").Output, Directory.getPath() + "\n");
  EXPECT_EQ(runScript("pwd -P", {.WorkingDirectory = "sub"}).Output,
            Directory.getPath() + "/sub\n");
}

TEST(SubprocessTest, KillsProcessAfterTimeout) {
  // The second script closes its output, so only its exit can be waited for.
  for (const char *Script : {"exec sleep 60", "exec sleep 60 >&- 2>&-"}) {
    const auto StartTime = std::chrono::steady_clock::now();
    const ProcessResult Result = runScript(Script, {.Timeout = 500ms});
    EXPECT_TRUE(Result.HasTimedOut) << Script;
    EXPECT_FALSE(Result.IsSuccess) << Script;
    EXPECT_TRUE(std::chrono::steady_clock::now() - StartTime < 50s) << Script;
  }
}

TEST(SubprocessTest, CompletesBeforeTimeout) {
  const ProcessResult Result = runScript("echo 1", {.Timeout = 5min});
  EXPECT_TRUE(Result.IsSuccess);
  EXPECT_FALSE(Result.HasTimedOut);
  EXPECT_EQ(Result.Output, "1\n");
}

TEST(SubprocessTest, ReportsMissingProgramOrDirectory) {
  const unittest::ScopedWorkingDirectory Directory;
  EXPECT_EQ(llvm::toString(runProcess({"./missing"}).takeError()),
            "cannot run ./missing: No such file or directory");
  EXPECT_EQ(
      llvm::toString(
          runProcess({"true"}, {.WorkingDirectory = "missing"}).takeError()),
      "cannot run true in missing: No such file or directory");
}

} // namespace
} // namespace xref::support
