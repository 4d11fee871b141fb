//===- Main.cpp - Parse the command line and run one subcommand -----------===//
// The only file that includes CLI11.

#include "cli/Command.h"
#include "support/encoding/Terminal.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <malloc.h>
#include <utility>

namespace xref::cli {

void ArgumentParser::addFlag(const char *Names, bool &Value, const char *Help) {
  App.add_flag(Names, Value, Help);
}

void ArgumentParser::addFlag(const char *Names, std::optional<bool> &Value,
                             bool FlagValue, const char *Help) {
  const auto AssignValue = [&Value, FlagValue] { Value = FlagValue; };
  App.add_flag_callback(Names, AssignValue, Help)->trigger_on_parse();
}

void ArgumentParser::addOption(const char *Names, const char *Placeholder,
                               std::string &Value, const char *Help) {
  App.add_option(Names, Value, Help)->option_text(Placeholder);
}

void ArgumentParser::addOption(const char *Names, const char *Placeholder,
                               unsigned &Value, const char *Help) {
  App.add_option(Names, Value, Help)->option_text(Placeholder);
}

void ArgumentParser::addOption(const char *Names, const char *Placeholder,
                               std::vector<std::string> &Values,
                               const char *Help) {
  App.add_option(Names, Values, Help)
      ->option_text(Placeholder)
      ->allow_extra_args(false);
}

void ArgumentParser::addChoiceOption(const char *Names,
                                     std::vector<std::string> Choices,
                                     std::string &Value, const char *Help) {
  const std::string Placeholder = llvm::join(Choices, "|");
  App.add_option(Names, Value, Help)
      ->option_text(Placeholder)
      ->check(CLI::IsMember(std::move(Choices)));
}

void ArgumentParser::addRequiredPositional(const char *Placeholder,
                                           std::string &Value,
                                           const char *Help) {
  App.add_option(Placeholder, Value, Help)->type_name("")->required();
}

void ArgumentParser::addOptionalPositional(const char *Placeholder,
                                           std::string &Value,
                                           const char *Help) {
  App.add_option(Placeholder, Value, Help)->type_name("");
}

void ArgumentParser::addVariadicPositional(const char *Placeholder,
                                           std::vector<std::string> &Values,
                                           const char *Help) {
  App.add_option(Placeholder, Values, Help)->type_name("");
}

std::vector<RegisteredCommand> &getRegisteredCommands() {
  static std::vector<RegisteredCommand> Commands;
  return Commands;
}

namespace {

constexpr int ErrorStatus = 2;

const char *getGroupTitle(CommandGroup Group) {
  switch (Group) {
  case CommandGroup::Build:
    return "Indexing";
  case CommandGroup::Query:
    return "Query";
  case CommandGroup::Analysis:
    return "Analysis";
  case CommandGroup::Serve:
    return "Serve and export";
  }
  llvm_unreachable("invalid CommandGroup");
}

/// packaging/ takes the "Example:" line as the end of the command list.
std::string formatExample(const char *CommandLines) {
  return std::string("Example:\n  ") + CommandLines;
}

/// Prints \p Message and returns the exit status for an error.
int reportError(const llvm::Twine &Message) {
  encoding::printMessage(Message);
  return ErrorStatus;
}

const RegisteredCommand *findCommand(llvm::StringRef Name) {
  for (const RegisteredCommand &Candidate : getRegisteredCommands())
    if (Name == Candidate.Info.Name)
      return &Candidate;
  return nullptr;
}

/// Adds every subcommand's name and summary to \p App, without its options.
void addCommandList(CLI::App &App) {
  std::vector<RegisteredCommand> Commands = getRegisteredCommands();
  std::ranges::sort(Commands, {}, [](const RegisteredCommand &Entry) {
    return std::pair(Entry.Info.Group, llvm::StringRef(Entry.Info.Name));
  });
  for (const RegisteredCommand &Entry : Commands)
    App.add_subcommand(Entry.Info.Name, Entry.Info.Summary)
        ->group(getGroupTitle(Entry.Info.Group));
}

/// Creates the command and adds it to \p App with its options.
std::unique_ptr<Command> addCommand(CLI::App &App,
                                    const RegisteredCommand &Entry) {
  CLI::App &Subcommand =
      *App.add_subcommand(Entry.Info.Name, Entry.Info.Summary);
  Subcommand.footer(formatExample(Entry.Info.Example));
  ArgumentParser Args(Subcommand);
  std::unique_ptr<Command> Instance = Entry.Factory();
  Instance->addOptions(Args);
  return Instance;
}

/// Returns the exit status. A failed write to standard output is an error.
int runCommand(Command &Instance) {
  llvm::Expected<ExitCode> Result = Instance.run();
  llvm::outs().flush();
  const std::error_code WriteError = llvm::outs().error();
  // The stream's destructor would abort on an uncleared error.
  llvm::outs().clear_error();
  if (!Result)
    return reportError(llvm::toString(Result.takeError()));
  if (WriteError)
    return reportError("cannot write to standard output: " +
                       WriteError.message());
  return std::to_underlying(*Result);
}

int runCommandLine(int Argc, char **Argv) {
  CLI::App App("A compiler-exact cross-reference for C and C++.", "xref");
  App.set_version_flag("--version", "xref " XREF_VERSION);
  App.footer(formatExample("make CC=clang CFLAGS=\"$(xref flags)\"\n"
                           "  xref merge\n"
                           "  xref refs main"));

  // Only the selected subcommand is added to the parser, because adding all of
  // them takes longer than most queries.
  const std::string CommandName = Argc > 1 ? Argv[1] : "";
  std::unique_ptr<Command> SelectedCommand;
  if (const RegisteredCommand *Entry = findCommand(CommandName))
    SelectedCommand = addCommand(App, *Entry);
  else if (CommandName.empty() || CommandName.starts_with("-"))
    addCommandList(App);
  else
    return reportError("unknown command '" + CommandName +
                       "'; see 'xref --help'");

  try {
    App.parse(Argc, Argv);
  } catch (const CLI::Success &HelpOrVersionRequest) {
    return App.exit(HelpOrVersionRequest);
  } catch (const CLI::ParseError &Err) {
    const std::string Invocation =
        SelectedCommand ? "xref " + CommandName : "xref";
    return reportError(llvm::Twine(Err.what()) + "; see '" + Invocation +
                       " --help'");
  }
  if (SelectedCommand)
    return runCommand(*SelectedCommand);
  llvm::errs() << App.help();
  return ErrorStatus;
}

} // namespace
} // namespace xref::cli

int main(int Argc, char **Argv) {
  // With glibc's defaults the heap grows and shrinks in such small steps that
  // system calls and page faults take a fifth of a query's time.
  mallopt(M_TOP_PAD, 8 << 20);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  try {
    return xref::cli::runCommandLine(Argc, Argv);
  } catch (const std::exception &Err) {
    return xref::cli::reportError(Err.what());
  }
}
