//===- CompilationDatabase.cpp - Read a compile_commands.json -------------===//

#include "scanner/CompilationDatabase.h"

#include "format/shard/OutputNaming.h"
#include "support/Error.h"
#include "support/FileTypes.h"
#include "support/Hash.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "support/encoding/Json.h"
#include "support/encoding/Unicode.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

#include <optional>

using llvm::StringRef;
namespace json = llvm::json;
namespace path = llvm::sys::path;

namespace xref::scanner {
namespace {

/// CMake copies the bytes of a path into the database even if they are not
/// UTF-8, which the JSON parser requires. Such a database is converted from
/// Latin-1 for parsing and its strings are converted back, so every byte is
/// preserved.
enum class DatabaseEncoding { Utf8, Latin1 };

std::string convertLatin1ToUtf8(StringRef Bytes) {
  std::string Text;
  for (const unsigned char Byte : Bytes)
    encoding::appendCodePoint(Text, Byte);
  return Text;
}

/// A code point above U+00FF, which only a JSON escape produces, stays UTF-8.
std::string convertUtf8ToLatin1(StringRef Text) {
  std::string Bytes;
  while (!Text.empty()) {
    const char32_t CodePoint = encoding::consumeCodePoint(Text);
    if (CodePoint <= 0xFF)
      Bytes += static_cast<char>(CodePoint);
    else
      encoding::appendCodePoint(Bytes, CodePoint);
  }
  return Bytes;
}

std::string decodeString(StringRef Text, DatabaseEncoding Encoding) {
  return Encoding == DatabaseEncoding::Latin1 ? convertUtf8ToLatin1(Text)
                                              : Text.str();
}

/// Returns whether \p Argument is a program that runs the compiler, or a
/// NAME=VALUE assignment.
bool isLauncherArgument(StringRef Argument) {
  constexpr StringRef Launchers[] = {"buildcache", "ccache", "distcc",
                                     "env",        "icecc",  "sccache"};
  const bool IsAssignment =
      !Argument.starts_with("-") && Argument.split('/').first.contains('=');
  return IsAssignment ||
         llvm::is_contained(Launchers, path::filename(Argument));
}

void removeLaunchers(std::vector<std::string> &Arguments) {
  Arguments.erase(Arguments.begin(),
                  llvm::find_if_not(Arguments, isLauncherArgument));
  // `distcc -c a.c` runs cc.
  if (Arguments.empty() || Arguments[0].starts_with('-'))
    Arguments.insert(Arguments.begin(), "cc");
}

std::vector<std::string> splitCommandLine(StringRef CommandLine) {
  llvm::BumpPtrAllocator Allocator;
  llvm::StringSaver Saver(Allocator);
  llvm::SmallVector<const char *, 64> Arguments;
  llvm::cl::TokenizeGNUCommandLine(CommandLine, Saver, Arguments);
  return {Arguments.begin(), Arguments.end()};
}

/// Returns the "arguments" of \p Entry, or else its split "command". The result
/// is empty if the member is missing or invalid.
std::vector<std::string> parseArguments(const json::Object &Entry,
                                        DatabaseEncoding Encoding) {
  const json::Array *Elements = Entry.getArray("arguments");
  if (!Elements)
    return splitCommandLine(
        decodeString(Entry.getString("command").value_or(""), Encoding));
  std::vector<std::string> Arguments;
  for (const json::Value &Element : *Elements) {
    const std::optional<StringRef> Argument = Element.getAsString();
    if (!Argument)
      return {};
    Arguments.push_back(decodeString(*Argument, Encoding));
  }
  return Arguments;
}

/// Returns nullopt if \p Element is invalid. Paths are left as they are
/// written, so they may be relative.
std::optional<CompileCommand> parseEntry(const json::Value &Element,
                                         DatabaseEncoding Encoding) {
  const json::Object *Entry = Element.getAsObject();
  if (!Entry || !Entry->getString("directory") || !Entry->getString("file"))
    return std::nullopt;
  const auto GetMember = [&](StringRef Name) {
    return decodeString(Entry->getString(Name).value_or(""), Encoding);
  };
  CompileCommand Command{GetMember("directory"), GetMember("file"),
                         GetMember("output"), parseArguments(*Entry, Encoding)};
  if (Command.Arguments.empty())
    return std::nullopt;
  removeLaunchers(Command.Arguments);
  return Command;
}

/// Returns false for other languages, for a command that only preprocesses, and
/// for nvcc, whose options Clang does not share.
bool isIndexableCommand(const CompileCommand &Command) {
  if (path::filename(Command.Arguments[0]) == "nvcc")
    return false;
  StringRef Language = "none";
  for (size_t I = 1; I < Command.Arguments.size(); ++I) {
    StringRef Argument = Command.Arguments[I];
    if (Argument == "-E")
      return false;
    if (Argument == "-x" && I + 1 < Command.Arguments.size())
      Language = Command.Arguments[++I];
    else if (Argument.consume_front("-x"))
      Language = Argument;
  }
  if (Language == "none")
    return support::hasSourceExtension(Command.Source);
  return Language.starts_with("c") || Language.starts_with("objective-c");
}

/// Returns the object path of a result of parseEntry. -o takes precedence over
/// the "output" member, which CMake 3.26 does not write relative to
/// "directory".
std::string inferObjectPath(const CompileCommand &Command) {
  const shard::DriverOutput Output =
      shard::parseDriverOutput(Command.Arguments);
  const std::string &ExplicitPath = Output.ExplicitPath;
  if (ExplicitPath.empty() && !Command.Output.empty())
    return Command.Output;
  if (ExplicitPath.empty() || ExplicitPath == "-" ||
      ExplicitPath == "/dev/null")
    return (path::stem(Command.Source) + ".o").str();
  const bool IsLinkCommand =
      Output.DefaultExtension.empty() && path::extension(ExplicitPath).empty();
  return IsLinkCommand
             ? shard::makeSyntheticObjectPath(ExplicitPath, Command.Source)
             : ExplicitPath;
}

void makePathsAbsolute(CompileCommand &Command, StringRef DatabaseDirectory) {
  Command.Directory = support::joinPath(DatabaseDirectory, Command.Directory);
  Command.Output =
      support::joinPath(Command.Directory, inferObjectPath(Command));
  Command.Source = support::joinPath(Command.Directory, Command.Source);
}

/// Returns whether \p Command is a separate translation unit although it has
/// the Output of \p PreviousCommand. That happens in a database that was
/// written for tools and not for building.
bool isSeparateUnit(const CompileCommand &Command,
                    const CompileCommand &PreviousCommand) {
  return Command.Source != PreviousCommand.Source ||
         (Command.Arguments != PreviousCommand.Arguments &&
          shard::parseDriverOutput(Command.Arguments).ExplicitPath.empty());
}

/// A command replaces an earlier one with the same Output, unless it is a
/// separate unit; then a hash of the command is appended to its Output.
std::vector<CompileCommand>
deduplicateOutputs(std::vector<CompileCommand> Commands) {
  std::vector<CompileCommand> UniqueCommands;
  llvm::StringMap<size_t> IndexByOutput;
  for (CompileCommand &Command : Commands) {
    if (const auto It = IndexByOutput.find(Command.Output);
        It != IndexByOutput.end() &&
        isSeparateUnit(Command, UniqueCommands[It->second])) {
      const uint64_t CommandHash = support::hashBytes(
          Command.Source + llvm::join(Command.Arguments, "\n"));
      Command.Output += '-' + llvm::utohexstr(CommandHash);
    }
    const auto [It, IsNew] =
        IndexByOutput.try_emplace(Command.Output, UniqueCommands.size());
    if (IsNew)
      UniqueCommands.emplace_back();
    UniqueCommands[It->second] = std::move(Command);
  }
  return UniqueCommands;
}

/// Like readCompileCommands, for the contents \p Text of a database in
/// \p DatabaseDirectory. The error does not name the file.
llvm::Expected<std::vector<CompileCommand>>
parseDatabase(StringRef Text, StringRef DatabaseDirectory) {
  Text.consume_front("\xEF\xBB\xBF"); // The UTF-8 byte order mark.
  const DatabaseEncoding Encoding =
      json::isUTF8(Text) ? DatabaseEncoding::Utf8 : DatabaseEncoding::Latin1;
  llvm::Expected<json::Value> Document =
      Encoding == DatabaseEncoding::Utf8
          ? encoding::parseJson(Text)
          : encoding::parseJson(convertLatin1ToUtf8(Text));
  if (!Document)
    return Document.takeError();
  const json::Array *Elements = Document->getAsArray();
  if (!Elements)
    return support::makeError("the top-level value is not an array");

  std::vector<std::optional<CompileCommand>> Entries(Elements->size());
  support::parallelFor(Entries.size(), [&](size_t I) {
    Entries[I] = parseEntry((*Elements)[I], Encoding);
  });
  std::vector<CompileCommand> Commands;
  for (auto [EntryIndex, Entry] : llvm::enumerate(Entries)) {
    if (!Entry)
      return support::makeError("entry " + llvm::Twine(EntryIndex + 1) +
                                " lacks a directory, a file or a command");
    if (!isIndexableCommand(*Entry))
      continue;
    makePathsAbsolute(*Entry, DatabaseDirectory);
    Commands.push_back(std::move(*Entry));
  }
  return deduplicateOutputs(std::move(Commands));
}

} // namespace

llvm::Expected<std::vector<CompileCommand>>
readCompileCommands(StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return support::makeError(
        "cannot read " + Path + ": " + Buffer.getError().message() +
        "; CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
        ", and 'bear -- make' records any build");
  llvm::Expected<std::vector<CompileCommand>> Commands = parseDatabase(
      (*Buffer)->getBuffer(), support::getRealPath(path::parent_path(Path)));
  if (!Commands)
    return support::makeError(Path + " is not a compilation database (" +
                              llvm::toString(Commands.takeError()) +
                              "); generate it again");
  return Commands;
}

} // namespace xref::scanner
