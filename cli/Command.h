//===- Command.h - The interface that every subcommand implements ---------===//
// ArgumentParser hides CLI11, which takes seconds to compile, so that only
// Main.cpp includes it.

#ifndef XREF_CLI_COMMAND_H
#define XREF_CLI_COMMAND_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
} // namespace CLI

namespace xref::cli {

/// Binds command-line arguments to variables, which must outlive the parse.
/// \p Names is in CLI11's syntax, such as "-o,--output". \p Placeholder stands
/// for the value in --help.
class ArgumentParser {
public:
  explicit ArgumentParser(CLI::App &App) : App(App) {}

  void addFlag(const char *Names, bool &Value, const char *Help);
  /// Adds a flag that assigns \p FlagValue to \p Value. If several flags share
  /// \p Value, the last one on the command line takes effect.
  void addFlag(const char *Names, std::optional<bool> &Value, bool FlagValue,
               const char *Help);
  void addOption(const char *Names, const char *Placeholder, std::string &Value,
                 const char *Help);
  void addOption(const char *Names, const char *Placeholder, unsigned &Value,
                 const char *Help);
  /// Adds a repeatable option. Each occurrence appends one value to \p Values.
  void addOption(const char *Names, const char *Placeholder,
                 std::vector<std::string> &Values, const char *Help);
  void addChoiceOption(const char *Names, std::vector<std::string> Choices,
                       std::string &Value, const char *Help);
  void addRequiredPositional(const char *Placeholder, std::string &Value,
                             const char *Help);
  void addOptionalPositional(const char *Placeholder, std::string &Value,
                             const char *Help);
  void addVariadicPositional(const char *Placeholder,
                             std::vector<std::string> &Values,
                             const char *Help);

private:
  CLI::App &App;
};

/// The exit status of a command that ran to completion. Failure reports an
/// empty result or a failed check, such as --strict.
enum class ExitCode { Success = 0, Failure = 1 };

class Command {
public:
  virtual ~Command() = default;
  virtual void addOptions(ArgumentParser &Args) = 0;
  /// Called after the arguments are parsed. An error is printed to standard
  /// error, and the process exits with status 2.
  virtual llvm::Expected<ExitCode> run() = 0;
};

/// The sections of `xref --help`, in order.
enum class CommandGroup { Build, Query, Analysis, Serve };

struct CommandInfo {
  const char *Name;
  CommandGroup Group;
  const char *Summary;
  /// Command lines for --help. Lines after the first are indented by 2 spaces.
  const char *Example;
};

struct RegisteredCommand {
  CommandInfo Info;
  std::unique_ptr<Command> (*Factory)();
};

std::vector<RegisteredCommand> &getRegisteredCommands();

/// Define a global of this type to register \p CommandType as a subcommand.
template <class CommandType> struct CommandRegistration {
  explicit CommandRegistration(CommandInfo Info) {
    getRegisteredCommands().push_back({Info, createCommand});
  }

private:
  static std::unique_ptr<Command> createCommand() {
    return std::make_unique<CommandType>();
  }
};

} // namespace xref::cli

#endif
