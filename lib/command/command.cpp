#include "command/command.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "base/text.hpp"
#include "io/batch_file.hpp"
#include "io/input.hpp"

namespace quadrat {
namespace {

constexpr const char* kBatchHelp =
    "Run each point of a YAML list in this process, but for those whose output is up to date; "
    "takes no other flags than --json and --journal";

void declare_json(Options& options, bool& json) {
  options.toggle("--json", json, "Print one JSON object");
}

void declare_output(Options& options, Output output, std::string& path) {
  const bool takes_csv = output == Output::optional_hdf5_or_csv;
  const auto parser = [&path, takes_csv](const std::string& text) {
    const std::string name = lower_case(text);
    if (!name.ends_with(".h5") && !name.ends_with(".hdf5") &&
        !(takes_csv && name.ends_with(".csv"))) {
      throw InputError("give a name that ends in .h5{}", takes_csv ? " or .csv" : "");
    }
    path = text;
  };
  options.custom("-o,--output", takes_csv ? "FILE.h5|FILE.csv" : "FILE.h5", parser,
                 "Where to write the result",
                 takes_csv ? Options::Need::optional : Options::Need::required);
}

/// A command with its arguments read.
struct Point {
  std::unique_ptr<Command> command;
  Invocation invocation;

  /// Lets go of the command, and so of whatever it has read.
  StoredDocument execute() {
    Run run(invocation);
    std::exchange(command, {})->execute(run);
    return run.written();
  }
};

/// Returns nothing if the arguments only asked for help.
std::optional<Point> parse(const About& about, const CommandFactory& make,
                           const std::vector<std::string>& arguments) {
  Point point{make(), {.tool = about.name, .arguments = arguments, .output = {}}};
  Options options(about.name, about.purpose, about.example);
  point.command->declare_options(options);
  if (about.output != Output::none) {
    declare_output(options, about.output, point.invocation.output);
    options.custom(
        "--batch", "POINTS.yaml",
        [](const std::string&) { throw InputError("a batch cannot hold a batch"); }, kBatchHelp);
  }
  declare_json(options, point.invocation.json);
  if (!options.parse(arguments)) return std::nullopt;
  return point;
}

/// Computes the point unless its file is up to date, and says what the file holds.
Record bring_up_to_date(Point& point, const Team& team) {
  const std::optional<StoredDocument> kept =
      team.leads() ? up_to_date_output(point.invocation) : std::nullopt;
  const bool is_due = team.follow(!kept);
  const StoredDocument file = is_due ? point.execute() : kept.value_or(StoredDocument());
  Record inputs = Record::array();
  for (const Input& input : file.provenance.inputs) inputs.push_back(input.digest);
  return {{"output", point.invocation.output},
          {"digest", file.digest},
          {"computed", is_due},
          {"parameters", file.content.parameters},
          {"summary", file.content.summary},
          {"provenance", file.provenance.facts},
          {"seconds", file.provenance.seconds},
          {"input_digests", inputs}};
}

class Batch {
 public:
  Batch(const About& about, const CommandFactory& make, const Team& team, std::string path)
      : about_(about), make_(make), team_(team), path_(std::move(path)) {}

  /// Checks all points before the first one runs, and stops at a failure.
  void run(bool json) const {
    std::vector<Point> points;
    for (const BatchPoint& entry : read_batch_file(path_))
      points.push_back(
          blaming(fmt::format("{}: line {}", path_, entry.line), [&] { return point_of(entry); }));
    Record outcomes = Record::array();
    for (Point& point : points) {
      const Record& outcome = outcomes.emplace_back(bring_up_to_date(point, team_));
      if (json || !team_.leads()) continue;
      fmt::print("{}: {}\n", point.invocation.output,
                 outcome["computed"] == true ? "computed" : "up to date");
    }
    if (json && team_.leads()) fmt::print("{}\n", to_json({{"points", outcomes}}));
  }

  /// Reports each point as it ends, so that a crash loses no more than one.
  void run_with_journal() const {
    for (const BatchPoint& entry : read_batch_file(path_)) {
      Record outcome;
      try {
        Point point = point_of(entry);
        outcome = bring_up_to_date(point, team_);
      } catch (const InputError& error) {
        if (!team_.is_alone()) throw;  // the others may be waiting for this one
        outcome = {{"output", entry.output}, {"error", one_line(error.what())}};
      }
      if (team_.leads()) fmt::print("{}\n", to_json(outcome));
      std::fflush(stdout);
    }
  }

 private:
  [[nodiscard]] Point point_of(const BatchPoint& entry) const {
    std::optional<Point> point = parse(about_, make_, entry.arguments);
    if (!point || entry.output.empty()) throw InputError("each point needs an output");
    point->invocation.quiet = true;
    point->invocation.leads = team_.leads();
    return std::move(*point);
  }

  const About& about_;
  const CommandFactory& make_;
  const Team& team_;
  std::string path_;
};

/// Else each point gets its buffers fresh from the kernel, which takes longer than a small point.
void keep_freed_memory() {
#ifdef __GLIBC__
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread has begun
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
}

void run_batch(const About& about, const CommandFactory& make, const Team& team,
               const std::vector<std::string>& arguments) {
  std::string path;
  bool json = false;
  bool journal = false;
  Options options(about.name, about.purpose, about.example);
  options.text("--batch", "POINTS.yaml", path, kBatchHelp);
  options.toggle("--journal", journal,
                 "Print a line of JSON as each point ends, and go on past one that is refused");
  declare_json(options, json);
  if (!options.parse(arguments)) return;
  keep_freed_memory();
  const Batch batch(about, make, team, path);
  journal ? batch.run_with_journal() : batch.run(json);
}

bool asks_for_batch(const std::vector<std::string>& arguments) {
  return std::any_of(
      arguments.begin(), std::ranges::find(arguments, "--"),
      [](const std::string& word) { return word == "--batch" || word.starts_with("--batch="); });
}

}  // namespace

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
