//===- ArgumentAdjusterTest.cpp - Tests of argument adjustment ------------===//

#include "scanner/ArgumentAdjuster.h"

#include "unittests/ScopedWorkingDirectory.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

#include <fstream>
#include <string>
#include <vector>

namespace xref::scanner {
namespace {

constexpr llvm::StringLiteral SyntaxOnlyFlags =
    " -fsyntax-only -w -Wno-everything";

std::vector<std::string> splitArguments(llvm::StringRef CommandLine) {
  std::vector<std::string> Arguments;
  for (const llvm::StringRef Argument : llvm::split(CommandLine, ' '))
    Arguments.push_back(Argument.str());
  return Arguments;
}

/// Returns the adjusted arguments of a command that compiles a.c, or the error.
std::string adjustCommand(llvm::StringRef CommandLine,
                          const std::string &Directory = "/nonexistent") {
  llvm::Expected<std::vector<std::string>> Arguments =
      buildSyntaxOnlyArguments({.Directory = Directory,
                                .Source = Directory + "/a.c",
                                .Arguments = splitArguments(CommandLine)});
  if (!Arguments)
    return "error: " + llvm::toString(Arguments.takeError());
  return llvm::join(*Arguments, " ");
}

struct AdjustmentCase {
  const char *CommandLine;
  /// Without SyntaxOnlyFlags.
  std::string ExpectedArguments;
};

void checkAdjustments(const std::vector<AdjustmentCase> &Cases) {
  for (const auto &[CommandLine, ExpectedArguments] : Cases)
    EXPECT_EQ(adjustCommand(CommandLine),
              ExpectedArguments + SyntaxOnlyFlags.str())
        << CommandLine;
}

TEST(ArgumentAdjusterTest, RemovesOutputsAndDiagnosticOptions) {
  checkAdjustments({
      {"cc -c a.c -o a.o", "a.c"},
      {"cc -S a.c -oa.s", "a.c"},
      {"cc a.c --output a.o --output=b.o", "a.c"},
      {"cc a.c -o", "a.c"},
      {"cc -MD -MF a.d -MT a.o -Wp,-MMD,a.d a.c", "a.c"},
      {"cc -save-temps=obj -ftime-trace --serialize-diagnostics a.dia a.c",
       "a.c"},
      {"cc -Werror -Werror=format -pedantic-errors -Wall a.c", "-Wall a.c"},
      {"cc -v -fdiagnostics-color=always -fcolor-diagnostics a.c", "a.c"},
      {"cc -O2 -std=c11 -DA=1 -Iinclude -isystem sys a.c",
       "-O2 -std=c11 -DA=1 -Iinclude -isystem sys a.c"},
  });
}

TEST(ArgumentAdjusterTest, RemovesPluginsAndWrappers) {
  checkAdjustments({
      {"cc -fplugin=p.so -fpass-plugin=q.so -fplugin-arg-p-x a.c", "a.c"},
      {"cc -Xclang -load -Xclang p.so -Xclang -add-plugin -Xclang p a.c",
       "a.c"},
      {"cc -wrapper gdb -specs=nano.specs a.c", "a.c"},
      {"cc -fplugin-arg-xref-id=1 -fplugin-arg-xref-out=x "
       "-fplugin-arg-xref-embed=1 -fplugin-arg-xref-store=s a.c",
       "-fplugin-arg-xref-store=s a.c"},
  });
}

TEST(ArgumentAdjusterTest, AvoidsPrecompiledHeaders) {
  checkAdjustments({
      {"cc -include p.h a.c", "-Xclang -include -Xclang p.h a.c"},
      {"cc -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang p.h a.c",
       "-Xclang -include -Xclang p.h a.c"},
      {"cc -Xclang -include-pch -Xclang p.pch a.c",
       "-Xclang -include-pch -Xclang p.pch a.c"},
      {"cc -Xclang -emit-pch a.c", "a.c"},
  });
}

TEST(ArgumentAdjusterTest, RemovesOtherSourcesButNotOptionValues) {
  checkAdjustments({
      {"cc a.c b.c sub/c.cpp -o program", "a.c"},
      {"cc ../src/a.c", "../src/a.c"},
      {"cc -I llama.cpp -D NAME=b.c a.c", "-I llama.cpp -D NAME=b.c a.c"},
      {"cc -include b.c a.c", "-Xclang -include -Xclang b.c a.c"},
      {"cc -mllvm -opt -Xlinker -M a.c", "-mllvm -opt -Xlinker -M a.c"},
  });
}

TEST(ArgumentAdjusterTest, InfersDriverModeAndTargetFromCompilerName) {
  checkAdjustments({
      {"gcc-16 a.c", "a.c"},
      {"/opt/x86-64-tools/clang-22.1 a.c", "a.c"},
      {"g++ a.c", "--driver-mode=g++ a.c"},
      {"avr-gcc a.c", "--target=avr a.c"},
      {"arm-none-eabi-gcc a.c", "--target=arm-none-eabi a.c"},
      {"/usr/bin/aarch64-linux-gnu-g++-12 a.c",
       "--driver-mode=g++ --target=aarch64-linux-gnu a.c"},
  });
}

TEST(ArgumentAdjusterTest, InsertsFlagsBeforeEndOfOptions) {
  EXPECT_EQ(adjustCommand("cc -O2 -- a.c"),
            "-O2" + SyntaxOnlyFlags.str() + " -- a.c");
}

TEST(ArgumentAdjusterTest, ExpandsResponseFiles) {
  const unittest::ScopedWorkingDirectory Directory;
  std::ofstream("flags.rsp") << "-DA -o a.o\n-DB";
  std::ofstream("present.modmap") << "-DC";
  std::ofstream("cycle.rsp") << "@cycle.rsp";
  EXPECT_EQ(adjustCommand("cc @flags.rsp @missing.modmap @present.modmap a.c",
                          Directory.getPath()),
            "-DA -DB -DC a.c" + SyntaxOnlyFlags.str());
  EXPECT_TRUE(adjustCommand("cc @cycle.rsp a.c", Directory.getPath())
                  .starts_with("error: "));
}

TEST(ArgumentAdjusterTest, FindsRejectedArguments) {
  struct RejectionCase {
    const char *Arguments, *ClangOutput;
    /// An unknown option has the suffix "(unknown)".
    const char *ExpectedArguments;
  };
  const RejectionCase Cases[] = {
      {"-O2 -fconserve-stack",
       "clang: error: unknown argument: '-fconserve-stack'",
       "-fconserve-stack(unknown)"},
      {"-fa -fb",
       "clang: error: unknown argument: '-fa'\n"
       "clang: error: unknown argument: '-fb'\n",
       "-fa(unknown) -fb(unknown)"},
      {"-fb -fa", "clang: error: unknown argument '-fa'; did you mean '-fb'?",
       "-fa(unknown)"},
      {"-fb", "clang: error: unknown argument '-fa'; did you mean '-fb'?", ""},
      {"-march=no-such", "error: unknown target CPU 'no-such'",
       "-march=no-such"},
      {"-fsanitize=x",
       "clang: error: unsupported argument 'x' to option '-fsanitize='",
       "-fsanitize=x"},
      {"--target=avr -mabi=lp64",
       "clang: error: unsupported option '-mabi=' for target 'avr'",
       "-mabi=lp64"},
      {"-fb -fa", "clang: error: invalid argument '-fa' not allowed with '-fb'",
       "-fa"},
      {"--target=x-y", "error: unknown target triple 'x-y'", ""},
      {"-DA=b", "clang: error: no such file or directory: 'b'", ""},
      {"a.c", "clang: error: no such file or directory: 'a.c'", ""},
      {"-fa", "a.c:1:2: error: this file needs '-fa'", ""},
      {"-fa", "    1 | // error: unknown argument: '-fa'", ""},
      {"-fa", "clang: warning: argument unused during compilation: '-fa'", ""},
      {"-fa", "clang: error: invalid value ''", ""},
  };
  for (const auto &[Arguments, ClangOutput, ExpectedArguments] : Cases) {
    std::vector<std::string> Spellings;
    for (const RejectedArgument &Argument :
         findRejectedArguments(splitArguments(Arguments), ClangOutput))
      Spellings.push_back(Argument.Spelling +
                          (Argument.IsUnknownOption ? "(unknown)" : ""));
    EXPECT_EQ(llvm::join(Spellings, " "), ExpectedArguments) << ClangOutput;
  }
}

} // namespace
} // namespace xref::scanner
