#include "command/command.hpp"

#include <cstdio>
#include <cstdlib>

#include "command/batch.hpp"
#include "command/point.hpp"

namespace quadrat {

int run_command(const About& about, const CommandFactory& make, std::span<char*> argv,
                const Team& team) {
  const int status = exit_status_of(fmt::format("quadrat {}", about.name), [&] {
    const std::vector<std::string> arguments(argv.begin() + 1, argv.end());
    try {
      if (about.output != Output::none && asks_for_batch(arguments)) {
        run_batch(about, make, team, arguments);
      } else if (std::optional<Point> point = parse(about, make, arguments)) {
        point->invocation.leads = team.leads();
        point->execute();
      }
    } catch (...) {
      team.before_complaining();
      throw;
    }
  });
  if (status != 0) {
    std::fflush(nullptr);
    team.abort(status);
    std::_Exit(status);  // HDF5's clean-up at exit crashes on a file whose writing failed
  }
  return status;
}

}  // namespace quadrat
