#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "command/command.hpp"

namespace quadrat {

inline constexpr const char* kBatchHelp =
    "Run each point of a YAML list in this process, except those whose output is up to date; only "
    "--json, --journal and --force go with it";

void declare_json(Options& options, bool& json);
void declare_force(Options& options, bool& force);

/// A command with its arguments read.
struct ParsedCommand {
  std::unique_ptr<Command> command;
  CommandLine line;

  /// Refuses to replace what the command did not write.
  void check_outputs() const;

  /// Lets go of the command, and so of whatever it has read.
  StoredDocument execute() {
    check_outputs();
    Invocation invocation(line);
    std::exchange(command, {})->execute(invocation);
    return invocation.take_written();
  }
};

/// Returns nothing if the arguments only asked for help.
std::optional<ParsedCommand> parse(const About& about, const CommandFactory& make,
                                   const std::vector<std::string>& arguments);

}  // namespace quadrat
