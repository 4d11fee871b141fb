//===- ArgumentAdjuster.cpp - Convert a compile command to a parse command ===//

#include "scanner/ArgumentAdjuster.h"

#include "support/FileTypes.h"
#include "support/Path.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <cassert>
#include <optional>

using llvm::ArrayRef;
using llvm::StringRef;
namespace path = llvm::sys::path;

namespace xref::scanner {
namespace {

// These options write a file, run or load other code, read a file that only
// the build creates, or change the diagnostics that the scanner parses.
constexpr StringRef StrippedFlags[] = {"-c", "-S", "--precompile",
                                       "-pedantic-errors", "-v"};
constexpr StringRef StrippedOptionsWithValue[] = {"-o",
                                                  "--output",
                                                  "-MF",
                                                  "-MT",
                                                  "-MQ",
                                                  "-MJ",
                                                  "-wrapper",
                                                  "--serialize-diagnostics",
                                                  "-aux-info",
                                                  "-imultiarch",
                                                  "-imultilib",
                                                  "-dumpbase",
                                                  "-dumpdir",
                                                  "-dumpbase-ext",
                                                  "-gen-cdb-fragment-path"};
constexpr StringRef StrippedPrefixes[] = {"-o",
                                          "--output=",
                                          "-M",
                                          "-Wp,-M",
                                          "-Werror",
                                          "-save-temps",
                                          "--save-temps",
                                          "-save-stats",
                                          "-fplugin",
                                          "-fpass-plugin",
                                          "-fmodule-output",
                                          "-ftime-trace",
                                          "-fdiagnostics-",
                                          "-fprofile-use",
                                          "-fcolor-diagnostics",
                                          "-fmodules-ts",
                                          "-fmodule-mapper",
                                          "-specs",
                                          "--specs"};

bool hasAnyPrefix(StringRef Argument, ArrayRef<StringRef> Prefixes) {
  return llvm::any_of(
      Prefixes, [&](StringRef Prefix) { return Argument.starts_with(Prefix); });
}

/// Like countArgumentsToStrip, for \p Arguments that begin with -Xclang.
size_t countFrontendArgumentsToStrip(ArrayRef<StringRef> Arguments) {
  const auto GetArgument = [&](size_t Index) {
    return Index < Arguments.size() ? Arguments[Index] : StringRef();
  };
  const StringRef Option = GetArgument(1);
  const bool LoadsPlugin =
      Option == "-load" || Option == "-add-plugin" || Option == "-plugin";
  // CMake passes "-Xclang -include-pch -Xclang PCH -Xclang -include -Xclang
  // HEADER". The header is sufficient, and the PCH may be out of date.
  const bool IsRedundantPch =
      Option == "-include-pch" && GetArgument(5) == "-include";
  if (LoadsPlugin || IsRedundantPch)
    return 4;
  return Option == "-emit-pch" ? 2 : 0;
}

/// Returns how many leading elements of \p Arguments to remove. The count
/// exceeds their number if the last option lacks its value.
size_t countArgumentsToStrip(ArrayRef<StringRef> Arguments) {
  StringRef Argument = Arguments.front();
  if (Argument == "-Xclang")
    return countFrontendArgumentsToStrip(Arguments);
  if (llvm::is_contained(StrippedOptionsWithValue, Argument))
    return 2;
  // The plugin options that select what to index are kept. The scanner sets
  // the plugin id and the shard's destination itself.
  if (Argument.consume_front("-fplugin-arg-xref-"))
    return hasAnyPrefix(Argument, {"id=", "out=", "embed="}) ? 1 : 0;
  const bool ShouldStrip = llvm::is_contained(StrippedFlags, Argument) ||
                           hasAnyPrefix(Argument, StrippedPrefixes);
  return ShouldStrip ? 1 : 0;
}

/// Returns whether the argument after \p Option is its value, which must not be
/// interpreted as an option or a source file.
bool hasSeparateValue(StringRef Option) {
  return Option.starts_with("-X") || Option == "-include" ||
         Option == "-mllvm" || Option == "-D" || Option == "-I";
}

/// `cc a.c b.c` has one database entry for each source, and each lists both.
bool isOtherSourceFile(StringRef Argument, StringRef SourcePath) {
  return !Argument.starts_with("-") && support::hasSourceExtension(Argument) &&
         path::filename(Argument) != path::filename(SourcePath);
}

/// CMake passes a module map to every unit of C++20 or later, but writes it
/// only during the build. It is empty unless the unit uses modules.
bool isMissingModuleMap(StringRef Argument, StringRef Directory) {
  return Argument.consume_front("@") && Argument.ends_with(".modmap") &&
         !llvm::sys::fs::exists(support::joinPath(Directory, Argument));
}

/// Returns the driver mode and target that a compiler name such as
/// aarch64-linux-gnu-g++-12 implies.
std::vector<std::string> getImpliedArguments(StringRef CompilerPath) {
  std::vector<std::string> Arguments;
  const StringRef UnversionedName =
      path::filename(CompilerPath).rtrim("0123456789.-");
  if (UnversionedName.contains("++"))
    Arguments.emplace_back("--driver-mode=g++");
  const StringRef Triple = UnversionedName.rsplit('-').first;
  if (Triple.contains('-') || Triple == "avr")
    Arguments.push_back(("--target=" + Triple).str());
  return Arguments;
}

/// Returns the arguments of \p Command after the compiler, with response files
/// expanded. The strings belong to \p Command or \p Allocator.
llvm::Expected<std::vector<StringRef>>
expandResponseFiles(const CompileCommand &Command,
                    llvm::BumpPtrAllocator &Allocator) {
  llvm::SmallVector<const char *> Arguments;
  for (const std::string &Argument : llvm::drop_begin(Command.Arguments))
    if (!isMissingModuleMap(Argument, Command.Directory))
      Arguments.push_back(Argument.c_str());
  llvm::cl::ExpansionContext Context(Allocator,
                                     llvm::cl::TokenizeGNUCommandLine);
  Context.setCurrentDir(Command.Directory);
  if (llvm::Error Err = Context.expandResponseFiles(Arguments))
    return Err;
  return std::vector<StringRef>(Arguments.begin(), Arguments.end());
}

/// Returns whether \p QuotedText, from a driver error, refers to \p Argument.
/// For a code generation or language option, Clang may quote only the option's
/// name or only its value.
bool refersToArgument(StringRef QuotedText, StringRef Argument) {
  if (QuotedText == Argument)
    return Argument.starts_with("-");
  if (!hasAnyPrefix(Argument, {"-f", "-m", "-g", "-std", "-O", "--"}) ||
      Argument.starts_with("--target"))
    return false;
  const auto [OptionName, OptionValue] = Argument.split('=');
  return QuotedText == OptionValue ||
         (QuotedText.starts_with("-") && QuotedText.rtrim('=') == OptionName);
}

/// Returns the first of \p Arguments that \p Message quotes. Any that it quotes
/// later only explain the conflict.
std::optional<RejectedArgument>
findQuotedArgument(ArrayRef<std::string> Arguments, StringRef Message) {
  llvm::SmallVector<StringRef> Segments;
  Message.split("; did you mean").first.split(Segments, '\'');
  for (size_t I = 1; I < Segments.size(); I += 2) {
    const StringRef QuotedText = Segments[I];
    if (QuotedText.empty())
      continue;
    for (const std::string &Argument : Arguments)
      if (refersToArgument(QuotedText, Argument))
        return RejectedArgument{Argument,
                                Message.starts_with("unknown argument") &&
                                    Argument == QuotedText};
  }
  return std::nullopt;
}

} // namespace

llvm::Expected<std::vector<std::string>>
buildSyntaxOnlyArguments(const CompileCommand &Command) {
  assert(!Command.Arguments.empty() && "the first argument is the compiler");
  llvm::BumpPtrAllocator Allocator;
  llvm::Expected<std::vector<StringRef>> ExpandedArguments =
      expandResponseFiles(Command, Allocator);
  if (!ExpandedArguments)
    return ExpandedArguments.takeError();

  std::vector<std::string> Result = getImpliedArguments(Command.Arguments[0]);
  ArrayRef<StringRef> RemainingArguments = *ExpandedArguments;
  while (!RemainingArguments.empty()) {
    if (const size_t StripCount = countArgumentsToStrip(RemainingArguments)) {
      RemainingArguments = RemainingArguments.drop_front(
          std::min(StripCount, RemainingArguments.size()));
      continue;
    }
    const ArrayRef<StringRef> Option = RemainingArguments.take_front(
        hasSeparateValue(RemainingArguments[0]) ? 2 : 1);
    RemainingArguments = RemainingArguments.drop_front(Option.size());
    if (Option.size() == 2 && Option[0] == "-include") {
      // Bypass the driver, which would substitute HEADER.gch. That file is
      // GCC's or out of date.
      Result.insert(Result.end(),
                    {"-Xclang", "-include", "-Xclang", Option[1].str()});
    } else if (!isOtherSourceFile(Option[0], Command.Source)) {
      for (const StringRef Argument : Option)
        Result.push_back(Argument.str());
    }
  }
  // -w alone leaves the warnings that Clang treats as errors by default, even
  // on code that GCC accepts.
  Result.insert(llvm::find(Result, "--"),
                {"-fsyntax-only", "-w", "-Wno-everything"});
  return Result;
}

std::vector<RejectedArgument>
findRejectedArguments(ArrayRef<std::string> Arguments, StringRef ClangOutput) {
  std::vector<RejectedArgument> RejectedArguments;
  for (const StringRef Line : llvm::split(ClangOutput, '\n')) {
    const auto [Prefix, Message] = Line.split("error: ");
    const bool HasSourceLocation = Prefix.count(':') > 1;
    const bool IsSourceSnippet = Prefix.starts_with(" ");
    if (HasSourceLocation || IsSourceSnippet)
      continue;
    if (std::optional<RejectedArgument> Argument =
            findQuotedArgument(Arguments, Message))
      RejectedArguments.push_back(std::move(*Argument));
  }
  return RejectedArguments;
}

} // namespace xref::scanner
