//===- OutputFileTest.cpp - Tests of atomic file replacement --------------===//

#include "support/OutputFile.h"

#include "support/AtomicFile.h"
#include "support/Error.h"
#include "support/InputFile.h"
#include "unittests/ScopedWorkingDirectory.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

namespace xref::support {
namespace {

/// Returns the sorted file names in the working directory.
std::string listFiles() {
  std::set<std::string> FileNames;
  for (const auto &Entry : std::filesystem::directory_iterator("."))
    FileNames.insert(Entry.path().filename().string());
  return llvm::join(FileNames, " ");
}

std::string readFile(const std::string &Path) {
  return readSourceFile(Path).value_or("(unreadable)");
}

/// Returns the error message, which is empty on success.
std::string writeText(llvm::StringRef Path, llvm::StringRef Text) {
  return llvm::toString(
      writeOutput(Path, [&](llvm::raw_ostream &Out) -> llvm::Error {
        Out << Text;
        return llvm::Error::success();
      }));
}

/// Starts in a directory with one file, "output", that contains "old".
class OutputFileTest : public testing::Test {
protected:
  OutputFileTest() { std::ofstream("output") << "old"; }

  const unittest::ScopedWorkingDirectory Directory;
};

TEST_F(OutputFileTest, AtomicWriteIsInvisibleUntilComplete) {
  EXPECT_FALSE(writeFileAtomically("output", "temp-", [](int FileDescriptor) {
    EXPECT_FALSE(writeBytes(FileDescriptor, "n-w"));
    EXPECT_EQ(readFile("output"), "old");
    return writeAtOffset(FileDescriptor, 1, "e");
  }));
  EXPECT_EQ(readFile("output"), "new");
  EXPECT_EQ(listFiles(), "output");
}

TEST_F(OutputFileTest, FailedAtomicWriteKeepsOldFile) {
  const std::error_code WriteError =
      std::make_error_code(std::errc::no_space_on_device);
  const auto WriteAndFail = [&](int FileDescriptor) {
    EXPECT_FALSE(writeBytes(FileDescriptor, "partial"));
    return WriteError;
  };
  EXPECT_EQ(writeFileAtomically("output", "temp-", WriteAndFail), WriteError);
  EXPECT_EQ(readFile("output"), "old");
  EXPECT_EQ(listFiles(), "output");
}

TEST_F(OutputFileTest, FailedRenameRemovesTempFile) {
  std::filesystem::create_directory("directory");
  EXPECT_TRUE(writeFileAtomically("directory", "temp-", [](int FileDescriptor) {
    return writeBytes(FileDescriptor, "new");
  }));
  EXPECT_EQ(listFiles(), "directory output");
}

TEST_F(OutputFileTest, WriteOutputReplacesOrCreatesFile) {
  EXPECT_EQ(writeText("output", "new"), "");
  EXPECT_EQ(writeText("second", "text"), "");
  EXPECT_EQ(readFile("output"), "new");
  EXPECT_EQ(readFile("second"), "text");
  EXPECT_EQ(listFiles(), "output second");
}

TEST_F(OutputFileTest, FailedWriteOutputKeepsOldFile) {
  llvm::Error Err = writeOutput("output", [](llvm::raw_ostream &Out) {
    Out << "partial";
    return makeError("callback failed");
  });
  EXPECT_EQ(llvm::toString(std::move(Err)), "callback failed");
  EXPECT_EQ(readFile("output"), "old");
  EXPECT_EQ(listFiles(), "output");
}

TEST_F(OutputFileTest, WriteOutputErrorNamesPath) {
  EXPECT_EQ(writeText("missing/output", "new"),
            "cannot write missing/output: No such file or directory");
}

TEST_F(OutputFileTest, WriteOutputDoesNotReplacePipe) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  const int ReadEnd = open("pipe", O_RDONLY | O_NONBLOCK);
  ASSERT_GE(ReadEnd, 0);
  EXPECT_EQ(writeText("pipe", "new"), "");
  std::string Buffer(3, '\0');
  EXPECT_EQ(read(ReadEnd, Buffer.data(), Buffer.size()), 3);
  close(ReadEnd);
  EXPECT_EQ(Buffer, "new");
  EXPECT_TRUE(std::filesystem::is_fifo("pipe"));
}

TEST_F(OutputFileTest, RemovesAbandonedTempFileButNotActiveOne) {
  std::ofstream(".output.part-1") << "abandoned";
  llvm::Error Err = replaceFile("output", [](int FileDescriptor) {
    const std::error_code WriteError = writeBytes(FileDescriptor, "outer");
    EXPECT_EQ(writeText("output", "inner"), "");
    return WriteError;
  });
  EXPECT_EQ(llvm::toString(std::move(Err)), "");
  EXPECT_EQ(readFile("output"), "outer");
  EXPECT_EQ(listFiles(), "output");
}

} // namespace
} // namespace xref::support
