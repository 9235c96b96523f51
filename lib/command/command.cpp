#include "command/command.hpp"

#include <cstdio>
#include <cstdlib>

#include "command/batch.hpp"
#include "command/parsed_command.hpp"
#include "files/messages.hpp"

namespace quadrat {

int run_command(const Tool& tool, int argc, char** argv, const ProcessGroup& group) {
  const About& about = tool.about;
  const CommandFactory& make = tool.make;
  const int status = exit_status_of(fmt::format("quadrat {}", about.name), [&] {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    try {
      if (about.output != Output::none && asks_for_batch(arguments)) {
        run_batch(about, make, group, arguments);
      } else if (std::optional<ParsedCommand> point = parse(about, make, arguments)) {
        point->line.is_leader = group.is_leader();
        point->execute();
      }
    } catch (...) {
      group.before_error_message();
      throw;
    }
  });
  if (status != 0) {
    std::fflush(nullptr);
    group.abort(status);
    std::_Exit(status);  // HDF5's clean-up at exit crashes on a file whose writing failed
  }
  return status;
}

}  // namespace quadrat
