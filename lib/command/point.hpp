#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "command/command.hpp"

namespace quadrat {

inline constexpr const char* kBatchHelp =
    "Run each point of a YAML list in this process, but for those whose output is up to date; "
    "takes no other flags than --json, --journal, --force and --separately";

void declare_json(Options& options, bool& json);
void declare_force(Options& options, bool& force);

/// A command with its arguments read.
struct Point {
  std::unique_ptr<Command> command;
  Invocation invocation;

  /// Refuses to replace what the command did not write.
  void check_outputs() const;

  /// Lets go of the command, and so of whatever it has read.
  StoredDocument execute() {
    check_outputs();
    Run run(invocation);
    std::exchange(command, {})->execute(run);
    return run.written();
  }
};

/// Returns nothing if the arguments only asked for help.
std::optional<Point> parse(const About& about, const CommandFactory& make,
                           const std::vector<std::string>& arguments);

}  // namespace quadrat
