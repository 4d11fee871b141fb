//===- CompilationDatabaseTest.cpp - Tests of database parsing ------------===//

#include "scanner/CompilationDatabase.h"

#include "unittests/ScopedWorkingDirectory.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

namespace xref::scanner {
namespace {

/// Returns the JSON of an entry whose directory is /build.
std::string makeEntry(const std::string &Source, const std::string &CommandLine,
                      const std::string &Output = "") {
  return R"({"directory": "/build", "file": ")" + Source +
         R"(", "command": ")" + CommandLine + '"' +
         (Output.empty() ? "" : R"(, "output": ")" + Output + '"') + "}";
}

llvm::Expected<std::vector<CompileCommand>>
readDatabase(const std::string &Text) {
  std::ofstream("commands.json") << Text;
  return readCompileCommands("commands.json");
}

std::vector<CompileCommand> readValidDatabase(const std::string &Text) {
  llvm::Expected<std::vector<CompileCommand>> Commands = readDatabase(Text);
  if (Commands)
    return *Commands;
  ADD_FAILURE() << llvm::toString(Commands.takeError());
  return {};
}

std::vector<CompileCommand>
readEntries(const std::vector<std::string> &Entries) {
  return readValidDatabase("[" + llvm::join(Entries, ",") + "]");
}

class CompilationDatabaseTest : public testing::Test {
protected:
  const unittest::ScopedWorkingDirectory Directory;
};

TEST_F(CompilationDatabaseTest, SplitsCommandsAndRemovesLaunchers) {
  struct SplitCase {
    const char *CommandLine;
    std::vector<std::string> ExpectedArguments;
  };
  const SplitCase Cases[] = {
      {"cc  -c a.c", {"cc", "-c", "a.c"}},
      {R"(cc \"-DA=b c\" '-DD=e f' a.c)", {"cc", "-DA=b c", "-DD=e f", "a.c"}},
      {"/usr/bin/ccache distcc gcc a.c", {"gcc", "a.c"}},
      {"env A=/b sccache clang a.c", {"clang", "a.c"}},
      {"distcc -c a.c", {"cc", "-c", "a.c"}},
      {"/opt/a=b/gcc a.c", {"/opt/a=b/gcc", "a.c"}},
  };
  for (const auto &[CommandLine, ExpectedArguments] : Cases) {
    const auto Commands = readEntries({makeEntry("a.c", CommandLine)});
    ASSERT_EQ(Commands.size(), 1U) << CommandLine;
    EXPECT_EQ(Commands[0].Arguments, ExpectedArguments);
  }
}

TEST_F(CompilationDatabaseTest, PrefersArgumentsAndMakesPathsAbsolute) {
  const auto Commands = readEntries(
      {R"({"directory": "out/.", "file": "../a.c", "command": "ignored",
           "arguments": ["cc", "-DA=b c", "-c", "../a.c"]})"});
  ASSERT_EQ(Commands.size(), 1U);
  EXPECT_EQ(llvm::join(Commands[0].Arguments, "|"), "cc|-DA=b c|-c|../a.c");
  EXPECT_EQ(Commands[0].Directory, Directory.getPath() + "/out");
  EXPECT_EQ(Commands[0].Source, Directory.getPath() + "/a.c");
  EXPECT_EQ(Commands[0].Output, Directory.getPath() + "/out/a.o");
}

TEST_F(CompilationDatabaseTest, KeepsOnlyCFamilyCompiles) {
  struct LanguageCase {
    const char *Source, *CommandLine;
    bool IsIndexable;
  };
  const LanguageCase Cases[] = {
      {"a.c", "cc -c a.c", true},
      {"a.cppm", "c++ -c a.cppm", true},
      {"a.mm", "clang -c a.mm", true},
      {"a.h", "cc -x c++-header a.h", true},
      {"a.txt", "cc -xobjective-c -c a.txt", true},
      {"a.c", "cc -x assembler -x none -c a.c", true},
      {"a.c", "cc -x assembler-with-cpp -c a.c", false},
      {"a.c", "cc -E a.c", false},
      {"a.S", "cc -c a.S", false},
      {"a.f90", "gfortran -c a.f90", false},
      {"a.cu", "/opt/cuda/bin/nvcc -c a.cu", false},
  };
  for (const auto &[Source, CommandLine, IsIndexable] : Cases)
    EXPECT_EQ(!readEntries({makeEntry(Source, CommandLine)}).empty(),
              IsIndexable)
        << CommandLine;
}

TEST_F(CompilationDatabaseTest, InfersObjectPath) {
  struct OutputCase {
    const char *CommandLine, *OutputMember, *ExpectedPath;
  };
  const OutputCase Cases[] = {
      {"cc -c a.c", "", "/build/a.o"},
      {"cc -c a.c -o sub/b.o", "", "/build/sub/b.o"},
      {"cc -c a.c -o/objects/b.o", "", "/objects/b.o"},
      {"cc -c a.c --output=../b.o", "", "/b.o"},
      {"cc -c a.c", "member.o", "/build/member.o"},
      {"cc -c a.c -o option.o", "member.o", "/build/option.o"},
      {"cc -c a.c -o /dev/null", "member.o", "/build/a.o"},
      {"cc -S a.c -o -", "", "/build/a.o"},
      {"cc -c a.c -o object", "", "/build/object"},
      {"cc a.c -o program", "", "/build/program-a.c"},
  };
  for (const auto &[CommandLine, OutputMember, ExpectedPath] : Cases) {
    const auto Commands =
        readEntries({makeEntry("a.c", CommandLine, OutputMember)});
    ASSERT_EQ(Commands.size(), 1U) << CommandLine;
    EXPECT_EQ(Commands[0].Output, ExpectedPath) << CommandLine;
  }
}

TEST_F(CompilationDatabaseTest, LastCommandForAnObjectReplacesEarlierOnes) {
  const auto Commands =
      readEntries({makeEntry("a.c", "cc -O1 -c a.c -o a.o"),
                   makeEntry("b.c", "cc -c b.c"), makeEntry("b.c", "cc -c b.c"),
                   makeEntry("a.c", "cc -O2 -c a.c -o a.o")});
  ASSERT_EQ(Commands.size(), 2U);
  EXPECT_EQ(Commands[0].Arguments[1], "-O2");
  EXPECT_EQ(Commands[1].Output, "/build/b.o");
}

TEST_F(CompilationDatabaseTest, SeparateUnitsGetDistinctOutputs) {
  const std::vector<std::string> Databases[] = {
      {makeEntry("x/a.c", "cc -c x/a.c"), makeEntry("y/a.c", "cc -c y/a.c")},
      {makeEntry("a.c", "cc -DX -c a.c"), makeEntry("a.c", "cc -DY -c a.c")},
  };
  for (const std::vector<std::string> &Entries : Databases) {
    const auto Commands = readEntries(Entries);
    ASSERT_EQ(Commands.size(), 2U) << Entries[0];
    EXPECT_EQ(Commands[0].Output, "/build/a.o");
    EXPECT_TRUE(Commands[1].Output.starts_with("/build/a.o-"));
  }
}

TEST_F(CompilationDatabaseTest, PreservesBytesOfPaths) {
  for (const std::string Source : {"é.c", "\xE9.c", "\xE9\xC3\xA9漢.c"}) {
    const auto Commands = readValidDatabase(
        "\xEF\xBB\xBF[" + makeEntry(Source, "cc -c " + Source) + "]");
    ASSERT_EQ(Commands.size(), 1U);
    EXPECT_EQ(Commands[0].Source, "/build/" + Source);
    EXPECT_EQ(Commands[0].Arguments.back(), Source);
  }
}

TEST_F(CompilationDatabaseTest, RejectsInvalidDatabases) {
  struct ErrorCase {
    std::string Text, ExpectedCause;
  };
  const ErrorCase Cases[] = {
      {"", ""},
      {"[{", ""},
      {"{}", "the top-level value is not an array"},
      {"[1]", "entry 1 lacks"},
      {R"([{"file": "a.c", "command": "cc a.c"}])", "entry 1 lacks"},
      {R"([{"directory": ".", "command": "cc a.c"}])", "entry 1 lacks"},
      {R"([{"directory": ".", "file": "a.c", "arguments": ["cc", 1]}])",
       "entry 1 lacks"},
      {"[" + makeEntry("a.c", "cc a.c") + "," + makeEntry("b.c", "") + "]",
       "entry 2 lacks"},
  };
  for (const auto &[Text, ExpectedCause] : Cases) {
    const std::string Message = llvm::toString(readDatabase(Text).takeError());
    EXPECT_TRUE(Message.starts_with(
        "commands.json is not a compilation database (" + ExpectedCause))
        << Text << " gives " << Message;
  }
}

TEST_F(CompilationDatabaseTest, ReportsMissingFile) {
  EXPECT_TRUE(llvm::toString(readCompileCommands("missing.json").takeError())
                  .starts_with("cannot read missing.json: "));
}

} // namespace
} // namespace xref::scanner
