#include "command/batch.hpp"

#include <malloc.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <map>
#include <utility>

#include "command/batch_file.hpp"
#include "command/control_point.hpp"
#include "command/parsed_command.hpp"
#include "core/base/host.hpp"
#include "files/lineage.hpp"
#include "files/messages.hpp"

namespace quadrat {
namespace {

/// A point of a batch, until its turn.
struct Entry {
  BatchPoint source;
  std::optional<ParsedCommand> point;
  /// Why there is no point.
  std::exception_ptr refusal;
};

class Batch {
 public:
  Batch(const About& about, const CommandFactory& make, const ProcessGroup& group, std::string path,
        bool force, bool control)
      : about_(about),
        make_(make),
        group_(group),
        path_(std::move(path)),
        force_(force),
        control_(control) {}

  /// Checks all points before the first one runs, and stops at a failure.
  void run(bool json) const {
    std::vector<Entry> entries = read_entries();
    for (const Entry& entry : entries) {
      if (entry.refusal)
        with_error_context(place_of(entry), [&] { std::rethrow_exception(entry.refusal); });
    }
    Record outcomes = Record::array();
    for (Entry& entry : entries) {
      const Record& outcome = outcomes.emplace_back(bring_up_to_date(entry));
      if (json || !group_.is_leader()) continue;
      fmt::print("{}: {}\n", entry.source.output,
                 outcome["computed"] == true ? "computed" : "up to date");
    }
    if (json && group_.is_leader()) fmt::print("{}\n", to_json({{"points", outcomes}}));
  }

  /// Reports each point as it ends, so that a crash loses no more than one.
  void run_with_journal() const {
    for (Entry& entry : read_entries()) {
      Record outcome;
      try {
        outcome = bring_up_to_date(entry);
      } catch (const InputError& error) {
        if (!group_.is_alone()) throw;  // the others may be waiting for this one
        outcome = {{"output", entry.source.output}, {"error", one_line(error.what())}};
      }
      if (group_.is_leader()) fmt::print("{}\n", to_json(outcome));
      std::fflush(stdout);
    }
  }

 private:
  [[nodiscard]] std::string place_of(const Entry& entry) const {
    return fmt::format("{}: line {}", path_, entry.source.line);
  }

  [[nodiscard]] std::vector<Entry> read_entries() const {
    std::vector<Entry> entries;
    for (BatchPoint& source : read_batch_file(path_)) {
      Entry& entry = entries.emplace_back(Entry{std::move(source)});
      try {
        ParsedCommand point = point_of(entry.source);
        point.check_outputs();
        entry.point = std::move(point);
      } catch (const InputError&) {
        entry.refusal = std::current_exception();
      }
    }
    if (group_.is_leader()) refuse_clashes(entries);
    return entries;
  }

  /// No two points may write one file, and none may replace what an earlier one reads. A point may
  /// read what an earlier one writes, unless that takes the place of a file from elsewhere.
  void refuse_clashes(const std::vector<Entry>& entries) const {
    std::map<std::string, const Entry*> readers;
    std::map<std::string, const Entry*> writers;
    for (const Entry& entry : entries) {
      if (!entry.point) continue;
      const CommandLine& line = entry.point->line;
      const auto refuse = [&](const std::string& path, std::string_view role, const Entry& other) {
        throw InputError("{}: {} is also {} of line {}; choose another name", place_of(entry), path,
                         role, other.source.line);
      };
      for (const std::string& path : line.inputs) {
        const auto writer = writers.find(identity_of(path));
        if (writer != writers.end() && replaces_other_data(*writer->second))
          refuse(path, "the output", *writer->second);
        readers.emplace(identity_of(path), &entry);
      }
      std::vector<std::string> outputs{line.output};
      for (const OutputFile& further : line.further_outputs) outputs.push_back(further.path);
      for (const std::string& path : outputs) {
        if (const auto reader = readers.find(identity_of(path)); reader != readers.end())
          refuse(path, "an input", *reader->second);
        if (const auto [writer, is_new] = writers.emplace(identity_of(path), &entry); !is_new)
          refuse(path, "the output", *writer->second);
      }
    }
  }

  /// Returns whether its output is there already, and was made from another file than its input.
  static bool replaces_other_data(const Entry& entry) {
    if (!entry.point || entry.point->line.force || !is_document(entry.source.output)) return false;
    const Provenance earlier = read_description(entry.source.output).provenance;
    const std::vector<std::string>& inputs = entry.point->line.inputs;
    return earlier.inputs.empty() != inputs.empty() ||
           (!inputs.empty() && !is_same_file(earlier.inputs[0].path, inputs[0]));
  }

  [[nodiscard]] ParsedCommand point_of(const BatchPoint& source) const {
    std::optional<ParsedCommand> point = parse(about_, make_, source.arguments);
    if (!point || source.output.empty()) throw InputError("each point needs an output");
    point->line.quiet = true;
    point->line.force = point->line.force || force_;
    point->line.is_leader = group_.is_leader();
    return std::move(*point);
  }

  /// Computes it unless its file is up to date, and says what the file holds.
  [[nodiscard]] Record bring_up_to_date(Entry& entry) const {
    if (!entry.point) std::rethrow_exception(entry.refusal);
    const auto kept = group_.is_leader() ? up_to_date_output(entry.point->line) : std::nullopt;
    // Other ranks keep their cores busy while they wait for the broadcast.
    if (control_ && !kept && group_.is_leader())
      entry.point->line.facts = time_control_point(group_.is_alone());
    const bool is_due = group_.broadcast(!kept);
    if (is_due) restart_peak_memory();
    const StoredDocument file = is_due ? entry.point->execute() : kept.value_or(StoredDocument());
    Record inputs = Record::array();
    for (const Input& input : file.provenance.inputs) inputs.push_back(input.digest);
    return {{"output", entry.source.output},
            {"digest", file.digest},
            {"computed", is_due},
            {"parameters", file.content.parameters},
            {"summary", file.content.summary},
            {"provenance", file.provenance.facts},
            {"seconds", file.provenance.seconds},
            {"input_digests", inputs}};
  }

  const About& about_;
  const CommandFactory& make_;
  const ProcessGroup& group_;
  std::string path_;
  bool force_;
  bool control_;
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

}  // namespace

void run_batch(const About& about, const CommandFactory& make, const ProcessGroup& group,
               const std::vector<std::string>& arguments) {
  std::string path;
  bool json = false;
  bool journal = false;
  bool separately = true;
  bool force = false;
  bool control = false;
  Options options(about.name, about.purpose, about.example);
  options.add(
      {{"batch", path, kBatchHelp, {.placeholder = "POINTS.yaml"}},
       {"journal", journal,
        "Print a line of JSON as each point ends, and go on past one that is refused"},
       {"control", control, "Time a fixed loop before each point, to record the machine's load"},
       {"separately", separately, "Compute each point in its own turn, as a batch always does"}});
  declare_force(options, force);
  declare_json(options, json);
  if (!options.parse(arguments)) return;

  keep_freed_memory();
  const Batch batch(about, make, group, path, force, control);
  journal ? batch.run_with_journal() : batch.run(json);
}

bool asks_for_batch(const std::vector<std::string>& arguments) {
  return std::any_of(
      arguments.begin(), std::ranges::find(arguments, "--"),
      [](const std::string& word) { return word == "--batch" || word.starts_with("--batch="); });
}

}  // namespace quadrat
